"""Causal graphs, questions about them, and whether observed data can answer those questions."""

from hedgerow.identify.answer import Answer, ask
from hedgerow.identify.covariates import adjustment_sets
from hedgerow.identify.errors import CycleError, InputError
from hedgerow.identify.formats import parse_graph
from hedgerow.identify.formula import Formula
from hedgerow.identify.graph import Graph
from hedgerow.identify.witness import Conflict, Hedge

__all__ = [
    "Answer",
    "Conflict",
    "CycleError",
    "Formula",
    "Graph",
    "Hedge",
    "InputError",
    "adjustment_sets",
    "ask",
    "parse_graph",
]
