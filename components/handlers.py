"""What answers on each channel."""

from __future__ import annotations

from hedgerow.components import edits, files, gallery, instead, present, tabs, verdict
from hedgerow.components.serving.replies import Handler
from hedgerow.components.teaching import course, exercises, practice
from hedgerow.identify import parse_graph

HANDLERS: dict[str, Handler] = {
    "verdict": verdict.respond,
    "instead": instead.respond,
    "panel": tabs.respond,
    "edit": edits.respond,
    "file": files.respond,
    "lesson": course.respond,
    "exercise": exercises.respond,
    "practice": practice.respond,
    "present": present.respond,
}


def prepare() -> None:
    """Does in a new worker what is slow only the first time. A quick lane would interrupt it on every try."""
    course.course()
    gallery.examples()
    for text in ("dag { X -> Y }", "digraph { X -> Y }"):
        parse_graph(text)
