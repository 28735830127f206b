"""DAGitty's text: `dag { X [exposure] X -> M -> Y; X <-> Y }`, with or without the wrapper."""

from __future__ import annotations

import re
from typing import Any

from hedgerow.identify.errors import at_line, cited
from hedgerow.identify.formats import braces
from hedgerow.identify.formats.tokens import Token
from hedgerow.identify.formats.vocabulary import marks_by_name, number
from hedgerow.identify.graph import Graph

_BARE = re.compile(r"[A-Za-z0-9_.]+")
_KEYWORDS = ("dag", "pdag", "mag", "pag", "strict", "graph", "digraph", "node", "edge")
_SETTINGS = ("bb", "rankdir", "layout", "label", "name", "size", "splines", "nodesep", "ranksep", "overlap")

_GROUP_IN_A_CHAIN = re.compile(r"[^{}]*+\}\s*+[-<@\[→←↔]")
_EDGE_ON_THE_NEXT_LINE = re.compile(r'[ \t]*+\n\s*+(?:"[^"\n]*+"|[^\s{}"<-]++)[ \t]*+(?:->|<-|--)')


class _Reader(braces.Reader):
    """Nearly any run of words is valid DAGitty, so most of these rules catch a slip that would drop an edge."""

    _before_comma: bool | None = None  # Whether the statement before a comma had edges.
    _side_by_side: Token | None = None  # The first name that follows another with only spaces between them.

    def read(self) -> Graph:
        graph = super().read()
        if self._side_by_side and not (self.opening or self.draft.edges or any(self.draft.variables.values())):
            raise at_line(
                self._side_by_side.line,
                "there are words here, but no edges. Write edges as X -> Y, or put a list of variables inside dag { }.",
            )
        return graph

    def statement(self) -> None:
        if self.token.text == "graph" and self.text[self.token.end : self.token.end + 9].lstrip().startswith("[bb"):
            self.take()
            self.attributes()
        else:
            super().statement()

    def unquoted(self, token: Token) -> str:
        if "\n" in token.text.replace("\\\n", ""):
            raise at_line(token.line, "a quotation mark is not closed on its line.")
        return super().unquoted(token)

    def setting(self, key: Token, value: str) -> None:
        if key.text not in _SETTINGS:
            raise at_line(key.line, f"{cited(key.text + ' = ' + value)} is not understood. An arrow is written ->.")

    def traits(self, attributes: list[braces.Attribute]) -> dict[str, Any]:
        return super().traits([a._replace(key=braces.SHORT_MARKS.get(a.key, a.key)) for a in attributes])

    def kind(self, link: Token, style: dict[str, str]) -> str:
        if _EDGE_ON_THE_NEXT_LINE.match(self.text, link.end):
            raise at_line(link.line, f"expected a name after {link.text}, but the line ends.")
        return super().kind(link, style)

    def after(self, first: Token, has_edges: bool, has_attributes: bool) -> None:
        lone = not (has_edges or has_attributes)
        if self._before_comma is not None and not has_attributes and self._before_comma != has_edges:
            raise at_line(first.line, "a comma does not share an edge. Write X -> { A B }, or use a semicolon.")
        self._before_comma = has_edges if self.token.text == "," and not has_attributes else None
        if lone and first.text != "{":
            if self.token.text == "{" and not self._starts_a_chain():
                hint = "Is an arrow missing? A graph begins with dag { or digraph {."
                raise at_line(first.line, f"{cited(first.text)} stands before “{{”. {hint}")
            if self.token.kind in self.WORDS and self.token.line == first.line:
                self._side_by_side = self._side_by_side or self.token

    def _starts_a_chain(self) -> bool:
        return bool(_GROUP_IN_A_CHAIN.match(self.text, self.token.end))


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
