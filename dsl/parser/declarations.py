"""The header of a declaration: its name, its parameters and what follows the colon."""

import re
from collections import namedtuple
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import get_args

from cardc.dsl.ast.conditions import ConditionKind
from cardc.dsl.diagnostics import Code, Diagnostic, Label, Line
from cardc.dsl.parser.passage import Passage
from cardc.dsl.sources import limits
from cardc.dsl.sources.dungeon_records import ONLY_BY_NAME
from cardc.dsl.sources.model import CardSource, Declaration, FaceSource, Sources
from cardc.terms.words import CARD_TYPES

PARAMETER = re.compile(r"(<\w*>)")
SAMPLES = {"n": "2", "cost": "⟦ {1} ⟧", "filter": "creature", "keyword": "flying", "name": "Sample Name"}
"""The types of parameter, each with an argument on which a declaration is tried."""
CONDITION_KINDS: dict[str, ConditionKind] = {kind: kind for kind in get_args(ConditionKind)}
_WITH_BODY = ("keyword", "action", "condition", "trigger", "dungeon")


@dataclass(frozen=True, slots=True)
class Entry:
    kind: str
    name: str
    pattern: tuple[str, ...]
    """Lower-case words and <parameters>."""
    header: Line
    body: Sequence[Line]
    note: str = ""
    """What follows the colon: a condition's kind, a subtype's card type, or the keyword that this one is a variant of."""
    face: FaceSource | None = None

    @property
    def title(self) -> str:
        return self.header.text.partition(":")[0].strip()

    @property
    def heading(self) -> str:
        return f"{self.kind} {self.header.text}"

    @property
    def wording(self) -> tuple[object, ...]:
        """All that it says, wherever it stands."""
        return self.heading, unplaced_face(self.face), *(line.text for line in self.body)


# Saved games hold a digest of this tuple's `repr`, so its name and fields are part of their format.
_Unplaced = namedtuple(  # type: ignore[name-match]
    "FaceSource", "name at mana_cost type_line text power toughness loyalty defense color_indicator"
)


def unplaced_face(face: FaceSource | None) -> tuple[object, ...] | None:
    """All that it says, wherever it stands."""
    if face is None:
        return None
    bare = replace(face, at=Line("", "", 0), text=tuple(Line(line.text, "", 0) for line in face.text))
    return _Unplaced(*(getattr(bare, name) for name in _Unplaced._fields))


class Invalid(Exception):
    def __init__(self, *diagnostics: Diagnostic) -> None:
        self.diagnostics = diagnostics


def invalid(message: str, line: Line, code: Code = Code.BAD_DECLARATION, hint: str = "") -> Invalid:
    return Invalid(Diagnostic(code, message, Label.whole(line), hint=hint))


def type_of(part: str) -> str | None:
    """`n` for `<n>` and `<n2>`; None for a word."""
    return name if part[0] == "<" and (name := part[1:-1].rstrip("0123456789")) in SAMPLES else None


def definitions_in(sources: Sources) -> list[Declaration | CardSource]:
    return [*sources.declarations, *sources.declared_tokens]


def entries_in(sources: Sources) -> list[Entry]:
    """The well-formed definitions. The others are reported, and no card sees them."""
    entries = []
    for definition in definitions_in(sources):
        with suppress(Invalid):
            entries.append(entry_of(definition))
    return entries


def entry_of(declaration: Declaration | CardSource) -> Entry:
    if isinstance(declaration, CardSource):
        face = declaration.faces[0]
        return _checked(Entry("token", face.name, _words(face.at, face.name), face.at, face.text, face=face))
    kind: str = declaration.kind
    header, body = declaration.header, declaration.body
    title, _, note = (part.strip() for part in header.text.partition(":"))
    pieces = PARAMETER.split(title)
    if kind == "action" and (done := re.fullmatch(r"it (\w+)s\b(.*)", pieces[0], re.IGNORECASE)):
        kind, pieces[0] = "object action", done[1] + done[2]
    parameters = pieces[1::2]
    _check_parameters(declaration, parameters)
    if kind == "condition" and note not in CONDITION_KINDS:
        hint = f"write `condition NAME: KIND`, where KIND is one of {', '.join(CONDITION_KINDS)}"
        raise invalid("this condition does not say what kind it is", header, hint=hint)
    if note and kind == "subtype" and note.capitalize() not in CARD_TYPES:
        raise invalid(f"`{note}` is not a card type", header, hint="write, for example, `subtype Rift: enchantment`")
    if kind == "dungeon" and (parameters or note not in ("", ONLY_BY_NAME)):
        raise invalid(
            "this is not the header of a dungeon",
            header,
            hint=f"write `dungeon NAME` or `dungeon NAME: {ONLY_BY_NAME}`",
        )
    if note and kind not in ("condition", "dungeon", "keyword", "subtype"):
        raise invalid(f"nothing can follow the name of this {kind}", header, hint="remove the colon and what follows")
    if bool(body) != (declaration.kind in _WITH_BODY):
        fault = "takes no lines under it" if body else "needs indented lines under it"
        raise invalid(f"this {kind} {fault}", header, hint="remove them" if body else "write there what it stands for")
    pattern = tuple(word for piece in pieces for word in ((piece,) if piece in parameters else _words(header, piece)))
    return _checked(Entry(kind, pieces[0].lower().strip(" —").removesuffix(" for"), pattern, header, body, note))


def _check_parameters(declaration: Declaration, parameters: list[str]) -> None:
    kind, header, body = declaration.kind, declaration.header, declaration.body
    for parameter in parameters:
        if not type_of(parameter) or kind not in _WITH_BODY or parameters.count(parameter) > 1:
            hint = "the parameters are <n>, <cost>, <filter> and <keyword>; number a second of one type, as in <n2>"
            raise invalid(f"this {kind} cannot take the parameter `{parameter}`", header, hint=hint)
        if not any(parameter in line.text for line in body):
            raise invalid(f"the parameter `{parameter}` is never used", header, hint="use it, or remove it")
    for line in body:
        for found in PARAMETER.finditer(line.text):
            if found[0] not in parameters:
                message, at = f"`{found[0]}` is not a parameter of this {kind}", Label(line, *found.span())
                raise Invalid(Diagnostic(Code.BAD_DECLARATION, message, at, hint="add it to the header"))


def _checked(entry: Entry) -> Entry:
    if not entry.pattern or not entry.pattern[0][0].isalpha():
        raise invalid(f"the name of this {entry.kind} must start with a word", entry.header)
    if sum(len(line.text) for line in entry.body) > limits.TEXT_LENGTH:
        raise invalid(f"a declaration can have at most {limits.TEXT_LENGTH:,} characters", entry.header, Code.LIMIT)
    if len(entry.body) > limits.TEXT_LINES:
        raise invalid(f"a declaration can have at most {limits.TEXT_LINES} lines", entry.header, Code.LIMIT)
    return entry


def _words(line: Line, text: str) -> tuple[str, ...]:
    return tuple(Passage([line._replace(text=text)]).words.lower().split())
