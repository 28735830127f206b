"""The one address that takes rows, and the server settings that keep them off the disk.

A job is one request: a line of JSON, and then the table's bytes if this server lacks them. The reply is a stream of
JSON lines. So any server can take any job, and hanging up cancels it. assets/js/data-link.js is the other end.
"""

from __future__ import annotations

import contextlib
import copy
import json
import re
import socket
import sys
import threading
from collections.abc import Iterator
from typing import Any, cast

from flask import Flask, Response, abort, request
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import create_server

from hedgerow.components.data_pool import KEEP_SECONDS, WAITING, Pool, Rows
from hedgerow.components.serving import assets, lanes
from hedgerow.identify import limits

CACHE_BYTES = 400_000_000
CACHE_TABLES = 200
# Each job that runs or waits holds a server thread, as does each place in a lane. The spare ones are always free.
JOBS = 12
_SPARE_THREADS = 4
_JOB_BYTES = limits.TABLE_BYTES + limits.REQUEST_BYTES
_OPEN_FILES = 4096
_PATH = "data"


class Cache:
    """Each visitor's latest table, in memory. One goes when it has lain unused, or to make room."""

    def __init__(self, room: int = CACHE_BYTES, seconds: float = KEEP_SECONDS) -> None:
        self._room, self._seconds = room, seconds
        self._entries: dict[str, tuple[Rows, threading.Timer]] = {}
        self._lock = threading.RLock()

    def put(self, visitor: str, rows: Rows) -> None:
        timer = threading.Timer(self._seconds, self.drop, [visitor])
        timer.daemon = True
        with self._lock:
            self.drop(visitor)
            self._entries[visitor] = rows, timer
            timer.start()
            while len(self._entries) > CACHE_TABLES or sum(len(r.data) for r, _ in self._entries.values()) > self._room:
                self.drop(next(iter(self._entries)))

    def get(self, visitor: str, serial: str) -> Rows | None:
        entry = self._entries.get(visitor)
        return entry[0] if entry and entry[0].serial == serial else None

    def drop(self, visitor: str) -> None:
        with self._lock:
            if entry := self._entries.pop(visitor, None):
                entry[1].cancel()


def connect(server: Flask, prefix: str = "/") -> None:
    """`prefix` is the editor's own path, with a slash at each end."""
    cache, pool, places = Cache(), Pool(), threading.BoundedSemaphore(JOBS)

    def lines(visitor: str, job: bytes, rows: Rows | None) -> Iterator[str]:
        if not places.acquire(blocking=False):
            yield json.dumps(WAITING | {"busy": True}) + "\n"
            return
        try:
            with contextlib.closing(pool.run(visitor, job, rows)) as events:
                yield from (json.dumps(event) + "\n" for event in events)
        finally:
            places.release()

    @server.post(prefix + _PATH)
    def work() -> Response:
        visitor, serial = _visitor(), request.headers.get("Hedgerow-Table", "")
        request.max_content_length = _JOB_BYTES
        job, _, data = request.get_data(cache=False).partition(b"\n")
        if len(job) > limits.REQUEST_BYTES or len(data) > limits.TABLE_BYTES:
            abort(413)
        rows = None
        if serial:
            rows = Rows(serial, data) if data else cache.get(visitor, serial)
            if not rows:
                return Response('{"missing": true}\n', mimetype="application/x-ndjson")
            cache.put(visitor, rows)
        headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
        return Response(lines(visitor, job, rows), mimetype="application/x-ndjson", headers=headers)

    @server.delete(prefix + _PATH)
    def forget() -> Response:
        cache.drop(_visitor())
        pool.forget(_visitor())
        return Response(status=204)


def _visitor() -> str:
    """The page's secret. It travels in a header, because addresses get logged."""
    key = request.headers.get("Hedgerow-Key", "")
    return key if re.fullmatch("[0-9a-f]{32}", key) else abort(400, "The Hedgerow-Key header is missing or damaged.")


class _Parser(HTTPRequestParser):
    """Only a job may be as large as a table. Any other request that large is refused before its body is read."""

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if re.match(rf"POST \S*/{_PATH} ".encode(), header_plus):
            self.adj = copy.copy(self.adj)
            self.adj.max_request_body_size = _JOB_BYTES


class _Channel(HTTPChannel):
    parser_class = _Parser


def _most_connections() -> int:
    """Past this, a visitor waits to be let in. Past the system's own limit, the server would fail."""
    if sys.platform == "win32":
        return 500  # Its select() takes 512 sockets.
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
    if 0 <= soft < files:
        resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
    return files * 3 // 4


def serve(application: Flask, listener: socket.socket, **settings: Any) -> None:
    """Runs waitress, which would otherwise spool large requests and replies to temporary files."""
    never = 2 * _JOB_BYTES
    application.after_request(assets.pack)
    server = create_server(
        application,
        sockets=[listener],
        connection_limit=_most_connections(),
        threads=JOBS + lanes.PLACES + _SPARE_THREADS,
        channel_request_lookahead=1,  # So that it notices when a browser hangs up.
        max_request_body_size=limits.REQUEST_BYTES,
        inbuf_overflow=never,
        outbuf_overflow=never,
        recv_bytes=1 << 18,
        # A browser opens six connections to load the page, and then needs one. The loop pays for each that is open.
        channel_timeout=10,
        cleanup_interval=2,
        **settings,
    )
    cast(Any, server).channel_class = _Channel
    lanes.grow_soon(application.extensions["lanes"])
    server.run()
