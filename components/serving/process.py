"""The server's end of a worker process: it gives orders, passes events on, and kills work that goes too far."""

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
from typing import IO, cast

import psutil

from hedgerow.components.serving.worker import CANCEL, CHECK, NO_MEMORY, Event, Order

BEAT_SECONDS = 0.25
# To replace a worker costs its imports and the reading of its table, so it gets time to reach a checkpoint.
_GRACE_SECONDS = 8
_NICENESS = 10
_ENVIRONMENT = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "JOBLIB_MULTIPROCESSING": "0"}
_STOPPED: Event = {"done": True, "error": "The work stopped unexpectedly. The server may have run out of memory."}


class Worker:
    """One that is `humble` gives way to the server and to other workers. It exits after `idle_seconds`, if given.

    It is killed when found at work with more than `memory` bytes.
    """

    def __init__(self, *, humble: bool, memory: int, idle_seconds: float = 0) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "hedgerow.components.serving.worker", str(idle_seconds)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # A library's warning may quote the data.
            env=os.environ | _ENVIRONMENT,
        )
        self._memory, self._watched = memory, psutil.Process(self.process.pid)
        if humble and sys.platform == "win32":
            self._watched.nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
        elif humble:
            self._watched.nice(self._watched.nice() + _NICENESS)
        self._events: queue.SimpleQueue[Event] = queue.SimpleQueue()
        self._orders: queue.SimpleQueue[Order | str | None] = queue.SimpleQueue()
        for pump in (self._read, self._write):
            threading.Thread(target=pump, daemon=True).start()

    @property
    def is_alive(self) -> bool:
        return self.process.poll() is None

    def run(self, order: Order, advice: str = "") -> Generator[Event, None, None]:
        """The work's events, with an empty one for each beat without news. Closing this cancels the work."""
        self._orders.put(order)
        limit, event = time.monotonic() + order.deadline, Event()
        beat = min(BEAT_SECONDS, order.allowance / 5) if order.allowance else BEAT_SECONDS
        try:
            while "done" not in event:
                event = self._next(beat)
                if "done" not in event and (why := self._excess(order, limit, advice)):
                    self.kill()
                    event = {"done": True, "error": why}
                elif not event:
                    self._orders.put(CHECK)
                yield event
        finally:
            if "done" not in event:
                self._cancel()

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def _excess(self, order: Order, limit: float, advice: str) -> str | None:
        if time.monotonic() > limit:
            return f"This was stopped after {order.deadline:g} seconds. {advice}"
        with contextlib.suppress(psutil.Error):  # It has just died, and its last event will say so.
            if self._watched.memory_info().rss > self._memory:
                return NO_MEMORY
        return None

    def _cancel(self) -> None:
        limit = time.monotonic() + _GRACE_SECONDS
        while time.monotonic() < limit:
            self._orders.put(CANCEL)
            if "done" in self._next(BEAT_SECONDS):
                return
        self.kill()

    def _next(self, seconds: float) -> Event:
        try:
            event = self._events.get(timeout=seconds)
        except queue.Empty:
            return {}
        if fault := event.pop("fault", None):
            logging.getLogger(__name__).error("A worker failed\n%s", fault)
        return event

    def _read(self) -> None:
        with contextlib.suppress(EOFError, pickle.UnpicklingError), cast(IO[bytes], self.process.stdout) as pipe:
            while True:
                self._events.put(pickle.load(pipe))
        self.process.wait()
        self._orders.put(None)
        self._events.put(_STOPPED)

    def _write(self) -> None:
        with contextlib.suppress(OSError), cast(IO[bytes], self.process.stdin) as pipe:
            while order := self._orders.get():
                pickle.dump(order, pipe)
                pipe.flush()
                del order
