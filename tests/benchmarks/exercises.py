"""Processor time to open and to mark each kind of exercise, from a small drawing up to the limit."""

import itertools
import json
import random
import statistics
import sys
import time

from hedgerow.components.teaching.exercises import respond
from hedgerow.identify import Graph, ask
from hedgerow.identify.formats.document import new_document
from hedgerow.identify.teaching.exercise import MOST_EDITS


def blocked_drawing(rng, size, edges):
    names = [f"V{number}" for number in range(size)]
    pairs, question = list(itertools.combinations(names, 2)), f"P({names[-1]} | do({names[size // 3]}))"
    while True:
        graph = Graph(names, rng.sample(pairs, edges - edges // 4), rng.sample(pairs, edges // 4))
        if not ask(graph, question).identifiable:
            return new_document(graph, "").with_question(question).to_json(), names


def milliseconds(request):
    start = time.process_time()
    respond(json.dumps(request))
    return 1000 * (time.process_time() - start)


def main(seed=0):
    rng = random.Random(seed)
    for size, edges in ((7, 12), (20, 50), (60, 300)):
        drawings = [blocked_drawing(rng, size, edges) for _ in range(10)]
        for kind in ("verdict", "path", "adjustment", "repair"):
            opening, marking = [], []
            for document, names in drawings:
                exercise = {"kind": kind, "document": document, "edits": MOST_EDITS}
                attempt = {"fields": {"verdict": "yes"}, "steps": rng.sample(names, 3)}
                opening.append(milliseconds({"exercise": exercise}))
                marking.append(milliseconds({"exercise": exercise, "attempt": attempt, "check": True}))
            figures = (f"{statistics.median(times):6.1f} ms (worst {max(times):6.1f})" for times in (opening, marking))
            print(f"{size:3} variables, {kind:10}  open {next(figures)}  mark {next(figures)}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
