"""The page around Dash's entry point."""

from __future__ import annotations

import hashlib
from collections.abc import Callable

from markupsafe import Markup

from hedgerow.components import (
    actions,
    canvas,
    dialogs,
    export,
    files,
    gallery,
    header,
    notes,
    outline,
    present,
    question_bar,
    room,
    share,
    tabs,
    verdict,
)
from hedgerow.components.data import tab as data_tab
from hedgerow.components.html import ASSETS, tag
from hedgerow.components.teaching import course, exercises, learn
from hedgerow.identify.formats.document import Document

# Inline, so that the page is never painted in the wrong theme. assets/js/theme.js takes over.
_THEME = Markup("""{
  let choice;
  try { choice = localStorage.getItem("hedgerow.theme"); } catch {}
  document.documentElement.toggleAttribute("data-theme-chosen", Boolean(choice));
  document.documentElement.dataset.theme =
    choice ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
}""")


def index(asset_url: Callable[[str], str], opening: Document | None) -> str:
    """Dash's `index_string`. Dash fills in the {%...%} places."""
    examples = gallery.examples()
    start = {
        "keys": actions.keymap(),
        "largestFile": files.LARGEST_BYTES,
        "examples": {
            example.name: {"document": example.document.to_json(), "hint": example.hint} for example in examples
        },
        "opening": opening and {"document": opening.to_json(), "origin": _fingerprint(opening)},
    }
    modules = sorted(path.relative_to(ASSETS).as_posix() for path in ASSETS.glob("js/**/*.js"))
    head = tag(
        "head",
        Markup("{%metas%}<title>{%title%}</title>"),
        tag("script", _THEME),
        Markup("{%css%}"),
        tag("link", rel="icon", href=asset_url("logo.svg")),
        [tag("link", rel="modulepreload", href=asset_url(module)) for module in modules],
    )
    stage = canvas.layout(Markup("{%app_entry%}") + notes.layer())
    workspace = tag("div", question_bar.layout(), stage, outline.layout(), id="workspace")
    side = tag("aside", course.layout(), exercises.layout(), verdict.layout(), tabs.layout(), id="side")
    body = tag(
        "body",
        header.layout(),
        tag("div", id="notices", role="alert"),
        tag("main", workspace, side, present.layout(), data_tab.review()),
        gallery.layout(examples),
        dialogs.drawings(),
        dialogs.help_(),
        learn.layout(),
        room.layout(),
        data_tab.columns(),
        export.layout(),
        share.layout(),
        files.layout(),
        notes.layout(),
        tag("div", id="toast", role="status", popover="manual"),
        # A name could spell one of Dash's places.
        Markup(str(tag("div", id="start", hidden=True, data_start=start)).replace("%", "&#37;")),
        Markup("{%config%}{%scripts%}{%renderer%}"),
        tag("script", type="module", src=asset_url("js/main.js")),
    )
    return f"<!DOCTYPE html>{tag('html', head, body, lang='en')}"


def _fingerprint(document: Document) -> str:
    return hashlib.sha256(document.model_dump_json().encode()).hexdigest()
