"""What effects and counterfactuals have in common: each is a sum over a product of district factors, Q[C].

The raw product is unreadable beyond a few variables. `shortest` first hides every variable that the answer can do
without (after Tikka and Karvanen 2018), and keeps the best of a few ways to do that.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from hedgerow.identify.algebra import Algebra, Merging
from hedgerow.identify.diagram import Diagram, members, neighbours
from hedgerow.identify.districts import hedges, q_factor
from hedgerow.identify.expression import ONE, Prob, Sum, Symbols, inner_first, substitute

# With no more spare variables than this, the formula that hides none is cheap enough to try as well.
_FEW = 10
# After this many variables in a row have had to stay, the formula is long whatever is done.
_PATIENCE = 16


class Joint(NamedTuple):
    """The probability that some mechanisms give certain values.

    `variables` are the mechanisms, and `summed` those whose values are not fixed. `readings[v]` maps v and each of its
    parents to the symbol that v's mechanism sees for it. Without readings, each variable is its own symbol.
    """

    variables: int
    summed: int
    readings: Mapping[int, Mapping[int, int]] | None = None

    def districts(self, diagram: Diagram, hidden: int) -> Iterator[tuple[int, dict[int, dict[int, int]]]]:
        """Each district of the projected `diagram`, and its needs: variable -> symbol -> a member that needs it."""
        for district in diagram.districts(self.variables & ~hidden):
            needs: dict[int, dict[int, int]] = {}
            todo, seen = [(member, member) for member in members(district)], district
            while self.readings and todo:
                reader, member = todo.pop()
                for variable, symbol in self.readings[reader].items():
                    if not hidden >> variable & 1:
                        needs.setdefault(variable, {})[symbol] = member
                    elif not seen >> variable & 1:
                        seen |= 1 << variable
                        todo.append((variable, member))
            yield district, needs

    def is_identifiable(self, diagram: Diagram, hidden: int) -> bool:
        if self.readings and any(len(s) > 1 for _, needs in self.districts(diagram, hidden) for s in needs.values()):
            return False
        return next(hedges(diagram, self.variables & ~hidden), None) is None

    def expression(self, algebra: Algebra, hidden: int) -> Sum:
        return algebra.sum(self.summed & ~hidden, algebra.ratio(self.factors(algebra, hidden)))

    def factors(self, algebra: Algebra, hidden: int) -> list[Sum]:
        """The Q of each district, from the observed distribution."""
        factors = []
        for district, needs in self.districts(algebra.diagram, hidden):
            factor = q_factor(algebra, district)
            symbols = {variable: symbol for variable, (symbol,) in needs.items() if symbol != variable}
            if self.readings:
                # Q[C] does not depend on its other free variables, so they take any value that is at hand.
                spare = factor.free & ~self.summed
                at_hand = (symbol for symbol in algebra.symbols.extra if spare >> symbol.variable & 1)
                symbols = {symbol.variable: algebra.symbols.number(symbol) for symbol in at_hand} | symbols
            factors.append(substitute(factor, symbols, algebra.make) if symbols else factor)
        return factors


def shortest(diagram: Diagram, symbols: Symbols, named: int, above: Joint, below: Joint | None = None) -> Sum:
    """A short formula for `above / below`, which must be identifiable. The variables in `named` are never hidden."""
    joints = (above, below) if below else (above,)
    return best_of(projections(diagram, named, joints), symbols, *joints)[0]


def best_of(ways: Mapping[int, Diagram], symbols: Symbols, above: Joint, below: Joint | None = None) -> tuple[Sum, int]:
    """The shortest formula that any of these projections gives, and the variables that it hides."""
    formulas = []
    for hidden, smaller in ways.items():
        algebra = Algebra(smaller, symbols)
        divisor = below.expression(algebra, hidden) if below else ONE
        raw = algebra.ratio([above.expression(algebra, hidden)], [divisor])
        formulas += [(algebra.polish(raw, merging), hidden) for merging in Merging]
    return min(formulas, key=lambda pair: length(pair[0]))


def projections(diagram: Diagram, named: int, joints: Sequence[Joint]) -> dict[int, Diagram]:
    """A few sets of variables that can be hidden with the joints still identifiable, and the graph that each leaves."""
    scope = diagram.ancestors(named | joints[0].variables)
    observed = diagram.project(diagram.latent, scope)
    spare = members(scope & ~(named | diagram.latent))
    ways = {diagram.latent: observed} if len(spare) <= _FEW else {}
    start = diagram.latent
    if joints[0].readings and len(spare) > _FEW:
        # A mediation formula needs only the parents of what is named, and one test can hide all the rest.
        remote = scope & ~(named | start | neighbours(observed.parents, named))
        near = observed.project(remote, scope & ~start)
        if all(joint.is_identifiable(near, start | remote) for joint in joints):
            observed, start, spare = near, start | remote, [v for v in spare if not remote >> v & 1]
    for order in (spare[::-1], spare):
        hidden, smaller = _hide(observed, scope, start, order, joints)
        ways[hidden] = smaller
    return ways


def length(root: Sum) -> tuple[int, int]:
    """The number of probabilities in a formula, and then of symbols."""
    factors = (f for node in inner_first([root]) for f in node.above + node.below)
    return root.size, sum(f.free.bit_count() if isinstance(f, Prob) else f.over.bit_count() for f in factors)


def _hide(diagram: Diagram, scope: int, hidden: int, order: list[int], joints: Sequence[Joint]) -> tuple[int, Diagram]:
    """Hides, in order, each variable that can go. Whole runs are tried at once and halved when they fail.

    The longer nothing can go, the sooner a run is given up, so a graph that needs all its variables takes few tries.
    """
    runs, refused = [order] if order else [], 0
    while runs:
        run = runs.pop()
        more = sum(1 << variable for variable in run)
        smaller = diagram.project(more, scope & ~hidden)
        if all(joint.is_identifiable(smaller, hidden | more) for joint in joints):
            diagram, hidden, refused = smaller, hidden | more, 0
        elif len(run) > max(1, refused - _PATIENCE):
            runs += run[len(run) // 2 :], run[: len(run) // 2]
        else:
            refused += len(run)
    return hidden, diagram
