"""DAGitty's text: `dag { X [exposure] X -> M -> Y; X <-> Y }`."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from typing import NamedTuple

from lark import Lark, Token, Transformer, UnexpectedCharacters, UnexpectedToken

from hedgerow.identify import limits
from hedgerow.identify.errors import InputError
from hedgerow.identify.graph import Graph, Point

# Unlike DAGitty, a hyphen inside a name (C-1) does not split it in two.
_GRAMMAR = r"""
start: _OPENING _statements "}" ";"? | _statements
_statements: (statement | setting | ";" | ",")*
setting: _word "=" _word
statement: _end (EDGE _end)* attributes?
_end: _word | group
group: "{" _statements "}"
attributes: "[" (attribute | "," | ";")* "]"
attribute: _word ("=" _word)?
_word: NAME | QUOTED

_OPENING.2: /(strict\s+)?(dag|pdag|mag|pag)(\s+([\w.]+|"[^"\n]*"))?\s*\{/i
EDGE: "<->" | "->" | "<-" | "--" | "@->" | "<-@" | "@-@" | "@--" | "--@" | "→" | "←" | "↔"
NAME: /-?[\w.]+(-[\w.]+)*/
QUOTED: /"([^"\\\n]|\\.)*"/
%ignore /\s+/
%ignore /(#|\/\/)[^\n]*/
"""

_SPELLINGS = {"→": "->", "←": "<-", "↔": "<->"}
_REVERSED = {"<-": "->", "<-@": "@->", "--@": "@--"}
_MARKS = {
    "treatments": ("exposure", "e", "source", "treatment"),
    "outcomes": ("outcome", "o", "target"),
    "latent": ("latent", "l", "unobserved", "u"),
    "adjusted": ("adjusted", "a"),
    "selected": ("selected", "s"),
}
_MARK_OF = {spelling: mark for mark, spellings in _MARKS.items() for spelling in spellings}
_FALSE = ("0", "false", "no")
_BARE = re.compile(r"[A-Za-z0-9_.]+")
_KEYWORDS = ("dag", "pdag", "mag", "pag", "strict", "graph", "digraph", "node", "edge")
_ESCAPE = re.compile(r'\\(["\\n])')


class _Attribute(NamedTuple):
    key: Token
    value: Token | None


class _Part(NamedTuple):
    """What a statement or a group says."""

    names: list[str]
    edges: list[tuple[str, str, str]]
    attributes: list[tuple[str, _Attribute]]


def _text(word: Token) -> str:
    if word.type != "QUOTED":
        return str(word)
    return _ESCAPE.sub(lambda match: "\n" if match[1] == "n" else match[1], word[1:-1])


def _name(word: Token) -> str:
    if not (name := _text(word)).strip():
        raise InputError(f"Line {word.line}: a variable's name is empty.")
    if word.type == "NAME" and name.startswith("-") and not name[1:].isdigit():
        raise InputError(f"Line {word.line}: “{name}” is neither a name nor an edge. An arrow is written ->.")
    return name


class _Reader(Transformer[Token, _Part]):
    """Runs while the parser does, so deep nesting needs no recursion."""

    def attribute(self, words: list[Token]) -> _Attribute:
        return _Attribute(words[0], words[1] if len(words) > 1 else None)

    def attributes(self, attributes: list[_Attribute]) -> list[_Attribute]:
        return attributes

    def setting(self, _: list[Token]) -> _Part:
        return _Part([], [], [])

    def group(self, parts: list[_Part]) -> _Part:
        if len(parts) == 1:
            return parts[0]
        names = dict.fromkeys(name for part in parts for name in part.names)
        edges = dict.fromkeys(edge for part in parts for edge in part.edges)
        if len(names) > limits.VARIABLES:
            raise limits.too_large("The graph", limits.VARIABLES, "variables")
        return _Part(list(names), list(edges), [attribute for part in parts for attribute in part.attributes])

    start = group

    def statement(self, items: list[Token | _Part | list[_Attribute]]) -> _Part:
        attributes = items.pop() if isinstance(items[-1], list) else []
        ends = [_Part([_name(end)], [], []) if isinstance(end, Token) else end for end in items[::2]]
        parts = [end for end in ends if isinstance(end, _Part)]
        whole = self.group(parts)
        for left, link, right in zip(parts, items[1::2], parts[1:], strict=False):
            assert isinstance(link, Token)
            kind = _SPELLINGS.get(link, str(link))
            if len(whole.edges) + len(left.names) * len(right.names) > limits.EDGES:
                raise limits.too_large("The graph", limits.EDGES, "edges")
            if kind != "->" and kind != "<-" and (both := set(left.names) & set(right.names)):
                raise InputError(f"Line {link.line}: {kind} joins {min(both)} to itself.")
            if kind in _REVERSED:
                left, kind, right = right, _REVERSED[kind], left
            whole.edges.extend((a, kind, b) for a in left.names for b in right.names)
        # Attributes after an edge belong to the edge, and only place its curve.
        if len(parts) == 1 and isinstance(attributes, list):
            whole.attributes.extend((name, attribute) for name in whole.names for attribute in attributes)
        return whole


_PARSER = Lark(_GRAMMAR, parser="lalr", transformer=_Reader())


def read(text: str) -> Graph:
    text = re.sub(r"\r\n?", "\n", text)
    try:
        whole = _PARSER.parse(text)
    except UnexpectedCharacters as error:
        raise _unexpected(error.line, error.char) from None
    except UnexpectedToken as error:
        raise _unexpected(error.line, str(error.token), error.expected) from None
    assert isinstance(whole, _Part)
    marks: dict[str, dict[str, None]] = defaultdict(dict)
    positions, labels = {}, {}
    for name, (key, value) in whole.attributes:
        word = _text(key).lower()
        if word in _MARK_OF:
            if value is None or _text(value).lower() not in _FALSE:
                marks[_MARK_OF[word]][name] = None
        elif value is None:
            # A misspelt "latent" would otherwise change the verdict without a word.
            known = ", ".join(spellings[0] for spellings in _MARKS.values())
            raise InputError(f"Line {key.line}: “{key}” is not a mark. The marks are {known}.")
        elif word == "pos":
            positions[name] = _position(value)
        elif word == "label":
            labels[name] = _text(value)
    return Graph.from_edges(whole.names, whole.edges, positions=positions, labels=labels, **marks)


def write(graph: Graph) -> str:
    marked = {spellings[0]: set(getattr(graph, mark)) for mark, spellings in _MARKS.items()}
    lines = []
    for name in graph.nodes:
        attributes = [mark for mark, names in marked.items() if name in names]
        if name in graph.labels:
            attributes.append(f"label={_quoted(graph.labels[name])}")
        if name in graph.positions:
            attributes.append('pos="{:g},{:g}"'.format(*graph.positions[name]))
        lines.append(_written(name) + (f" [{', '.join(attributes)}]" if attributes else ""))
    lines += [f"{_written(a)} {kind} {_written(b)}" for a, kind, b in graph.edges]
    kinds = {kind for _, kind, _ in graph.other_edges}
    header = "dag" if not kinds else "pdag" if kinds == {"--"} else "pag"
    return "".join([f"{header} {{\n", *(f"  {line}\n" for line in lines), "}\n"])


def _written(name: str) -> str:
    return name if _BARE.fullmatch(name) and name.lower() not in _KEYWORDS else _quoted(name)


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'


def _position(value: Token) -> Point:
    try:
        x, y = map(float, _text(value).split(","))
    except ValueError:
        x = y = math.nan
    if not (math.isfinite(x) and math.isfinite(y)):
        raise InputError(f'Line {value.line}: {value} is not a position. Write pos="1.5,2".')
    return x, y


def _unexpected(line: int, found: str, expected: set[str] | None = None) -> InputError:
    if found == '"':
        return InputError(f"Line {line}: a quotation mark is never closed.")
    if expected is None or found in ("-", ">", "<"):
        hint = "Edges are -> and <->, and a name with signs or spaces goes in double quotes."
        return InputError(f"Line {line}: “{found}” is not understood. {hint}")
    closers = [sign for token, sign in (("RSQB", "“]”"), ("RBRACE", "“}”")) if token in expected]
    wanted = closers[0] if closers else "a name" if "NAME" in expected else "the end of the text"
    return InputError(f"Line {line}: expected {wanted}, but " + (f"found “{found}”." if found else "the text ends."))
