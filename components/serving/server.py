"""Runs waitress, with settings that keep rows off the disk and a thread free for every kind of work."""

from __future__ import annotations

import copy
import re
import socket
import sys
from typing import Any, cast

from flask import Flask
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import create_server
from waitress.task import Task, ThreadedTaskDispatcher

from hedgerow.components.serving import assets, lanes
from hedgerow.components.serving.table_route import JOB_BYTES, JOBS, PATH
from hedgerow.identify import limits

_MOST_THREADS = JOBS + lanes.PLACES + 4  # One for each job and each place in a lane, and some that are always free.
_OPEN_FILES = 4096


class _Parser(HTTPRequestParser):
    """Only a job may be as large as a table. Any other request that large is refused before its body is read."""

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if re.match(rf"POST \S*/{PATH} ".encode(), header_plus):
            self.adj = copy.copy(self.adj)
            self.adj.max_request_body_size = JOB_BYTES


class _Channel(HTTPChannel):
    parser_class = _Parser


class _Threads(ThreadedTaskDispatcher):
    """Starts a thread only when all are busy. Each that has worked keeps some freed memory to itself."""

    def add_task(self, task: Task) -> None:
        if self.active_count + len(self.queue) >= len(self.threads):
            self.set_thread_count(min(len(self.threads) + 1, _MOST_THREADS))
        super().add_task(task)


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
    never = 2 * JOB_BYTES  # Otherwise waitress spools large requests and replies to temporary files.
    application.after_request(assets.pack)
    server = create_server(
        application,
        sockets=[listener],
        connection_limit=_most_connections(),
        _dispatcher=_Threads(),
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
