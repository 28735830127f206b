"""A bound on a search, in steps and not in seconds, so that the same question always gets the same list."""

import math


class SearchCutShort(Exception):
    """The budget ran out. What was found before is right, and there may be more."""


class Budget:
    """A step is about one pass over the graph. Without a number, there is no bound."""

    def __init__(self, steps: float = math.inf) -> None:
        self.steps = steps

    def spend(self, steps: int = 1) -> None:
        if self.steps < steps:
            raise SearchCutShort
        self.steps -= steps
