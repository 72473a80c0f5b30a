"""The kinds of line in a log, and reading one."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from cardc.runtime.log.entry import Entry
from cardc.runtime.log.tokens import (
    ID,
    NAME,
    NUMBER,
    OBJECT,
    PHRASE,
    PLACES,
    PLAYER,
    QUOTED,
    STEP_HEADINGS,
    TARGET,
    WORD,
    ids_in,
    split,
)
from cardc.terms.words import ZONES

PutKind = Literal["cast", "activate", "trigger", "copy"]
StackKind = Literal[
    PutKind,
    "retarget",
    "new_controller",
    "resolves",
    "resolved",
    "finishes",
    "countered",
    "targets_illegal",
    "condition_false",
    "no_choices",
    "removed_by",
    "removed_with",
]
HappeningKind = Literal[
    "start", "create", "move", "reveal", "life", "damage", "counters", "tap", "mana", "combat", "control", "note"
]
Kind = Literal[
    StackKind,
    HappeningKind,
    "header",
    "players",
    "turn",
    "step",
    "priority",
    "pass",
    "action",
    "snapshot",
    "entry",
    "leaves",
    "end",
    "gap",
]

_ROUTE = rf"from (?P<origin>{'|'.join(ZONES)}) to (?P<destination>{'|'.join(ZONES)})"
_WHO = rf"(?P<player>{PLAYER})"
_IT = rf"(?P<object>{OBJECT})"
_SPELL = rf"{NAME} #{ID}"
_ABILITY = rf"ability #{ID} of {OBJECT}"
_TRIGGER = rf"trigger #{ID}(?: of {OBJECT})?"
_LABEL = rf"(?P<label>{_SPELL}|{_ABILITY}|{_TRIGGER})"
_CAUSE = rf"(?P<cause>{_ABILITY}|{_TRIGGER}|{OBJECT})"
_TARGETS = rf"(?P<targets>{TARGET}(?: & {TARGET})*)"
_TEXT = rf": (?P<text>{QUOTED})"
_DECISIONS = rf"(?: \[(?P<choices>{PHRASE}(?:, {PHRASE})*)\])?(?: targeting {_TARGETS})?"
_PLACE = rf"(?P<place>{'|'.join(PLACES.values())})"
_TOTAL = rf"(?P<total>-?{NUMBER})"

# No line matches two of these, so the order is only for speed.
PATTERNS: tuple[tuple[Kind, str], ...] = (
    ("tap", rf"{_IT} (?P<verb>taps|untaps)"),
    ("move", rf"{_IT} \({_WHO}\) moves {_ROUTE}(?: as #(?P<new>{ID}))?(?: \[{PHRASE}\])?"),
    ("priority", rf"{_WHO} has priority"),
    ("pass", rf"{_WHO} passes"),
    (
        "entry",
        rf"(?P<position>{ID})\. {_LABEL} \({_WHO}(?:, copy of (?P<original>#{ID}))?\)(?:{_TEXT})?{_DECISIONS}",
    ),
    ("snapshot", r"Stack:(?P<empty> empty)?(?: \(seal (?P<seal>[0-9a-f]{8})\))?"),
    ("step", "|".join(STEP_HEADINGS.values())),
    ("turn", rf"Turn (?P<number>{ID}): {_WHO}"),
    ("cast", rf"{_WHO} casts (?P<label>{_SPELL}){_DECISIONS}"),
    ("resolves", rf"{_LABEL} resolves"),
    ("resolved", rf"{_LABEL} has resolved"),
    ("mana", rf"{_WHO} adds {WORD} with {_IT}"),
    ("action", rf"{_WHO} (?:plays|activates a mana ability of) {_IT}"),
    ("combat", rf"{_IT} (?:attacks|blocks) (?P<targets>{TARGET})"),
    ("damage", rf"{_IT} deals {NUMBER} (?:combat )?damage to (?P<targets>{TARGET})"),
    ("life", rf"{_WHO} (?:gains|loses) {NUMBER} life \(now {_TOTAL}\)"),
    ("trigger", rf"{_WHO} puts (?P<label>{_TRIGGER}) on the stack{_TEXT}{_DECISIONS}"),
    ("activate", rf"{_WHO} activates (?P<label>{_ABILITY}){_TEXT}{_DECISIONS}"),
    ("counters", rf"(?P<targets>{TARGET}) (?:gets|loses) {NUMBER} (?P<counter>{WORD}) counters? \(now {_TOTAL}\)"),
    ("create", rf"{_WHO} creates {_IT} {_PLACE}"),
    ("note", rf"Note(?: on {_TARGETS})?{_TEXT}"),
    ("start", rf"{_IT} \({_WHO}\) starts {_PLACE}"),
    ("life", rf"{_WHO} starts at {_TOTAL} life"),
    ("reveal", rf"{_WHO} reveals {_IT}"),
    ("control", rf"{_WHO} gains control of {_IT}"),
    ("action", rf"{_WHO} takes a special action(?: on {_IT})? \[{PHRASE}\]"),
    ("copy", rf"{_WHO} puts {_LABEL} on the stack as a copy of (?P<original>#{ID})(?:{_TEXT})?{_DECISIONS}"),
    ("retarget", rf"{_LABEL} now targets {_TARGETS}"),
    ("new_controller", rf"{_LABEL} is now controlled by {_WHO}"),
    ("finishes", rf"{_LABEL} finishes resolving"),
    ("countered", rf"{_LABEL} is countered by {_CAUSE}"),
    ("targets_illegal", rf"{_LABEL} does not resolve: all its targets are illegal"),
    ("condition_false", rf"{_LABEL} is removed: its condition is false"),
    ("no_choices", rf"{_LABEL} is removed: it has no legal choices"),
    ("removed_by", rf"{_LABEL} is removed by {_CAUSE}"),
    ("removed_with", rf"{_LABEL} is removed: {_WHO} left the game"),
    ("leaves", rf"{_WHO} leaves the game \[{PHRASE}\]"),
    ("end", rf"Game over: (?:a draw|{_WHO} wins)|Game stopped{_TEXT}"),
    ("gap", rf"Gap{_TEXT}"),
    ("header", rf"cardc game log, version (?P<number>{ID})"),
    ("players", rf"Players: (?P<players>{PLAYER}(?:, {PLAYER})*)"),
)


class Line(NamedTuple):
    """A line without its indentation. `fields` holds the named parts that it has, as they are spelled."""

    kind: Kind
    text: str
    fields: Mapping[str, str]
    ids: tuple[int, ...]
    """In the order written, so the first is the line's subject."""
    players: tuple[str, ...]

    def entry(self) -> Entry:
        """The object that a snapshot entry shows, or that this line puts on the stack."""
        optional = (self.fields.get(name, "") for name in ("original", "text", "choices", "targets"))
        return Entry(self.ids[0], self.fields["label"], self.fields["player"], *optional)


@cache
def _compiled() -> list[tuple[Kind, re.Pattern[str]]]:
    return [(kind, re.compile(pattern)) for kind, pattern in PATTERNS]


@lru_cache(maxsize=1024)
def parse(text: str) -> Line | None:
    """The line, or None if the format has no such line."""
    for kind, pattern in _compiled():
        if found := pattern.fullmatch(text):
            fields = {name: value for name, value in found.groupdict().items() if value}
            players = [fields["player"]] if "player" in fields else []
            if "targets" in fields:
                players += [target for target in split(TARGET, fields["targets"]) if not ids_in(target)]
            return Line(kind, text, fields, tuple(ids_in(text)), tuple(players))
    return None
