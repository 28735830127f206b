"""How the browser asks and the server replies: one Dash callback for each channel.

Requests and replies are JSON text, so Dash never walks a large document.
assets/js/channel.js is the other end.
"""

from __future__ import annotations

import json
import logging
from collections.abc import Callable, Mapping
from typing import Any

from dash import Dash, Input, Output, dcc
from pydantic import ValidationError

from hedgerow.identify import InputError

Handler = Callable[[str], Mapping[str, Any]]


def connect(app: Dash, handlers: Mapping[str, Handler]) -> list[dcc.Store]:
    """Registers the callbacks, and returns the stores that the layout must hold."""
    for name, handler in handlers.items():
        register = app.callback(
            Output(f"{name}-reply", "data"), Input(f"{name}-request", "data"), prevent_initial_call=True
        )
        register(_replier(handler))
    return [dcc.Store(id=f"{name}-{end}") for name in handlers for end in ("request", "reply")]


def reply(handler: Handler, request: object) -> Mapping[str, Any]:
    """The handler's reply to `[revision, text]`, or `{"error": ...}`. A failure must never look like a lost server."""
    try:
        match request:
            case [int(), str(text)]:
                return handler(text)
        raise InputError("The request is not a revision number and some JSON text.")
    except InputError as error:
        return {"error": str(error)}
    except ValidationError as error:
        first = error.errors()[0]
        return {"error": f"The drawing is damaged at {'.'.join(map(str, first['loc']))}: {first['msg']}."}
    except Exception:
        logging.getLogger(__name__).exception("A request failed")
        return {"error": "Hedgerow failed on this drawing. That is a bug; the server’s log has the details."}


def _replier(handler: Handler) -> Callable[[object], str]:
    return lambda request: json.dumps(reply(handler, request))
