"""Graphs as text."""

from hedgerow.identify import limits
from hedgerow.identify.errors import InputError
from hedgerow.identify.graph import Graph


def parse_graph(text: str) -> Graph:
    """The graph that `text` describes, in DAGitty's notation."""
    from hedgerow.identify.formats import dagitty  # Builds a parser, which `ask` alone does not need.

    if not isinstance(text, str):
        raise InputError(f"A graph is read from text, not from {type(text).__name__}.")
    if len(text) > limits.GRAPH_CHARACTERS:
        raise limits.too_large("The graph's text", limits.GRAPH_CHARACTERS, "characters")
    return dagitty.read(text.removeprefix("\ufeff"))
