"""Zone changes, and the events that are proposed before them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from cardc.runtime.model.events.base import Event
from cardc.runtime.model.events.permanents import CountersPut
from cardc.runtime.model.events.stack import LeftStack
from cardc.runtime.model.marks import NOTHING
from cardc.runtime.model.objects import GameObject, Player
from cardc.runtime.model.state import GameState
from cardc.terms.facets import Facet
from cardc.terms.words import BATTLEFIELD, DRAW, LIBRARY, STACK, Step, Zone

Cause = Literal["effect", "destroy", "sacrifice", "discard", "mill", "draw", "counter", "resolve", "cast", "play"]


@dataclass(eq=False)
class ZoneChange(Event):
    """`subject` is the object as it was, and `arrived` the one that it became. `player` is who moved it."""

    changes = Facet.UNLISTED
    looks_back = True

    subject: GameObject
    destination: Zone
    player: Player
    cause: Cause = "effect"
    depth: int | None = 0
    """How many cards of the library end up above it, or None for the bottom."""
    entry: Entry | None = None
    arrived: GameObject | None = None
    caused_by: Player | None = None
    """Who controls the spell or ability that made a player discard or sacrifice it."""
    parted: tuple[tuple[GameObject, Zone], ...] = ()
    """The cards beneath a merged permanent that go somewhere else than its topmost (CR 903.9c)."""
    face_down: bool = False
    """If it goes to exile (CR 406.3)."""

    @property
    def origin(self) -> Zone:
        return self.subject.zone

    def destination_of(self, part: GameObject) -> Zone:
        return dict(self.parted).get(part, self.destination)

    def happen(self, game: GameState) -> Sequence[Event]:
        old = self.subject
        more: list[Event] = []
        if self.cause == "draw":
            self.during = game.step
        if self.arrived is None:
            if self.entry is not None and self.destination == BATTLEFIELD:
                new = self.entry.subject
            else:
                new = game.new_object(old.card, old.card.resting_face, old.owner, self.destination, old.token)
            position = None
            game.remove(old)
            if self.destination == LIBRARY:
                position = 0 if self.depth is None else max(len(old.owner.library) - self.depth, 0)
            game.add(new, position)
            self.arrived = old.successor = new
            for part in old.merged:  # CR 730.3
                move = ZoneChange(part, self.destination_of(part), self.player, depth=self.depth)
                more += [move, *move.happen(game)]
            if self.entry is not None and self.destination == BATTLEFIELD:
                more += self.entry.happen(game)
        if old.zone == STACK and self.cause != "resolve":
            more.append(LeftStack(old, "countered" if self.cause == "counter" else "removed"))
        arrival = Arrived(self.arrived, old, self.player, self.cause)
        if self.culprits:
            arrival.culprits = self.culprits
        return [arrival, *more]


@dataclass(eq=False)
class Entry(Event):
    """How a permanent is about to enter. `subject` is the permanent as it will be (CR 614.12)."""

    subject: GameObject
    other: GameObject
    counters: dict[str, int] = field(default_factory=dict)
    move: ZoneChange | None = None
    together: tuple[GameObject, ...] = ()
    """All the objects that are entering at this time, as they are before they do."""
    before_copying: tuple[dict[str, int], int] | None = None
    """The counters, and how many abilities had triggered, when a copy effect was first applied to it."""
    is_foreseen = False
    """The layers have been applied to `subject` ahead of time."""
    verdicts = NOTHING
    """Whether each replacement's condition held before anything was paid, by the replacement and its source's id."""

    def add_counters(self, kind: str, count: int) -> None:
        if count > 0:
            self.counters[kind] = self.counters.get(kind, 0) + count

    def happen(self, game: GameState) -> Sequence[Event]:
        permanent = self.subject
        if permanent.attacking is not None:
            game.attackers.append(permanent)
        if not self.counters:
            return ()
        placed = [CountersPut(permanent, permanent.controller, kind, count) for kind, count in self.counters.items()]
        for event in placed:
            event.happen(game)
        return placed


@dataclass(eq=False)
class Arrived(Event):
    """A zone change as seen afterwards: `subject` is the new object, and `other` what it was."""

    changes = Facet.UNLISTED
    remembers = ("subject",)

    subject: GameObject
    other: GameObject
    player: Player
    cause: Cause

    @property
    def origin(self) -> Zone:
        return self.other.zone

    @property
    def destination(self) -> Zone:
        return self.subject.zone


@dataclass(eq=False)
class Destruction(Event):
    """Proposed before the move to the graveyard, so that regeneration can replace it."""

    changes = Facet.UNLISTED

    subject: GameObject
    regenerable: bool = True
    by_effect: bool = True


@dataclass(eq=False)
class Draw(Event):
    """One card. The move to the hand, with the cause "draw", is what triggers see."""

    changes = Facet.UNLISTED

    player: Player
    amount: int = 1
    step: Step | None = None
    after: int = 0
    """For one that is only being considered: how many more the player would draw before it."""

    def happen(self, game: GameState) -> Sequence[Event]:
        self.step = game.step
        return ()

    def is_first_of_draw_step(self, game: GameState) -> bool:
        earlier = any(draw.player is self.player and draw.step == DRAW for draw in game.this_turn(Draw))
        return game.step == DRAW and game.active is self.player and not earlier


@dataclass(eq=False)
class Draws(Event):
    """An instruction to draw cards, proposed before the single draws (CR 121.2a)."""

    changes = Facet.NOTHING

    player: Player
    amount: int


@dataclass(eq=False)
class Milling(Event):
    """Proposed before the cards are moved, so that their number can be replaced."""

    changes = Facet.NOTHING

    player: Player
    amount: int


@dataclass(eq=False)
class TokenCreation(Event):
    """`tokens` has a sample for each token, for replacement effects to look at and change."""

    changes = Facet.UNLISTED

    player: Player
    tokens: list[GameObject]
