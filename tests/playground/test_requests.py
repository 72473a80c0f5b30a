"""The playground's server, on a port that each test opens itself."""

import json
import signal
import subprocess
import sys
from http.client import HTTPConnection

import pytest

from cardc.apps.playground.server import MOST_REQUEST_BYTES
from cardc.apps.playground.worker import Unanswered, Worker

CARD = "card Warm Meal {W}\n  Instant\n  You gain 3 life.\n"
QUESTION = json.dumps({"text": CARD, "line": 1})


def send(port, method, path, body=None, **headers):
    own = {"Host": f"127.0.0.1:{port}", "Origin": f"http://127.0.0.1:{port}"}
    given = own | {name.replace("_", "-"): value and value.format(port=port) for name, value in headers.items()}
    connection = HTTPConnection("127.0.0.1", port)
    connection.request(method, path, body, {name: value for name, value in given.items() if value})
    response = connection.getresponse()
    return response.status, response.read().decode()


def test_it_listens_on_loopback_and_answers_its_own_page(playground):
    assert playground.socket.getsockname()[0] == "127.0.0.1"
    status, body = send(playground.server_port, "POST", "/analyse", QUESTION)
    assert status == 200 and "await gain_life(" in json.loads(body)["card"]["python"]
    assert send(playground.server_port, "GET", "/", Host="localhost:{port}", Origin=None)[0] == 200


@pytest.mark.parametrize("method", ["GET", "POST"])
@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.invalid:{port}", "Origin": "http://elsewhere.invalid:{port}"},
        {"Host": "127.0.0.1.elsewhere.invalid:{port}", "Origin": None},
        {"Host": "127.0.0.1"},
        {"Origin": "http://elsewhere.invalid"},
        {"Origin": "http://127.0.0.1:1{port}"},
        {"Origin": "null"},
    ],
)
def test_other_origins_are_refused(playground, method, headers):
    assert send(playground.server_port, method, {"GET": "/", "POST": "/analyse"}[method], **headers)[0] == 403


def test_a_question_must_name_its_origin(playground):
    assert send(playground.server_port, "POST", "/analyse", Origin=None)[0] == 403


@pytest.mark.parametrize("path", ["/server.py", "/../workspace.py", "/page.js/../server.py", "/analyse"])
def test_only_the_pages_own_files_are_served(playground, path):
    assert send(playground.server_port, "GET", path)[0] == 404


@pytest.mark.parametrize("length", [str(MOST_REQUEST_BYTES + 1), "9" * 5000])
def test_a_large_request_is_refused_unread(playground, length):
    assert send(playground.server_port, "POST", "/analyse", Content_Length=length) == (
        413,
        "the text is larger than the limit of 512 KiB",
    )


@pytest.mark.parametrize(
    "body", [b"", b"[]", b'{"text": 1, "line": 1}', b'{"text": "\xff", "line": 1}', b"[" * 100_000]
)
def test_a_malformed_request_is_explained(playground, body):
    status, message = send(playground.server_port, "POST", "/play", body)
    assert (status, message.partition(":")[0]) == (400, "the request cannot be read")


def test_a_scenario_is_stopped_at_the_time_limit(serving):
    many = "  A controls 1000 Plains\n" * 5
    text = f"scenario Long\n{many}  turn 100, end step\n  expect A at 20 life\n"
    with serving(seconds=0.05) as server:
        first = server.workers["play"]._process
        answer = send(server.server_port, "POST", "/play", json.dumps({"text": text, "line": 1}))
        assert answer == (422, "it was stopped at the limit of 0.05 seconds")
        assert not first.is_alive() and server.workers["play"]._process.is_alive()


def test_a_worker_that_dies_is_replaced():
    worker = Worker(120)
    worker.stop()
    with pytest.raises(Unanswered, match="has died"):
        worker.ask("analyse", CARD, 1)
    assert worker.ask("analyse", CARD, 1)["cards"] == [{"name": "Warm Meal", "line": 1, "ok": True}]
    worker.stop()


def test_the_command_serves_until_it_is_interrupted():
    command = [sys.executable, "-m", "cardc.apps.cli.main", "serve", "--port"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    # A shell ignores Ctrl-C for what it starts in the background, and children inherit that.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen([*command, "0"], **pipes) as server:
        signal.signal(signal.SIGINT, before)
        try:
            port = server.stdout.readline().split("127.0.0.1:")[1].split("/")[0]
            assert send(int(port), "POST", "/analyse", QUESTION)[0] == 200
            second = subprocess.run([*command, port], **pipes, check=False)
        finally:
            server.send_signal(signal.SIGINT)
        assert (server.stderr.read(), server.wait()) == ("", 0)
    assert second.returncode == 2 and "choose another with --port" in second.stderr
