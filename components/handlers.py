"""What answers on each channel."""

from __future__ import annotations

from hedgerow.components import edits, files, instead, present, tabs, verdict
from hedgerow.components.channels import Handler
from hedgerow.components.teaching import course, exercises, practice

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
