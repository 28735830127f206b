"""The one address that takes rows.

A job is one request: a line of JSON, and then the table's bytes if this server lacks them. The reply is a stream of
JSON lines. So any server can take any job, and hanging up cancels it. assets/js/data-link.js is the other end.
"""

from __future__ import annotations

import contextlib
import json
import re
import threading
from collections.abc import Iterator

from flask import Flask, Response, abort, request

from hedgerow.components.serving.table_pool import KEEP_SECONDS, WAITING, Pool, Rows
from hedgerow.identify import limits

CACHE_BYTES = 400_000_000
CACHE_TABLES = 200
# Each job that runs or waits holds a server thread.
JOBS = 12
JOB_BYTES = limits.TABLE_BYTES + limits.REQUEST_BYTES
PATH = "data"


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

    @server.post(prefix + PATH)
    def work() -> Response:
        visitor, serial = _visitor(), request.headers.get("Hedgerow-Table", "")
        request.max_content_length = JOB_BYTES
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

    @server.delete(prefix + PATH)
    def forget() -> Response:
        cache.drop(_visitor())
        pool.forget(_visitor())
        return Response(status=204)


def _visitor() -> str:
    """The page's secret. It travels in a header, because addresses get logged."""
    key = request.headers.get("Hedgerow-Key", "")
    return key if re.fullmatch("[0-9a-f]{32}", key) else abort(400, "The Hedgerow-Key header is missing or damaged.")
