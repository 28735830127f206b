"""How long proofs are, and how long they take: `python tests/benchmarks/proofs.py`. Times are CPU times."""

import itertools
import random
import statistics
import sys
import time

from hedgerow.identify import Graph, ask


def nested_napkins(depth):
    order = [f"{letter}{i}" for i in range(depth) for letter in "WZ"] + ["X", "Y"]
    arcs = [(order[2 * i], other) for i in range(depth) for other in (order[min(2 * i + 3, 2 * depth)], "Y")]
    return Graph(order, itertools.pairwise(order), arcs), "P(Y | do(X))"


def front_doors(count):
    """A chain in which every other variable shares a hidden cause with the next but one."""
    names = [f"V{i}" for i in range(2 * count + 1)]
    return Graph(names, itertools.pairwise(names), itertools.pairwise(names[::2])), f"P({names[-1]} | do(V0))"


def unadjustable(rng, size, parents, arcs):
    """A random identifiable effect that no adjustment gives."""
    names = [f"V{i}" for i in range(size)]
    near = [(a, b) for i, a in enumerate(names) for b in names[i + 1 : i + 4 * parents + 1]]
    while True:
        arrows = [
            (parent, child)
            for i, child in enumerate(names)
            for parent in rng.sample(names[max(0, i - 4 * parents) : i], min(i, parents))
        ]
        graph = Graph(names, arrows, rng.sample(near, arcs))
        for treatment in rng.sample(names[:-1], min(size - 1, 50)):
            query = f"P({names[-1]} | do({treatment}))"
            if (answer := ask(graph, query)).identifiable and answer.effect.adjusted is None:
                return graph, query


def measure(graph, query):
    answer, times = ask(graph, query), [time.process_time()]
    for part in (lambda: str(answer.formula), lambda: answer.derivation, lambda: answer.derivation.to_list()):
        lines = part()
        times.append(time.process_time())
    milliseconds = [1000 * (b - a) for a, b in itertools.pairwise(times)]
    return len(lines), sum(len(line["formula"]) for line in lines), *milliseconds


def main(seed=0):
    rng = random.Random(seed)
    families = {f"{depth} nested napkins": [nested_napkins(depth)] for depth in (5, 30, 100)}
    families["500 front doors in a row"] = [front_doors(500)]
    for size, parents, arcs in ((10, 2, 4), (50, 2, 25), (200, 2, 100), (1000, 2, 333), (1000, 9, 400)):
        families[f"{size} variables, {parents} parents"] = [unadjustable(rng, size, parents, arcs) for _ in range(7)]
    print("median (worst) of: steps, characters, and ms for the formula, the steps and all the lines")
    for name, cases in families.items():
        columns = zip(*(measure(*case) for case in cases), strict=True)
        print(f"{name:28}", *(f"{statistics.median(c):,.0f} ({max(c):,.0f})".rjust(20) for c in columns), flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
