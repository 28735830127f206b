"""Positions for variables, in pixels."""

from __future__ import annotations

import itertools
import math
import statistics
from collections import defaultdict
from collections.abc import Hashable, Mapping

import networkx as nx

from hedgerow.identify.graph import Graph, Point

_ROW = 110.0
_GAP = 100.0
_SWEEPS = 6
# A longer arrow reserves no lane. The page bends it round whatever is in its way.
_LONGEST_LANE = 4


def layered(graph: Graph) -> dict[str, Point]:
    """Columns from left to right, causes first, with few crossings (after Sugiyama). Cycles are allowed."""
    column = _columns(graph)
    columns: dict[int, list[Hashable]] = defaultdict(list)
    for name in graph.nodes:
        columns[column[name]].append(name)
    linked: dict[Hashable, list[Hashable]] = defaultdict(list)
    for a, b in (*graph.directed, *((a, b) for a, _, b in graph.other_edges)):
        lane = [(a, b, c) for c in range(column[a] + 1, column[b])] if column[b] - column[a] <= _LONGEST_LANE else []
        for stop in lane:
            columns[stop[2]].append(stop)
        for one, other in itertools.pairwise((a, *lane, b)):
            linked[one].append(other)
            linked[other].append(one)
    ordered = [columns[number] for number in sorted(columns)]
    height = {item: y for items in ordered for item, y in _stacked(items)}
    for sweep in range(_SWEEPS):
        for items in ordered[:: -1 if sweep % 2 else 1]:
            items.sort(key=lambda item: statistics.fmean(height[other] for other in linked[item] or [item]))
            height.update(_stacked(items))
    positions: dict[str, Point] = {}
    x = 0.0
    for items in ordered:
        names = [item for item in items if isinstance(item, str)]
        width = max(map(_width, names))
        positions |= {name: (x + width / 2, height[name]) for name in names}
        x += width + _GAP + 8 * min(len(names), 20)
    return positions


def placed(graph: Graph, known: Mapping[str, Point]) -> dict[str, Point]:
    """A position for every variable: the graph's own, else those in `known`, else a free spot near its neighbours."""
    if graph.nodes and len(graph.positions) == len(graph.nodes):
        return _spread(graph.positions)
    positions = {name: known[name] for name in graph.nodes if name in known}
    if 2 * len(positions) < len(graph.nodes):
        return layered(graph)
    wishes: dict[str, list[Point]] = defaultdict(list)
    edges = [(a, b, 1.5) for a, b in graph.directed] + [(a, b, 0.0) for a, b in graph.bidirected]
    for a, b, columns_apart in edges:
        for new, old, step in ((b, a, columns_apart * _GAP), (a, b, -columns_apart * _GAP)):
            if old in positions:
                wishes[new].append((positions[old][0] + step, positions[old][1]))
    taken = {_cell(point) for point in positions.values()}
    for name in graph.nodes:
        if name not in positions:
            x, y = map(statistics.fmean, zip(*wishes[name] or positions.values(), strict=True))
            spots = ((x, y + sign * rows * _ROW / 2) for rows in itertools.count() for sign in (-1, 1))
            positions[name] = next(spot for spot in spots if taken.isdisjoint(_cells_around(spot)))
            taken.add(_cell(positions[name]))
    return positions


def _columns(graph: Graph) -> dict[str, int]:
    arrows: nx.DiGraph[str] = nx.DiGraph(graph.directed)
    arrows.add_nodes_from(graph.nodes)
    groups = nx.condensation(arrows)
    column = {group: n for n, generation in enumerate(nx.topological_generations(groups)) for group in generation}
    for group in groups:
        if not groups.in_degree(group) and groups.out_degree(group):
            column[group] = min(column[child] for child in groups[group]) - 1
    return {name: column[group] for name, group in groups.graph["mapping"].items()}


def _stacked(items: list[Hashable]) -> list[tuple[Hashable, float]]:
    """Each item's height in a column that is centred on zero. A lane takes less room than a variable."""
    sizes = [_ROW if isinstance(item, str) else _ROW * (1.2 if len(items) < 5 else 0.25) for item in items]
    ends = list(itertools.accumulate(sizes))
    return [(item, end - size / 2 - ends[-1] / 2) for item, size, end in zip(items, sizes, ends, strict=True)]


def _width(name: str) -> float:
    return min(170.0, max(52.0, 30 + 10 * len(name)))


def _spread(positions: Mapping[str, Point]) -> dict[str, Point]:
    """Positions in other units, such as DAGitty's, are stretched to a wide frame in which neighbours have room."""
    if not 1e-9 < _usual_gap(list(positions.values())) < 50:
        return dict(positions)
    width, height = (max(axis) - min(axis) for axis in zip(*positions.values(), strict=True))
    stretch = min(2.5, max(1.0, 1.7 * height / width)) if width else 1.0
    wide = {name: (x * stretch, y) for name, (x, y) in positions.items()}
    scale = (statistics.fmean(map(_width, positions)) / 2 + 70) / _usual_gap(list(wide.values()))
    return {name: (x * scale, y * scale) for name, (x, y) in wide.items()}


def _usual_gap(points: list[Point]) -> float:
    """The lower quartile of the distances to a nearest neighbour, in a sample."""
    gaps = sorted(min((math.dist(p, q) for q in points if q != p), default=math.inf) for p in points[:200])
    return gaps[len(gaps) // 4]


def _cell(point: Point) -> tuple[int, int]:
    return round(point[0] / 70), round(point[1] / 70)


def _cells_around(point: Point) -> list[tuple[int, int]]:
    x, y = _cell(point)
    return [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
