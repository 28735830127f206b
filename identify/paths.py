"""Single paths, found breadth first, to show to the user."""

from __future__ import annotations

from collections import deque
from itertools import pairwise
from typing import NamedTuple

from hedgerow.identify.diagram import EVERYTHING, Diagram, members, neighbours


class Path(NamedTuple):
    """Names, and between each two of them one of "→", "←" and "↔"."""

    nodes: tuple[str, ...]
    links: tuple[str, ...]

    def __str__(self) -> str:
        return " ".join(
            [self.nodes[0], *(f"{link} {node}" for link, node in zip(self.links, self.nodes[1:], strict=True))]
        )

    def edges(self) -> list[tuple[str, str, str]]:
        """Its edges, as `(a, "->", b)` or `(a, "<->", b)`."""
        return [
            (b, "->", a) if link == "←" else (a, "->" if link == "→" else "<->", b)
            for (a, b), link in zip(pairwise(self.nodes), self.links, strict=True)
        ]


def shortest_path(links: list[int], start: int, ends: int, within: int = EVERYTHING) -> list[int]:
    """A shortest path along `links` from the variable `start` to any of `ends`. Empty if there is none."""
    layers, unseen = [1 << start], within & ~(1 << start)
    while not layers[-1] & ends:
        layers.append(neighbours(links, layers[-1]) & unseen)
        unseen ^= layers[-1]
        if not layers[-1]:
            return []
    path = [members(layers.pop() & ends)[0]]
    for layer in reversed(layers):
        path.append(next(v for v in members(layer) if links[v] >> path[-1] & 1))
    return path[::-1]


def directed_path(diagram: Diagram, start: int, ends: int, within: int = EVERYTHING) -> Path | None:
    path = shortest_path(diagram.children, start, ends, within)
    return Path(tuple(diagram.names[v] for v in path), ("→",) * (len(path) - 1)) if path else None


def back_door_path(diagram: Diagram, start: int, ends: int, given: int = 0, within: int = EVERYTHING) -> Path | None:
    """A shortest path that enters the variable `start`, leads to any of `ends`, and is open given `given`."""
    opened = diagram.ancestors(given)
    # A state is a variable, and whether the path met it at an arrowhead.
    came_from: dict[tuple[int, bool], tuple[tuple[int, bool], str]] = {}
    queue, unseen = deque([(start, False)]), [within & ~(1 << start)] * 2
    while queue:
        variable, at_head = state = queue.popleft()
        if ends >> variable & 1:
            nodes, links = [variable], []
            while state in came_from:
                state, link = came_from[state]
                nodes.append(state[0])
                links.append(link)
            return Path(tuple(diagram.names[v] for v in reversed(nodes)), tuple(reversed(links)))
        passes = not given >> variable & 1
        steps = [("→", diagram.children[variable])] if passes and variable != start else []
        if opened >> variable & 1 if at_head else passes:
            steps += [("↔", diagram.siblings[variable]), ("←", diagram.parents[variable])]
        for link, others in steps:
            head = link != "←"
            for other in members(others & unseen[head]):
                came_from[other, head] = state, link
                queue.append((other, head))
            unseen[head] &= ~others
    return None


def as_drawn(diagram: Diagram, arcs: tuple[str, ...]) -> Path:
    """A bi-directed path of the projected graph, as it runs through the edges and unobserved variables of `diagram`."""
    nodes = arcs[:1]
    links: list[str] = []
    for a, b in pairwise(diagram.index[name] for name in arcs):
        piece = back_door_path(diagram, a, 1 << b, within=diagram.latent | 1 << b)
        # An arrow from b to a is a back door too, but not a hidden common cause.
        if piece and piece.links[-1] == "←":
            piece = back_door_path(diagram.cut(out_of=1 << b), a, 1 << b, within=diagram.latent | 1 << b)
        assert piece is not None
        nodes += piece.nodes[1:]
        links += piece.links
    return Path(nodes, tuple(links))
