"""The open exercise."""

from __future__ import annotations

from typing import Any

from markupsafe import Markup


def layout() -> Markup:
    return Markup()


def respond(text: str) -> dict[str, Any]:
    return {}
