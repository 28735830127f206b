"""Random causal models of a graph, and the value of a formula in one."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

import numpy as np

from hedgerow.identify.diagram import Diagram, closure, members
from hedgerow.identify.expression import Factor, Prob, Symbols
from hedgerow.identify.teaching.tables import PRIME, Arithmetic, Array, Exact, Table, table
from hedgerow.identify.written import Addition, Number


class Plan(NamedTuple):
    """A model without its numbers. The graph's variables come first, then a hidden cause for each of `arcs`."""

    parents: list[int]
    labels: Sequence[tuple[str, ...]]
    arcs: list[tuple[int, int]]

    @classmethod
    def of(cls, diagram: Diagram, labels: Sequence[tuple[str, ...]], hidden_values: int = 2) -> Plan:
        arcs = [(a, b) for a, ends in enumerate(diagram.siblings) for b in members(ends) if a < b]
        parents = diagram.parents + [0] * len(arcs)
        for cause, arc in enumerate(arcs, len(labels)):
            for end in arc:
                parents[end] |= 1 << cause
        return cls(parents, [*labels, *[tuple(map(str, range(hidden_values)))] * len(arcs)], arcs)

    def without(self, parent: int, children: Iterable[int]) -> Plan:
        """A mechanism may ignore a parent, so a model of the smaller plan is still a model of the graph."""
        deaf = set(children)
        return self._replace(parents=[p & ~(1 << parent) if v in deaf else p for v, p in enumerate(self.parents)])


class Model:
    """Each variable has a table of chances, with an axis for each parent and a last one for itself.

    In exact arithmetic the chances are any remainders that add up to 1. Otherwise they are positive tenths.
    """

    def __init__(self, plan: Plan, symbols: Symbols, arithmetic: Arithmetic, seed: int) -> None:
        self.plan, self.symbols, self.arithmetic, self.seed = plan, symbols, arithmetic, seed
        self._chances: dict[int, Array] = {}
        self._joints: dict[tuple[int, int], Table] = {}
        self._values: dict[Factor, Table] = {}

    def chances(self, variable: int) -> Array:
        if variable not in self._chances:
            rng, labels = np.random.default_rng([self.seed, variable]), self.plan.labels
            shape = [len(labels[v]) for v in (*members(self.plan.parents[variable]), variable)]
            self.arithmetic.budget.spend(int(np.prod(shape, dtype=object)) * 4)
            self._chances[variable] = (_remainders if isinstance(self.arithmetic, Exact) else _tenths)(rng, shape)
        return self._chances[variable]

    def changed(self, rng: np.random.Generator) -> Model:
        """The same model in tenths, but for one row of the chances in use, which now favours one value."""
        other = Model(self.plan, self.symbols, self.arithmetic, self.seed)
        other._chances = dict(self._chances)
        variable = int(rng.choice([v for v, c in self._chances.items() for _ in range(min(c[..., 0].size, 8))]))
        chances = other._chances[variable] = self._chances[variable].copy()
        row = chances[tuple(rng.integers(size) for size in chances.shape[:-1])]
        whole = _whole(row.size)
        if rng.random() < 0.25:
            row[:] = (1 + rng.multinomial(whole - row.size, [1 / row.size] * row.size)) / whole
        else:
            row[:] = 1 / whole
            row[rng.integers(row.size)] = (whole - row.size + 1) / whole
        return other

    def value(self, node: Factor) -> Table:
        """With an axis for each free symbol that has no given value. Raises `ZeroDivisionError` if it has none."""
        if node not in self._values:
            self._values[node] = self._evaluate(node)
        return self._values[node]

    def labels(self, symbol: int) -> tuple[str, ...]:
        return self.plan.labels[self.symbols.symbol(symbol).variable]

    def _evaluate(self, node: Factor) -> Table:
        arithmetic = self.arithmetic
        if isinstance(node, Prob):
            return self._mean(node) if node.mean else self._conditional(node)
        if isinstance(node, Number):
            return arithmetic.constant(node.value)
        above, below = ([self.value(factor) for factor in side] for side in (node.above, node.below))
        if isinstance(node, Addition):
            return reduce(arithmetic.minus, below, reduce(arithmetic.plus, above, arithmetic.constant(0)))
        factors = above + [arithmetic.inverse(factor) for factor in below]
        idle = set(members(node.over)).difference(*(factor.axes for factor in factors))
        factors += [arithmetic.constant(len(self.labels(symbol))) for symbol in idle]
        return arithmetic.total(factors, set(members(node.over)) - idle)

    def _conditional(self, p: Prob) -> Table:
        joint = self._joint(p.of | p.given, p.do)
        return self.arithmetic.times(joint, self.arithmetic.inverse(self._joint(p.given, p.do))) if p.given else joint

    def _mean(self, p: Prob) -> Table:
        (symbol,) = members(p.of)
        variable = self.symbols.symbol(symbol).variable
        numbers = [Fraction(x if _NUMERIC.fullmatch(x) else place) for place, x in enumerate(self.labels(symbol))]
        values = Table((symbol,), np.array([self.arithmetic.number(number) for number in numbers]))
        for given in members(p.given):
            if self.symbols.symbol(given).variable == variable:
                return self._at_symbols(Table((variable,), values.values), 1 << given)
        return self.arithmetic.total([values, self._conditional(p)], [symbol])

    def _joint(self, seen: int, done: int) -> Table:
        """P(seen | do(done)): the product of the mechanisms that still bear on it, summed over all the others."""
        key = variables, actions = self.symbols.variables(seen), self.symbols.variables(done)
        if key not in self._joints:
            parents = self.plan.parents
            bearing = closure(parents, variables, ~actions)
            factors = [table([*members(parents[v]), v], self.chances(v)) for v in members(bearing)]
            self._joints[key] = self.arithmetic.total(factors, members(bearing & ~variables))
        return self._at_symbols(self._joints[key], seen | done)

    def _at_symbols(self, by_variable: Table, symbols: int) -> Table:
        """The same table with symbols for axes. Two symbols of one variable must agree, or the chance is 0."""
        first: dict[int, int] = {}
        agreements, fixed = [], {}
        for number in members(symbols):
            variable, value, _ = self.symbols.symbol(number)
            if first.setdefault(variable, number) != number:
                agreements.append(Table((first[variable], number), np.eye(len(self.labels(number)), dtype=np.int64)))
            if value is not None:
                fixed[number] = self.labels(number).index(value)
        factors = [table([first[variable] for variable in by_variable.axes], by_variable.values), *agreements]
        return self.arithmetic.total(
            Table(
                tuple(axis for axis in axes if axis not in fixed),
                np.asarray(values[tuple(fixed.get(axis, slice(None)) for axis in axes)]),
            )
            for axes, values in factors
        )


_NUMERIC = re.compile(r"-?[0-9]{1,9}(\.[0-9]{1,9})?")


def _remainders(rng: np.random.Generator, shape: list[int]) -> Array:
    chances = rng.integers(PRIME, size=shape, dtype=np.int64)
    chances[..., 0] = (1 - chances[..., 1:].sum(axis=-1)) % PRIME
    return chances


def _whole(values: int) -> int:
    return 10 if values <= 5 else 100


def _tenths(rng: np.random.Generator, shape: list[int]) -> Array:
    """Lopsided, so that causes matter. Beyond five values they are hundredths."""
    count = shape[-1]
    whole = _whole(count)
    shares = rng.multinomial(whole - count, rng.dirichlet([0.5] * count, shape[:-1]))
    return np.asarray((1 + shares) / whole)
