"""The bar across the top of the page."""

from __future__ import annotations

from markupsafe import Markup

from hedgerow.components.actions import button
from hedgerow.components.html import tag
from hedgerow.components.icons import icon


def layout() -> Markup:
    return tag(
        "header",
        tag("h1", icon("logo"), tag("span", "Hedgerow")),
        tag("nav", map(button, ("examples", "learn", "drawings", "new-drawing", "open-file", "export", "share"))),
        tag(
            "input",
            id="title",
            aria_label="The drawing’s title",
            placeholder="Untitled",
            autocomplete="off",
            maxlength=200,
        ),
        tag("div", [button(name, labelled=name == "present") for name in ("undo", "redo", "present", "theme", "help")]),
        id="top",
    )
