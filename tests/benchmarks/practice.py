"""Processor time to generate an exercise, and to check, share and print the largest set."""

import json
import statistics
import sys
import time
from typing import get_args

from hedgerow.components.teaching.practice import respond
from hedgerow.identify.teaching.exercise import KindName
from hedgerow.identify.teaching.exercise_set import MOST_EXERCISES, exercise_json
from hedgerow.identify.teaching.generator import generate


def milliseconds(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return 1000 * (time.process_time() - start)


def main(seed=0):
    for level in (1, 2, 3):
        for kind in get_args(KindName):
            times = [milliseconds(generate, level, seed, number, kind) for number in range(100)]
            print(f"level {level} {kind:10} median {statistics.median(times):5.1f} ms, worst {max(times):4.0f} ms")
    made = {"exercises": [exercise_json(generate(3, seed, number)) for number in range(MOST_EXERCISES)]}
    for want, more in (("set-link", {"address": "http://localhost/"}), ("worksheet", {"key": True})):
        taken = milliseconds(respond, json.dumps({"want": want, "set": made, **more}))
        print(f"{want}, {MOST_EXERCISES} exercises of level 3: {taken:.0f} ms")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
