"""Assembles the editor, and serves it."""

from __future__ import annotations

import contextlib
import gc
import logging
import mimetypes
import socket
import sys
import webbrowser

from dash import Dash, html

from hedgerow.components import canvas, channels, data_server, page
from hedgerow.components.handlers import HANDLERS
from hedgerow.components.html import ASSETS
from hedgerow.identify import InputError, limits
from hedgerow.identify.formats.document import Document


def create_app(opening: Document | None = None) -> Dash:
    """The editor. It holds only a cache, so any number of copies can serve one user. `opening` is shown on arrival."""
    # Browsers refuse a module of any other type, and the Windows registry often names another.
    mimetypes.add_type("text/javascript", ".js")
    app = Dash(
        __name__,
        title="Hedgerow",
        update_title="",
        assets_folder=str(ASSETS),
        assets_ignore=r"\.js$",  # They are modules, which main.js imports.
        compress=True,
    )
    app.server.config["MAX_CONTENT_LENGTH"] = limits.REQUEST_BYTES
    data_server.connect(app.server)
    app.index_string = page.index(app.get_asset_url, opening)
    app.layout = html.Div([*canvas.graphs(), *channels.connect(app, HANDLERS)], id="graphs")
    return app


def serve(host: str, port: int, opening: Document | None = None, open_browser: bool = False) -> None:
    app = create_app(opening)
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        raise InputError(
            f"Cannot listen on {host}, port {port}: {str(error).rstrip('.')}. "
            "If Hedgerow is already running, use that one. "
            "Otherwise pass --port; the browser keeps separate drawings for each port."
        ) from None
    # A short queue is normal in a classroom, and waitress would warn of it on every request.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    # Otherwise each full collection walks all that Dash imported, which stalls a verdict.
    gc.freeze()
    address = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/"
    print(f"Hedgerow is at {address} (press Ctrl+C to stop)", flush=True)
    if open_browser:
        webbrowser.open(address)
    with contextlib.suppress(KeyboardInterrupt):
        data_server.serve(app.server, listener, connection_limit=1000, asyncore_use_poll=True)


if __name__ == "__main__":
    from hedgerow.cli import main

    sys.exit(main())
