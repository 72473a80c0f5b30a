"""Serves the page and its questions on the loopback address, to its own origin alone."""

import json
import sys
from html import escape
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.resources import files
from string import Template
from typing import Annotated, Any

import msgspec

from cardc.apps.playground.framing import ESCAPE_HASH
from cardc.apps.playground.worker import Question, Unanswered, Worker
from cardc.dsl.sources.rulefile import BLOCK_KINDS
from cardc.runtime.log.viewer import script_hash

MOST_REQUEST_BYTES = 512 * 1024
MOST_SECONDS = 10.0
_ASSETS = {
    f"/{file.name}": kind
    for suffix, kind in ((".css", "text/css"), (".js", "text/javascript"))
    for file in files(__package__).iterdir()
    if file.name.endswith(suffix)
}
_QUESTIONS: dict[str, Question] = {"/analyse": "analyse", "/play": "play"}


class _Request(msgspec.Struct, forbid_unknown_fields=True):
    text: str
    line: Annotated[int, msgspec.Meta(ge=1)]


class _Refused(Exception):
    def __init__(self, status: HTTPStatus, message: str) -> None:
        super().__init__(message)
        self.status = status


class Playground(ThreadingHTTPServer):
    def __init__(self, port: int, seconds: float = MOST_SECONDS) -> None:
        self.workers: dict[Question, Worker] = {}
        super().__init__(("127.0.0.1", port), _Handler)
        suffix = "" if self.server_port == 80 else f":{self.server_port}"
        self.hosts = (f"127.0.0.1{suffix}", f"localhost{suffix}")
        self.url = f"http://{self.hosts[0]}/"
        # One each, so that typing is answered while a scenario runs.
        self.workers = {question: Worker(seconds) for question in _QUESTIONS.values()}
        # The log viewer is framed in the page, and so is held to this policy as well as to its own.
        self.policy = (
            f"default-src 'none'; script-src 'self' 'sha256-{script_hash()}' 'sha256-{ESCAPE_HASH}'; "
            "style-src 'self' 'unsafe-inline'; connect-src 'self'; img-src data:; base-uri 'none'; "
            "form-action 'none'; frame-ancestors 'none'"
        )

    def server_close(self) -> None:
        super().server_close()
        for worker in self.workers.values():
            worker.stop()

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # a page that is closed in mid-answer is no fault
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: Playground
    timeout = 10

    def do_GET(self) -> None:
        try:
            self._require_own_origin()
            path = self.path.partition("?")[0]
            if path == "/":
                page = Template(_asset("page.html")).substitute(
                    example=escape(_asset("example.txt")), limit=MOST_REQUEST_BYTES, blocks="|".join(BLOCK_KINDS)
                )
                self._send(HTTPStatus.OK, "text/html", page)
            elif path in _ASSETS:
                self._send(HTTPStatus.OK, _ASSETS[path], _asset(path[1:]))
            else:
                raise _Refused(HTTPStatus.NOT_FOUND, "there is no such page")
        except _Refused as refusal:
            self._send(refusal.status, "text/plain", str(refusal))

    def do_POST(self) -> None:
        try:
            self._require_own_origin()
            if (question := _QUESTIONS.get(self.path)) is None:
                raise _Refused(HTTPStatus.NOT_FOUND, "there is no such question")
            request = self._read_request()
            answer = self.server.workers[question].ask(question, request.text, request.line)
            self._send(HTTPStatus.OK, "application/json", json.dumps(answer))
        except _Refused as refusal:
            self._send(refusal.status, "text/plain", str(refusal))
        except Unanswered as why:
            self._send(HTTPStatus.UNPROCESSABLE_ENTITY, "text/plain", str(why))

    def log_message(self, format: str, *args: Any) -> None:
        """A line for each keystroke would bury the address."""

    def _require_own_origin(self) -> None:
        """`Host` stops a name that has been pointed at this address, and `Origin` another site's page."""
        hosts = self.headers.get_all("Host", [])
        if len(hosts) != 1 or hosts[0] not in self.server.hosts:
            raise _Refused(HTTPStatus.FORBIDDEN, f"the playground answers only at {self.server.url}")
        origins = self.headers.get_all("Origin", [])
        if origins != [f"http://{hosts[0]}"] and (origins or self.command == "POST"):
            raise _Refused(HTTPStatus.FORBIDDEN, "the playground answers only its own page")

    def _read_request(self) -> _Request:
        length = self.headers.get("Content-Length", "")
        if not (length.isascii() and length.isdigit()):
            raise _Refused(HTTPStatus.LENGTH_REQUIRED, "the request does not give its length")
        if len(length) > 9 or int(length) > MOST_REQUEST_BYTES:
            message = f"the text is larger than the limit of {MOST_REQUEST_BYTES // 1024} KiB"
            raise _Refused(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, message)
        try:
            return msgspec.json.decode(self.rfile.read(int(length)), type=_Request)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise _Refused(HTTPStatus.BAD_REQUEST, f"the request cannot be read: {error}") from None

    def _send(self, status: HTTPStatus, kind: str, text: str) -> None:
        body = text.encode(errors="replace")
        self.send_response(status)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Content-Security-Policy", self.server.policy)
        self.send_header("Cross-Origin-Resource-Policy", "same-origin")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(body)


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")
