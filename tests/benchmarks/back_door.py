"""A back-door estimate with its interval, beside DoWhy's on the same tables."""

import importlib.util
import logging
import statistics
import sys
import time
import warnings

import networkx as nx
import numpy as np
import pandas as pd

from hedgerow.identify import Graph
from hedgerow.identify.estimation import estimate

CAUSES = ["A", "B", "C"]
ARROWS = [(cause, effect) for cause in CAUSES for effect in "XY"] + [("X", "Y")]
TABLES = {1_000: 40, 10_000: 20, 100_000: 5, 1_000_000: 3}


def table(rng, shape, rows):
    """A sample in which the average effect of X on Y is 1."""
    a, b, c = rng.integers(3, size=(3, rows)) - 1 if shape == "categories" else rng.normal(size=(3, rows))
    x = rng.random(rows) < 1 / (1 + np.exp(0.4 * b - 0.5 * a - 0.3 * c))
    bend = 0 if shape == "straight" else a * b + x * c
    return pd.DataFrame({"A": a, "B": b, "C": c, "X": x * 1, "Y": x + a - b + c / 2 + bend + rng.normal(size=rows)})


def hedgerow(data):
    found = estimate(Graph(data.columns, ARROWS), "E(Y | do(X=1)) - E(Y | do(X=0))", data)
    return found.value, *found.interval


def dowhy(data):
    """Its quickest way to an interval: linear regression, which needs no bootstrap."""
    from dowhy import CausalModel

    model = CausalModel(data, "X", "Y", graph=nx.DiGraph(ARROWS))
    found = model.estimate_effect(model.identify_effect(), "backdoor.linear_regression", confidence_intervals=True)
    return found.value, *np.ravel(found.get_confidence_intervals())


def measure(run, tables):
    """The median seconds, the root mean square error, and how many intervals hold the truth."""
    run(tables[0].head(1000).copy())
    seconds, errors, held = [], [], 0
    for data in tables:
        data, start = data.copy(), time.process_time()
        value, low, high = run(data)
        seconds.append(time.process_time() - start)
        errors.append((value - 1) ** 2)
        held += low <= 1 <= high
    return statistics.median(seconds), statistics.mean(errors) ** 0.5, held


def main(seed=0):
    warnings.simplefilter("ignore")
    logging.disable()
    rng = np.random.default_rng(seed)
    for shape in ("categories", "straight", "curved"):
        for rows, count in TABLES.items():
            tables = [table(rng, shape, rows) for _ in range(count)]
            seconds, error, held = measure(hedgerow, tables)
            line = f"{shape:10} {rows:9,} rows: {seconds * 1e3:7.1f} ms, error {error:.4f}, {held}/{count} held"
            if importlib.util.find_spec("dowhy"):
                peer, error, held = measure(dowhy, tables)
                line += f"; DoWhy {peer * 1e3:7.1f} ms, error {error:.4f}, {held}/{count}; ratio {peer / seconds:.2f}"
            print(line, flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
