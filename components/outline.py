"""The graph as text, for keyboards and screen readers."""

from __future__ import annotations

from markupsafe import Markup


def layout() -> Markup:
    return Markup()
