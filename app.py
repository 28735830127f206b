"""Assembles the editor, and serves it."""

from __future__ import annotations

import contextlib
import dataclasses
import gc
import logging
import mimetypes
import socket
import sys
import webbrowser

from dash import Dash, html
from flask import redirect

from hedgerow.components import canvas, channels, page, room
from hedgerow.components.handlers import HANDLERS
from hedgerow.components.html import ASSETS
from hedgerow.components.serving import server, table_route
from hedgerow.components.site import Site, checked_prefix, checked_url
from hedgerow.identify import InputError, limits
from hedgerow.identify.formats.document import Document


def create_app(opening: Document | None = None, *, prefix: str = "/", public_url: str | None = None) -> Dash:
    """The editor. It holds only a cache, so any number of copies can serve one user. `opening` is shown on arrival.

    All of it is served under the path `prefix`. Links start with `public_url`, or else the address in the browser.
    """
    return _assemble(opening, _site(prefix, public_url))


def _site(prefix: str, public_url: str | None) -> Site:
    return Site(prefix=checked_prefix(prefix), public=None if public_url is None else checked_url(public_url))


def _assemble(opening: Document | None, site: Site) -> Dash:
    # Browsers refuse a module of any other type, and the Windows registry often names another.
    mimetypes.add_type("text/javascript", ".js")
    app = Dash(
        __name__,
        title="Hedgerow",
        update_title="",
        assets_folder=str(ASSETS),
        assets_ignore=r"\.js$",  # They are modules, which main.js imports.
        compress=True,
        url_base_pathname=site.prefix,
    )
    app.server.config["MAX_CONTENT_LENGTH"] = limits.REQUEST_BYTES
    table_route.connect(app.server, site.prefix)
    room.connect(app.server, site)
    app.server.add_url_rule(f"{site.prefix}health", "health", lambda: ({"status": "ok"}, {"Cache-Control": "no-store"}))
    if site.prefix != "/":
        for path in ("/", site.prefix.removesuffix("/")):
            # Flask's own redirect names a scheme and a host, which are wrong behind a proxy.
            app.server.add_url_rule(path, f"to the prefix from {path}", lambda: redirect(site.prefix))
    app.index_string = page.index(app.get_asset_url, opening)
    app.layout = html.Div([*canvas.graphs(), *channels.connect(app, HANDLERS)], id="graphs")
    return app


def serve(
    host: str,
    port: int,
    opening: Document | None = None,
    open_browser: bool = False,
    *,
    prefix: str = "/",
    public_url: str | None = None,
) -> None:
    site = _site(prefix, public_url)
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        raise InputError(
            f"Cannot listen on {host}, port {port}: {str(error).rstrip('.')}. "
            "If Hedgerow is already running, use that one. "
            "Otherwise pass --port; the browser keeps separate drawings for each port."
        ) from None
    site = dataclasses.replace(site, host=host or "0.0.0.0", port=listener.getsockname()[1])
    app = _assemble(opening, site)
    # A short queue is normal in a classroom, and waitress would warn of it on every request.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    # Otherwise each full collection walks all that Dash imported, which stalls a verdict.
    gc.freeze()
    room.announce(site, sys.stdout)
    if open_browser:
        webbrowser.open(site.own())
    with contextlib.suppress(KeyboardInterrupt):
        # A proxy's headers are never believed. They are kept so that the Room dialog can tell that there is one.
        server.serve(app.server, listener, asyncore_use_poll=True, clear_untrusted_proxy_headers=False)


if __name__ == "__main__":
    from hedgerow.cli import main

    sys.exit(main())
