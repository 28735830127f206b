"""Questions, as values. `query_parser` reads them from text and `notation` writes them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import NamedTuple


class Event(NamedTuple):
    """`Y`, `Y'`, `Y=1` or `Y[X=1, M[X=0]]=1`.

    `world` holds the interventions in brackets. Each has either a value or a world of its own. Events may share a
    world, so a question can be far smaller than its text.
    """

    name: str
    value: str | None = None
    primes: int = 0
    world: tuple[Event, ...] | None = None


class Query(NamedTuple):
    """`P(of | do(do), given)`, or `E(...)` when `mean` is set."""

    of: tuple[Event, ...]
    do: tuple[Event, ...] = ()
    given: tuple[Event, ...] = ()
    mean: bool = False

    def events(self) -> Iterator[Event]:
        """Every event, those in brackets too. A shared world is visited once."""
        todo, seen = [*self.given, *self.do, *self.of], set()
        while todo:
            event = todo.pop()
            yield event
            if event.world and id(event.world) not in seen:
                seen.add(id(event.world))
                todo += event.world


class Contrast(NamedTuple):
    """A difference ("-") or a ratio ("/") of two queries."""

    left: Query
    operator: str
    right: Query


Question = Query | Contrast


def terms(question: Question) -> tuple[Query, ...]:
    return (question,) if isinstance(question, Query) else (question.left, question.right)


def renamed(question: Question, names: Mapping[str, str]) -> Question:
    """The same question about variables with other names."""

    def events(old: tuple[Event, ...]) -> tuple[Event, ...]:
        return tuple(e._replace(name=names[e.name], world=e.world and events(e.world)) for e in old)

    def query(old: Query) -> Query:
        return Query(events(old.of), events(old.do), events(old.given), old.mean)

    if isinstance(question, Query):
        return query(question)
    return Contrast(query(question.left), question.operator, query(question.right))
