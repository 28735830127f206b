"""Notices a counterfactual graph that was copied from a page as if it were a causal graph.

Drawn by hand, Y and Y_s are two variables with a hidden common cause, and nothing says that they are one mechanism. The
sign of such a drawing is an arc between two names that differ only by a subscript, which names a variable.
"""

from __future__ import annotations

import itertools
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from hedgerow.identify.errors import InputError
from hedgerow.identify.graph import Graph
from hedgerow.identify.query import Event, Query

_LONGEST_NAME = 200
# s, s', s0, s*, s+ and S=female.
_VALUE = re.compile(r"(.+?)_?('+|[01*+-]|=.+)?", re.DOTALL)
_OPENING = re.compile(r"_[{(]?|[\[(]")


class Copied(NamedTuple):
    """`bases` maps each drawn name to its variable in `graph`. `twins` is the drawn arc that gave the copy away."""

    twins: tuple[str, str]
    bases: dict[str, str]
    graph: Graph
    query: Query


class _Reading(NamedTuple):
    """Y_s' is the variable Y, in the world that sets s to the value marked '."""

    base: str
    treatment: str
    mark: str


def copied(graph: Graph) -> Copied | None:
    """The causal graph and the question that this drawing seems to picture, if it seems to."""
    ends = {name: list(_readings(name)) for arc in graph.bidirected for name in arc}
    if not any(ends.values()):
        return None
    known = {name.casefold() for name in graph.nodes} | {_value(name)[0] for name in graph.nodes}
    for arc in graph.bidirected:
        for one, other in (arc, arc[::-1]):
            for base, treatment, _ in ends[one]:
                same = other == base or any(reading[:2] == (base, treatment) for reading in ends[other])
                if same and treatment in known and treatment != base.casefold():
                    return _convert(graph, (other, one), treatment)
    return None


def _plain(name: str) -> str:
    """Subscript letters become plain ones after an underscore, and primes become apostrophes."""
    marked = re.sub("[\u1d62-\u1d65\u2080-\u209c]+", r"_\g<0>", name)
    return re.sub("[′’]", "'", unicodedata.normalize("NFKC", marked)).replace(" = ", "=")


def _value(text: str) -> tuple[str, str]:
    found = _VALUE.fullmatch(_plain(text))
    return (found[1].casefold(), found[2] or "") if found else ("", "")


def _readings(name: str) -> Iterator[_Reading]:
    """Each way to read Y_s, Y_{s'}, Y[S=1], Y(s) or Ys as a name with a subscript."""
    text = _plain(name) if len(name) <= _LONGEST_NAME else ""
    for opening in _OPENING.finditer(text, 1):
        if inside := re.sub(r"[})\]]('*)$", r"\1", text[opening.end() :]):
            yield _Reading(text[: opening.start()], *_value(inside))
    if re.fullmatch(r"[A-Z][a-z]('+|[01*+-])?", text):
        yield _Reading(text[0], *_value(text[1:]))


def _convert(graph: Graph, twins: tuple[str, str], treatment: str) -> Copied | None:
    copies = {name: r for name in graph.nodes for r in _readings(name) if r.treatment == treatment}
    family = [name for name in graph.nodes if name.casefold() == treatment or _value(name)[0] == treatment]
    # A fixed value has no cause, and acts only on copies.
    natural = {b for _, b in graph.directed} | {a for a, b in graph.directed if b not in copies}
    actual = [name for name in family if name in natural]
    if not family or len(actual) > 1:
        return None
    stem = _plain(family[0])[: len(treatment)]
    cause = actual[0] if actual else stem.upper() if len(stem) == 1 else stem
    bases = {name: name for name in graph.nodes} | {name: r.base for name, r in copies.items()}
    bases |= dict.fromkeys(family, cause)
    directed, bidirected = (
        [(bases[a], bases[b]) for a, b in edges if bases[a] != bases[b]] for edges in (graph.directed, graph.bidirected)
    )
    latent = dict.fromkeys(bases[name] for name in graph.latent)
    base = Graph(dict.fromkeys(bases.values()), directed, bidirected, latent)
    try:
        diagram = base.diagram()
    except InputError:
        return None
    marks: dict[str, list[str]] = {}
    for reading in copies.values():
        marks.setdefault(reading.base, []).append(reading.mark)
    doubled = diagram.set_of(name for name in marks if len(marks[name]) + (name in graph.nodes) > 1)
    doubled &= diagram.descendants(1 << diagram.index[cause]) & ~diagram.latent
    if not doubled or cause in latent or graph.other_edges:
        return None
    outcome = diagram.names_of(doubled)[-1]
    values = _values(marks[outcome])
    if len(values) > 1:
        events = (Event(outcome, str(min(n, 1)), world=(Event(cause, value),)) for n, value in enumerate(values))
        return Copied(twins, bases, base, Query(tuple(events)))
    # The actual world is drawn, so it is the evidence: the doubled variables and their parents.
    seen = {a for a, b in directed if doubled >> diagram.index[b] & 1} | set(diagram.names_of(doubled))
    others = [name for name in diagram.names if name in seen and name in graph.nodes and name not in (*latent, cause)]
    evidence = (Event(cause, "1" if values == ["0"] else "0"), *(Event(name, "0") for name in others))
    return Copied(twins, bases, base, Query((Event(outcome, "1", world=(Event(cause, values[0]),)),), (), evidence))


def _values(marks: list[str]) -> list[str]:
    """A value for each world. Where none is written, s is 1 and s' is 0."""
    written = {mark: mark.removeprefix("=") for mark in marks if mark[:1] in ("=", "0", "1")}
    spare = (value for value in itertools.chain("10", map(str, itertools.count(2))) if value not in written.values())
    return sorted({written.get(mark) or next(spare) for mark in sorted(set(marks))})
