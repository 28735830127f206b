"""Numbers that carry their own sampling error, by the delta method."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]
Flags = NDArray[np.bool_]


@dataclass(frozen=True)
class Reading:
    """`influence[i]` is how much `value` would change if the sample's distinct row i occurred once more."""

    value: float
    influence: Floats | float = 0.0

    def __add__(self, other: Reading) -> Reading:
        return Reading(self.value + other.value, self.influence + other.influence)

    def __neg__(self) -> Reading:
        return Reading(-self.value, -self.influence)

    def __sub__(self, other: Reading) -> Reading:
        return self + -other

    def __mul__(self, other: Reading) -> Reading:
        return Reading(self.value * other.value, self.influence * other.value + other.influence * self.value)

    def __truediv__(self, other: Reading) -> Reading:
        if other.value == 0:
            return Reading(math.inf if self.value else 0.0)
        ratio = self.value / other.value
        return Reading(ratio, (self.influence - ratio * other.influence) / other.value)

    def error(self, weights: Floats) -> float:
        """The standard error, when the distinct rows occur `weights` times."""
        return math.sqrt(float(np.sum(weights * np.square(self.influence))))


class Span(NamedTuple):
    """What the data say of one quantity. `low is high` when they give a single number."""

    low: Reading
    high: Reading
    method: str
    notes: tuple[str, ...] = ()
    tight: bool = False

    @property
    def is_point(self) -> bool:
        return self.low is self.high


def contrast(left: Span, operator: str, right: Span) -> Span:
    """The difference or the ratio, taken end by end."""
    method = " and ".join(dict.fromkeys((left.method, right.method)))
    notes = tuple(dict.fromkeys(left.notes + right.notes))
    if operator == "-":
        low, high = left.low - right.high, left.high - right.low
    elif right.is_point and right.low.value == 0:
        return Span(Reading(-math.inf), Reading(math.inf), method, (*notes, "The ratio’s denominator is 0."))
    elif right.low.value < 0 <= right.high.value:
        return Span(Reading(-math.inf), Reading(math.inf), method, notes)
    else:
        corners = [a / b for a in (left.low, left.high) for b in (right.low, right.high)]
        corners = [Reading(-math.inf) if left.low.value < 0 == right.low.value else corners[0], *corners[1:]]
        low, high = min(corners, key=lambda r: r.value), max(corners, key=lambda r: r.value)
    return Span(low, low if left.is_point and right.is_point else high, method, notes)
