"""The form for a formula. form.py says how one behaves."""

from __future__ import annotations

from hedgerow.components.teaching.form import Form
from hedgerow.identify.teaching.exercise import Attempt, Exercise, Marking


def render(exercise: Exercise, attempt: Attempt, marking: Marking | None) -> Form:
    return Form()
