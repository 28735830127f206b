"""Hedgerow's own document: what the browser stores, edits and sends. docs/storage.md describes it.

Edges and the question refer to variables by id, so a rename breaks neither.
"""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from hedgerow.identify.errors import InputError
from hedgerow.identify.graph import Graph
from hedgerow.identify.layout import placed
from hedgerow.identify.notation import TEXT
from hedgerow.identify.query import Event, Query, Question, renamed, terms
from hedgerow.identify.query_parser import parse_query

_MARKS = ("latent", "adjusted", "selected")


class Unfinished(InputError):
    """The question still lacks something, which the message names."""


class Part(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)


class Node(Part):
    id: Annotated[str, Field(pattern=r"^n[0-9]+$")]
    name: str
    x: float = 0
    y: float = 0
    latent: bool = False
    adjusted: bool = False
    selected: bool = False
    label: str | None = None


class Edge(Part):
    source: str
    kind: Literal["->", "<->", "--", "@->", "@-@", "@--"]
    target: str


class EffectQuestion(Part):
    """The effect of the treatments on the outcomes. `values` fixes any of the variables named."""

    kind: Literal["effect"]
    treatments: list[str] = []
    outcomes: list[str] = []
    given: list[str] = []
    values: dict[str, str] = {}

    def read(self, document: Document) -> Question:
        if not document.nodes:
            raise Unfinished("Add variables: double-click the canvas, or open an example.")
        if not (self.treatments and self.outcomes):
            missing = ["a treatment (T)"] * (not self.treatments) + ["an outcome (O)"] * (not self.outcomes)
            raise Unfinished(
                f"Choose {' and '.join(missing)}: select a variable and press the key, or use the sentence."
            )

        def events(ids: list[str]) -> tuple[Event, ...]:
            return tuple(Event(id_, self.values.get(id_)) for id_ in ids)

        return Query(events(self.outcomes), events(self.treatments), events(self.given))


class TypedQuestion(Part):
    """Any question, in the text notation with ids in place of names."""

    kind: Literal["typed"]
    text: str

    def read(self, document: Document) -> Question:
        return parse_query(self.text, set(re.findall(r"n[0-9]+", self.text)))


class Document(Part):
    format: Literal[1]
    title: str = ""
    nodes: list[Node] = []
    edges: list[Edge] = []
    question: Annotated[EffectQuestion | TypedQuestion, Field(discriminator="kind")] = EffectQuestion(kind="effect")

    def names(self) -> dict[str, str]:
        """Each variable's name, by its id."""
        return {node.id: node.name for node in self.nodes}

    def graph(self) -> Graph:
        names = self.names()
        effect = self.question if isinstance(self.question, EffectQuestion) else EffectQuestion(kind="effect")
        try:
            edges = [(names[edge.source], edge.kind, names[edge.target]) for edge in self.edges]
        except KeyError as error:
            raise InputError(f"An edge ends at {error.args[0]}, which is not in the document.") from None
        return Graph.from_edges(
            [node.name for node in self.nodes],
            edges,
            treatments=[names[id_] for id_ in effect.treatments if id_ in names],
            outcomes=[names[id_] for id_ in effect.outcomes if id_ in names],
            positions={node.name: (node.x, node.y) for node in self.nodes},
            labels={node.name: node.label for node in self.nodes if node.label},
            **{mark: [node.name for node in self.nodes if getattr(node, mark)] for mark in _MARKS},
        )

    def asked(self) -> Question:
        """The question, by name. Raises `Unfinished` if something is missing."""
        try:
            return renamed(self.question.read(self), self.names())
        except KeyError:
            raise Unfinished("The question names a variable that was deleted. Undo that, or ask another.") from None

    def with_question(self, text: str) -> Document:
        """This document, asking what `text` asks."""
        if not text.strip():
            return self.model_copy(update={"question": EffectQuestion(kind="effect")})
        ids = {node.name: node.id for node in self.nodes}
        return self.model_copy(update={"question": _stored(renamed(parse_query(text, ids), ids))})

    def with_graph(self, graph: Graph) -> Document:
        """This document with another graph. A variable that stays, or is only renamed, keeps its id and its place."""
        old = {node.name: node for node in self.nodes}
        gone, new = old.keys() - set(graph.nodes), set(graph.nodes) - old.keys()
        if len(gone) == len(new) == 1:
            old[new.pop()] = old[gone.pop()]
        positions = placed(graph, {name: (node.x, node.y) for name, node in old.items()})
        fresh, marked = self._fresh_ids(), {mark: set(getattr(graph, mark)) for mark in _MARKS}
        nodes = []
        for name in graph.nodes:
            node = old.get(name) or Node(id=next(fresh), name=name)
            x, y = (round(coordinate, 1) for coordinate in positions[name])
            marks = {mark: name in names for mark, names in marked.items()}
            nodes.append(
                node.model_copy(update={"name": name, "x": x, "y": y, "label": graph.labels.get(name)} | marks)
            )
        ids = {node.name: node.id for node in nodes}
        edges = [Edge.model_validate({"source": ids[a], "kind": kind, "target": ids[b]}) for a, kind, b in graph.edges]
        question = self._marked_question(
            [ids[n] for n in graph.treatments], [ids[n] for n in graph.outcomes], ids.values()
        )
        return self.model_copy(update={"nodes": nodes, "edges": edges, "question": question})

    def to_json(self) -> dict[str, Any]:
        """Plain data. Variables leave out what is at its default."""
        nodes = [node.model_dump(exclude_defaults=True) | {"x": node.x, "y": node.y} for node in self.nodes]
        return self.model_dump(exclude={"nodes"}) | {"nodes": nodes}

    def _fresh_ids(self) -> Iterator[str]:
        # The question may still name a deleted variable, whose id must not come back as another's.
        used = re.findall(r"\bn([0-9]{1,9})\b", " ".join([*self.names(), self.question.model_dump_json()]))
        return (f"n{number}" for number in itertools.count(max(map(int, used), default=0) + 1))

    def _marked_question(self, treatments: list[str], outcomes: list[str], ids: Iterable[str]) -> Part:
        if not isinstance(self.question, EffectQuestion):
            return (
                EffectQuestion(kind="effect", treatments=treatments, outcomes=outcomes)
                if treatments + outcomes
                else self.question
            )
        others = set(ids).difference(treatments, outcomes)
        given = [id_ for id_ in self.question.given if id_ in others]
        values = {id_: value for id_, value in self.question.values.items() if id_ in treatments + outcomes + given}
        return EffectQuestion(kind="effect", treatments=treatments, outcomes=outcomes, given=given, values=values)


def new_document(graph: Graph, title: str) -> Document:
    return Document(format=1, title=title).with_graph(graph)


def _stored(question: Question) -> EffectQuestion | TypedQuestion:
    """A plain effect is stored by role, so that it can then be changed by clicking."""
    query = terms(question)[0]
    events = query.of + query.do + query.given
    plain = len({event.name for event in events if event.world is None and not event.primes}) == len(events)
    if not (query is question and plain and query.do and not query.mean):
        return TypedQuestion(kind="typed", text=TEXT.question(question))
    return EffectQuestion(
        kind="effect",
        treatments=[event.name for event in query.do],
        outcomes=[event.name for event in query.of],
        given=[event.name for event in query.given],
        values={event.name: event.value for event in events if event.value is not None},
    )
