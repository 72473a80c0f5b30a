"""Checks a game log in one pass, with no cards and no engine."""

import re
from collections.abc import Iterable, Iterator
from io import StringIO
from pathlib import Path

from cardc.runtime.log.grammar import Line, parse
from cardc.runtime.log.problems import MAX_LINE_LENGTH, Problem, Rejected
from cardc.runtime.log.replay import STACK_KINDS, Replay
from cardc.runtime.log.tokens import PLAYER, PLAYER_COUNTS, VERSION, extend_seal, split, unquote

_HEADER = f"cardc game log, version {VERSION}"
_SHOWN_LENGTH = 400
_BAD_BYTE = re.compile(r"[\udc80-\udcff]")  # as `read_lines` keeps one


class Checker:
    """Takes a log a line at a time, up to its first problem: what follows one cannot be judged."""

    def __init__(self) -> None:
        self.number = 0
        self.problem: Problem | None = None
        self.replay: Replay | None = None
        self.version = 0
        """That of the log, once its first line has been read."""
        self._ended = False
        self._seal: int | None = None  # None until a stack event opens a stretch
        self._seal_from = 0
        self._seal_excused = False

    def follow(self, lines: Iterable[str]) -> Iterator[Line]:
        """Yields each line that is accepted. Afterwards `problem` is set, or all of `lines` is good so far."""
        for raw in lines:
            self.number += 1
            text = (raw.removeprefix("\ufeff") if self.number == 1 else raw).strip()
            try:
                if len(raw) > MAX_LINE_LENGTH and len(raw.rstrip("\r\n")) > MAX_LINE_LENGTH:
                    raise Rejected("limit", f"the line is longer than {MAX_LINE_LENGTH:,} characters")
                if text:
                    yield self._accept(text, whole=raw.endswith("\n"))
            except Rejected as why:
                found = why.found or (text if len(text) <= _SHOWN_LENGTH else f"{text[:_SHOWN_LENGTH]}…")
                self.problem = Problem(self.number, why.code, why.message, why.expected, _BAD_BYTE.sub("\ufffd", found))
                return

    def finish(self) -> Problem | None:
        """The verdict, once there are no more lines."""
        if self.problem is None and not self._ended:
            expected = "Game over: … or Game stopped: …" if self.replay else _HEADER
            self.problem = Problem(max(self.number, 1), "truncated", "the log is cut short", expected, "end of file")
        return self.problem

    def _accept(self, text: str, *, whole: bool) -> Line:
        line = parse(text)
        if self._ended:
            raise Rejected("out-of-place", "the game has already ended")
        if self.version and not whole and (line is None or line.kind != "end"):  # a cut line may still parse
            raise Rejected("truncated", "the log is cut short in this line")
        if line is None and (bad := _BAD_BYTE.search(text)):
            byte = bad[0].encode(errors="surrogateescape").hex().upper()
            message = f"character {bad.start() + 1} is the byte {byte}, which is not UTF-8; save the log as UTF-8"
            raise Rejected("encoding", message)
        if not self.version:
            return self._read_header(line)
        if line is None:
            raise Rejected("syntax", f"the format has no such line; {_likely_cause(text)}")
        if self.version == 1 and line.needs_version_2:
            raise Rejected("syntax", "version 1 of the format has no such line, but version 2 has")
        if self.replay:
            self.replay.follow(line)
            self._follow_seal(line)
            self._ended = line.kind == "end"
        else:
            self.replay = Replay(_read_players(line))
        return line

    def _read_header(self, line: Line | None) -> Line:
        if line is None or line.kind != "header":
            raise Rejected("header", "this is not a cardc game log", _HEADER)
        version = int(line.fields["number"])
        if not 1 <= version <= VERSION:
            raise Rejected("header", f"this release of cardc cannot read version {version}", _HEADER)
        self.version = version
        return line

    def _follow_seal(self, line: Line) -> None:
        written = line.fields.get("seal")
        if written and not self._seal_excused and written != (actual := f"{self._seal or 0:08x}"):
            first = self.number if self._seal is None else self._seal_from
            message = (
                f"lines {first} to {self.number} have changed since they were written; if on purpose, drop the seal"
            )
            raise Rejected("seal", message, f"seal {actual}", f"seal {written}")
        if written or "empty" in line.fields or line.kind in ("turn", "step"):
            self._seal, self._seal_excused = None, False
        elif line.kind == "gap":
            self._seal_excused = True
        elif self._seal is not None:
            self._seal = extend_seal(self._seal, line.text)
        elif line.kind in STACK_KINDS:
            self._seal, self._seal_from = extend_seal(0, line.text), self.number


def _likely_cause(text: str) -> str:
    for column, character in enumerate(text, 1):
        if not character.isprintable():
            return f"its character {column} is the invisible U+{ord(character):04X}"
    return "check the wording, and put any unusual name in double quotes"


def _read_players(line: Line) -> list[str]:
    if line.kind != "players":
        raise Rejected("header", "the second line names the players", "Players: A, B")
    players = split(PLAYER, line.fields["players"])
    if len(players) not in PLAYER_COUNTS or len(set(map(unquote, players))) < len(players):
        raise Rejected("header", "a game has two to four players with different names")
    return players


def read_lines(path: Path) -> Iterator[str]:
    """The file's lines, never holding much more than the limit of one. Raises `OSError`.

    A byte that is not UTF-8 is kept, for the checker to report at its line.
    """
    with path.open(encoding="utf-8", errors="surrogateescape") as file:
        while line := file.readline(MAX_LINE_LENGTH + 1):
            yield line


def check(lines: Iterable[str]) -> Problem | None:
    """The first problem in the log, or None if it is valid. Lines keep their endings, as a file gives them."""
    checker = Checker()
    for _ in checker.follow(lines):
        pass
    return checker.finish()


def check_text(text: str) -> Problem | None:
    """`check` for a log in memory, such as `LogWriter.text()`."""
    return check(StringIO(text, newline=None))
