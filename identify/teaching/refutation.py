"""A small model with round numbers in which a wrong formula and the truth differ, to be checked by hand."""

from __future__ import annotations

import itertools
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from hedgerow.identify.budget import Budget, SearchCutShort
from hedgerow.identify.diagram import closure, members
from hedgerow.identify.teaching.marking import CELLS, Marker, differ
from hedgerow.identify.teaching.models import Model, Plan
from hedgerow.identify.teaching.tables import Arithmetic, Exact
from hedgerow.identify.written import probabilities, spelling

MOST_ROWS = 80
_TRIES = 40
_PLAIN_GAP = 0.08
_ROUNDING = 1e-9


class Mechanism(NamedTuple):
    """For each combination of the parents' values, the chance of each of `values`. A hidden cause has its `arc`."""

    variable: str
    values: tuple[str, ...]
    parents: tuple[str, ...]
    rows: list[tuple[tuple[str, ...], list[float]]]
    arc: tuple[str, ...] = ()


class Refutation(NamedTuple):
    """Where the symbols are as in `setting`, the formula is `value`. `mechanisms` is empty beyond `MOST_ROWS` rows."""

    setting: dict[str, str]
    value: float
    truth: float
    mechanisms: list[Mechanism]


def refute(marker: Marker, plan: Plan) -> Refutation | None:
    """`plan` is one in which the two differ. None if no round numbers that show it were found."""
    plan, arithmetic = _pruned(marker, plan), Arithmetic(Budget(CELLS // 4))
    best, widest = None, _ROUNDING
    for seed in range(_TRIES):
        with suppress(SearchCutShort, ZeroDivisionError):
            model = Model(plan, marker.symbols, arithmetic, seed)
            axes, gaps = arithmetic.minus(model.value(marker.written.root), model.value(marker.truth))
            # Of equal gaps the last is taken, so that a variable is 1 rather than 0.
            sizes = np.abs(gaps).round(12).ravel()
            place = sizes.size - 1 - int(sizes[::-1].argmax())
            if sizes[place] > widest:
                at = dict(zip(axes, map(int, np.unravel_index(place, gaps.shape)), strict=True))
                best, widest = (model, at), sizes[place]
        if widest >= _PLAIN_GAP:
            break
    return _described(marker, *best) if best else None


def _pruned(marker: Marker, plan: Plan) -> Plan:
    """Without each edge that the difference does not need."""
    size, exact = len(marker.diagram.names), Exact(Budget(CELLS // 4))
    arrows = [(parent, (child,)) for child in range(size) for parent in members(marker.diagram.parents[child])]
    for parent, children in [*enumerate(plan.arcs, size), *arrows]:
        smaller = plan.without(parent, children)
        with suppress(SearchCutShort, ZeroDivisionError):
            if differ(Model(smaller, marker.symbols, exact, 0), marker.written.root, marker.truth):
                plan = smaller
    return plan


def _described(marker: Marker, model: Model, at: dict[int, int]) -> Refutation:
    formulas = marker.written.root, marker.truth
    value, truth = (float(values[tuple(at[a] for a in axes)]) for axes, values in map(model.value, formulas))
    setting = {spelling(marker.symbols, symbol): model.labels(symbol)[code] for symbol, code in at.items()}
    used = 0
    for term in itertools.chain(*map(probabilities, formulas)):
        used |= marker.symbols.variables(term.free)
    return Refutation(setting, value, truth, _mechanisms(marker, model, closure(model.plan.parents, used)))


def _mechanisms(marker: Marker, model: Model, variables: int) -> list[Mechanism]:
    plan, names = model.plan, dict(enumerate(marker.diagram.names))
    if sum(np.prod([len(plan.labels[p]) for p in members(plan.parents[v])]) for v in members(variables)) > MOST_ROWS:
        return []
    arcs = {cause: arc for cause, arc in enumerate(plan.arcs, len(names)) if variables >> cause & 1}
    spare = (f"U{number or ''}" for number in itertools.count(len(arcs) > 1))
    names |= zip(arcs, (name for name in spare if name not in marker.diagram.index), strict=False)
    found = []
    for variable in sorted(members(variables), key=lambda v: v not in arcs):
        parents, values = members(plan.parents[variable]), plan.labels[variable]
        cases = itertools.product(*(plan.labels[parent] for parent in parents))
        rows = list(zip(cases, model.chances(variable).reshape(-1, len(values)).tolist(), strict=True))
        arc = tuple(names[end] for end in arcs.get(variable, ()))
        found.append(Mechanism(names[variable], values, tuple(names[parent] for parent in parents), rows, arc))
    return found
