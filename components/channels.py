"""How the browser asks and the server replies: one Dash callback for each channel.

Requests and replies are JSON text, so Dash never walks a large document. A reply of `{"resend": "busy"}` asks the page
to wait and send the request again, and `{"resend": "slow"}` to send it with `?slow`. assets/js/channel.js is the other
end.
"""

from __future__ import annotations

import functools
import json
from collections.abc import Callable, Mapping
from typing import Literal

from dash import Dash, Input, Output, dcc
from flask import Response, request
from pydantic import BaseModel, ValidationError

from hedgerow.components import gallery
from hedgerow.components.handlers import prepare
from hedgerow.components.serving.lanes import QUICK_RULES, VERDICT_RULES, Lanes
from hedgerow.components.serving.replies import Handler


class _Store(BaseModel, extra="forbid"):
    id: str
    property: Literal["data"]


class _Filled(_Store):
    value: str


class _Call(BaseModel, extra="forbid"):
    """What the page posts. Dash trusts its shape, and would fail on another with a traceback."""

    output: str
    outputs: _Store
    inputs: tuple[_Filled]


def connect(app: Dash, handlers: Mapping[str, Handler]) -> list[dcc.Store]:
    """Registers the callbacks, and returns the stores that the layout must hold."""
    # A worker for verdicts imports only what they need, so the first one comes sooner.
    sample = json.dumps({"document": gallery.examples()[0].document.to_json()})
    verdicts, others = Lanes(functools.partial(handlers["verdict"], sample), VERDICT_RULES), Lanes(prepare)
    # The workers to start with the server, in order. A quick one that started during a class would hold up verdicts.
    app.server.extensions["lanes"] = [*[verdicts.quick, others.quick] * QUICK_RULES.workers, others.slow]
    for name, handler in handlers.items():
        register = app.callback(
            Output(f"{name}-reply", "data"), Input(f"{name}-request", "data"), prevent_initial_call=True
        )
        register(_replier(handler, verdicts if name == "verdict" else others))
    endpoint = f"{app.config.routes_pathname_prefix}_dash-update-component"
    calls = {(f"{name}-request", f"{name}-reply", f"{name}-reply.data") for name in handlers}

    def refuse_malformed() -> Response | None:
        if request.endpoint != endpoint or _names() in calls:
            return None
        return Response("This is not a request that Hedgerow’s page sends.\n", 400, mimetype="text/plain")

    app.server.before_request(refuse_malformed)
    return [dcc.Store(id=f"{name}-{end}") for name in handlers for end in ("request", "reply")]


def _names() -> tuple[str, str, str] | None:
    try:
        call = _Call.model_validate_json(request.get_data())
    except ValidationError:
        return None
    return None if request.content_encoding else (call.inputs[0].id, call.outputs.id, call.output)


def _replier(handler: Handler, lanes: Lanes) -> Callable[[str], str]:
    def respond(text: str) -> str:
        is_abandoned = request.environ.get("waitress.client_disconnected", lambda: False)
        return lanes.answer(handler, text, "slow" in request.args, is_abandoned)

    return respond
