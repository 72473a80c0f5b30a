"""A process that answers one question at a time, and is replaced when it takes too long."""

import multiprocessing
import signal
import sys
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from threading import Lock
from typing import Literal

Question = Literal["analyse", "play"]
MOST_MEMORY = 1 << 30


class Unanswered(Exception):
    """The message says why, in words for the page."""


class Worker:
    def __init__(self, seconds: float) -> None:
        self._seconds, self._lock = seconds, Lock()
        self._ready = False
        self._start()

    def ask(self, question: Question, text: str, line: int) -> object:
        with self._lock:
            try:
                if not self._ready:
                    self._ready = self._connection.recv()  # starting up does not count against the limit
                self._connection.send((question, text, line))
                if self._connection.poll(self._seconds):
                    answer = self._connection.recv()
                    if isinstance(answer, Unanswered):
                        raise answer
                    return answer
                why = f"it was stopped at the limit of {self._seconds:g} seconds"
            except (EOFError, OSError):
                why = "the process that was working on it has died"
            self.stop()
            self._start()
            raise Unanswered(why)

    def stop(self) -> None:
        self._process.kill()
        self._process.join()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")  # forking a process that has threads is unsafe
        self._connection, theirs = context.Pipe()
        self._process: BaseProcess = context.Process(target=_answer_questions, args=[theirs], daemon=True)
        self._ready = False
        self._process.start()
        theirs.close()


def _answer_questions(connection: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent alone answers Ctrl-C.
    if sys.platform == "linux":
        import resource

        if resource.getrlimit(resource.RLIMIT_DATA)[1] == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    from cardc.apps.playground import answers

    try:
        connection.send(True)
        while True:
            question, text, line = connection.recv()
            try:
                answer: object = getattr(answers, question)(text, line)
            except Exception as error:  # noqa: BLE001 - the page reports it, and the next text may be fine
                answer = Unanswered(f"cardc raised {type(error).__name__}: {error}")
            connection.send(answer)
    except (EOFError, OSError):
        return  # the server has gone
