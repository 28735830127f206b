"""The heart of a counterexample: two ways to wire an obstruction that no data can tell apart.

Put a fair hidden coin on each arc of a tree, and let each member be the xor of its coins and of some parents. The data
then show one thing: that the members, and the parents that they read, have even parity. Two wirings with the same
parity have the same data, whichever member does the reading. An intervention, or a second world, tells them apart.

- A hedge (Shpitser and Pearl 2006): its inner part listens to the hidden causes outside it, or else to its parents.
- A recanting district: one end of a path of arcs reads the disputed variable, or else the other end does.
- A W-graph or a kite: a variable is a fair coin, which is xored with a parent or else is not.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from typing import NamedTuple

from hedgerow.identify.diagram import Diagram, members, neighbours
from hedgerow.identify.districts import hedges, narrowings
from hedgerow.identify.explain.shrinking import shrunk
from hedgerow.identify.paths import shortest_path
from hedgerow.identify.worlds import Copy, Network, Source, value_of

# A variable, any unobserved ones that pass its value on, and last the variable that reads it.
Read = tuple[int, ...]
_TRIED = 4


class Disguise(NamedTuple):
    """`reads[i]` are made in model i alone. `roots` are the copies whose xor tells the models apart.

    `arcs` is a tree of the projected graph. `outside` are its members that are not roots: the roots hear the arcs to
    them in the first model only. `feeds` are arrows that bring a difference between worlds to a twinned root.
    `apart` are two values of a variable that must differ in the bit that is read. With `gated`, a twinned root
    makes its read only when a relay's input is 1, so that whether its copies agree is news about that input.
    """

    kind: str
    roots: tuple[Copy, ...]
    reads: tuple[tuple[Read, ...], tuple[Read, ...]]
    arcs: tuple[tuple[int, int], ...] = ()
    outside: int = 0
    feeds: tuple[Read, ...] = ()
    apart: tuple[Source, ...] = ()
    gated: bool = False


def disguises(network: Network, observed: Diagram, bearing: int) -> Iterator[Disguise]:
    """A few for each kind of obstruction among the variables in `bearing`, the most promising first."""
    variables = network.variables & bearing
    twinned = [v for v in members(variables) if len(network.copies[v]) > 1]
    # Nothing after the last twinned variable has two copies, so its routes cannot get in each other's way.
    for variable in twinned[: -_TRIED - 1 : -1]:
        for one, other in itertools.islice(itertools.combinations(network.copies[variable], 2), _TRIED):
            yield from itertools.islice(_twins(one, other), _TRIED)
    if not twinned:
        variables &= ~network.diagram.latent
        yield from sorted(itertools.islice(_torn(network, observed, variables), _TRIED**2), key=_size)[:_TRIED]
        found = [_smallest_hedge(observed, *hedge) for hedge in itertools.islice(hedges(observed, variables), _TRIED)]
        for outer, inner in sorted(found, key=lambda hedge: hedge[0].bit_count()):
            yield from _hedge(network, observed, outer, inner)


def disputed(one: Copy, other: Copy) -> list[int]:
    """The parents whose values make these two copies different."""
    return [p for p, source in one.sources.items() if value_of(source) != value_of(other.sources[p])]


def _size(disguise: Disguise) -> int:
    return len(disguise.arcs)


def _twins(one: Copy, other: Copy) -> Iterator[Disguise]:
    for parent in disputed(one, other):
        feeds, a, b = [], value_of(one.sources[parent]), value_of(other.sources[parent])
        while isinstance(a, Copy) and isinstance(b, Copy):
            earlier = disputed(a, b)[0]
            feeds.append((earlier, a.variable))
            a, b = value_of(a.sources[earlier]), value_of(b.sources[earlier])
        yield Disguise("twins", (one, other), ((), ((parent, one.variable),)), feeds=tuple(feeds), apart=(a, b))


def _torn(network: Network, observed: Diagram, variables: int) -> Iterator[Disguise]:
    for district in observed.districts(variables):
        needs: dict[int, dict[Source, dict[int, Read]]] = {}
        for member in members(district):
            for source, read in _needs(network.copies[member][0], network.diagram.latent):
                needs.setdefault(read[0], {}).setdefault(source, {})[member] = read
        for variable, readers in needs.items():
            for (a, ones), (b, others) in itertools.islice(itertools.combinations(readers.items(), 2), _TRIED):
                ends = sum(1 << member for member in others)
                starts = itertools.islice(ones, _TRIED**2)
                path = min((shortest_path(observed.siblings, start, ends, district) for start in starts), key=len)
                one, other = sorted((ones[path[0]], others[path[-1]]), key=len)
                # A variable that disagrees with its own child plays the part of a hedge's treatment.
                outside = 1 << variable if len(one) == 1 else 0
                roots = tuple(network.copies[v][0] for v in path if not outside >> v & 1)
                reads = () if outside else (one,), (other,)
                yield Disguise("district", roots, reads, tuple(itertools.pairwise(path)), outside, apart=(a, b))


def _needs(copy: Copy, latent: int) -> Iterator[tuple[Source, Read]]:
    """A copy's own value, and those of its parents, looking through the unobserved ones."""
    yield value_of(copy), (copy.variable,)
    todo: list[tuple[Copy, Read]] = [(copy, (copy.variable,))]
    for reader, onward in todo:
        for parent, source in reader.sources.items():
            if not (latent >> parent & 1 and isinstance(source, Copy)):
                yield value_of(source), (parent, *onward)
            elif all(source is not seen for seen, _ in todo):
                todo.append((source, (parent, *onward)))


def _smallest_hedge(observed: Diagram, outer: int, inner: int) -> tuple[int, int]:
    def hedge_within(kept: list[int]) -> tuple[int, int] | None:
        within = sum(1 << variable for variable in kept)
        for part in observed.districts(inner & within):
            *_, (district, ancestors) = narrowings(observed, part, observed.district(part, within))
            if ancestors != part:
                return district, part
        return None

    return hedge_within(shrunk(members(outer), hedge_within)) or (outer, inner)


def _hedge(network: Network, observed: Diagram, outer: int, inner: int) -> Iterator[Disguise]:
    diagram = network.diagram
    arcs = _tree(observed.siblings, inner & -inner, inner) + _tree(observed.siblings, inner, outer)
    reads = [
        tuple(shortest_path(diagram.children, parent, 1 << child, diagram.latent | 1 << child))
        for child, parent in _tree(observed.parents, inner, outer)
    ]
    inward = [read for read in reads if inner >> read[-1] & 1]
    shared = tuple(read for read in reads if read not in inward)
    roots = tuple(network.copies[v][0] for v in members(inner))
    # Either model may make an inward read. Giving a treatment's to the second tells the plainest story.
    fixed = [read for read in inward if all(copy.observed for copy in network.copies.get(read[0], ()))]
    for moved in [*((read,) for read in fixed[:_TRIED]), ()]:
        kept = tuple(read for read in inward if read not in moved)
        yield Disguise("hedge", roots, (shared + kept, shared + moved), tuple(arcs), outer & ~inner)


def _tree(links: list[int], start: int, within: int) -> list[tuple[int, int]]:
    """Breadth first from `start`: for each other variable of `within`, where it was reached from, and itself."""
    found, layer, unseen = [], start, within & ~start
    while following := neighbours(links, layer) & unseen:
        for variable in members(layer):
            found += [(variable, other) for other in members(links[variable] & unseen)]
            unseen &= ~links[variable]
        layer = following
    return found
