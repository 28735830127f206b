"""The Text tab: the graph in DAGitty's notation, editable."""

from __future__ import annotations

from markupsafe import Markup

from hedgerow.components.html import joined, tag
from hedgerow.components.painting import Painting, Request
from hedgerow.identify.formats import dagitty


def layout() -> Markup:
    return joined(
        tag(
            "textarea",
            id="graph-text",
            aria_label="The graph as text",
            aria_describedby="graph-text-error",
            spellcheck="false",
            autocapitalize="off",
        ),
        tag("p", id="graph-text-error", class_="field-error", role="alert"),
        tag(
            "small",
            "DAGitty notation: X -> Y, X <-> Y, U [latent], X [exposure], Y [outcome]. Other formats can be pasted.",
        ),
    )


def render(request: Request) -> Painting:
    return {"fields": {"graph-text": dagitty.write(request.document.graph().replace(positions={}))}}
