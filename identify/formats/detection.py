"""Finds the graph in a text, and its format.

The format is settled before anything is read, and no other is tried after an error. What surrounds a graph is
ignored only if it holds no part of one. It is blanked, not cut, so that errors name the user's own lines.
"""

from __future__ import annotations

import re
from importlib import import_module

from hedgerow.identify.errors import InputError, at_line, cited
from hedgerow.identify.formats.tokens import line_at
from hedgerow.identify.formats.vocabulary import MARK_OF

_TITLED = r"""(?:[ \t]++(?:[\w.-]{1,200}+|\\?"[^"\n]{0,200}+"))?\s*+\{"""
_DAGITTY = rf"\b(?i:(?:strict[ \t]++)?(?:dag|pdag|mag|pag)){_TITLED}"
_DOT = rf"\b(?i:(?:strict[ \t]++)?(?:digraph|graph(?![ \t]++(?:p?dag|digraph)\s*+\{{))){_TITLED}"
OPENING = re.compile(f"{_DAGITTY}|{_DOT}")

# Each reader's module, and how its text begins. The one that comes first in the text wins.
_BEGINNINGS = {
    "own_json": r"""\A(?:\s|//.*+)*+\{(?:\s|//.*+)*+["'][^"'\n]*+["']\s*+:""",
    "graphml": r"<\?xml\b|<(?:\w++:)?graphml\b|<!DOCTYPE\b|<!--",
    "dagitty": _DAGITTY,
    "dot": _DOT,
    "gml": r"""\bgraph\s*+\[\s*+(?:\]|\#|[A-Za-z]\w*+\s*+(?:\[|\\?"|(?<=\s)[-\d])|directed)""",
    "mermaid": r"^[ \t]*+flowchart(?=[ \t]*+$)|\b(?:flowchart(?:-elk)?|graph)[ \t]++(?:TB|TD|BT|RL|LR)\b",
    "fusion": r"(?i:<NODES>|<EDGES>)",
    "tetrad": r"\b(?i:Graph[ \t]++(?:Nodes|Edges):)",
}
# Formats that have no such beginning, each with a function `matches`. Whatever is left is DAGitty without its wrapper.
_SHAPES = ("edge_list", "dagitty_blocks", "mermaid", "table")

_COMMENT = r"^[ \t]*+(?:\#|//|%%)[^\n]*+|(?<!\S)/\*(?s:.*?)(?:\*/|\Z)|\A\s*+---\n(?s:.*?)\n---$"
_FENCE = r"^[ \t]*+```[^`\n]*+\n"
_LANDMARK = re.compile(
    "|".join(
        [
            *(f"(?P<{module}>{beginning})" for module, beginning in _BEGINNINGS.items()),
            _COMMENT,
            r'\blabel="[^"\n]*+"',
            r"(?P<dagify>\bdagify[ \t]*+\()",
            f"(?P<fence>{_FENCE})",
            r"""(?P<call>\b(?:as\.)?dagitty[ \t]*+\(\s*+(?:x\s*+=\s*+)?(?=["']))""",
        ]
    ),
    re.MULTILINE,
)
# Every landmark has one of these, and looking for them first is several times quicker.
_HINT = re.compile(r"[{`]|<[?!\w]|[gG]raph|GRAPH|flowchart|dagitty|dagify")
_EDGE_SIGN = r"->|<-|[→←↔]|@-[-@]|[\w\"][ \t]*+--[ \t@\w\"]"
_GRAPH_PART = rf"{_EDGE_SIGN}|[{{}}]|\[[ \t]*+(?i:{'|'.join(MARK_OF)}|[eoulas])[ \t]*+[],]|\b(?:node|edge)\s*+\["
_STRAY = re.compile(rf"{_COMMENT}|(?P<part>{_GRAPH_PART})", re.MULTILINE)
# After a graph, a line of one word may be a variable that was typed in the wrong place.
_STRAY_AFTER = re.compile(
    rf"""{_STRAY.pattern}|(?P<word>^[ \t]*+(?:\w[\w.]*+(?<!\.)|"[^"\n]*+"|\])[ \t;]*+(?:(?:[-<\[]|=>)[^\n]*+)?$)""",
    re.MULTILINE,
)


