"""The largest input that is accepted. docs/limits.md states the same numbers."""

from hedgerow.identify.errors import InputError

VARIABLES = 5_000
EDGES = 50_000
GRAPH_CHARACTERS = 5_000_000
GRAPH_BYTES = 4 * GRAPH_CHARACTERS  # The most that so many characters take in UTF-8.
QUERY_CHARACTERS = 200_000
NESTING = 200
GRAPH_NESTING = 100
ATTRIBUTES = 500
NAME_CHARACTERS = 2_000  # For labels too. A file can give one long text to thousands of variables or edges.
TABLE_BYTES = 250_000_000
REQUEST_BYTES = 20_000_000


def too_large(what: str, limit: int, unit: str) -> InputError:
    return InputError(f"{what} has more than {limit:,} {unit}, which is the limit.")
