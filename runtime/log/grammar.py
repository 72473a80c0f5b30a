"""The kinds of line in a log, and reading one."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Literal, NamedTuple, get_args

from cardc.runtime.log.entry import Entry
from cardc.runtime.log.status import Ref, Status, Target
from cardc.runtime.log.tokens import (
    ID,
    JOINER,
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
    ZONES_BY_PLACE,
    ids_in,
    split,
    unquote,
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
    "start",
    "create",
    "move",
    "reveal",
    "life",
    "damage",
    "counters",
    "tap",
    "mana",
    "combat",
    "control",
    "status",
    "note",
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

_JOINABLE = frozenset((*get_args(StackKind), *get_args(HappeningKind), "action", "leaves"))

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
_COUNTERS = rf", ({NUMBER}) ({WORD}) counters?"
_FACTS = (
    rf"(?:, (?P<size>-?{NUMBER}/-?{NUMBER}))?(?P<face_down>, face down)?(?P<phased_out>, phased out)?"
    rf"(?P<tapped>, tapped)?(?P<counters>(?:{_COUNTERS})*)(?:, attached to (?P<host>{TARGET}))?"
    rf"(?:, attacking (?P<defender>{TARGET}))?(?:, blocking {_TARGETS})?"
)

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
    ("combat", rf"{_IT} (?P<verb>attacks|blocks) (?P<targets>{TARGET})"),
    ("damage", rf"{_IT} deals {NUMBER} (?:combat )?damage to (?P<targets>{TARGET})"),
    ("life", rf"{_WHO} (?P<verb>gains|loses) {NUMBER} life \(now {_TOTAL}\)"),
    ("status", rf"{_IT} \({_WHO}(?:, owned by (?P<owner>{PLAYER}))?\) is now {_PLACE}{_FACTS}"),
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
    ("retarget", rf"{_LABEL} (?:now targets {_TARGETS}|no longer has targets)"),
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
# Words that a kind of line must hold. Looking for them first is quicker than a match that fails.
_CUES: dict[Kind, str] = {
    "tap": "taps",
    "move": " moves ",
    "priority": " has priority",
    "pass": " passes",
    "entry": ". ",
    "snapshot": "Stack:",
    "turn": "Turn ",
    "cast": " casts ",
    "resolves": " resolves",
    "resolved": " has resolved",
    "mana": " adds ",
    "combat": "cks ",
    "damage": " deals ",
    "status": " is now ",
    "counters": " counter",
}


class Line(NamedTuple):
    """A line without its indentation. `fields` holds the named parts that it has, as they are spelled."""

    kind: Kind
    text: str
    fields: Mapping[str, str]
    ids: tuple[int, ...]
    """In the order written, so the first is the line's subject."""
    players: tuple[str, ...]
    joined: bool
    """Whether it happened at once with the line before."""

    @property
    def needs_version_2(self) -> bool:
        return self.joined or self.kind == "status" or (self.kind == "retarget" and "targets" not in self.fields)

    def entry(self) -> Entry:
        """The object that a snapshot entry shows, or that this line puts on the stack."""
        optional = (self.fields.get(name, "") for name in ("original", "text", "choices", "targets"))
        return Entry(self.ids[0], self.fields["label"], self.fields["player"], *optional)


@cache
def _compiled() -> list[tuple[Kind, str, re.Pattern[str]]]:
    return [(kind, _CUES.get(kind, ""), re.compile(pattern)) for kind, pattern in PATTERNS]


@lru_cache(maxsize=1024)
def parse(text: str) -> Line | None:
    """The line, or None if the format has no such line."""
    joined = text.startswith(JOINER)
    body = text.removeprefix(JOINER)
    for kind, cue, pattern in _compiled():
        if cue in body and (found := pattern.fullmatch(body)):
            if joined and kind not in _JOINABLE:
                return None
            fields = {name: value for name, value in found.groupdict().items() if value}
            players = [fields["player"]] if "player" in fields else []
            for name in ("owner", "host", "defender", "targets") if kind == "status" else ("targets",):
                if name in fields:
                    players += [target for target in split(TARGET, fields[name]) if not ids_in(target)]
            return Line(kind, text, fields, tuple(ids_in(text)), tuple(players), joined)
    return None


@lru_cache(maxsize=4096)
def target_in(token: str) -> Target:
    """The object or player that a field of a line spells."""
    ids = ids_in(token)
    return Ref(ids[0], unquote(token.rpartition(" #")[0])) if ids else unquote(token)


def targets_in(tokens: str) -> list[Target]:
    return [target_in(token) for token in split(TARGET, tokens)]


def status_in(line: Line) -> Status:
    """What an `is now` line states."""
    fields, ref = line.fields, target_in(line.fields["object"])
    assert isinstance(ref, Ref)
    counters = {unquote(kind): count for count, kind in re.findall(_COUNTERS, fields.get("counters", ""))}
    return Status(
        ref,
        ZONES_BY_PLACE[fields["place"]],
        unquote(fields["player"]),
        unquote(fields.get("owner", fields["player"])),
        size=fields.get("size", ""),
        face_down="face_down" in fields,
        phased_out="phased_out" in fields,
        tapped="tapped" in fields,
        counters=tuple(sorted(counters.items())),
        attached_to=target_in(fields["host"]) if "host" in fields else None,
        attacking=target_in(fields["defender"]) if "defender" in fields else None,
        blocking=tuple(targets_in(fields.get("targets", ""))),
    )
