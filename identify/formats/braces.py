"""The grammar that DAGitty shares with DOT: chains of edges between names and groups, then attributes."""

from __future__ import annotations

import itertools
import re
from collections.abc import Collection
from typing import Any, ClassVar, NamedTuple

from hedgerow.identify import limits
from hedgerow.identify.errors import InputError, at_line, cited
from hedgerow.identify.formats import detection
from hedgerow.identify.formats.draft import Draft
from hedgerow.identify.formats.tokens import Token, tokens, unexpected
from hedgerow.identify.formats.vocabulary import LETTER, MARK_OF, MARKS, SIGNS, position, traits_of
from hedgerow.identify.graph import Graph

# Unlike in DAGitty and Graphviz, a hyphen inside a name (C-1) does not split it in two.
_TOKENS = re.compile(
    rf"""\s+ | (?:\#|//)[^\n]* | /\*.*?\*/
    | (?P<other_arrow> <?-{{2,}}> | <-{{2,}} | -{{3,}} )
    | (?P<edge> <-> | <-@ | @-[->@] | --@ | (?<=[\w"]\ )(?:o-[->o]|<-o|--o)(?=\ ) | -> | <- | -- | [→←↔] )
    | (?P<name> -?{LETTER}++(?:-{LETTER}++)*+ )
    | (?P<quoted> "(?:[^"\\]++|\\.)*+" | “[^“”\n]*+” )
    | (?P<html> <(?:[^<>]++|<[^<>]*+>)*+> )
    | (?P<sign> [][{{}};,=:+] )
    | (?P<other> . )""",
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(r'\\(["\\n\n])')
_ESCAPED = {"n": "\n", "\n": ""}
SHORT_MARKS = {"e": "exposure", "source": "exposure", "o": "outcome", "target": "outcome"} | {
    "l": "latent",
    "u": "latent",
    "a": "adjusted",
    "s": "selected",
}
# People write these as reminders. They say nothing that the arrows do not.
_REMARKS = ("observed", "measured", "confounder", "covariate", "mediator", "moderator", "collider", "instrument")

Names = Collection[str]


class Attribute(NamedTuple):
    key: str
    value: str | None
    line: int


class Reader:
    """Reads one graph. Each of the two formats adds its own rules in a subclass."""

    WORDS: ClassVar[tuple[str, ...]] = ("name", "quoted")

    def __init__(self, text: str) -> None:
        self.text, self.draft = text, Draft()
        self.opening = detection.OPENING.match(text, len(text) - len(text.lstrip()))
        self._tokens = tokens(_TOKENS, text, self.opening.end() if self.opening else 0)
        self.token = next(self._tokens)
        self._groups: list[dict[str, None]] = [{}]  # The names in each group that is open.

    def read(self) -> Graph:
        self._statements("}" if self.opening else "")
        detection.check_after(self.text, self.token.end)
        return self.draft.graph()

    def take(self) -> Token:
        token, self.token = self.token, next(self._tokens, self.token)
        return token

    def skip(self, sign: str) -> bool:
        if self.token.text != sign:
            return False
        self.take()
        return True

    def word(self, wanted: str = "a name") -> str:
        if self.token.kind not in self.WORDS:
            raise self.unexpected(wanted)
        token = self.take()
        if token.kind == "name":
            return token.text
        text = self.unquoted(token)
        while self.skip("+"):
            if self.token.kind != "quoted":
                raise self.unexpected("text in quotation marks")
            text += self.unquoted(self.take())
        return text

    def unquoted(self, token: Token) -> str:
        return _ESCAPE.sub(lambda match: _ESCAPED.get(match[1], match[1]), token.text[1:-1])

    def unexpected(self, wanted: str) -> InputError:
        token = self.token
        if token.kind in ("other", "other_arrow", "html") and token.text != '"':
            hint = "Edges are -> and <->, and a name with signs or spaces goes in double quotes."
            return at_line(token.line, f"{cited(token.text)} is not understood. {hint}")
        return unexpected(token, wanted)

    def statement(self) -> None:
        """One setting, declaration or chain."""
        first = self.token
        ends = [self.end()]
        if not ends[0] and first.kind in self.WORDS and self.skip("="):
            self.setting(first, self.word("a value"))
            return
        links = []
        while self.token.kind == "edge":
            links.append(self.take())
            ends.append(self.end())
        attributes = self.attributes()
        if links:
            self._join(ends, links, attributes)
        elif attributes:
            traits = self.traits(attributes)
            for name in ends[0]:
                self.draft.variable(name, traits)
        self.after(first, bool(links), bool(attributes))

    def end(self) -> Names:
        """The names at one end of an edge. The key of a setting is none."""
        if self.token.text == "{":
            return self.group()
        token = self.token
        name = self.word()
        if self.token.text == "=":
            return ()
        self.draft.line = token.line
        if token.kind == "name" and name[0] == "-" and not name[1:].replace(".", "").isdigit():
            raise self.draft.error(f"{cited(name)} is neither a name nor an edge. An arrow is written ->.")
        if name not in self.draft.variables:
            self.add(name)
        self._groups[-1][name] = None
        return (name,)

    def group(self) -> Names:
        if len(self._groups) > limits.GRAPH_NESTING:
            raise limits.too_large("The graph", limits.GRAPH_NESTING, "levels of brackets")
        if not self.skip("{"):
            raise self.unexpected("“{”")
        self._groups.append({})
        self._statements("}")
        self.take()
        names = self._groups.pop()
        self._groups[-1].update(names)
        return names

    def attributes(self) -> list[Attribute]:
        found = []
        while self.skip("["):
            while not self.skip("]"):
                if not (self.skip(",") or self.skip(";")):
                    line, key = self.token.line, self.word("“]”")
                    found.append(Attribute(key, self.word("a value") if self.skip("=") else None, line))
                if len(found) > limits.ATTRIBUTES:
                    raise limits.too_large("A statement", limits.ATTRIBUTES, "attributes")
        return found

    def traits(self, attributes: list[Attribute]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key, value, line in attributes:
            if key == "pos" and value is not None:
                found |= {"position": self.position(value, line)} if value else {}
            elif value is not None:
                found |= traits_of(key, value, line)
            elif mark := _mark(key):
                found[mark] = True
            elif key.lower() not in _REMARKS:
                # A misspelt "latent" would otherwise change the verdict without a word.
                known = ", ".join(spellings[0] for spellings in MARKS.values())
                raise at_line(line, f"{cited(key)} is not a mark. The marks are {known}.")
        return found

    def add(self, name: str) -> None:
        self.draft.variable(name)

    def position(self, text: str, line: int) -> tuple[float, float]:
        return position(text, line)

    def setting(self, key: Token, value: str) -> None:
        """`key = value`, which is about the whole drawing."""

    def after(self, first: Token, has_edges: bool, has_attributes: bool) -> None:
        """Called at the end of each declaration or chain, which began with `first`."""

    def kind(self, link: Token, style: dict[str, str]) -> str:
        return SIGNS[link.text]

    def _statements(self, closer: str) -> None:
        while self.token.text != closer:
            if self.token.kind == "end":
                raise self.unexpected("“}”")
            if not (self.skip(";") or self.skip(",")):
                self.statement()

    def _join(self, ends: list[Names], links: list[Token], attributes: list[Attribute]) -> None:
        style = {}
        for key, value, line in attributes:
            if value is None:
                hint = f"Mark a variable on its own, as in X [{key}]." if _mark(key) else "It needs a value."
                raise at_line(line, f"{cited(key)} follows an edge, and says nothing about it. {hint}")
            style[key] = value
        kind, sign = "", ""
        for (left, right), link in zip(itertools.pairwise(ends), links, strict=True):
            self.draft.line = link.line
            if not (style and link.text == sign):  # A long chain's attributes are read once.
                kind, sign = self.kind(link, style), link.text
            for a in left if right else ():
                for b in right:
                    self.draft.edge(a, kind, b)


def quoted(text: str) -> str:
    return '"' + re.sub(r"\r\n?|\n", r"\\n", text.replace("\\", "\\\\").replace('"', '\\"')) + '"'


def _mark(word: str) -> str | None:
    return MARK_OF.get(SHORT_MARKS.get(word.lower(), word.lower()))
