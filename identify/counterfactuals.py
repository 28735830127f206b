"""Counterfactuals, nested ones too, which cover path-specific effects (Correa, Lee and Bareinboim 2021).

Once `worlds` has found the copies, the question is identifiable exactly when no district needs a variable at two
values and no district has a hedge.
"""

from __future__ import annotations

from hedgerow.identify.diagram import Diagram, closure, members
from hedgerow.identify.errors import InputError
from hedgerow.identify.expression import ONE, ZERO, Prob, Sum, Symbol, Symbols
from hedgerow.identify.factorisation import Joint, shortest
from hedgerow.identify.paths import shortest_path
from hedgerow.identify.query import Query
from hedgerow.identify.witness import Conflict, Witness, hedge_witnesses
from hedgerow.identify.worlds import Claim, Copy, Network, Source, read_claims, value_of


class Counterfactual:
    """`networks` holds the copies behind P(asked, evidence) and, if there is evidence, behind P(evidence).

    `decisive` is the one that the witnesses are in, or else the first.
    """

    def __init__(self, diagram: Diagram, query: Query) -> None:
        self.diagram, self.query, self.observed = diagram, query, diagram.observed()
        self.asked, self.evidence = read_claims(diagram, query)
        self.networks = [Network(diagram, self.evidence + self.asked)]
        self.bearing = self.networks[0].variables
        if self.evidence:
            self.networks.append(Network(diagram, self.evidence))
            if self.networks[1].contradictory:
                name = diagram.names[self.networks[1].clashes[-1][0].variable]
                raise InputError(f"The evidence can never happen: it gives {name} two different values at once.")
            # What is not connected to anything asked cancels in the ratio.
            self.bearing = closure(*self.connections())
        self.decisive, self._witnesses = self._obstructions()
        self.identifiable = not self._witnesses

    def witnesses(self) -> list[Witness]:
        return self._witnesses

    def claims(self) -> list[Claim]:
        """Those behind the decisive network."""
        return self.asked + self.evidence if self.decisive is self.networks[0] else self.evidence

    def expression(self, symbols: Symbols) -> Sum:
        if self.networks[0].contradictory:
            return ZERO
        for (_, variable), source in self.networks[0].source.items():
            if isinstance(source, Symbol):
                symbols.actions |= 1 << symbols.number(source)
                symbols.asked |= 1 << variable
        for claim in self.asked + self.evidence:
            symbols.number(claim.symbol)
            symbols.asked |= 1 << claim.symbol.variable
        joints = [self.joint(network, symbols) for network in self.networks]
        root = shortest(self.diagram, symbols, symbols.asked, *joints) if self.bearing else ONE
        # Where a bare name must equal another value, P(Y | Y=1) is the factor that says so.
        assumed = self.networks[1].clashes if self.evidence else []
        clashes = dict.fromkeys(pair for pair in self.networks[0].clashes if pair not in assumed)
        equalities = tuple(Prob(1 << symbols.number(a), 1 << symbols.number(b)) for a, b in clashes)
        if not equalities:
            return root
        return Sum(0, (*equalities, root)) if root.over else Sum(0, equalities + root.above, root.below)

    def connections(self) -> tuple[list[int], int, int]:
        """The links between variables given the evidence; those still asked about; and all that have a copy."""
        network = Network(self.diagram, self.evidence, self.asked)
        links = list(self.diagram.siblings)
        for variable, copies in network.copies.items():
            for copy in copies:
                for parent, source in copy.sources.items():
                    if isinstance(value_of(source), Copy):
                        links[variable] |= 1 << parent
                        links[parent] |= 1 << variable
        undecided = {claim.symbol.variable for claim in self.asked if isinstance(value_of(network.at(claim)), Copy)}
        return links, sum(1 << variable for variable in undecided), network.variables

    def joint(self, network: Network, symbols: Symbols) -> Joint:
        """The network's probability. Each variable that bears on the question must have one copy."""

        def number(source: Source) -> int:
            value = value_of(source)
            return value.variable if isinstance(value, Copy) else symbols.number(value)

        variables = network.variables & self.bearing
        copies = [network.copies[variable][0] for variable in members(variables)]
        readings = {c.variable: {v: number(s) for v, s in (c.sources | {c.variable: c}).items()} for c in copies}
        return Joint(variables, sum(1 << c.variable for c in copies if c.observed is None), readings)

    def _obstructions(self) -> tuple[Network, list[Witness]]:
        for network in [] if self.networks[0].contradictory else self.networks:
            if found := self._twins(network) or self._torn_districts(network) or self._hedges(network):
                return network, found
        return self.networks[0], []

    def _twins(self, network: Network) -> list[Witness]:
        """The variables with two copies. Copies share their noise, and no data show how they vary together."""
        diagram, variables = self.diagram, network.variables & self.bearing
        kind = "kite" if any(claim.world.depth for claim in self.asked + self.evidence) else "w-graph"
        twinned = [variable for variable in members(variables) if len(network.copies[variable]) > 1]
        districts: dict[int, tuple[str, ...]] = {}
        for variable in twinned:
            if variable not in districts:
                district = diagram.district(1 << variable, variables)
                districts |= dict.fromkeys(members(district), diagram.names_of(district))
        return [Conflict(kind, diagram.names[variable], districts[variable]) for variable in twinned]

    def _torn_districts(self, network: Network) -> list[Witness]:
        """The districts whose members need one variable at two values."""
        diagram, joint = self.diagram, self.joint(network, Symbols(self.diagram.names))
        found: list[Witness] = []
        for district, needs in joint.districts(self.observed, diagram.latent):
            for variable, readers in sorted(needs.items()):
                if len(readers) > 1:
                    one, other, *_ = sorted(readers.values())
                    arcs = shortest_path(self.observed.siblings, one, 1 << other, district)
                    path = tuple(diagram.names[v] for v in arcs)
                    found.append(Conflict("district", diagram.names[variable], diagram.names_of(district), path))
        return found

    def _hedges(self, network: Network) -> list[Witness]:
        treatments = {variable for (_, variable), source in network.source.items() if isinstance(source, Symbol)}
        variables = network.variables & self.bearing & ~self.diagram.latent
        return hedge_witnesses(self.observed, variables, sum(1 << variable for variable in treatments))


def equivalent(diagram: Diagram, left: Query, right: Query) -> bool:
    """Whether two queries are about the same copies, and so are equal in every model."""
    (asked, evidence), (other_asked, other_evidence) = read_claims(diagram, left), read_claims(diagram, right)
    for observed, one, other in (([], evidence, other_evidence), (evidence, asked, other_asked)):
        network = Network(diagram, observed, one + other)
        if {(network.at(c), c.symbol) for c in one} != {(network.at(c), c.symbol) for c in other}:
            return False
    return left.mean == right.mean
