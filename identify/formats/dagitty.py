"""DAGitty's text: `dag { X [exposure] X -> M -> Y; X <-> Y }`, with or without the wrapper."""

from __future__ import annotations

import re
from itertools import pairwise
from typing import Any

from lark import Token

from hedgerow.identify.errors import at_line, cited
from hedgerow.identify.formats import braces
from hedgerow.identify.formats.grammar import Chain, Group, Pair, line_of
from hedgerow.identify.formats.tokens import line_at
from hedgerow.identify.formats.vocabulary import marks_by_name, number
from hedgerow.identify.graph import Graph

_BARE = re.compile(r"[A-Za-z0-9_.]+")
_KEYWORDS = ("dag", "pdag", "mag", "pag", "strict", "graph", "digraph", "node", "edge")
_SETTINGS = ("bb", "rankdir", "layout", "label", "name", "size", "splines", "nodesep", "ranksep", "overlap")
_ANCESTRAL = re.compile(r"(?:strict\s+)?([mp]ag)", re.IGNORECASE)


class _Reader(braces.Reader):
    """Nearly any run of words is valid DAGitty, so most of these rules catch a slip that would drop an edge."""

    RULES = """
    _end: _word | group
    _word: NAME | QUOTED
    """

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._side_by_side: list[tuple[Chain, Chain]] = []  # Statements whose names have only spaces between them.

    def read(self) -> Graph:
        graph = super().read()
        self._check_spaces()
        # With an edge of another kind, the graph gets no verdict anyway.
        if self.opening and (header := _ANCESTRAL.match(self.opening[0])) and not graph.other_edges:
            raise at_line(
                line_at(self.text, self.opening.start()),
                f"in a {header[1].upper()}, an arrow does not rule out a hidden common cause, so a verdict could be "
                f"wrong. If the arrows really are unconfounded, change {cited(header[1])} to “dag”.",
            )
        return graph

    def group(self, group: Group) -> braces.Names:
        for statement in group.statements:
            if isinstance(statement, Pair) and statement.key not in _SETTINGS:
                shown = cited(f"{statement.key} = {statement.value}")
                raise at_line(line_of(statement.key), f"{shown} is not understood. An arrow is written ->.")
        for first, second in pairwise(group.statements):
            if isinstance(first, Chain) and isinstance(second, Chain):
                self._check_neighbours(first, second)
        for (first, comma), (_, second) in pairwise(pairwise(group.statements)):
            if isinstance(first, Chain) and isinstance(comma, Token) and comma == "," and isinstance(second, Chain):
                _check_comma(first, comma, second)
        return super().group(group)

    def chain(self, chain: Chain) -> None:
        if chain.attributes and chain.ends == ["graph"] and chain.attributes[0].key == "bb":
            return
        for link, end, following in zip(chain.links, chain.ends[1:], chain.links[1:], strict=False):
            if isinstance(end, Token) and link.line != end.line == following.line:
                raise at_line(line_of(link), f"expected a name after {link}, but the line ends.")
        super().chain(chain)

    def unescaped(self, text: str, line: int) -> str:
        if "\n" in text.replace("\\\n", ""):
            raise at_line(line, "a quotation mark is not closed on its line.")
        return super().unescaped(text, line)

    def traits(self, attributes: list[braces.Attribute]) -> dict[str, Any]:
        return super().traits([(braces.SHORT_MARKS.get(key, key), value, line) for key, value, line in attributes])

    def _check_neighbours(self, first: Chain, second: Chain) -> None:
        left, right = first.ends[-1], second.ends[0]
        if first.attributes or isinstance(left, Group):
            return
        if isinstance(right, Token):
            if left.line == right.line:
                self._side_by_side.append((first, second))
        elif not (first.links or second.links or second.attributes):
            hint = "Is an arrow missing? A graph begins with dag { or digraph {."
            raise at_line(line_of(left), f"{cited(left)} stands before “{{”. {hint}")

    def _check_spaces(self) -> None:
        """A word beside an edge, and used for nothing, is likely part of a name: `blood pressure -> Y`."""
        used = {end for a, _, b in self.draft.edges for end in (a, b)}
        used |= {name for name, traits in self.draft.variables.items() if traits}
        # A graph that is written on one line has only spaces to separate its statements.
        opening_line = line_at(self.text, self.opening.end()) if self.opening else 0
        for first, second in self._side_by_side:
            left, right = first.ends[-1], second.ends[0]
            assert isinstance(left, Token) and isinstance(right, Token)
            if not (self.opening or used):
                hint = "Write edges as X -> Y, or put a list of variables inside dag { }."
                raise at_line(line_of(right), f"there are words here, but no edges. {hint}")
            idle = (first.links and right not in used) or (second.links and left not in used)
            if idle and left.type == right.type == "NAME" and left.line != opening_line:
                hint = "If it is one, put it in double quotes. If it is two, put a semicolon between them."
                raise at_line(line_of(left), f"{cited(f'{left} {right}')} may be one name or two. {hint}")


def _check_comma(first: Chain, comma: Token, second: Chain) -> None:
    if not (first.attributes or second.attributes) and bool(first.links) != bool(second.links):
        raise at_line(line_of(comma), "a comma does not share an edge. Write X -> { A B }, or use a semicolon.")


def read(text: str) -> Graph:
    return _Reader(text).read()


def write(graph: Graph) -> str:
    written = {name: name if _is_bare(name) else braces.quoted(name) for name in graph.nodes}
    lines = []
    for name, attributes in marks_by_name(graph).items():
        if name in graph.labels:
            attributes.append(f"label={braces.quoted(graph.labels[name])}")
        if name in graph.positions:
            attributes.append('pos="{},{}"'.format(*map(number, graph.positions[name])))
        lines.append(written[name] + (f" [{', '.join(attributes)}]" if attributes else ""))
    lines += [f"{written[a]} {kind} {written[b]}" for a, kind, b in graph.edges]
    kinds = {kind for _, kind, _ in graph.other_edges}
    header = "dag" if not kinds else "pdag" if kinds == {"--"} else "pag"
    return "".join([f"{header} {{\n", *(f"  {line}\n" for line in lines), "}\n"])


def _is_bare(name: str) -> bool:
    return bool(_BARE.fullmatch(name)) and name.lower() not in _KEYWORDS
