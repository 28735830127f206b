"""The copies of each variable that a counterfactual question needs: its counterfactual graph.

After Correa, Lee and Bareinboim 2021. A copy is known by its variable and the values of its parents, each a symbol or
the still unknown value of another copy. Equal copies are one copy. An observed value stands in for the unknown one,
which is what merges worlds.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from hedgerow.identify.diagram import Diagram, members, neighbours
from hedgerow.identify.errors import InputError
from hedgerow.identify.expression import Symbol
from hedgerow.identify.query import Event, Query


@dataclass(eq=False)
class World:
    """Each variable in `settings` is set to a symbol, or to the value that it takes in another world."""

    settings: dict[int, Symbol | World]
    events: tuple[Event, ...]
    depth: int = 0  # Greater than that of any world that it takes a value from.


class Claim(NamedTuple):
    """In `world`, the symbol's variable has that value."""

    world: World
    symbol: Symbol


@dataclass(eq=False)
class Copy:
    """`sources` says where each parent's value comes from, in the first world that needs this copy."""

    variable: int
    sources: dict[int, Source] = field(repr=False)
    observed: Symbol | None = None


Source = Copy | Symbol


def value_of(source: Source) -> Source:
    """The symbol if the value is known; otherwise the copy stands for its own unknown value."""
    return source.observed or source if isinstance(source, Copy) else source


def sources_of(source: Source) -> dict[int, Source]:
    """What the arrows into a node of the counterfactual graph come from. A fixed value has none."""
    return source.sources if isinstance(source, Copy) else {}


def read_claims(diagram: Diagram, query: Query) -> tuple[list[Claim], list[Claim]]:
    """What a query asks, and its evidence. `do` applies to every event, unless its brackets say otherwise."""
    worlds: dict[int, World] = {}

    def symbol(event: Event) -> Symbol:
        variable = diagram.index[event.name]
        if diagram.latent >> variable & 1:
            raise unobserved(event.name)
        return Symbol(variable, event.value, event.primes)

    def settings(events: tuple[Event, ...]) -> dict[int, Symbol | World]:
        found: dict[int, Symbol | World] = {}
        for event in events:
            setting = symbol(event) if event.world is None else worlds[id(event.world)]
            if found.setdefault(diagram.index[event.name], setting) != setting:
                raise InputError(f"{event.name} is set in two ways at once.")
        return found

    def world(events: tuple[Event, ...], inherited: dict[int, Symbol | World]) -> World:
        own = inherited | settings(events)
        return World(own, events, max((s.depth + 1 for s in own.values() if isinstance(s, World)), default=0))

    todo = [event.world for event in query.of + query.do + query.given if event.world is not None]
    while todo:
        waiting = [e.world for e in todo[-1] if e.world is not None and id(e.world) not in worlds]
        if waiting:
            todo += waiting
        else:
            events = todo.pop()
            worlds.setdefault(id(events), world(events, {}))
    actions = settings(query.do)
    plain = world((), actions)

    def claim(event: Event) -> Claim:
        if not event.world:
            return Claim(plain, symbol(event))
        return Claim(world(event.world, actions) if actions else worlds[id(event.world)], symbol(event))

    return [claim(event) for event in query.of], [claim(event) for event in query.given]


def unobserved(name: str) -> InputError:
    return InputError(
        f"{name} is marked unobserved, so the data say nothing about its values. "
        "Ask about another variable, or mark it observed."
    )


class Network:
    """The copies behind some claims. The `observed` ones hold; the `open` ones only need their copies."""

    def __init__(self, diagram: Diagram, observed: list[Claim], open_: Iterable[Claim] = ()) -> None:
        self.diagram = diagram
        self.copies: dict[int, list[Copy]] = {}
        self.source: dict[tuple[World, int], Source] = {}
        # Pairs of different symbols that were claimed for one value.
        self.clashes: list[tuple[Symbol, Symbol]] = []
        claims = defaultdict(list)
        # Constants come first, since they merge more copies than bare names do.
        for claim in sorted(observed, key=lambda claim: claim.symbol.value is None):
            claims[claim.symbol.variable].append(claim)
        for variable, worlds in sorted(self._needs([*observed, *open_]).items()):
            self._add(variable, worlds)
            for claim in claims[variable]:
                self._observe(claim)

    @property
    def variables(self) -> int:
        return sum(1 << variable for variable in self.copies)

    @property
    def contradictory(self) -> bool:
        """Whether the claims give one value two different constants, perhaps by way of a bare name."""
        constants: dict[Symbol, Symbol] = {}
        for pair in self.clashes:
            for one, other in (pair, pair[::-1]):
                if other.value is not None and constants.setdefault(one, other if one.value is None else one) != other:
                    return True
        return False

    def at(self, claim: Claim) -> Source:
        return self.source[claim.world, claim.symbol.variable]

    def _needs(self, claims: list[Claim]) -> dict[int, list[World]]:
        """The worlds in which each variable is needed, outermost first."""
        wanted: dict[World, int] = defaultdict(int)
        levels: dict[int, dict[World, None]] = defaultdict(dict)
        for world, symbol in claims:
            wanted[world] |= 1 << symbol.variable
            levels[world.depth][world] = None
        needs = defaultdict(list)
        for depth in range(max(levels, default=0), -1, -1):
            for world in levels[depth]:
                natural = ~sum(1 << variable for variable in world.settings)
                computed = self.diagram.ancestors(wanted[world] & natural, natural)
                for variable in members(wanted[world] | computed | neighbours(self.diagram.parents, computed)):
                    needs[variable].append(world)
                    if isinstance(inner := world.settings.get(variable), World):
                        wanted[inner] |= 1 << variable
                        levels[inner.depth][inner] = None
        return needs

    def _add(self, variable: int, worlds: list[World]) -> None:
        parents = members(self.diagram.parents[variable])
        copies: dict[tuple[Source, ...], Copy] = {}
        for world in sorted(worlds, key=lambda world: world.depth):
            setting = world.settings.get(variable)
            if setting is None:
                sources = {parent: self.source[world, parent] for parent in parents}
                key = tuple(map(value_of, sources.values()))
                self.source[world, variable] = copies.setdefault(key, Copy(variable, sources))
            else:
                self.source[world, variable] = self.source[setting, variable] if isinstance(setting, World) else setting
        if copies:
            self.copies[variable] = list(copies.values())

    def _observe(self, claim: Claim) -> None:
        source = self.at(claim)
        known = value_of(source)
        if isinstance(known, Copy):
            known.observed = claim.symbol
        elif known != claim.symbol:
            self.clashes.append((claim.symbol, known))
