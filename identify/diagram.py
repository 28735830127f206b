"""The engine's graph: acyclic, with arrows and bi-directed arcs, held as integer bit sets.

Variable i is bit i, and variables are numbered in causal order, so a set of variables is one `int`.
`&`, `|` and `& ~` are intersection, union and difference. Each operation here is linear in the size of the graph.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

EVERYTHING = -1


def members(variables: int) -> list[int]:
    """The numbers in a set, in causal order."""
    found = []
    while variables:
        lowest = variables & -variables
        found.append(lowest.bit_length() - 1)
        variables ^= lowest
    return found


def before(variable: int) -> int:
    """The set of all that precedes a variable in causal order."""
    return (1 << variable) - 1


def neighbours(links: list[int], of: int) -> int:
    """All that one step along `links` leads to: `neighbours(diagram.parents, of)` are the parents of a set."""
    found = 0
    while of:
        last = of.bit_length() - 1
        of ^= 1 << last
        found |= links[last]
    return found


def closure(links: list[int], start: int, within: int = EVERYTHING) -> int:
    """`start`, and all that any number of steps along `links` lead to without leaving `within`."""
    todo, unseen = start, within & ~start
    while todo:
        last = todo.bit_length() - 1
        new = links[last] & unseen
        unseen ^= new
        todo ^= 1 << last | new
    return start | within & ~unseen


class Diagram:
    """An acyclic directed mixed graph. `siblings` are the other ends of a variable's bi-directed arcs."""

    __slots__ = ("children", "index", "latent", "names", "parents", "siblings")

    def __init__(
        self,
        names: tuple[str, ...],
        index: dict[str, int],
        parents: list[int],
        children: list[int],
        siblings: list[int],
        latent: int = 0,
    ) -> None:
        self.names, self.index, self.latent = names, index, latent
        self.parents, self.children, self.siblings = parents, children, siblings

    @property
    def variables(self) -> int:
        return before(len(self.names))

    def set_of(self, names: Iterable[str]) -> int:
        return sum(1 << self.index[name] for name in set(names))

    def names_of(self, variables: int) -> tuple[str, ...]:
        return tuple(self.names[variable] for variable in members(variables))

    def ancestors(self, of: int, within: int = EVERYTHING) -> int:
        """`of` and its ancestors in the subgraph on `within`."""
        return closure(self.parents, of, within)

    def descendants(self, of: int, within: int = EVERYTHING) -> int:
        return closure(self.children, of, within)

    def district(self, of: int, within: int = EVERYTHING) -> int:
        """All that bi-directed paths inside `within` join to `of`."""
        return closure(self.siblings, of, within)

    def districts(self, within: int) -> Iterator[int]:
        while within:
            district = self.district(within & -within, within)
            within ^= district
            yield district

    def reach(self, start: int, given: int, within: int) -> tuple[int, int]:
        """What is connected to `start` once the arrows out of `given` are cut, and the members of `given` met.

        When `within` is closed under ancestors, this is connection in its moral graph, which decides m-separation
        (van der Zander, Liśkiewicz and Textor 2019).
        """
        parents, children, siblings = self.parents, self.children, self.siblings
        todo, unseen, free, met = start, within & ~start, ~given, start
        while todo:
            last = todo.bit_length() - 1
            bit = 1 << last
            met |= parents[last]
            new = (parents[last] & free | siblings[last] | (children[last] if bit & free else 0)) & unseen
            unseen ^= new
            todo ^= bit | new
        connected = start | within & ~unseen
        return connected, (met | connected) & given

    def separated(self, a: int, b: int, given: int = 0) -> bool:
        """Whether `given` m-separates `a` from `b`."""
        return not self.reach(a, given, self.ancestors(a | b | given))[0] & b

    def relevant(self, of: int, given: int) -> int:
        """The smallest part of `given` that says as much about `of` as the whole does."""
        return self.reach(of, given, self.ancestors(of | given))[1] if given else 0

    def cut(self, into: int = 0, out_of: int = 0) -> Diagram:
        """The graph without the arrowheads at `into` and without the arrows that leave `out_of`."""

        def keep(links: list[int], emptied: int, removed: int) -> list[int]:
            return [0 if emptied >> variable & 1 else ends & ~removed for variable, ends in enumerate(links)]

        parents, children = keep(self.parents, into, out_of), keep(self.children, out_of, into)
        return Diagram(self.names, self.index, parents, children, keep(self.siblings, into, into), self.latent)

    def project(self, hidden: int, within: int) -> Diagram:
        """The latent projection of the ancestral set `within` (Verma 1993). The hidden keep their numbers.

        A directed path through hidden variables becomes an arrow, and a hidden common cause becomes an arc.
        """
        size, order = len(self.names), members(within)
        parents, children, siblings, seen_as = [0] * size, [0] * size, [0] * size, [0] * size
        for v in reversed(order):
            children[v] = neighbours(seen_as, self.children[v] & within)
            seen_as[v] = children[v] if hidden >> v & 1 else 1 << v
        for v in order:
            hidden_parents = self.parents[v] & hidden
            parents[v] = self.parents[v] & ~hidden | neighbours(parents, hidden_parents)
            siblings[v] = seen_as[v] | neighbours(seen_as, self.siblings[v]) | neighbours(siblings, hidden_parents)
        for v in order:
            siblings[v] &= ~(1 << v)
            if hidden >> v & 1:
                parents[v] = children[v] = siblings[v] = 0
        return Diagram(self.names, self.index, parents, children, siblings)

    def observed(self) -> Diagram:
        """This graph with its unobserved variables projected away."""
        return self.project(self.latent, self.variables) if self.latent else self
