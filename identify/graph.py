"""The graph as its author drew it: names, edges of every kind, marks and positions."""

from __future__ import annotations

import heapq
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from hedgerow.identify import limits
from hedgerow.identify.diagram import Diagram, members
from hedgerow.identify.errors import CycleError, InputError

if TYPE_CHECKING:
    import networkx as nx

Pair = tuple[str, str]
Link = tuple[str, str, str]
Point = tuple[float, float]

# Edges that can be read, drawn and saved, but not reasoned about. "@" is a circle, as in DAGitty.
OTHER_EDGES = {"--": "undirected", "@->": "partly directed", "@-@": "nondirected", "@--": "partly undirected"}
SYMMETRIC_EDGES = ("<->", "--", "@-@")

_NOTHING: Mapping[str, Any] = MappingProxyType({})


class Graph:
    """A causal graph. Treat it as immutable, and use `replace` to make a changed copy.

    `other_edges` holds triples such as `("A", "--", "B")`. Only `latent`, among the marks, changes a verdict.
    """

    def __init__(
        self,
        nodes: Iterable[str],
        directed: Iterable[Pair] = (),
        bidirected: Iterable[Pair] = (),
        latent: Iterable[str] = (),
        *,
        treatments: Iterable[str] = (),
        outcomes: Iterable[str] = (),
        adjusted: Iterable[str] = (),
        selected: Iterable[str] = (),
        other_edges: Iterable[Link] = (),
        positions: Mapping[str, Point] = _NOTHING,
        labels: Mapping[str, str] = _NOTHING,
    ) -> None:
        self.nodes, self._directed, self._bidirected = tuple(nodes), tuple(directed), tuple(bidirected)
        self.latent, self.treatments, self.outcomes = tuple(latent), tuple(treatments), tuple(outcomes)
        self.adjusted, self.selected, self.other_edges = tuple(adjusted), tuple(selected), tuple(other_edges)
        self.positions, self.labels = positions, labels
        if isinstance(latent, str):
            raise InputError(f"latent takes a list of names, such as [{latent!r}].")
        if len(self.nodes) > limits.VARIABLES:
            raise limits.too_large("The graph", limits.VARIABLES, "variables")
        if len(self._directed) + len(self._bidirected) + len(self.other_edges) > limits.EDGES:
            raise limits.too_large("The graph", limits.EDGES, "edges")
        self._diagram, self._in_causal_order = self._number(self.nodes)
        if self.treatments or self.outcomes or self.adjusted or self.selected or self.other_edges:
            self._check_marks()

    @classmethod
    def from_edges(cls, nodes: Iterable[str], edges: Sequence[Link], **marks: Any) -> Graph:
        """A graph from edges of any kind, such as `("X", "->", "Y")`. `marks` are the constructor's other arguments."""
        directed, bidirected = ([(a, b) for a, kind, b in edges if kind == wanted] for wanted in ("->", "<->"))
        return cls(nodes, directed, bidirected, other_edges=[e for e in edges if e[1] not in ("->", "<->")], **marks)

    @staticmethod
    def from_networkx(network: nx.Graph[Any]) -> Graph:
        """Nodes may have `latent` or `observed`, the other marks, `label` and `pos`. Edges may have `kind="<->"`."""
        from hedgerow.identify.formats.networks import from_networkx

        return from_networkx(network)

    def to_networkx(self) -> nx.DiGraph[str]:
        """Each bi-directed edge becomes a node with `observed="no"` and two children, so separation stays right."""
        from hedgerow.identify.formats.networks import to_networkx

        return to_networkx(self)

    @property
    def edges(self) -> list[Link]:
        """Every edge once, as `from_edges` takes them."""
        arrows, arcs = [(a, "->", b) for a, b in self.directed], [(a, "<->", b) for a, b in self.bidirected]
        return [*arrows, *arcs, *dict.fromkeys(self.other_edges)]

    @property
    def directed(self) -> tuple[Pair, ...]:
        return tuple(dict.fromkeys((a, b) for a, b in self._directed))

    @property
    def bidirected(self) -> tuple[Pair, ...]:
        return tuple({frozenset((a, b)): (a, b) for a, b in self._bidirected}.values())

    def diagram(self) -> Diagram:
        """The engine's form of this graph. Raises `InputError` if it has a cycle or an edge of another kind."""
        if self.other_edges:
            a, kind, b = self.other_edges[0]
            raise InputError(
                f"The edge {a} {kind} {b} is {OTHER_EDGES[kind]}. "
                "A verdict needs every edge to be an arrow (->) or a hidden common cause (<->)."
            )
        if not self._in_causal_order:
            self._diagram, self._in_causal_order = self._number(self._causal_order())
        return self._diagram

    def replace(self, **changes: Any) -> Graph:
        """A copy with some of the constructor's arguments changed."""
        fields = ("nodes", "directed", "bidirected", "latent", "treatments", "outcomes", "adjusted", "selected")
        current = {field: getattr(self, field) for field in (*fields, "other_edges", "positions", "labels")}
        return Graph(**current | changes)

    def to_dict(self) -> dict[str, Any]:
        marks = ("nodes", "latent", "treatments", "outcomes", "adjusted", "selected")
        edges = ("directed", "bidirected", "other_edges")
        return {field: list(getattr(self, field)) for field in marks} | {
            field: [list(edge) for edge in dict.fromkeys(getattr(self, field))] for field in edges
        }

    def __repr__(self) -> str:
        latent = f", latent={list(self.latent)}" if self.latent else ""
        return f"Graph({list(self.nodes)}, {list(self.directed)}, {list(self.bidirected)}{latent})"

    def _repr_html_(self) -> str:
        from hedgerow.identify.notebook import graph_html

        return graph_html(self)

    def _number(self, names: tuple[str, ...]) -> tuple[Diagram, bool]:
        """The bit sets for this order of the names, and whether it is a causal order."""
        size, index, forward = len(names), {}, True
        for number, name in enumerate(names):
            if not (isinstance(name, str) and name):
                raise InputError(f"A variable's name must be some text, not {name!r}.")
            index[name] = number
        if len(index) < size:
            raise InputError(f"Two variables are named {Counter(names).most_common(1)[0][0]}.")
        parents, children, siblings = [0] * size, [0] * size, [0] * size
        try:
            for a, b in self._directed:
                i, j = index[a], index[b]
                parents[j] |= 1 << i
                children[i] |= 1 << j
                if i >= j:
                    forward = False
            for a, b in self._bidirected:
                i, j = index[a], index[b]
                siblings[j] |= 1 << i
                siblings[i] |= 1 << j
                if i == j:
                    raise InputError(f"{a} <-> {a} joins a variable to itself.")
            diagram = Diagram(names, index, parents, children, siblings)
            if self.latent:
                diagram.latent = diagram.set_of(self.latent)
        except KeyError as error:
            raise _unlisted(error.args[0]) from None
        except InputError:
            raise
        except (TypeError, ValueError):
            raise InputError("Each edge must be a pair of names, such as ('X', 'Y').") from None
        return diagram, forward

    def _check_marks(self) -> None:
        ends = (end for a, _, b in self.other_edges for end in (a, b))
        for name in (*self.treatments, *self.outcomes, *self.adjusted, *self.selected, *ends):
            if name not in self._diagram.index:
                raise _unlisted(name)
        for _, kind, _ in self.other_edges:
            if kind not in OTHER_EDGES:
                raise InputError(f"{kind!r} is not a kind of edge. The other kinds are {', '.join(OTHER_EDGES)}.")

    def _causal_order(self) -> tuple[str, ...]:
        """Kahn's algorithm, keeping to the author's order where the arrows allow it."""
        waiting = [parents.bit_count() for parents in self._diagram.parents]
        ready, order = [v for v, count in enumerate(waiting) if not count], []
        while ready:
            variable = heapq.heappop(ready)
            order.append(self.nodes[variable])
            for child in members(self._diagram.children[variable]):
                waiting[child] -= 1
                if not waiting[child]:
                    heapq.heappush(ready, child)
        if len(order) < len(self.nodes):
            import networkx as nx  # Slow to import, and only this error needs it.

            raise CycleError([edge[0] for edge in nx.find_cycle(nx.DiGraph(self.directed))])
        return tuple(order)


def edge_key(edge: Link) -> Link:
    """The same for the same edge, whichever end was written first."""
    a, kind, b = edge
    return (b, kind, a) if kind in SYMMETRIC_EDGES and a > b else edge


def _unlisted(name: object) -> InputError:
    return InputError(f"{name} is used by an edge or a mark, but is not one of the graph's variables.")
