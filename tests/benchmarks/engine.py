"""From edge lists to the formula's text, beside pyAgrum if that is installed."""

import importlib.util
import random
import statistics
import sys
import time
from functools import partial

from hedgerow.identify import Graph, ask

SIZES = 6, 12, 25, 50, 100, 200, 500
_BAND = 8


def banded_graph(rng, size):
    """Each variable has two parents among the eight before it, and there is an arc for every three variables."""
    names = [f"V{i}" for i in range(size)]
    arrows, arcs = [], set()
    for child in range(1, size):
        arrows += [(names[p], names[child]) for p in rng.sample(range(max(0, child - _BAND), child), min(2, child))]
    while len(arcs) < size // 3:
        later = rng.randrange(1, size)
        arcs.add((names[rng.randrange(max(0, later - _BAND), later)], names[later]))
    graph = Graph(names, arrows, sorted(arcs))
    causes = graph.diagram().names_of(graph.diagram().ancestors(1 << size - 1))[:-1]
    return graph, rng.choice(causes), names[-1]


def hedgerow(nodes, arrows, arcs, treatment, outcome):
    return str(ask(Graph(nodes, arrows, arcs), f"P({outcome} | do({treatment}))").formula)


def pyagrum(nodes, arrows, arcs, treatment, outcome, spare=()):
    """A spare, unconnected treatment spares it a search for back doors, which is slow in all but small graphs."""
    import pyagrum as gum

    dag, number = gum.DAG(), {}
    for name in (*nodes, *spare):
        dag.setName(number.setdefault(name, dag.addNode()), name)
    for edge in arrows:
        dag.addArc(*map(number.get, edge))
    model = gum.CausalModel(dag, [(f"hidden{i}", list(arc)) for i, arc in enumerate(arcs)], True)
    impact = gum.CausalImpact(model, on=outcome, doing={treatment, *spare})
    return impact.isIdentified() and impact.toLatex()


def seconds(run, *arguments):
    start, runs = time.process_time(), 0
    while not runs or time.process_time() - start < 0.01:
        run(*arguments)
        runs += 1
    return (time.process_time() - start) / runs


def main(seed=0):
    rng = random.Random(seed)
    for size in SIZES:
        cases = [banded_graph(rng, size) for _ in range(21 if size <= 100 else 5)]
        cases = [(graph.nodes, graph.directed, graph.bidirected, *ends) for graph, *ends in cases]
        own = statistics.median(seconds(hedgerow, *case) for case in cases)
        line = f"{size:4} variables: {own * 1e3:.3f} ms"
        if importlib.util.find_spec("pyagrum"):
            ways = [partial(pyagrum, spare=["spare"]), *[pyagrum] * (size < 25)]
            peer = statistics.median(min(seconds(way, *case) for way in ways) for case in cases)
            line += f", pyAgrum {peer * 1e3:.3f} ms, ratio {peer / own:,.1f}"
        print(line, flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
