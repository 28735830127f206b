"""The Share dialog: a link that holds the whole drawing, and who can open it."""

from __future__ import annotations

import ipaddress
from typing import Any, Literal
from urllib.parse import urlsplit

from markupsafe import Markup
from pydantic import BaseModel

from hedgerow.components.dialogs import dialog
from hedgerow.components.html import tag
from hedgerow.components.icons import icon
from hedgerow.identify.formats import link
from hedgerow.identify.formats.document import Document

_LONG = 4_000
_ELSEWHERE = "Anyone else can paste it onto the canvas of their own Hedgerow, or you can send the file."


class Share(BaseModel):
    kind: Literal["share"]
    address: str  # The page's own, with no fragment.
    document: Document

    def reply(self) -> dict[str, Any]:
        url = f"{self.address}#drawing={link.pack(self.document)}"
        cautions = _reach(urlsplit(self.address).hostname or "")
        if len(url) > _LONG:
            cautions.append(f"It has {len(url):,} characters, and some mail and chat programs cut long links.")
        return {"link": url, "cautions": cautions}


def layout() -> Markup:
    return dialog(
        "share",
        "Share a link",
        tag(
            "p", "The link holds the whole drawing as it is now, with its question and notes. The server keeps nothing."
        ),
        tag(
            "div",
            tag("input", id="share-link", readonly=True, aria_label="Link", placeholder="Making the link…"),
            tag("button", icon("copy"), "Copy link", id="share-copy", class_="primary"),
            class_="row",
        ),
        tag("ul", id="share-cautions", aria_live="polite"),
        tag(
            "div",
            tag("small", "Whoever opens it gets a copy. Later edits are not shared."),
            tag("button", "Download as a file", class_="link", data_action="save-drawing"),
            class_="row",
        ),
    )


def _reach(host: str) -> list[str]:
    try:
        address = ipaddress.ip_address(host)
        here, nearby = address.is_loopback or address.is_unspecified, not address.is_global
    except ValueError:
        here, nearby = f".{host}".endswith(".localhost"), "." not in host or host.endswith(".local")
    if here:
        return [f"This link works only on this computer. {_ELSEWHERE}"]
    return [f"This link works only on this network, while this server runs. {_ELSEWHERE}"] if nearby else []
