"""The guided course: its cards in the Learn dialog, and the open lesson."""

from __future__ import annotations

from typing import Any

from markupsafe import Markup


def cards() -> Markup:
    return Markup()


def layout() -> Markup:
    return Markup()


def respond(text: str) -> dict[str, Any]:
    return {}
