"""Small pieces of English."""

from collections.abc import Sequence

_SPELLED_OUT = 8


def listed(names: Sequence[str], conjunction: str = "and") -> str:
    """ "A", "A and B", "A, B and C". A long list says how many it leaves out."""
    if len(names) > _SPELLED_OUT:
        names = [*names[: _SPELLED_OUT - 2], f"{len(names) - _SPELLED_OUT + 2} others"]
    return f"{', '.join(names[:-1])} {conjunction} {names[-1]}" if len(names) > 1 else "".join(names)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
