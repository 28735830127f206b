"""A question, read aloud."""

from __future__ import annotations

from hedgerow.identify.query import MORE, Event, Query, Question, abridged
from hedgerow.identify.wording import listed

_MOST_EVENTS = 24


def sentence(question: Question) -> str:
    if isinstance(question, Query):
        return f"What is {_quantity(question)}?"
    word = "minus" if question.operator == "-" else "divided by"
    return f"What is {_quantity(question.left)}, {word} {_quantity(question.right)}?"


def _quantity(query: Query) -> str:
    query = abridged(query, _MOST_EVENTS)
    valued = all(event.value is not None for event in query.of)
    text = f"the {'mean' if query.mean else 'chance' if valued else 'distribution'} of {_events(query.of)}"
    if query.do:
        text += f" when setting {_events(query.do)}"
    return f"{text}, given {_events(query.given)}" if query.given else text


def _events(events: tuple[Event, ...]) -> str:
    return listed([_event(event) for event in events])


def _event(event: Event) -> str:
    text = event.name + "′" * event.primes + ("" if event.value is None else f" = {event.value}")
    return f"{text} had {_world(event.world)}" if event.world else text


def _world(world: tuple[Event, ...]) -> str:
    def setting(event: Event) -> str:
        if event is MORE:
            return "…"
        if event.world is None:
            return f"{event.name} been {event.value}"
        return f"{event.name} been as it " + (f"would be (had {_world(event.world)})" if event.world else "is")

    return listed([setting(event) for event in world])
