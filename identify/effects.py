"""Effects: P(outcomes | do(treatments), conditions), with no variable named twice."""

from __future__ import annotations

from hedgerow.identify.adjustment import adjustment_formula, adjustment_set, front_door_formula, front_door_set
from hedgerow.identify.diagram import Diagram, neighbours
from hedgerow.identify.districts import hedges
from hedgerow.identify.expression import Prob, Sum, Symbol, Symbols, substitute
from hedgerow.identify.factorisation import Joint, length, shortest
from hedgerow.identify.query import Query
from hedgerow.identify.witness import Witness, hedge_witnesses


class Effect:
    """The verdict is reached at once. The formula and the witnesses wait until they are asked for."""

    __slots__ = (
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
        # The same question, with as few actions and conditions as the rules allow.
        actions, given = self._reaching(treatments, outcomes | conditions), conditions
        if actions and given:
            # Rule 2: a condition with no back door to the outcomes may as well be an action.
            given &= observed.reach(outcomes, given, observed.ancestors(outcomes | given, ~actions))[0]
            actions = self._reaching(actions | conditions ^ given, outcomes | given)
        self.actions, self.given = actions, given
        self.adjusted = adjustment_set(observed, actions, outcomes, given) if actions else 0
        self.identifiable = self.adjusted is not None or next(hedges(observed, self.mechanisms()), None) is None

    def mechanisms(self) -> int:
        """Tian's D: the variables whose own mechanisms still bear on the answer."""
        return self.observed.ancestors(self.outcomes | self.given, ~self.actions)

    def witnesses(self) -> list[Witness]:
        return [] if self.identifiable else hedge_witnesses(self.observed, self.mechanisms(), self.treatments)

    def expression(self, symbols: Symbols) -> Sum:
        observed, actions, outcomes, given = self.observed, self.actions, self.outcomes, self.given
        if self.adjusted is None:
            root = self._without_adjustment(symbols)
        else:
            root = adjustment_formula(actions, outcomes, self.adjusted, given)
            if given:
                factors = (f for f in root.above if isinstance(f, Prob))
                root = Sum(root.over, tuple(Prob(p.of, observed.relevant(p.of, p.given)) for p in factors))
        return self.with_values(root, symbols)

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

    def _reaching(self, actions: int, targets: int) -> int:
        """Rule 3: the actions that reach a target other than through another action."""
        if actions & actions - 1:
            return actions & neighbours(self.observed.parents, self.observed.ancestors(targets, ~actions))
        return actions if self.observed.descendants(actions) & targets else 0

    def _without_adjustment(self, symbols: Symbols) -> Sum:
        observed, actions, outcomes, given = self.observed, self.actions, self.outcomes, self.given
        mechanisms, causes = self.mechanisms(), observed.ancestors(given, ~actions)
        above = Joint(mechanisms, mechanisms & ~(outcomes | given))
        below = Joint(causes, causes & ~given) if given else None
        general = shortest(observed, symbols, actions | outcomes | given, above, below)
        if not given and general.size >= 3 and actions.bit_count() == 1:
            mediators = front_door_set(observed, actions, outcomes)
            if mediators:
                return min(front_door_formula(actions, outcomes, mediators), general, key=length)
        return general
