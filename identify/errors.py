"""What is raised when the input, and not the program, is at fault."""


class InputError(ValueError):
    """Bad input. The message names the cause, in words fit to show to the user."""


class CycleError(InputError):
    """The arrows run in a circle, so no question has an answer."""

    def __init__(self, cycle: list[str]) -> None:
        self.cycle = cycle
        super().__init__(f"The arrows form a cycle: {' → '.join([*cycle, cycle[0]])}. Reverse or delete one of them.")
