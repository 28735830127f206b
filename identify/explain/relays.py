"""The wiring that both models of a counterexample share: it carries their difference to what the question asks."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Iterable

from hedgerow.identify.counterfactuals import Counterfactual
from hedgerow.identify.diagram import members
from hedgerow.identify.explain.disguises import Disguise, disputed
from hedgerow.identify.paths import shortest_path
from hedgerow.identify.worlds import Copy, Network, value_of

# (a, "->", b): b reads a. (a, "<->", b): they share a biased coin. (a, "redraws", b): b's flip is drawn for each a.
# (a, "widens", a): a has more than two values.
Relay = tuple[int, str, int]
_DETOUR = 5


def relays(disguise: Disguise, network: Network, solution: Counterfactual) -> list[Relay]:
    """A route from each root to an event and, if those are all evidence, an open walk on to one that is asked."""
    asked = sum({1 << claim.symbol.variable for claim in solution.asked})
    onward = _next_steps(network, asked, disguise.outside)
    ends = {network.at(claim) for claim in solution.asked} if network is solution.networks[0] else set()
    reached, walk = _routes(disguise.roots, onward), []
    for _ in range(_DETOUR):
        walk = [] if ends & reached.keys() else _open_walk(solution, sum({1 << copy.variable for copy in reached}))
        # A walk that leaves a route by an arrow may rejoin it, and so cancel it. Send the route that way instead.
        turns = {
            source: child
            for a, kind, b in walk[-1:]
            for child in network.copies.get(b, ())
            if kind == "->" and (source := value_of(child.sources[a])) in reached and isinstance(source, Copy)
        }
        if not turns:
            break
        onward |= turns
        reached = _routes(disguise.roots, onward)
    heads = Counter(end for a, kind, b in walk for end in ((b,) if kind == "->" else (a, b)))
    colliders = [network.copies[v][0] for v, count in heads.items() if count > 1 and v in network.copies]
    routes = [(c.variable, onward[c].variable) for c in _routes([*reached, *colliders], onward) if c in onward]
    return list(dict.fromkeys([(arrow[0], "->", arrow[1]) for arrow in (*disguise.feeds, *routes)] + walk))


def redraws(networks: Iterable[Network], upstream: str) -> list[Relay]:
    """What lets the copies of a variable take any values, where events name several of them.

    Their parents must be able to differ too, by relays of the kind `upstream`.
    """
    found, seen = [], set()
    for network in networks:
        named = ([copy for copy in copies if copy.observed] for copies in network.copies.values())
        todo = [pair for copies in named for pair in itertools.combinations(copies[:8], 2)]
        for one, other in todo:
            sources = {p: (value_of(one.sources[p]), value_of(other.sources[p])) for p in disputed(one, other)}
            parent = min(sources, key=lambda p: sum(isinstance(source, Copy) for source in sources[p]))
            found.append((parent, "redraws" if one.observed else upstream, one.variable))
            a, b = sources[parent]
            if isinstance(a, Copy) and isinstance(b, Copy) and (a, b) not in seen:
                seen.add((a, b))
                todo.append((a, b))
    return list(dict.fromkeys(found))


def widenings(networks: Iterable[Network]) -> list[Relay]:
    """A third value for what sets copies apart, earliest first. With two, a natural value equals one that is set."""
    twins = (copies for network in networks for copies in network.copies.values())
    parents = (parent for first, *others in twins for other in others for parent in disputed(first, other))
    return [(parent, "widens", parent) for parent in sorted(set(parents))]


def _routes(starts: Iterable[Copy], onward: dict[Copy, Copy]) -> dict[Copy, None]:
    reached: dict[Copy, None] = {}
    for copy in starts:
        while copy not in reached:
            reached[copy] = None
            copy = onward.get(copy, copy)
    return reached


def _next_steps(network: Network, asked: int, avoided: int) -> dict[Copy, Copy]:
    """For each copy that no event names, its child on a short way to one that is named, and better still asked."""
    onward: dict[Copy, Copy] = {}
    distance: dict[Copy, int] = {}
    for variable, copies in reversed(network.copies.items()):
        for copy in copies:
            if copy.observed:
                distance[copy] = 0 if asked >> variable & 1 else _DETOUR
            steps = distance.get(copy, 0) + 1 + 2 * _DETOUR * (avoided >> variable & 1)
            for source in map(value_of, copy.sources.values()):
                if isinstance(source, Copy) and steps < distance.get(source, steps + 1):
                    onward[source], distance[source] = copy, steps
    return onward


def _open_walk(solution: Counterfactual, start: int) -> list[Relay]:
    """From something asked to any of `start`, never leaving a piece of evidence by an arrow."""
    links, undecided, variables = solution.connections()
    paths = (shortest_path(links, variable, start, variables) for variable in members(undecided)[:8])
    shortest = min([path for path in paths if path] or [[]], key=len)
    steps = map(sorted, itertools.pairwise(shortest))
    return [(a, "<->" if solution.diagram.siblings[a] >> b & 1 else "->", b) for a, b in steps]
