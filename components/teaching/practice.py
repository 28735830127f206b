"""The practice channel: seeded exercises, and teachers' sets."""

from __future__ import annotations

from typing import Any


def respond(text: str) -> dict[str, Any]:
    return {}
