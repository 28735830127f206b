"""Whether a formula still holds once its graph has another edge."""

from __future__ import annotations

from hedgerow.identify import Answer, InputError
from hedgerow.identify.budget import SearchCutShort
from hedgerow.identify.diagram import members
from hedgerow.identify.expression import ZERO, Factor, Sum, inner_first
from hedgerow.identify.formula import Formula
from hedgerow.identify.teaching.marking import Marker, read

_MOST_EVALUATED = 120
_CELLS_FOR_EACH = 10_000_000


class Comparer:
    """One report's comparisons, of which only so many are made in models."""

    def __init__(self) -> None:
        self._left = _MOST_EVALUATED

    def holds(self, formula: Formula, answer: Answer) -> bool | None:
        """Whether `formula` answers the question in the answer's graph. None if that is too much work to tell."""
        shapes: dict[object, int] = {}
        if answer.formula and _shape(formula, shapes) == _shape(answer.formula, shapes):
            return True
        if not self._left:
            return None
        self._left -= 1
        try:
            written = read(answer, str(formula))
            marker = Marker(answer, written, _CELLS_FOR_EACH)
            return marker.equal(written.root, marker.truth)
        except (InputError, SearchCutShort, ZeroDivisionError):
            return None


def _shape(formula: Formula, shapes: dict[object, int]) -> object:
    """The same for formulas that differ only in the order of variables and factors. `shapes` numbers their parts."""
    symbols, numbers = formula.symbols, {ZERO: -1}

    def named(mask: int) -> frozenset[object]:
        found = ((s < len(symbols.names), symbols.symbol(s)) for s in members(mask))
        return frozenset((is_plain, symbols.names[s.variable], s.value, s.primes) for is_plain, s in found)

    def number(factor: Factor) -> int:
        if isinstance(factor, Sum):
            return numbers[factor]
        return shapes.setdefault((named(factor.of), named(factor.given), named(factor.do), factor.mean), len(shapes))

    roots = [formula.root, formula.other] if formula.other else [formula.root]
    for node in inner_first(roots):
        above, below = (tuple(sorted(map(number, side))) for side in (node.above, node.below))
        numbers.setdefault(node, shapes.setdefault((named(node.over), above, below), len(shapes)))
    return formula.operator, [numbers[root] for root in roots]