def find(text: str) -> tuple[str, str, str]:
    """The module that reads this text, the text to give it, and any program that the graph was quoted in."""
    match = landmark(text)
    if match is None:
        shapes = (module for module in _SHAPES if import_module(f"{__package__}.{module}").matches(text))
        return next(shapes, "dagitty"), text, ""
    if match.lastgroup == "fence":
        return find(_fenced(text))
    if match.lastgroup == "dagify":
        return "dagify", blank(text[: match.end()]) + text[match.end() :], text
    if match.lastgroup == "call" or text[: match.start()].rstrip("( \t\n\\").endswith(("'", '"')):
        from hedgerow.identify.formats import programs

        if found := programs.quoted_graph(text, match.end() if match.lastgroup == "call" else match.start()):
            inner = landmark(found[0])
            if inner and inner.lastgroup not in _BEGINNINGS:
                raise at_line(line_at(text, match.start()), "the quoted text is not a graph.")
            return str(inner.lastgroup) if inner else "dagitty", *found
    if match.lastgroup == "call":
        raise at_line(line_at(text, match.start()), "the text after dagitty( is not a graph.")
    _check_outside(_STRAY, text[: match.start()], 1, "before the graph begins. Move it inside")
    return str(match.lastgroup), blank(text[: match.start()]) + text[match.start() :], ""


def landmark(text: str, start: int = 0) -> re.Match[str] | None:
    """Where a graph, a block of code or a call of R's dagitty() or dagify() begins."""
    if not _HINT.search(text, start):
        return None
    return next((match for match in _LANDMARK.finditer(text, start) if match.lastgroup), None)


def check_after(text: str, end: int) -> None:
    """Refuses a text that goes on, after the graph's last bracket, with more than prose."""
    if second := landmark(text, end):
        raise second_graph(line_at(text, second.start()))
    brackets = "braces" if text.endswith("}", 0, end) else "brackets"
    _check_outside(_STRAY_AFTER, text[end:], line_at(text, end), f"after the graph ends. Put it inside the {brackets}")


def second_graph(line: int) -> InputError:
    return at_line(line, "a second graph begins here. Open one graph at a time.")


def blank(text: str) -> str:
    return "\n" * text.count("\n")


def _check_outside(stray: re.Pattern[str], text: str, first_line: int, where: str) -> None:
    if match := next((match for match in stray.finditer(text) if match.lastgroup), None):
        line = line_at(text, match.start())
        shown = cited(text.split("\n")[line - 1])
        raise at_line(first_line + line - 1, f"{shown} comes {where}, or delete it.")


def _fenced(text: str) -> str:
    """The one block of Markdown code that holds a graph."""
    fences = list(re.finditer(rf"{_FENCE}|^[ \t]*+```[ \t]*+\Z", text, re.MULTILINE))
    spans = [(a.end(), b.start()) for a, b in zip(fences[::2], fences[1::2], strict=False)]
    if len(fences) % 2:
        raise at_line(line_at(text, fences[-1].start()), "this block of code is never closed.")
    marked = [span for span in spans if landmark(text[slice(*span)])]
    graphs = marked or [span for span in spans if re.search(_EDGE_SIGN, text[slice(*span)])] or spans
    if len(graphs) > 1:
        raise second_graph(line_at(text, graphs[1][0]))
    start, stop = graphs[0]
    for a, b in spans:
        if a != start and re.search(r"\blatents\s*+\(.*<-", text[a:b]):
            raise at_line(line_at(text, a), "this block changes the graph. Put it in one block with the graph.")
    if later := re.compile("|".join(_BEGINNINGS[name] for name in ("dagitty", "dot"))).search(text, fences[-1].end()):
        raise second_graph(line_at(text, later.start()))
    return blank(text[:start]) + text[start:stop]
