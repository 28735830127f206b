"""The course of each edge in a figure. A point is a complex number, with y downwards."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

# Past this many pairs of an edge and a variable, edges no longer look for a way round.
_MOST_CHECKS = 300_000
_CLEARANCE = 14


class Oval(NamedTuple):
    centre: complex
    width: float
    height: float
    boxed: bool = False

    def radius(self, direction: complex) -> float:
        """The distance from the centre to the rim."""
        x, y = abs(2 * direction.real / self.width), abs(2 * direction.imag / self.height)
        return abs(direction) / (max(x, y) if self.boxed else math.hypot(x, y))

    def corners(self, margin: float = 0) -> list[complex]:
        half = complex(self.width / 2 + margin, self.height / 2 + margin)
        return [self.centre - half, self.centre + half]


class Curve(NamedTuple):
    """A quadratic curve."""

    start: complex
    control: complex
    end: complex

    @property
    def middle(self) -> complex:
        return (self.start + self.end) / 4 + self.control / 2


def unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 1


def curve(a: Oval, b: Oval, bend: float) -> Curve:
    """From rim to rim, with the control point `bend` to the right of the middle. A loop rises from the top."""
    if a is b:
        control = a.centre - 1j * (a.height / 2 + 70)
        leaving = [unit(-0.6 - 1j), unit(0.6 - 1j)]
    else:
        control = (a.centre + b.centre) / 2 + 1j * unit(b.centre - a.centre) * bend
        leaving = [unit(control - a.centre), unit(control - b.centre)]
    start, end = (oval.centre + way * (oval.radius(way) + 2) for oval, way in zip((a, b), leaving, strict=True))
    return Curve(start, control if bend or a is b else (start + end) / 2, end)


def bends(ovals: Sequence[Oval], edges: Sequence[tuple[int, str, int]]) -> list[float]:
    """For a figure made without the page: the gentlest bends that miss other variables and edges with the same ends."""
    centres = [oval.centre for oval in ovals]
    middle = sum(centres) / max(1, len(centres)) + 1j
    obstacles = ovals if len(ovals) * len(edges) <= _MOST_CHECKS else ()
    taken: dict[tuple[int, int], list[float]] = defaultdict(list)
    found = [0.0] * len(edges)
    for number in sorted(range(len(edges)), key=lambda number: edges[number][1] == "<->"):
        source, kind, target = edges[number]
        a, b = sorted((source, target))
        span = centres[b] - centres[a] or 1
        arc = min(230, 36 + 0.24 * abs(span))
        sizes = [arc * k for k in (1, 1.4, 0.7, 1.9, 2.5)] if kind == "<->" else [0, 50, 90, 130, 180, 250]
        outward = -1 if ((middle - centres[a]) / span).imag > 0 else 1
        near = [
            (place.real, place.imag * abs(span), oval.radius(1j * span) + _CLEARANCE)
            for other, oval in enumerate(obstacles)
            if other not in (a, b) and 0 < (place := (oval.centre - centres[a]) / span).real < 1
        ]
        choices = [side * size for size in sizes for side in (outward, -outward)]
        bend = min(choices, key=lambda bend: _cost(bend, near, taken[a, b]))
        taken[a, b].append(bend)
        found[number] = bend if source == a else -bend
    return found


def _cost(bend: float, near: list[tuple[float, float, float]], rivals: list[float]) -> int:
    hits = sum(abs(aside - 2 * along * (1 - along) * bend) < room for along, aside, room in near)
    return hits + 100 * any(abs(bend - other) < 45 for other in rivals)
