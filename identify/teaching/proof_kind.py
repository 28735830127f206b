"""Do the proof. kinds.py says what each function is for."""

from __future__ import annotations

from hedgerow.identify.teaching.exercise import Attempt, Exercise, Marking

TITLE = "Do the proof"


def unsuitable(exercise: Exercise) -> str | None:
    return "This kind of exercise cannot be set yet."


def task(exercise: Exercise) -> str:
    raise NotImplementedError


def solution(exercise: Exercise) -> str:
    raise NotImplementedError


def mark(exercise: Exercise, attempt: Attempt) -> Marking | None:
    raise NotImplementedError
