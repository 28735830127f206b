"""A few worker processes, shared by all visitors. Each starts when first needed, and holds one visitor's table."""

from __future__ import annotations

import contextlib
import logging
import os
import pickle
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Generator
from typing import IO, NamedTuple, cast

from hedgerow.components.data_worker import CANCEL, FORGET, Event, Order

DEADLINE_SECONDS = 180
WORKERS = max(2, min(4, (os.cpu_count() or 1) - 1))
# A write is the only way to learn that the browser has stopped listening.
_BEAT_SECONDS = 0.25
# To replace a worker costs its imports and the reading of its table, so it gets time to reach a checkpoint.
_GRACE_SECONDS = 8
_ENVIRONMENT = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "JOBLIB_MULTIPROCESSING": "0"}
_STOPPED: Event = {"done": True, "error": "The work stopped unexpectedly. The server may have run out of memory."}
WAITING: Event = {"doing": "Waiting for other people’s work"}


class Rows(NamedTuple):
    """A file's bytes. `serial` tells one visitor's tables apart."""

    serial: str
    data: bytes


class Worker:
    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "hedgerow.components.data_worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # A library's warning may quote the data.
            env=os.environ | _ENVIRONMENT,
        )
        self.visitor = ""
        self.serial: str | None = None  # Of the visitor's table that it has read.
        self.is_busy = self.is_superseded = self.must_forget = False
        self.events: queue.SimpleQueue[Event] = queue.SimpleQueue()
        self.orders: queue.SimpleQueue[Order | str | None] = queue.SimpleQueue()
        for pump in (self._read, self._write):
            threading.Thread(target=pump, daemon=True).start()

    def _read(self) -> None:
        with contextlib.suppress(EOFError, pickle.UnpicklingError), cast(IO[bytes], self.process.stdout) as pipe:
            while True:
                self.events.put(pickle.load(pipe))
        self.process.wait()
        self.orders.put(None)
        self.events.put(_STOPPED)

    def _write(self) -> None:
        with contextlib.suppress(OSError), cast(IO[bytes], self.process.stdin) as pipe:
            while order := self.orders.get():
                pickle.dump(order, pipe)
                pipe.flush()
                del order

    def interrupt(self) -> None:
        """Ends the job in hand: at its next checkpoint, or else by force."""
        self.orders.put(CANCEL)
        limit = time.monotonic() + _GRACE_SECONDS
        try:
            while not self.events.get(timeout=max(0, limit - time.monotonic())).get("done"):
                pass
        except queue.Empty:
            self.process.kill()
            self.process.wait()


class Pool:
    def __init__(self, size: int = WORKERS, deadline: float = DEADLINE_SECONDS) -> None:
        self._size, self._deadline = size, deadline
        self.workers: list[Worker] = []  # The one that has rested longest is first.
        self._changed = threading.Condition()

    def run(self, visitor: str, job: bytes, rows: Rows | None) -> Generator[Event, None, None]:
        """The job's events, with empty ones in between. Closing this cancels the job, as does the visitor's next."""
        while not (worker := self._claim(visitor)):
            yield {} if any(other.visitor == visitor for other in self.workers) else WAITING
        serial, is_done = rows.serial if rows else "", False
        try:
            keep = worker.serial == serial
            worker.serial = serial
            worker.orders.put(Order(job, rows.data if rows and not keep else None, keep))
            limit = time.monotonic() + self._deadline
            while not (is_done or worker.is_superseded):
                event: Event = {}
                with contextlib.suppress(queue.Empty):
                    event = worker.events.get(timeout=_BEAT_SECONDS)
                if fault := event.pop("fault", None):
                    logging.getLogger(__name__).error("Work on data failed\n%s", fault)
                is_done = "done" in event
                if not is_done and time.monotonic() > limit:
                    advice = "Try bins, fewer variables or fewer rows; the command line has no time limit."
                    yield {"done": True, "error": f"This was stopped after {self._deadline:g} seconds. {advice}"}
                    return
                yield event
        finally:
            if not is_done:
                worker.interrupt()
            self._release(worker)

    def forget(self, visitor: str) -> None:
        with self._changed:
            for worker in [worker for worker in self.workers if worker.visitor == visitor]:
                worker.must_forget = True
                if not worker.is_busy:
                    self._release(worker)

    def _claim(self, visitor: str) -> Worker | None:
        """The visitor's own worker if there is one, since it has read the table. None after a short wait in vain."""
        with self._changed:
            self.workers = [worker for worker in self.workers if worker.is_busy or worker.process.poll() is None]
            own = [worker for worker in self.workers if worker.visitor == visitor]
            idle = [worker for worker in own or self.workers if not worker.is_busy]
            found = [worker for worker in idle if own or not worker.visitor]
            if not (own or found) and len(self.workers) < self._size:
                found = [Worker()]
                self.workers += found
            if worker := next(iter(found or idle), None):
                worker.is_busy, worker.is_superseded = True, False
                if not own:
                    worker.visitor, worker.serial = visitor, None
                return worker
            for worker in own:
                worker.is_superseded = True
            self._changed.wait(_BEAT_SECONDS)
            return None

    def _release(self, worker: Worker) -> None:
        with self._changed:
            if worker.must_forget:
                worker.orders.put(FORGET)
                worker.visitor = ""
            worker.is_busy = worker.must_forget = False
            self.workers.sort(key=lambda other: other is worker)
            self._changed.notify_all()
