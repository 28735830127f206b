"""What a format cannot hold of a document, in sentences."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable

from hedgerow.identify.formats.document import Document
from hedgerow.identify.formats.stored_questions import EffectQuestion
from hedgerow.identify.wording import listed


def _question(document: Document) -> str | None:
    question = document.question
    if not isinstance(question, EffectQuestion):
        return "The question is left out."
    if question.given or question.values:
        return "The question keeps its treatments and outcomes, but not its conditions or values."
    return None


def _notes(document: Document) -> str | None:
    count = sum(bool(node.note) for node in document.nodes) + sum(bool(edge.note) for edge in document.edges)
    return None if not count else "The note is left out." if count == 1 else f"The {count} notes are left out."


def _values(document: Document) -> str | None:
    return "The names of the variables' values are left out." if any(node.values for node in document.nodes) else None


def _positions(document: Document) -> str | None:
    return "The positions are left out." if document.nodes else None


def _labels(document: Document) -> str | None:
    return "The labels are left out." if any(node.label for node in document.nodes) else None


def _kinds(document: Document) -> str | None:
    kinds = {edge.kind for edge in document.edges} - {"->"}
    if not kinds:
        return None
    which = "A bi-directed edge" if kinds == {"<->"} else "An edge that is not an arrow"
    return f"{which} is marked only by an attribute. Programs such as DoWhy and networkx take it for an arrow."


def _circles(document: Document) -> str | None:
    if any(edge.kind in ("@->", "@--") for edge in document.edges):
        return "An edge with one circle is drawn as a plain line, with its kind written on it."
    return None


def _dagitty_names(document: Document) -> str | None:
    names = [
        node.name for node in document.nodes if node.name in ("graph", "node") or re.search(r"[\\\n\t]", node.name)
    ]
    return f"DAGitty refuses or changes the name of {listed(names)}." if names else None


def _picture(_: Document) -> str:
    return "A picture cannot be opened as a graph again."


_LOSSES: dict[str, Callable[[Document], str | None]] = {
    "question": _question,
    "notes": _notes,
    "values": _values,
    "positions": _positions,
    "labels": _labels,
    "kinds": _kinds,
    "picture": _picture,
    "circles": _circles,
    "dagitty-names": _dagitty_names,
}


def losses(document: Document, lacks: Iterable[str]) -> list[str]:
    return [sentence for lack in lacks if (sentence := _LOSSES[lack](document))]
