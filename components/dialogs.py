"""The frame that dialogs share, and the two smallest: the user's drawings, and help."""

from __future__ import annotations

from markupsafe import Markup

from hedgerow.components.actions import ACTIONS, shortcut
from hedgerow.components.html import Child, tag
from hedgerow.components.icons import icon

_GESTURES = {
    "Double-click the canvas": "Add a variable",
    "Double-click a variable": "Rename it",
    "Drag from a variable’s rim": "Draw an arrow",
    "Shift-drag from a variable": "Draw a hidden common cause (bi-directed edge)",
    "Drag a variable": "Move it",
    "Shift-drag on the canvas": "Select an area",
    "Drag the canvas, or scroll": "Pan, or zoom",
    "Right-click, or press and hold": "Open the menu",
    "Drop a file, or paste text or a link": "Open it as a new drawing",
}


def dialog(name: str, title: str, *content: Child, tools: Child = None) -> Markup:
    close = tag("form", tag("button", icon("cross"), aria_label="Close"), method="dialog")
    heading = tag("header", tag("h2", title, id=f"{name}-title"), tools, close)
    return tag("dialog", heading, tag("div", *content, class_="content"), id=name, aria_labelledby=f"{name}-title")


def drawings() -> Markup:
    note = tag("p", "Each edit is saved in this browser, and nowhere else.", class_="note")
    tools = [
        tag("button", "Download all", id="download-all", class_="outlined"),
        tag("button", "Restore", class_="outlined", data_action="open-file", title="Adds drawings, and replaces none"),
    ]
    status, cards = tag("p", id="drawings-status", role="status"), tag("div", id="drawing-list", class_="cards")
    return dialog("drawings", "Your drawings", note, status, cards, tools=tools)


def help_() -> Markup:
    gestures = [(tag("dt", gesture), tag("dd", result)) for gesture, result in _GESTURES.items()]
    keys = [tag("div", tag("dt", a.label), tag("dd", tag("kbd", shortcut(a)))) for a in ACTIONS.values() if a.keys]
    return dialog(
        "help",
        "How to draw",
        tag("dl", gestures, class_="gestures"),
        tag("h3", "Keys"),
        tag("p", "A key acts on what is selected, or else on what is under the pointer.", class_="note"),
        tag("dl", keys, class_="keys"),
    )
