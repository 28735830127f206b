"""Times tables through a real server, and the verdicts that are asked meanwhile. Run it from the project's root."""

import http.client
import json
import secrets
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd

sys.path.insert(0, str(Path(__file__).parent.parent))

from browser.server import Server

from hedgerow.identify import parse_graph
from hedgerow.identify.formats.document import new_document

GRAPH = "dag { Z -> S -> M -> Y; Z -> Y; S -> Y }"
DOCUMENT = new_document(parse_graph(GRAPH), "").with_question("P(Y | do(S))").to_json()


def post(server, path, body, headers):
    start, connection = time.perf_counter(), http.client.HTTPConnection("127.0.0.1", server.port)
    connection.request("POST", path, body, headers)
    text = connection.getresponse().read().decode()
    return time.perf_counter() - start, text


def job(server, key, shown, rows=b""):
    body = json.dumps({"document": DOCUMENT, "shown": shown}).encode() + b"\n" + rows
    seconds, text = post(server, "/data", body, {"Hedgerow-Key": key, "Hedgerow-Table": "1"})
    assert "95%" in text, text[-300:]
    return seconds


def verdict(server):
    request = {"id": "verdict-request", "property": "data", "value": json.dumps({"document": DOCUMENT})}
    body = {"output": "verdict-reply.data", "outputs": {"id": "verdict-reply", "property": "data"}, "inputs": [request]}
    seconds, text = post(server, "/_dash-update-component", json.dumps(body), {"Content-Type": "application/json"})
    assert "Identifiable" in text
    time.sleep(0.02)
    return seconds * 1000


def table(rows, continuous=False):
    random = np.random.default_rng(0)
    frame = pd.DataFrame({name: random.integers(2, size=rows) for name in "ZSMY"})
    return (frame.assign(Z=random.normal(size=rows).round(4)) if continuous else frame).to_csv(index=False).encode()


def main():
    with Server() as server:
        for label, rows in (("First table, 1,000 rows", 1000), ("1,000 rows", 1000), ("1,000,000 rows", 10**6)):
            key, data = secrets.token_hex(16), table(rows)
            print(f"{label}: {job(server, key, 'tab', data):.2f} s to an estimate", end="; ")
            print(f"{job(server, key, 'review'):.2f} s more to a review")
            http.client.HTTPConnection("127.0.0.1", server.port).request("DELETE", "/data", None, {"Hedgerow-Key": key})
        print(f"A verdict, alone: median {statistics.median(verdict(server) for _ in range(50)):.1f} ms")
        data = table(30_000, continuous=True)
        with ThreadPoolExecutor(6) as visitors:
            reviews = [visitors.submit(job, server, secrets.token_hex(16), "review", data) for _ in range(6)]
            times = []
            while not all(review.done() for review in reviews):
                times.append(verdict(server))
        print(f"Six reviews at once, by regression on 30,000 rows: {max(r.result() for r in reviews):.1f} s")
        print(f"A verdict, meanwhile: median {statistics.median(times):.1f} ms, p95 {np.percentile(times, 95):.1f} ms")


if __name__ == "__main__":
    main()
