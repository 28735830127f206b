"""Effects: P(outcomes | do(treatments), conditions), with no variable named twice."""

from __future__ import annotations

from hedgerow.identify.adjustment import adjustment_formula, adjustment_set, front_door_formula, front_door_set
from hedgerow.identify.diagram import Diagram, neighbours
from hedgerow.identify.districts import hedges
from hedgerow.identify.expression import Prob, Sum, Symbol, Symbols, substitute
from hedgerow.identify.factorisation import Joint, best_of, projections
from hedgerow.identify.query import Query
from hedgerow.identify.witness import Witness, hedge_witnesses


class Effect:
    """The verdict is reached at once. The formula and the witnesses wait until they are asked for."""

    __slots__ = (
        "_mediators",
        "_projections",
        "_root",
        "actions",
        "adjusted",
        "conditions",
        "diagram",
        "given",
        "identifiable",
        "observed",
        "outcomes",
        "query",
        "treatments",
    )

    def __init__(self, diagram: Diagram, query: Query, treatments: int, outcomes: int, conditions: int) -> None:
        self.diagram, self.query = diagram, query
        self.treatments, self.outcomes, self.conditions = treatments, outcomes, conditions
        self.observed = observed = diagram.observed()
        self.actions, self.given = actions, given = fewest(observed, treatments, outcomes, conditions)
        self._mediators = 0
        self._root: Sum | None = None
        self._projections: dict[int, Diagram] | None = None
        self.adjusted = adjustment_set(observed, actions, outcomes, given) if actions else 0
        self.identifiable = self.adjusted is not None or next(hedges(observed, self.mechanisms()), None) is None

    def mechanisms(self) -> int:
        """Tian's D: the variables whose own mechanisms still bear on the answer."""
        return self.observed.ancestors(self.outcomes | self.given, ~self.actions)

    def witnesses(self) -> list[Witness]:
        return [] if self.identifiable else hedge_witnesses(self.observed, self.mechanisms(), self.treatments)

    def expression(self, symbols: Symbols) -> Sum:
        return self.with_values(self.root(), symbols)

    def root(self) -> Sum:
        """The formula, with each variable as its own symbol."""
        if self._root is None:
            self._root = self._without_adjustment() if self.adjusted is None else self._by_adjustment(self.adjusted)
        return self._root

    def with_values(self, root: Sum, symbols: Symbols) -> Sum:
        """`root` in the question's own symbols, such as `X=1` for X."""
        symbols.asked |= self.treatments | self.outcomes | self.conditions
        symbols.actions |= self.treatments
        query, values = self.query, {}
        for name, value, primes, _ in query.of + query.do + query.given:
            if primes or value is not None:
                variable = self.diagram.index[name]
                values[variable] = number = symbols.number(Symbol(variable, value, primes))
                symbols.actions |= (self.treatments >> variable & 1) << number
        return substitute(root, values) if values else root

    def mediators(self) -> int:
        """The front-door set, if the formula is the front-door formula. Otherwise 0."""
        self.root()
        return self._mediators

    def projections(self) -> dict[int, Diagram]:
        """Smaller graphs in which the effect is still identifiable, by the variables that they hide."""
        if self._projections is None:
            self._projections = projections(self.observed, self.actions | self.outcomes | self.given, self._joints())
        return self._projections

    def _joints(self) -> tuple[Joint, ...]:
        """P(outcomes, given | do(actions)) and, if anything is given, P(given | do(actions))."""
        mechanisms, causes = self.mechanisms(), self.observed.ancestors(self.given, ~self.actions)
        above = Joint(mechanisms, mechanisms & ~(self.outcomes | self.given))
        return (above, Joint(causes, causes & ~self.given)) if self.given else (above,)

    def _by_adjustment(self, adjusted: int) -> Sum:
        root = adjustment_formula(self.actions, self.outcomes, adjusted, self.given)
        if not self.given:
            return root
        factors = (f for f in root.above if isinstance(f, Prob))
        return Sum(root.over, tuple(Prob(p.of, self.observed.relevant(p.of, p.given)) for p in factors))

    def _without_adjustment(self) -> Sum:
        general, _ = best_of(self.projections(), Symbols(self.diagram.names), *self._joints())
        observed, actions, outcomes = self.observed, self.actions, self.outcomes
        if self.given or general.size < 3 or actions.bit_count() != 1:
            return general
        mediators = front_door_set(observed, actions, outcomes)
        if not mediators:
            return general
        if mediators.bit_count() > 1 and general.over:
            # The set is minimal but may not be the smallest. The general formula can point to a smaller one.
            smaller = observed.project(~(actions | outcomes | general.over), observed.ancestors(outcomes))
            mediators = min(mediators, front_door_set(smaller, actions, outcomes) or mediators, key=int.bit_count)
        self._mediators = mediators
        return front_door_formula(actions, outcomes, mediators)


def fewest(diagram: Diagram, treatments: int, outcomes: int, conditions: int) -> tuple[int, int]:
    """The actions and conditions of the same question, with as few as the rules allow."""
    actions, given = reaching(diagram, treatments, outcomes | conditions), conditions
    if actions and given:
        # Rule 2: a condition with no back door to the outcomes may as well be an action.
        given &= diagram.reach(outcomes, given, diagram.ancestors(outcomes | given, ~actions))[0]
        actions = reaching(diagram, actions | conditions ^ given, outcomes | given)
    return actions, given


def reaching(diagram: Diagram, actions: int, targets: int) -> int:
    """Rule 3: the actions that reach a target other than through another action."""
    if actions & actions - 1:
        return actions & neighbours(diagram.parents, diagram.ancestors(targets, ~actions))
    return actions if diagram.descendants(actions) & targets else 0
