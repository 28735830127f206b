"""Work that goes too far is stopped, and holds nobody else up."""

import functools
import itertools
import json
import math
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from runaways import FOLDER, obey

from hedgerow.components.serving.lanes import BUSY, SLOW, Lanes, Rules


@pytest.fixture(scope="module")
def lanes():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", FOLDER)
        # Preparing a worker with `obey` imports it before any deadline runs.
        yield Lanes(functools.partial(obey, ""), Rules(1, 1, 0.05, 60), Rules(1, 1, math.inf, 60))


def ask(lanes, text, is_slow=False):
    while (reply := lanes.answer(obey, text, is_slow)) == BUSY:
        pass
    return json.loads(reply)


def test_a_small_request_that_is_slow_leaves_the_quick_lane_and_its_worker_lives_on(lanes):
    before = ask(lanes, "one")["process"]
    assert ask(lanes, "Spin") == json.loads(SLOW)
    assert ask(lanes, "two") == {"process": before, "text": "two"}


def test_a_large_request_is_answered_only_in_the_slow_lane(lanes):
    text = "x" * 3_000_000
    assert ask(lanes, text) == json.loads(SLOW)
    assert ask(lanes, text, is_slow=True)["text"] == text


def test_a_deadline_stops_a_runaway_and_the_next_request_is_served(lanes, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(lanes.slow, "_rules", Rules(1, 1, math.inf, 0.5))
        assert "stopped after 0.5 seconds" in ask(lanes, "Stick", is_slow=True)["error"]
    assert ask(lanes, "next", is_slow=True)["text"] == "next"


def test_a_worker_that_takes_too_much_memory_is_stopped(lanes):
    small = Lanes(dict, slow=Rules(1, 1, math.inf, 60, memory=200_000_000))
    assert "too little memory" in ask(small, "Swell", is_slow=True)["error"]


def test_a_worker_that_dies_is_reported(lanes):
    assert "stopped unexpectedly" in ask(lanes, "Crash", is_slow=True)["error"]


def test_a_bug_is_reported_and_logged(lanes, caplog):
    assert ask(lanes, "Fail") == json.loads(SLOW)
    assert "That is a bug" in ask(lanes, "Fail", is_slow=True)["error"]
    assert "in obey" in caplog.text and "KeyError" in caplog.text


def test_a_full_lane_says_so_and_abandoned_work_frees_its_worker(lanes):
    before, running, gone = ask(lanes, "one", is_slow=True)["process"], threading.Event(), threading.Event()
    asked = itertools.count()

    def is_abandoned():
        if next(asked):  # The first time is before it has a worker.
            running.set()
            return gone.wait()
        return False

    with ThreadPoolExecutor() as pool:
        pool.submit(lanes.answer, obey, "Spin", True, is_abandoned)
        running.wait()
        replies = lanes.answer(obey, "other", True), ask(lanes, "quick")["text"]
        gone.set()
    assert replies == (BUSY, "quick")
    assert ask(lanes, "two", is_slow=True) == {"process": before, "text": "two"}
