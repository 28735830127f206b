"""The server as the page meets it, and as it meets what the page would never send."""

import contextlib
import gzip
import http.client
import json
import re
import select
import time

import psutil
import pytest
from runaways import RunawayServer

from hedgerow.app import create_app
from hedgerow.components import gallery
from hedgerow.components.html import ASSETS
from hedgerow.components.serving import lanes, table_route
from hedgerow.identify import limits

PATH, JSON = "/_dash-update-component", {"Content-Type": "application/json"}
DOCUMENT = gallery.examples()[0].document.to_json()


def call(channel, value, **changes):
    inputs = [{"id": f"{channel}-request", "property": "data", "value": value}]
    outputs = {"id": f"{channel}-reply", "property": "data"}
    return json.dumps({"output": f"{channel}-reply.data", "outputs": outputs, "inputs": inputs} | changes)


@pytest.fixture(scope="module")
def server():
    with RunawayServer() as running:
        yield running


def send(server, path, body=None, headers=JSON):
    connection = http.client.HTTPConnection("127.0.0.1", server.port)
    connection.request("POST" if body else "GET", path, body, headers)
    return connection


def reply_on(connection):
    (output,) = json.load(connection.getresponse())["response"].values()
    connection.close()
    return json.loads(output["data"])


def ask(server, channel, path=PATH, **view):
    body = call(channel, json.dumps({"document": DOCUMENT, "view": view}))
    while (reply := reply_on(send(server, path, body))) == {"resend": "busy"}:
        pass
    return reply


def test_verdicts_and_panels_are_answered_while_every_slow_worker_is_stuck(server, tmp_path):
    def spin(count):
        bodies = [call(name, f"Spin in {tmp_path}") for name in ("verdict", "panel")] * count
        return [send(server, f"{PATH}?slow", body) for body in bodies]

    first = []
    while len(list(tmp_path.iterdir())) < 2 * lanes.SLOW_RULES.workers:
        first += spin(1)
        time.sleep(0.25)
    more = spin(table_route.JOBS + lanes.PLACES)  # More than the server has threads.
    assert ask(server, "verdict")["state"] == "identifiable"
    assert "panel-proof" in ask(server, "panel", tab="proof")["html"]
    assert reply_on(more[-1]) == {"resend": "busy"}
    assert len(select.select([each.sock for each in first], [], [], 0)[0]) <= len(first) - 4
    for each in first + more:
        each.close()
    assert ask(server, "verdict", f"{PATH}?slow")["state"] == "identifiable"


def test_malformed_posts_are_refused_without_a_traceback(caplog):
    client = create_app().server.test_client()
    bodies = ["", "{", "[]", "null", "{}", "[" * 100_000, b"\xff", call("other", ""), call("verdict", [1, "{}"])]
    bodies += [call("verdict", "", **{key: value}) for key in ("output", "outputs", "inputs") for value in (1, [], "x")]
    bodies += [call("verdict", "", output="panel-reply.data"), call("verdict", "", state=1, streamCancel=1)]
    assert {client.post(PATH, data=body, headers=JSON).status_code for body in bodies} == {400}
    assert client.post(PATH, data=call("verdict", ""), headers=JSON | {"Content-Encoding": "gzip"}).status_code == 400
    assert client.post(PATH, data=call("verdict", "")).status_code == 415
    assert "Hedgerow-Key" in client.post("/data", data="{}").text
    for body in ("", "[]", b"\xff", "[" * 100_000, '{"document": 1}'):
        assert "The drawing is damaged" in client.post("/data", data=body, headers={"Hedgerow-Key": "a" * 32}).text
    assert caplog.text == ""


def test_the_page_knows_the_largest_request():
    assert f"LARGEST_BYTES = {limits.REQUEST_BYTES:_};" in (ASSETS / "js" / "channel.js").read_text(encoding="utf-8")


def test_files_are_compressed_and_not_sent_twice(server):
    headers, source = {"Accept-Encoding": "gzip, deflate"}, (ASSETS / "js" / "store.js").read_bytes()
    first = send(server, "/assets/js/store.js", headers=headers).getresponse()
    assert gzip.decompress(first.read()) == source
    again = send(server, "/assets/js/store.js", headers=headers | {"If-None-Match": first.headers["ETag"]})
    assert again.getresponse().status == 304
    assert send(server, "/assets/js/store.js", headers={}).getresponse().read() == source
    stylesheet = re.search(r'href="([^"]+\.css[^"]*)"', send(server, "/", headers={}).getresponse().read().decode())[1]
    assert "max-age=31536000" in send(server, stylesheet).getresponse().headers["Cache-Control"]


def test_workers_give_way_and_die_with_the_server(tmp_path):
    with RunawayServer() as server:
        spinning = []
        while not list(tmp_path.iterdir()):
            spinning.append(send(server, f"{PATH}?slow", call("panel", f"Spin in {tmp_path}")))
            time.sleep(0.25)
        parent, slow = psutil.Process(server.process.pid), psutil.Process(int(next(tmp_path.iterdir()).name))
        assert slow.nice() != parent.nice()
        workers = parent.children()
    for worker in workers:
        # An orphan stays a zombie where nothing collects it, as in some containers.
        with contextlib.suppress(psutil.NoSuchProcess):
            limit = time.monotonic() + 20
            while worker.status() != psutil.STATUS_ZOMBIE:
                assert time.monotonic() < limit
                time.sleep(0.05)
