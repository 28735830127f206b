"""The question, as a sentence to click and as text to type."""

from __future__ import annotations

from markupsafe import Markup

from hedgerow.components.html import joined, tag
from hedgerow.components.painting import Operation, Painting, light
from hedgerow.identify import InputError
from hedgerow.identify.explain.sentences import sentence
from hedgerow.identify.formats.document import Document
from hedgerow.identify.formats.stored_questions import EffectQuestion
from hedgerow.identify.notation import TEXT
from hedgerow.identify.query import terms
from hedgerow.identify.wording import listed

OPERATIONS: dict[str, Operation] = {}


def layout() -> Markup:
    field = tag(
        "input",
        id="query",
        aria_label="The question, typed",
        aria_describedby="query-error",
        placeholder="or type it: P(Y | do(X))",
        spellcheck="false",
        autocomplete="off",
        autocapitalize="off",
    )
    return tag(
        "section",
        tag("div", id="sentence", data_channel="verdict"),
        tag("div", field, tag("p", id="query-error", class_="field-error", role="alert"), id="typed"),
        id="question",
        aria_label="Question",
    )


def add_to(painting: Painting, document: Document) -> Painting:
    """Adds the sentence and the typed form to the verdict's painting."""
    try:
        question = document.asked()
    except InputError:
        question = None
    painting["fields"] = {"query": TEXT.question(question) if question else ""}
    if isinstance(document.question, EffectQuestion):
        painting["html"]["sentence"] = _effect(document.question, document.names())
    elif question is None:
        painting["html"]["sentence"] = _effect(EffectQuestion(kind="effect"), {})
    else:
        words = sentence(question)
        painting["html"]["sentence"] = tag("span", words, class_="reading", title=words)
        queries = terms(question)
        bracketed = (inner for query in queries for event in query.events() for inner in event.world or ())
        actions = [*(event for query in queries for event in query.do), *(e for e in bracketed if e.world is None)]
        painting["classes"] |= {
            "treatment": light(event.name for event in actions),
            "outcome": light(event.name for query in queries for event in query.of),
            "given": light(event.name for query in queries for event in query.given),
        }
    return painting


def _effect(question: EffectQuestion, names: dict[str, str]) -> Markup:
    def slot(role: str, ids: list[str], prompt: str) -> Markup:
        known = [id_ for id_ in ids if id_ in names]
        words = [names[id_] + (f" = {question.values[id_]}" if id_ in question.values else "") for id_ in known]
        return tag(
            "button",
            listed(words) or prompt,
            id=f"pick-{role}",
            class_=f"slot {role}" + " empty" * (not known),
            title=f"Choose: {role}",
            aria_haspopup="true",
            data_action="pick",
            data_role=role,
            data_light=light(names[id_] for id_ in known),
        )

    return joined(
        tag("span", "What is the effect of"),
        slot("treatment", question.treatments, "a treatment"),
        tag("span", "on"),
        slot("outcome", question.outcomes, "an outcome"),
        tag("span", "given"),
        slot("given", question.given, "nothing"),
        tag("span", "?"),
    )
