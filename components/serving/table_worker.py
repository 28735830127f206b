"""What a worker does for serving/table_pool.py. It keeps one visitor's table between jobs."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hedgerow.components.serving.worker import Tell

if TYPE_CHECKING:
    from hedgerow.components.data.job import Desk

_desk: Desk | None = None


def work(job: bytes, rows: bytes | None, keep: bool, tell: Tell) -> None:
    """`rows` replaces the table in hand, unless `keep` is set."""
    from hedgerow.components.data.job import Desk  # The server imports this module, and must not import pandas.

    global _desk
    if not (keep and _desk):
        _desk = Desk(rows)
    _desk.work(job, tell)


def forget(_: Tell) -> None:
    global _desk
    _desk = None
