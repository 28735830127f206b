"""Which worker answers a channel's request.

Size does not tell what will be slow, so each request is first tried in a quick lane, which gives it a moment. If that
is not enough, the page is told, and sends it again for a slow lane. Verdicts have a pair of lanes to themselves.
"""

from __future__ import annotations

import contextlib
import functools
import gc
import json
import math
import queue
import threading
import time
from collections.abc import Callable
from typing import NamedTuple

from hedgerow.components.serving.process import BEAT_SECONDS, Worker
from hedgerow.components.serving.replies import Handler, reply
from hedgerow.components.serving.worker import Event, Order, Tell

BUSY, SLOW = (json.dumps({"resend": why}) for why in ("busy", "slow"))
# Parsing JSON cannot be interrupted, and more than this would take most of a quick lane's allowance.
_QUICK_CHARACTERS = 2_000_000
_WAIT_SECONDS = 5
_START_SECONDS = 120
_ADVICE = "Your drawing is unchanged. Try a smaller graph or a simpler question; the command line has no time limit."


class Rules(NamedTuple):
    """`places` counts the requests that run or wait. Each holds one of the server's threads."""

    workers: int
    places: int
    allowance: float
    deadline: float


QUICK_RULES = Rules(workers=2, places=24, allowance=0.05, deadline=3)
# With the wait, this ends before the minute after which the page and most proxies give up.
SLOW_RULES = Rules(workers=2, places=8, allowance=math.inf, deadline=45)
PLACES = 2 * (QUICK_RULES.places + SLOW_RULES.places)


class Lane:
    """Workers that keep nothing between requests. `prepare()` runs in each before it takes any."""

    def __init__(self, rules: Rules, prepare: Callable[[], None]) -> None:
        self._rules, self._prepare = rules, prepare
        self._places = threading.Semaphore(rules.places)
        self._vacancies = threading.Semaphore(rules.workers)
        self._idle: queue.LifoQueue[Worker] = queue.LifoQueue()

    def grow(self) -> None:
        """Starts a worker if there is room. Nobody waits for that one in particular."""
        if self._vacancies.acquire(blocking=False):
            threading.Thread(target=self._start, daemon=True).start()

    def run(self, handler: Handler, text: str, is_abandoned: Callable[[], bool]) -> Event | None:
        """The last event, which has the `reply` if there was time for it. None if no worker was free."""
        if not self._places.acquire(blocking=False):
            return None
        try:
            if not (worker := self._take(is_abandoned)):
                return None
            order = Order(functools.partial(_answer, handler, text), self._rules.deadline, self._rules.allowance)
            try:
                with contextlib.closing(worker.run(order, _ADVICE)) as events:
                    return next(event for event in events if event or is_abandoned()) or None
            finally:
                self._put_back(worker)
        finally:
            self._places.release()

    def _start(self) -> None:
        worker = None
        try:
            worker = Worker(humble=math.isinf(self._rules.allowance))
            list(worker.run(Order(functools.partial(_prepare, self._prepare), _START_SECONDS)))
        finally:
            if worker and worker.is_alive:
                self._idle.put(worker)
            else:
                self._vacancies.release()

    def _take(self, is_abandoned: Callable[[], bool]) -> Worker | None:
        limit = time.monotonic() + _WAIT_SECONDS
        while time.monotonic() < limit and not is_abandoned():
            if self._idle.empty():
                self.grow()
            with contextlib.suppress(queue.Empty):
                worker = self._idle.get(timeout=BEAT_SECONDS)
                if worker.is_alive:
                    return worker
                self._put_back(worker)
        return None

    def _put_back(self, worker: Worker) -> None:
        if worker.is_alive:
            self._idle.put(worker)
        else:
            self._vacancies.release()
            self.grow()


class Lanes:
    """A quick lane and a slow one."""

    def __init__(self, prepare: Callable[[], None], quick: Rules = QUICK_RULES, slow: Rules = SLOW_RULES) -> None:
        self.quick, self.slow = Lane(quick, prepare), Lane(slow, prepare)

    def answer(self, handler: Handler, text: str, is_slow: bool, is_abandoned: Callable[[], bool] = bool) -> str:
        """The reply's text, or else BUSY or SLOW."""
        if not is_slow and len(text) > _QUICK_CHARACTERS:
            return SLOW
        match (self.slow if is_slow else self.quick).run(handler, text, is_abandoned):
            case None:
                return BUSY
            case {"reply": str(answered)}:
                return answered
            case {"error": error} if is_slow:
                return json.dumps({"error": error})
        return SLOW


def _prepare(prepare: Callable[[], None], _: Tell) -> None:
    prepare()
    gc.freeze()  # Otherwise each full collection walks all that was imported.


def _answer(handler: Handler, text: str, _: Tell) -> Event:
    return {"reply": json.dumps(reply(handler, text))}
