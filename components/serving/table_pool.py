"""A few worker processes, shared by all visitors. Each starts when first needed, and holds one visitor's table."""

from __future__ import annotations

import contextlib
import functools
import os
import threading
from collections.abc import Generator
from typing import NamedTuple

import psutil

from hedgerow.components.serving import table_worker
from hedgerow.components.serving.process import BEAT_SECONDS, Worker
from hedgerow.components.serving.worker import Event, Order

DEADLINE_SECONDS = 180
KEEP_SECONDS = 1800
_FORGET_SECONDS = 5
WORKERS = max(2, min(4, (os.cpu_count() or 1) - 1))
_ADVICE = "Try bins, fewer variables or fewer rows; the command line has no time limit."
WAITING: Event = {"doing": "Waiting for other people’s work"}


class Rows(NamedTuple):
    """A file's bytes. `serial` tells one visitor's tables apart."""

    serial: str
    data: bytes


class TableWorker(Worker):
    def __init__(self) -> None:
        super().__init__(humble=True, memory=psutil.virtual_memory().total // 2, idle_seconds=KEEP_SECONDS)
        self.visitor = ""
        self.serial: str | None = None  # Of the visitor's table that it has read.
        self.is_busy = self.is_superseded = self.must_forget = False


class Pool:
    def __init__(self, size: int = WORKERS, deadline: float = DEADLINE_SECONDS) -> None:
        self._size, self._deadline = size, deadline
        self.workers: list[TableWorker] = []  # The one that has rested longest is first.
        self._changed = threading.Condition()

    def run(self, visitor: str, job: bytes, rows: Rows | None) -> Generator[Event, None, None]:
        """The job's events, with empty ones in between. Closing this cancels the job, as does the visitor's next."""
        while not (worker := self._claim(visitor)):
            yield {} if any(other.visitor == visitor for other in self.workers) else WAITING
        serial = rows.serial if rows else ""
        try:
            keep = worker.serial == serial
            worker.serial = serial
            work = functools.partial(table_worker.work, job, rows.data if rows and not keep else None, keep)
            with contextlib.closing(worker.run(Order(work, self._deadline), _ADVICE)) as events:
                for event in events:
                    yield event  # Even an empty one, since a write tells whether the browser still listens.
                    if worker.is_superseded:
                        return
        finally:
            self._release(worker)

    def forget(self, visitor: str) -> None:
        with self._changed:
            for worker in [worker for worker in self.workers if worker.visitor == visitor]:
                worker.must_forget = True
                if not worker.is_busy:
                    self._release(worker)

    def _claim(self, visitor: str) -> TableWorker | None:
        """The visitor's own worker if there is one, since it has read the table. None after a short wait in vain."""
        with self._changed:
            self.workers = [worker for worker in self.workers if worker.is_busy or worker.is_alive]
            own = [worker for worker in self.workers if worker.visitor == visitor]
            idle = [worker for worker in own or self.workers if not worker.is_busy]
            found = [worker for worker in idle if own or not worker.visitor]
            if not (own or found) and len(self.workers) < self._size:
                found = [TableWorker()]
                self.workers += found
            if worker := next(iter(found or idle), None):
                worker.is_busy, worker.is_superseded = True, False
                if not own:
                    worker.visitor, worker.serial = visitor, None
                return worker
            for worker in own:
                worker.is_superseded = True
            self._changed.wait(BEAT_SECONDS)
            return None

    def _release(self, worker: TableWorker) -> None:
        with self._changed:
            if worker.must_forget:
                if worker.is_alive:
                    list(worker.run(Order(table_worker.forget, _FORGET_SECONDS)))
                worker.visitor = ""
            worker.is_busy = worker.must_forget = False
            self.workers.sort(key=lambda other: other is worker)
            self._changed.notify_all()
