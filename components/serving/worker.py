"""A process that works for the server, so that the work holds neither the server's interpreter lock nor its memory.

Orders come pickled on standard input, and events leave pickled on standard output. process.py is the other end.
"""

from __future__ import annotations

import contextlib
import faulthandler
import os
import pickle
import queue
import signal
import sys
import threading
import time
import traceback
from _thread import interrupt_main
from collections.abc import Callable
from types import FrameType
from typing import Any, NamedTuple

Event = dict[str, Any]
Tell = Callable[[Event], None]
Work = Callable[[Tell], Event | None]

CANCEL, CHECK = "cancel", "check"
NO_MEMORY = "The server has too little memory for this. Try fewer variables, or a smaller file."
# The server ends a worker at its deadline. One that is stuck in C when the server dies must end itself.
_ORPHAN_SECONDS = 30


class Order(NamedTuple):
    """`work` can be stopped whenever it tells of an event, and what it returns goes into the last one.

    With an `allowance`, in seconds of processor time, it keeps no state, and can be stopped anywhere.
    """

    work: Work
    deadline: float
    allowance: float | None = None


class _Stopped(BaseException):
    pass


class _Hand:
    def __init__(self) -> None:
        # Whatever a library prints must not land among the events.
        self._events = os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)
        self._orders: queue.SimpleQueue[Order] = queue.SimpleQueue()
        self._is_cancelled = False
        self._spent_at: float | None = None

    def serve(self, idle_seconds: float | None) -> None:
        # No signal is sent: interrupt_main runs this handler, on every system. It also leaves Ctrl+C to the server.
        signal.signal(signal.SIGINT, self._check)
        threading.Thread(target=self._listen, daemon=True).start()
        with contextlib.suppress(queue.Empty):
            while True:
                self._obey(self._orders.get(timeout=idle_seconds))
        os._exit(0)

    def _obey(self, order: Order) -> None:
        if order.deadline > _ORPHAN_SECONDS:  # The watch starts a thread, which a brief order would have to wait for.
            faulthandler.dump_traceback_later(order.deadline + _ORPHAN_SECONDS, exit=True)
        self._spent_at = None if order.allowance is None else time.process_time() + order.allowance
        self._send(outcome(lambda tell: _stoppable(order.work, tell), self._tell))
        faulthandler.cancel_dump_traceback_later()

    def _listen(self) -> None:
        try:
            while True:
                order = pickle.load(sys.stdin.buffer)
                self._is_cancelled = order == CANCEL
                if isinstance(order, str):
                    interrupt_main()
                else:
                    self._orders.put(order)
                del order
        finally:
            os._exit(0)  # The server has gone.

    def _check(self, _: int, frame: FrameType | None) -> None:
        if self._spent_at is not None and (self._is_cancelled or time.process_time() > self._spent_at):
            for caller, _ in traceback.walk_stack(frame):
                if caller.f_code.co_filename.startswith("<frozen importlib"):
                    return  # An import that is cut short can leave a library broken for good.
                if caller.f_code is _stoppable.__code__:
                    raise _Stopped

    def _tell(self, event: Event) -> None:
        if self._is_cancelled:
            raise _Stopped
        self._send(event)

    def _send(self, event: Event) -> None:
        pickle.dump(event, self._events)
        self._events.flush()


def _stoppable(work: Work, tell: Tell) -> Event | None:
    """Marks the part of the stack that an interruption may unwind."""
    return work(tell)


def outcome(work: Work, tell: Tell) -> Event:
    try:
        return {"done": True} | (work(tell) or {})
    except _Stopped:
        return {"done": True}
    except MemoryError:
        return {"done": True, "error": NO_MEMORY}
    except Exception as error:
        # An exception's message may quote the data, so only its type and its place go to the log.
        fault = "".join([*traceback.format_tb(error.__traceback__), type(error).__name__])
        words = "Hedgerow failed on this. That is a bug; the server’s log says where."
        return {"done": True, "error": words, "fault": fault}


if __name__ == "__main__":
    _Hand().serve(float(sys.argv[1]) or None)
