"""A back-door estimate with its interval, beside DoWhy's on the same tables. Times are of the processor."""

import importlib.util
import logging
import statistics
import sys
import time
import warnings
from functools import partial

import networkx as nx
import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from hedgerow.identify import Graph
from hedgerow.identify.estimation import estimate

CAUSES = ["A", "B", "C"]
ARROWS = [(cause, effect) for cause in CAUSES for effect in "XY"] + [("X", "Y")]
SHAPES = ("categories", "straight", "curved outcome", "curved confounding")
TABLES = {1_000: 100, 10_000: 40, 100_000: 10, 1_000_000: 3}
# DoWhy's bootstrap takes seconds for each.
WEIGHTED_TABLES = {1_000: 2, 10_000: 1}


def table(rng, shape, rows):
    """A sample in which the average effect of X on Y is 1. Only curved confounding biases a linear regression."""
    a, b, c = rng.integers(3, size=(3, rows)) - 1 if shape == "categories" else rng.normal(size=(3, rows))
    shared = np.abs(a) + np.sin(2 * b) - 0.8 if shape == "curved confounding" else 0
    x = rng.random(rows) < 1 / (1 + np.exp(0.4 * b - 0.5 * a - 0.3 * c - 0.6 * shared))
    bend = a * b + x * c if shape in ("categories", "curved outcome") else shared
    return pd.DataFrame({"A": a, "B": b, "C": c, "X": x * 1, "Y": x + a - b + c / 2 + bend + rng.normal(size=rows)})


def hedgerow(data):
    found = estimate(Graph(data.columns, ARROWS), "E(Y | do(X=1)) - E(Y | do(X=0))", data)
    return found.value, *found.interval


def dowhy(method, data):
    """Linear regression is its quickest way to an interval. Its other methods use a bootstrap."""
    from dowhy import CausalModel

    model = CausalModel(data, "X", "Y", graph=nx.DiGraph(ARROWS))
    found = model.estimate_effect(model.identify_effect(), f"backdoor.{method}", confidence_intervals=True)
    return found.value, *np.ravel(found.get_confidence_intervals())


def measure(runs, tables):
    """For each way, taking turns on each table: its seconds, its error, and whether its interval holds the truth."""
    results = {name: [] for name in runs}
    for data in tables:
        for name, run in runs.items():
            copy, start = data.copy(), time.process_time()
            value, low, high = run(copy)
            results[name].append((time.process_time() - start, value - 1, low <= 1 <= high))
    return {name: np.array(rows).T for name, rows in results.items()}


def show(title, results):
    print(title)
    ours = results["Hedgerow"][0]
    for name, (seconds, errors, held) in results.items():
        median, mean = statistics.median(seconds), seconds.mean()
        line = f"  {name:16} median {median * 1e3:7.1f} ms, mean {mean * 1e3:7.1f} ms, "
        line += f"error {np.mean(errors**2) ** 0.5:.4f}, {held.sum():.0f}/{len(held)} held"
        if name != "Hedgerow":
            line += f"; ratio of medians {median / statistics.median(ours):.2f}, of means {mean / ours.mean():.2f}"
        print(line, flush=True)


def main(seed=0):
    importlib.import_module("sklearn.ensemble")  # No import is timed.
    runs = {"Hedgerow": hedgerow}
    if importlib.util.find_spec("dowhy"):
        runs["DoWhy, linear"] = partial(dowhy, "linear_regression")
    rng = np.random.default_rng(seed)
    logging.disable()
    measure(runs, [table(rng, shape, 1000) for shape in SHAPES])
    warnings.simplefilter("ignore")
    threadpool_limits(1)
    for shape in SHAPES:
        for rows, count in TABLES.items():
            tables = [table(rng, shape, rows) for _ in range(count)]
            show(f"{shape}, {rows:,} rows", measure(runs, tables))
            if len(runs) > 1 and rows in WEIGHTED_TABLES:
                general = {"Hedgerow": hedgerow, "DoWhy, weighting": partial(dowhy, "propensity_score_weighting")}
                show(f"{shape}, {rows:,} rows, on fewer tables", measure(general, tables[: WEIGHTED_TABLES[rows]]))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
