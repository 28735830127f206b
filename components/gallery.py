"""The examples. Each is one file in assets/examples, and they are shown in the order of their names."""

from __future__ import annotations

import itertools
import tomllib
from typing import NamedTuple

from markupsafe import Markup

from hedgerow.components.dialogs import dialog
from hedgerow.components.html import ASSETS, tag
from hedgerow.identify import parse_graph
from hedgerow.identify.formats.document import Document, new_document

_GROUP_NOTES = {
    "Figure 8": "From Su, Yu, Wang, Yan and Cui (2022), “A review of causality-based fairness machine learning”. "
    "The edges were inferred from the figure’s labels and the papers that it follows, not from the picture itself.",
    "The review’s criteria": "Each is enough for identification, and none is necessary.",
}


class Example(NamedTuple):
    name: str
    group: str
    note: str
    hint: str
    keywords: str
    document: Document


def examples() -> list[Example]:
    found = []
    for path in sorted((ASSETS / "examples").glob("*.toml")):
        fields = tomllib.loads(path.read_text(encoding="utf-8"))
        document = new_document(parse_graph(fields["graph"]), fields["title"]).with_question(fields["query"])
        name = path.stem.partition("-")[2]
        found.append(
            Example(name, fields["group"], fields["note"], fields["hint"], fields.get("keywords", ""), document)
        )
    return found


def layout(shown: list[Example]) -> Markup:
    sections = [
        tag(
            "section",
            tag("h3", group),
            tag("p", _GROUP_NOTES[group], class_="note") if group in _GROUP_NOTES else None,
            tag("div", map(_card, members), class_="cards"),
        )
        for group, members in itertools.groupby(shown, key=lambda example: example.group)
    ]
    search = tag("input", id="example-search", type="search", placeholder="Search", aria_label="Search the examples")
    nothing = tag("p", "No example has those words.", id="no-examples", class_="note", hidden=True)
    return dialog("examples", "Examples", sections, nothing, tools=search)


def _card(example: Example) -> Markup:
    return tag(
        "button",
        tag("span", class_="thumbnail"),
        tag("b", example.document.title),
        tag("span", example.note),
        class_="card",
        data_action="open-example",
        data_example=example.name,
        data_keywords=f"{example.group} {example.keywords}",
    )
