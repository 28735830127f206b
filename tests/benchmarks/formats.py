"""Processor time to read and write each format, at two sizes so that growth shows."""

import random
import sys
import time

from hedgerow.identify import Graph, parse_graph
from hedgerow.identify.formats import write_graph


def random_graph(variables, edges, seed):
    rng, names, pairs = random.Random(seed), [f"var_{i}" for i in range(variables)], set()
    while len(pairs) < edges:
        pairs.add(tuple(sorted(rng.sample(range(variables), 2))))
    positions = {name: (rng.uniform(0, 9000), rng.uniform(0, 9000)) for name in names}
    return Graph(names, [(names[a], names[b]) for a, b in sorted(pairs)], positions=positions)


def only_read(graph):
    nodes, edges, arrows = graph.nodes, graph.directed, set(graph.directed)
    yield "fusion", "\n".join(["<NODES>", *nodes, "<EDGES>", *(f"{a} -> {b}" for a, b in edges)])
    numbered = (f"{i}. {a} --> {b}" for i, (a, b) in enumerate(edges, 1))
    yield "tetrad", "\n".join(["Graph Nodes:", ";".join(nodes), "Graph Edges:", *numbered])
    yield "old dagitty", "\n".join([*(f"{name} 1 @0,0" for name in nodes), "", *(f"{a} {b}" for a, b in edges)])
    yield "edge list", "\n".join(["from,to", *(f"{a},{b}" for a, b in edges)])
    rows = (",".join([a, *("01"[(a, b) in arrows] for b in nodes)]) for a in nodes)
    yield "matrix", "\n".join([",".join(["", *nodes]), *rows])


def timed(function, *arguments):
    times = []
    for _ in range(3):
        start = time.process_time()
        result = function(*arguments)
        times.append(1000 * (time.process_time() - start))
    return result, min(times)


def main(seed=0):
    for variables, edges in ((100, 1_000), (1_000, 10_000)):
        graph = random_graph(variables, edges, seed)
        print(f"{variables:,} variables, {edges:,} edges")
        for name in ("json", "dagitty", "dot", "gml", "graphml", "mermaid"):
            text, writing = timed(write_graph, graph, name)
            print(f"  {name:12} read {timed(parse_graph, text)[1]:6.1f} ms   write {writing:6.1f} ms")
        for name, text in only_read(graph):
            print(f"  {name:12} read {timed(parse_graph, text)[1]:6.1f} ms")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
