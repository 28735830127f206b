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
from collections.abc import Callable, Sequence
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
    memory: int = 2_000_000_000


# Room for a whole class to wait. Were they turned away, their retries would cost more than their answers.
QUICK_RULES = Rules(workers=2, places=128, allowance=0.05, deadline=3)
# Long enough for 1,000 variables and 10,000 edges.
VERDICT_RULES = QUICK_RULES._replace(allowance=0.15)
# With the wait, this ends before the minute after which the page and most proxies give up.
SLOW_RULES = Rules(workers=2, places=8, allowance=math.inf, deadline=45)
PLACES = VERDICT_RULES.places + QUICK_RULES.places + 2 * SLOW_RULES.places


class Lane:
    """Workers that keep nothing between requests. `prepare()` runs in each before it takes any."""

    def __init__(self, rules: Rules, prepare: Callable[[], object]) -> None:
        self._rules, self._prepare = rules, prepare
        self._places = threading.Semaphore(rules.places)
        self._workers: list[Worker] = []
        self._starting = threading.Lock()
        self._idle: queue.LifoQueue[Worker] = queue.LifoQueue()

    def grow(self) -> None:
        """Starts a worker if there is room, and returns when it is ready."""
        with self._starting:
            if self._has_room():
                worker = Worker(humble=math.isinf(self._rules.allowance), memory=self._rules.memory)
                self._workers = [other for other in self._workers if other.is_alive] + [worker]
                list(worker.run(Order(functools.partial(_prepare, self._prepare), _START_SECONDS)))
                self._idle.put(worker)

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
                self._idle.put(worker)
        finally:
            self._places.release()

    def _has_room(self) -> bool:
        return sum(worker.is_alive for worker in self._workers) < self._rules.workers

    def _take(self, is_abandoned: Callable[[], bool]) -> Worker | None:
        """Whichever is ready first, so nobody waits for a new worker while an old one is free."""
        limit = time.monotonic() + _WAIT_SECONDS
        while time.monotonic() < limit and not is_abandoned():
            if self._idle.empty() and not self._starting.locked() and self._has_room():
                grow_soon([self])
            with contextlib.suppress(queue.Empty):
                if (worker := self._idle.get(timeout=BEAT_SECONDS)).is_alive:
                    return worker
        return None


def grow_soon(lanes: Sequence[Lane]) -> None:
    """In turn, so that the first is ready as early as can be."""

    def grow() -> None:
        for lane in lanes:
            lane.grow()

    threading.Thread(target=grow, daemon=True).start()


class Lanes:
    """A quick lane and a slow one."""

    def __init__(self, prepare: Callable[[], object], quick: Rules = QUICK_RULES, slow: Rules = SLOW_RULES) -> None:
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


def _prepare(prepare: Callable[[], object], _: Tell) -> None:
    prepare()
    gc.freeze()  # Otherwise each full collection walks all that was imported.


def _answer(handler: Handler, text: str, _: Tell) -> Event:
    return {"reply": json.dumps(reply(handler, text))}
