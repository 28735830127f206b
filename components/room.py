"""The room's address and its QR code, on the page and in the terminal."""

from __future__ import annotations

import locale
from typing import Any, TextIO

from flask import Flask, Response, abort, jsonify, request
from markupsafe import Markup

from hedgerow.components import qr
from hedgerow.components.dialogs import dialog
from hedgerow.components.html import joined, tag
from hedgerow.components.site import Address, Site, checked_url, host_of, reach
from hedgerow.identify import InputError

_PROXY_HEADERS = ("Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-IP")
_NO_NETWORK = "This computer is on no network yet. Join one or start a hotspot, and then press Share, and Room."


def layout() -> Markup:
    networks = tag("div", id="room-networks", role="group", aria_label="This computer’s networks")
    return dialog("room", "Join from your own device", tag("div", id="room-address", aria_live="polite"), networks)


def connect(server: Flask, site: Site) -> None:
    @server.get(f"{site.prefix}room")
    def addresses() -> Response:
        try:
            response = jsonify(_reply(site, request.args.get("page", "")))
        except InputError:
            abort(400)
        response.cache_control.no_store = True
        return response


def _reply(site: Site, page: str) -> dict[str, Any]:
    """`page` is the address in the visitor's browser. It serves the room too, unless it works only there."""
    if site.public or _is_host(page):
        found = site.room()
    else:
        found = [] if reach(host_of(page)) == "computer" else [Address(checked_url(page))]
    why = (
        _NO_NETWORK
        if site.is_open() and _is_host(page)
        else ["Only this computer can open this page. To let a room in, start Hedgerow with ", _command()]
    )
    shown = [{**address._asdict(), "html": _poster(address.url)} for address in found]
    return {"addresses": shown, "otherwise": tag("p", why)}


def _is_host(page: str) -> bool:
    """Whether the request is from the computer that serves. Nobody else is told of its networks."""
    hosts = (request.remote_addr or "", host_of(request.host_url), host_of(page))
    is_relayed = any(header in request.headers for header in _PROXY_HEADERS)
    return not is_relayed and all(reach(host) == "computer" for host in hosts)


def _command() -> Markup:
    return tag("code", "hedgerow serve --host 0.0.0.0")


def _poster(url: str) -> Markup:
    advice = "Join the same network first. " * (reach(host_of(url)) == "network")
    return joined(
        qr.picture(url, "QR code of the address"),
        tag("p", url, id="room-url", style=f"--length: {len(url)}"),
        tag("p", f"{advice}Each person gets an editor of their own.", class_="note"),
    )


def announce(site: Site, out: TextIO) -> None:
    lines = [f"Hedgerow is at {site.own()} (press Ctrl+C to stop)"]
    if found := site.room():
        first, *others = found
        # The stream may have been set to UTF-8 although the terminal was not.
        blocks = all(name.lower() in ("utf-8", "cp65001") for name in (out.encoding or "", locale.getencoding()))
        lines.append(f"The room opens {first.url}")
        lines += [f"  or, on another network, {address.url}" for address in others]
        lines.append(qr.printed(first.url, blocks=blocks, colours=out.isatty()))
    elif site.is_open():
        lines.append(_NO_NETWORK)
    print("\n".join(filter(None, lines)), file=out, flush=True)
