"""The kinds of question that a document can hold. Each refers to variables by id."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from hedgerow.identify.errors import InputError
from hedgerow.identify.notation import TEXT
from hedgerow.identify.query import Event, Query, Question, terms
from hedgerow.identify.query_parser import parse_query

if TYPE_CHECKING:
    from hedgerow.identify.formats.document import Document


class Unfinished(InputError):
    """The question still lacks something, which the message names."""


class Part(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)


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


StoredQuestion = Annotated[EffectQuestion | TypedQuestion, Field(discriminator="kind")]


def stored(question: Question, document: Document) -> StoredQuestion:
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
