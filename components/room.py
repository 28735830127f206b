"""The room's address, and its QR code."""

from __future__ import annotations

from markupsafe import Markup


def layout() -> Markup:
    return Markup()
