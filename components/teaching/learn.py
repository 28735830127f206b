"""The Learn dialog."""

from __future__ import annotations

from markupsafe import Markup


def layout() -> Markup:
    return Markup()
