"""Diagnostics as data, and their rendering as text."""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, NamedTuple


class Code(StrEnum):
    """Stable codes. `docs/diagnostics.md` describes each; a code is never reused."""

    BAD_DECLARATION = "E101"
    BAD_CARD = "E102"
    DUPLICATE = "E103"
    CYCLE = "E104"
    BAD_SCENARIO = "E105"
    LIMIT = "E106"
    TYPO = "E201"
    UNKNOWN_KEYWORD = "E202"
    UNREADABLE = "E203"
    NO_ANTECEDENT = "E301"
    AMBIGUOUS_PRONOUN = "E302"
    OUT_OF_SCOPE = "E303"
    UNDEFINED_X = "E304"
    IMPOSSIBLE = "E305"
    UNSUPPORTED = "E401"

    @property
    def summary(self) -> str:
        return self.name.replace("_", " ").capitalize()

    @property
    def meaning(self) -> str:
        return _MEANINGS[self]

    @property
    def usual_fix(self) -> str:
        return _USUAL_HINTS[self]


_MEANINGS = {
    Code.BAD_DECLARATION: "A block of a rule file is malformed.",
    Code.BAD_CARD: "A card's name, mana cost, type line or numbers are wrong or missing.",
    Code.DUPLICATE: "Two different cards or declarations have one name.",
    Code.CYCLE: "A keyword, action or condition is defined in terms of itself.",
    Code.BAD_SCENARIO: "A line of a scenario cannot be read.",
    Code.LIMIT: "The input is past one of cardc's limits.",
    Code.TYPO: "A word is unknown, and the text reads with a correction in its place.",
    Code.UNKNOWN_KEYWORD: "A keyword, action, ability word, subtype or token is not declared.",
    Code.UNREADABLE: "cardc cannot read the wording from this place on.",
    Code.NO_ANTECEDENT: 'Nothing earlier fits a reference such as "it" or "that player".',
    Code.AMBIGUOUS_PRONOUN: "A reference fits two things equally well.",
    Code.OUT_OF_SCOPE: "A condition refers to something that does not exist where it is checked.",
    Code.UNDEFINED_X: "X has no value, is defined by itself, or is defined and not used.",
    Code.IMPOSSIBLE: "The text asks for something that the rules exclude.",
    Code.UNSUPPORTED: "cardc recognises this keyword, feature or layout, and cannot play it.",
}
_USUAL_HINTS = {
    Code.BAD_DECLARATION: "see the form of each block in the language reference",
    Code.BAD_CARD: "correct the card's name, cost, type line or numbers",
    Code.DUPLICATE: "rename or remove one",
    Code.CYCLE: "write one of them out in full",
    Code.BAD_SCENARIO: "see the lines that a scenario can have in the manual",
    Code.LIMIT: "shorten it, or split it up",
    Code.TYPO: "correct the spelling",
    Code.UNKNOWN_KEYWORD: "declare it in a rule file",
    Code.UNREADABLE: "use Oracle wording",
    Code.NO_ANTECEDENT: "name what is meant",
    Code.AMBIGUOUS_PRONOUN: "name the one meant",
    Code.OUT_OF_SCOPE: "use it where what it refers to exists, or reword it",
    Code.UNDEFINED_X: 'put {X} in the cost, or add ", where X is ..."',
    Code.IMPOSSIBLE: "add what it refers to, or reword it",
    Code.UNSUPPORTED: "this is valid Magic that cardc cannot do yet: reword it, or leave the card out",
}


class Line(NamedTuple):
    """One line of an author's text. `column` is where it starts in the file's line; both count from 1."""

    text: str
    file: str
    number: int
    column: int = 1

    @property
    def in_rule_file(self) -> bool:
        return self.file.lower().endswith((".rules", ".rules.gz", ".rules.xz", ".rules.bz2", ".rules.zip"))


class Label(NamedTuple):
    """The stretch `start:end` of a line's text, with an optional remark."""

    line: Line
    start: int
    end: int
    remark: str = ""

    @classmethod
    def whole(cls, line: Line, remark: str = "") -> "Label":
        return cls(line, 0, len(line.text), remark)

    @property
    def column(self) -> int:
        return self.line.column + self.start


@dataclass(frozen=True, slots=True)
class Diagnostic:
    code: Code
    message: str
    at: Label
    card: str | None = None
    hint: str = ""
    related: tuple[Label, ...] = ()
    severity: Literal["error", "warning"] = "error"
    gap: str = ""
    """What `cardc coverage` groups by: the wording or feature that is missing."""
    known_by: str = ""
    """What a baseline knows it by, if not the text of its own line."""

    def __post_init__(self) -> None:
        if not self.hint and self.severity == "error":
            object.__setattr__(self, "hint", self.code.usual_fix)

    @property
    def headline(self) -> str:
        return f"{self.message} (in {self.card})" if self.card else self.message


class InputError(Exception):
    """A path that cannot be read at all. The message names the file and the cause."""


_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_WORKFLOW_COMMAND = re.compile(r"(^\s*:):|(#)#(?=(?:vso)?\[)")


def printable(text: str) -> str:
    """Users' text with nothing left in it that a terminal or a CI runner would obey, at the same length."""
    if not text.isprintable():
        text = _CONTROL.sub(lambda found: " " if found[0] == "\t" else "\ufffd", text)
    return _WORKFLOW_COMMAND.sub("\\1\\2\ufffd", text) if "::" in text or "##" in text else text


def render(diagnostic: Diagnostic) -> str:
    """The diagnostic with its source line and a caret."""
    lines = [f"{diagnostic.severity}[{diagnostic.code}]: {diagnostic.headline}"]
    for label in (diagnostic.at, *diagnostic.related):
        carets = " " * label.start + "^" * max(label.end - label.start, 1)
        lines += [
            f"  --> {label.line.file}:{label.line.number}:{label.column}",
            f"   | {label.line.text}",
            f"   | {carets} {label.remark}".rstrip(),
        ]
    if diagnostic.hint:
        lines.append(f"   = hint: {diagnostic.hint}")
    return "\n".join(map(printable, lines))
