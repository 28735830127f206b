"""Tables, such as CSV: a list of edges, or an adjacency matrix."""

from __future__ import annotations

import csv
import io
import itertools
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from hedgerow.identify import limits
from hedgerow.identify.errors import at_line, cited
from hedgerow.identify.formats import matrix
from hedgerow.identify.formats.draft import Draft
from hedgerow.identify.formats.matrix import Row
from hedgerow.identify.formats.vocabulary import KIND_KEYS, MARK_OF, SIGNS, TRUTH, kind_named, plain
from hedgerow.identify.graph import Graph

_DELIMITERS = ("\t", ",", ";", "|", " ")
_HEADER_ROWS = 12  # How far down a header may be, below a title and notes.
_SOURCES = ("from", "source", "cause", "parent", "src", "tail", "start", "origin", "predictor", "node1", "var1", "name")
_TARGETS = ("to", "target", "effect", "child", "dst", "dest", "head", "end", "destination", "response", "node2", "var2")
_PADDING = re.compile(r"^(?:node|variable|var)(?=\D)|(?<=.)(?:node|variable|var|name|id|s)$")
_SIGNED = ("+", "positive", "negative", "activation", "inhibition", "activates", "inhibits", "increases", "decreases")
# Headings of columns that hold yes or no, with the kinds that no and yes stand for.
_YES_OR_NO = dict.fromkeys(("bidirected", "bidirectional"), ("->", "<->")) | {
    "directed": ("--", "->"),
    "undirected": ("->", "--"),
}
_ABOUT_THE_KIND = {*KIND_KEYS, *_YES_OR_NO, "confounded"}
_LIKE_A_KIND = re.compile(r"[-<>=~@*]{2,4}+(?<!\*\*)|(?i:circle)")
_DAGITTY = re.compile(r"->|<-|--|@-@|[→←↔={}]|\[[^\d]")
_NO_HEADER = "Begin a list of edges with the header from,to. A matrix needs the same names on its rows and columns."


class _Columns(NamedTuple):
    source: int
    target: int


def matches(text: str) -> bool:
    return _layout(text) is not None


def read(text: str) -> Graph:
    layout = _layout(text)
    assert layout is not None
    delimiter, header, is_matrix = layout
    rows = list(itertools.islice(_rows(text, delimiter), limits.EDGES + 2 * _HEADER_ROWS))
    if len(rows) > limits.EDGES + _HEADER_ROWS:
        raise limits.too_large("The table", limits.EDGES, "rows")
    graph = matrix.read(rows[header:]) if is_matrix else _edge_list(rows[header:])
    for line, cells in rows[:header]:
        if sum(cell in graph.nodes for cell in cells[:100]) > (sum(map(bool, cells)) < 2) or _has_edge(cells):
            raise at_line(
                line, f"this row looks like part of the graph, but is above the header on line {rows[header].line}."
            )
    return graph


def _has_edge(cells: list[str]) -> bool:
    return any(re.fullmatch(r"\S+ *(?:<?->|<-) *\S+", cell[:200]) for cell in cells)


def _rows(text: str, delimiter: str, strict: bool = True) -> Iterator[Row]:
    """The rows that hold something, without the spaces around each cell."""
    lines = (line.strip() for line in io.StringIO(text)) if delimiter == " " else io.StringIO(text)
    reader = csv.reader(
        (re.sub(r'"[ \t]++(?=[,;]|$)', '"', line) if delimiter != "\t" else line for line in lines),
        delimiter=delimiter,
        skipinitialspace=True,
        strict=strict,
    )
    line = 1
    try:
        for cells in reader:
            cells = list(map(str.strip, cells))
            # Besides blank rows: Markdown's rule under a header, comments, and Excel's note of the delimiter.
            if "".join(cells).strip("-:") and not re.match(r"#\s|sep=.?$", cells[0]):
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error:
        if strict:
            raise at_line(line, "a quotation mark is misplaced or never closed, or a cell is too long.") from None


def _layout(text: str) -> tuple[str, int, bool] | None:
    """The delimiter, the index of the first row that counts, and whether it begins a matrix."""
    tops = {d: list(itertools.islice(_rows(text, d, strict=False), _HEADER_ROWS)) for d in _DELIMITERS if d in text}
    for delimiter, top in tops.items():
        for index, row in enumerate(top):
            if matrix.begins(top[index:]):
                return delimiter, index, True
            if _columns(row.cells) and not (delimiter == " " and (len(row.cells) > 3 or _DAGITTY.search(text))):
                return delimiter, index, False
    for delimiter, top in tops.items():
        if delimiter != " " and matrix.resembles(top):
            return delimiter, 0, True
        wide = sum(sum(map(bool, row.cells)) > 1 for row in top)
        cells = (cell for row in top for cell in row.cells if delimiter == "\t" or cell not in SIGNS)
        if delimiter != " " and wide > 1 and not any(map(_DAGITTY.search, cells)):
            return delimiter, 0, False
    return None


