"""The process that does all work on rows, so that it holds neither the server's interpreter lock nor its memory.

Orders come pickled on standard input, and events leave pickled on standard output. data_pool.py is the other end.
"""

from __future__ import annotations

import contextlib
import os
import pickle
import queue
import sys
import threading
import traceback
from collections.abc import Callable
from typing import Any, NamedTuple

Event = dict[str, Any]

KEEP_SECONDS = 1800
CANCEL, FORGET = "cancel", "forget"


class Order(NamedTuple):
    """`rows` replaces the table in hand. Without them, that table is used if `keep` is set."""

    job: bytes
    rows: bytes | None
    keep: bool


class _Cancelled(BaseException):
    pass


def main() -> None:
    # Whatever a library prints must not land among the events.
    events = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    orders: queue.SimpleQueue[Order | str] = queue.SimpleQueue()
    cancelled = threading.Event()

    def send(event: Event) -> None:
        pickle.dump(event, events)
        events.flush()

    def tell(event: Event) -> None:
        if cancelled.is_set():
            raise _Cancelled
        send(event)

    from hedgerow.components.data_job import Desk  # The server imports this module, and must not import pandas.

    threading.Thread(target=_listen, args=(orders, cancelled), daemon=True).start()
    desk = Desk()
    with contextlib.suppress(queue.Empty):
        while True:
            order = orders.get(timeout=KEEP_SECONDS)
            if isinstance(order, str) or not order.keep:
                desk = Desk(None if isinstance(order, str) else order.rows)
            if isinstance(order, Order):
                send(_outcome(desk.work, order.job, tell))
            del order
    os._exit(0)


def _listen(orders: queue.SimpleQueue[Order | str], cancelled: threading.Event) -> None:
    try:
        while True:
            order = pickle.load(sys.stdin.buffer)
            if order == CANCEL:
                cancelled.set()
            else:
                cancelled.clear()
                orders.put(order)
            del order
    finally:
        os._exit(0)  # The server has gone.


def _outcome(
    work: Callable[[bytes, Callable[[Event], None]], None], job: bytes, tell: Callable[[Event], None]
) -> Event:
    try:
        work(job, tell)
    except _Cancelled:
        pass
    except MemoryError:
        return {"done": True, "error": "The server has too little memory for this. Try fewer rows or variables."}
    except Exception as error:
        # An exception's message may quote the data, so only its type and its place go to the log.
        fault = "".join([*traceback.format_tb(error.__traceback__), type(error).__name__])
        words = "Hedgerow failed on these data. That is a bug; the server’s log says where."
        return {"done": True, "error": words, "fault": fault}
    return {"done": True}


if __name__ == "__main__":
    # Under its own name, so that the orders that arrive are of the class that is checked for.
    from hedgerow.components import data_worker

    data_worker.main()
