"""Why a log is rejected, and the limits past which it is."""

from dataclasses import dataclass
from typing import Literal

MAX_LINE_LENGTH = 20_000
MAX_STACK_DEPTH = 10_000
MAX_OBJECTS = 1_000_000
MAX_VIEWED_LINES = 100_000

Code = Literal[
    "header",
    "encoding",
    "syntax",
    "truncated",
    "limit",
    "unknown-id",
    "reused-id",
    "unknown-player",
    "snapshot-mismatch",
    "missing-snapshot",
    "missing-priority",
    "wrong-priority",
    "not-top",
    "not-passed",
    "not-on-stack",
    "wrong-object",
    "wrong-cause",
    "out-of-place",
    "seal",
]


@dataclass(frozen=True, slots=True)
class Problem:
    """`expected` and `found` are the difference, where there is one to show."""

    line: int
    code: Code
    message: str
    expected: str
    found: str


class Rejected(Exception):
    """Raised by a rule. The checker adds the line, and takes it as what was `found` unless that is given."""

    def __init__(self, code: Code, message: str, expected: str = "", found: str = "") -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.expected = expected
        self.found = found
