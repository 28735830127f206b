"""Makes the page's files cheap to serve when a whole class arrives: each is compressed once."""

from __future__ import annotations

import functools
import gzip
import threading

from flask import Response, request

_YEAR_SECONDS = 365 * 24 * 3600
_compressing = threading.Lock()  # Otherwise all who arrive together would compress the same file.


def pack(response: Response) -> Response:
    """For `after_request`. It leaves other replies to Flask-Compress, which compresses each one afresh."""
    is_asset = str(request.endpoint).endswith("dash_assets.static")
    if response.status_code != 200 or not (is_asset or "_dash-component-suites/" in str(request.endpoint)):
        return response
    if is_asset and "m" in request.args:
        # Dash puts a stylesheet's time of change in its address. A module's has none, so the browser asks each time.
        response.headers["Cache-Control"] = f"max-age={_YEAR_SECONDS}"
    if request.accept_encodings["gzip"]:
        response.direct_passthrough = False
        data = response.get_data()
        with _compressing:
            response.set_data(_compressed(data))
        response.content_encoding = "gzip"
        if tag := response.get_etag()[0]:
            response.set_etag(tag, weak=True)
    return response


@functools.lru_cache(maxsize=512)
def _compressed(data: bytes) -> bytes:
    return gzip.compress(data, mtime=0)
