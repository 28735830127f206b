"""What a format cannot hold of a document, in sentences."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from hedgerow.identify.formats.document import Document
from hedgerow.identify.formats.stored_questions import EffectQuestion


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


_LOSSES: dict[str, Callable[[Document], str | None]] = {
    "question": _question,
    "notes": _notes,
    "values": _values,
    "positions": _positions,
}


def losses(document: Document, lacks: Iterable[str]) -> list[str]:
    return [sentence for lack in lacks if (sentence := _LOSSES[lack](document))]
