"""A scenario: a board, what the players do, and what must then be true. Both readers build it; the runner plays it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from cardc.terms.words import Step, Zone

SEATS = ("A", "B", "C", "D")
PLAYERS = SEATS[:2]
"""Those of a scenario that names none."""
PLAYER_PREFIX = "player:"
"""Marks a name that is a player's, or that begins with the player whose it is: `player:B's Old Ox`."""
MOST_CARDS = 10_000
"""The most copies that one line of set-up may place."""
MOST_NAMED = 100_000
"""The most copies in one scenario, all its lines together."""
MOST_DIGITS = 9
MOST_TURNS = 1_000


class Moment(NamedTuple):
    turn: int
    step: Step


class Placed(NamedTuple):
    name: str
    copies: int = 1
    tapped: bool = False
    counters: tuple[tuple[str, int], ...] = ()
    """All that it has of each of these kinds."""
    attached_to: str | None = None
    token: bool = False
    """Its name is then exactly one of the scenario's `cards`."""


@dataclass(frozen=True, slots=True)
class Hint:
    """An answer that a player gives. `pick` has `names`, and perhaps the `number` assigned to them."""

    kind: Literal["yes", "no", "pick", "number", "mode", "color", "word", "cost", "text"]
    names: tuple[str, ...] = ()
    number: int | None = None
    word: str = ""
    place: str = ""


@dataclass(frozen=True, slots=True)
class Seat:
    life: int
    zones: Mapping[Zone, tuple[Placed, ...]]
    """A library is listed top first."""
    hints: tuple[Hint, ...] = ()


@dataclass(frozen=True, slots=True)
class Life:
    player: str
    total: int


@dataclass(frozen=True, slots=True)
class Count:
    zone: Zone
    total: int
    player: str | None = None
    name: str | None = None
    tapped: bool | None = None
    token: bool | None = None
    or_more: bool = False


@dataclass(frozen=True, slots=True)
class Permanent:
    """Some permanent of this name has everything that is given."""

    name: str
    player: str | None = None
    power: int | None = None
    toughness: int | None = None
    tapped: bool | None = None
    damage: int | None = None
    counters: Mapping[str, int] = field(default_factory=dict)
    keywords: Mapping[str, bool] = field(default_factory=dict)
    types: Mapping[str, bool] = field(default_factory=dict)
    colors: Mapping[str, bool] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class PlayerCounters:
    player: str
    kind: str
    total: int


@dataclass(frozen=True, slots=True)
class Attached:
    player: str | None
    """Who controls what it is attached `to`."""
    name: str
    to: str
    holds: bool


@dataclass(frozen=True, slots=True)
class Outcome:
    player: str
    result: Literal["won", "lost"]
    holds: bool


@dataclass(frozen=True, slots=True)
class Drawn:
    holds: bool


@dataclass(frozen=True, slots=True)
class Can:
    player: str
    play: Play
    holds: bool


class Stacked(NamedTuple):
    kind: Literal["spell", "trigger", "ability"]
    name: str
    text: str = ""
    """A piece of the ability's text, to tell two of one source apart."""


@dataclass(frozen=True, slots=True)
class StackHolds:
    """The whole stack, top first."""

    objects: tuple[Stacked, ...]


Expectation = Life | Count | Permanent | PlayerCounters | Attached | Outcome | Drawn | Can | StackHolds


@dataclass(frozen=True, slots=True)
class Play:
    """Cast a spell, play a land, or use an ability, which is named by its printed `line` or its `number` from 1."""

    verb: Literal["cast", "use", "play_land"]
    card: str
    targets: tuple[str, ...] = ()
    keyword: str | None = None
    line: str | None = None
    number: int | None = None
    in_response_to: str | None = None


@dataclass(frozen=True, slots=True)
class TapForMana:
    mana: str


@dataclass(frozen=True, slots=True)
class Wait:
    """Pass until the stack is empty, or just `once`."""

    once: bool = False


@dataclass(frozen=True, slots=True)
class Concede:
    """Whoever has priority."""


@dataclass(frozen=True, slots=True)
class Attack:
    card: str
    defender: str | None = None


@dataclass(frozen=True, slots=True)
class Block:
    card: str
    attacker: str


@dataclass(frozen=True, slots=True)
class PutCounters:
    card: str
    kind: str
    count: int


@dataclass(frozen=True, slots=True)
class Check:
    that: Expectation
    place: str = ""


@dataclass(frozen=True, slots=True)
class Checks:
    """Several at one moment, in order."""

    each: tuple[Check, ...]


Deed = Play | TapForMana | Wait | Concede | Attack | Block | PutCounters | Check | Checks


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    when: Moment
    player: str | None
    """None for whoever has priority."""
    deed: Deed
    place: str = ""


@dataclass(frozen=True, slots=True)
class Scenario:
    id: str
    cards: tuple[str, ...]
    seats: Mapping[str, Seat]
    script: tuple[Entry, ...]
    stop_after: Moment
    expect: tuple[Check, ...]
    exact: bool = False
    """An author's scenario: lines are taken in the order written, every choice is answered, and nothing is replayed."""
