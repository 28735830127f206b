"""The Learn dialog."""

from __future__ import annotations

from markupsafe import Markup

from hedgerow.components.dialogs import dialog
from hedgerow.components.html import tag
from hedgerow.components.teaching import course


def layout() -> Markup:
    parts = {
        "course": ("Course", course.cards()),
        "practice": ("Practice", Markup()),
        "sets": ("Exercise sets", Markup()),
        "progress": ("Your progress", Markup()),
    }
    tabs = [
        tag("button", title, id=f"learn-tab-{name}", role="tab", aria_controls=f"learn-{name}", data_part=name)
        for name, (title, _) in parts.items()
    ]
    panels = [
        tag("section", content, id=f"learn-{name}", role="tabpanel", aria_labelledby=f"learn-tab-{name}")
        for name, (_, content) in parts.items()
    ]
    return dialog("learn", "Learn", panels, tools=tag("div", tabs, role="tablist", aria_label="Ways to learn"))