def _columns(cells: list[str]) -> _Columns | None:
    """Where a header puts the two ends of each edge."""
    words = [_PADDING.sub("", plain(cell).replace("variable", "var")) for cell in cells[:100]]
    source = next((words.index(word) for word in _SOURCES if word in words), None)
    target = next((words.index(word) for word in _TARGETS if word in words), None)
    if source is None or target is None or any(map(_DAGITTY.search, cells)):
        return None
    return _Columns(source, target)


def _edge_list(rows: list[Row]) -> Graph:
    draft, (draft_line, header) = Draft(), rows[0]
    if columns := _columns(header):
        rows = [row for row in rows if row.cells != header]
        if not rows:
            raise at_line(draft_line, "there are no edges under this header.")
        # R's write.table numbers its rows, and gives that column no heading.
        if all(len(row.cells) == len(header) + 1 and row.cells[0].isdigit() for row in rows):
            rows = [Row(line, cells[1:]) for line, cells in rows]
    else:
        columns, header = _without_header(rows)
    headings = {index: plain(cell) for index, cell in enumerate(header) if index not in columns}
    spellings: dict[str, str] = {}
    for draft.line, cells in rows:
        if any(cells[len(header) :]):
            raise draft.error("this row has too many cells. A name with a comma goes in double quotes.")
        a, b = (cells[index] if index < len(cells) else "" for index in columns)
        if not (a and b) or "NA" in (a, b):
            raise draft.error("an edge needs a variable at each end. Complete this row, or delete it.")
        if "\n" in a + b:
            raise draft.error("a quotation mark is not closed on its line.")
        for name in (a, b):
            if name not in draft.variables:
                _check_spelling(draft, name, spellings)
        others = [(headings[index], cell) for index, cell in enumerate(cells) if cell and index in headings]
        draft.edge(a, _kind(draft, others), b)
    return draft.graph()


def _check_spelling(draft: Draft, name: str, spellings: dict[str, str]) -> None:
    """With no list of variables, Age and age would silently be two. Short names such as X and x often are."""
    name = unicodedata.normalize("NFC", name)
    loose = unicodedata.normalize("NFKC", name).casefold().rstrip(".")
    if len(loose) > 2 and (first := spellings.setdefault(loose, name)) != name:
        raise draft.error(f"{cited(name)} is nearly {cited(first)}. Spell them alike, or make them clearly differ.")


def _without_header(rows: list[Row]) -> tuple[_Columns, list[str]]:
    """The first row is an edge, and not a header in unknown words, if it has a sign or a name that comes again."""
    line, first = rows[0]
    used = [index for index, cell in enumerate(first) if cell]
    kinds = [index for index in used if kind_named(first[index]) and len(used) == 3]
    ends = [index for index in used if index not in kinds[-1:]]
    later = {cell for _, cells in rows[1:] for cell in cells}
    if len(ends) != 2 or not (kinds or any(first[index] in later for index in ends)):
        raise at_line(line, f"{cited(', '.join(first))} is not a known header. {_NO_HEADER}")
    return _Columns(*ends), ["kind" if index in kinds else "" for index in range(used[-1] + 1)]


def _kind(draft: Draft, cells: list[tuple[str, str]]) -> str:
    """The kind of edge that a row's other cells give. A column with any heading may hold it."""
    kinds = set()
    for heading, cell in cells:
        truth = TRUTH.get(cell.lower())
        if heading in _YES_OR_NO and truth is not None:
            kinds.add(_YES_OR_NO[heading][truth])
        elif kind := kind_named(cell):
            kinds.add(kind)
        elif _LIKE_A_KIND.fullmatch(cell) or (heading in _ABOUT_THE_KIND and cell.lower() not in _SIGNED):
            raise draft.error(f"{cited(cell)} is not a kind of edge. Write ->, <-> or --, or directed or bidirected.")
        elif heading in ("weight", "value", "strength") and truth is False:
            raise draft.error(f"this edge's {heading} is zero. Delete the row if there is no edge, or else the zero.")
        elif truth and MARK_OF.get(heading) == "latent":
            raise draft.error(f"it is not clear what is {heading} here. For a hidden common cause, write the kind <->.")
    if len(kinds - {"->"}) > 1:
        raise draft.error("this row gives two kinds of edge.")
    return min(kinds - {"->"}, default="->")
