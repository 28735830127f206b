"""What a question mentions: variables, treatments, values and worlds."""

from __future__ import annotations

from collections import defaultdict

from hedgerow.identify.query import Question, terms


def variables_of(question: Question) -> set[str]:
    return {event.name for query in terms(question) for event in query.events()}


def treatments_of(question: Question) -> tuple[str, ...]:
    """The variables that a question sets to a value, under `do` or in brackets."""
    queries = terms(question)
    inside = (setting for query in queries for event in query.events() for setting in event.world or ())
    settings = (*(event for query in queries for event in query.do), *inside)
    return tuple(dict.fromkeys(event.name for event in settings if event.world is None))


def named_values(question: Question) -> dict[str, list[str]]:
    found: dict[str, set[str]] = defaultdict(set)
    for event in (event for query in terms(question) for event in query.events()):
        if event.value is not None:
            found[event.name].add(event.value)
    return {name: sorted(values) for name, values in found.items()}


def world_count(question: Question) -> int:
    """At most how many worlds the engine must visit."""
    return sum(1 + sum(bool(event.world) for event in query.events()) for query in terms(question))
