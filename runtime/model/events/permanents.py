"""Events that change or mark an object where it is."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from cardc.runtime.model.cards import Component
from cardc.runtime.model.components import represent
from cardc.runtime.model.events.base import Event
from cardc.runtime.model.objects import Entity, GameObject, Player
from cardc.runtime.model.state import GameState
from cardc.terms.facets import Facet
from cardc.terms.keywords import COUNTER_KEYWORDS


@dataclass(eq=False)
class CountersPut(Event):
    """`player` puts them."""

    changes = Facet.COUNTERS
    remembers = ("recipient",)

    recipient: Entity
    player: Player
    kind: str
    amount: int
    by_effect: bool = True

    def happen(self, game: GameState) -> Sequence[Event]:
        self.recipient.counters[self.kind] = self.recipient.counters.get(self.kind, 0) + self.amount
        if isinstance(holder := self.recipient, GameObject):
            if self.kind in COUNTER_KEYWORDS:  # CR 613.7c
                holder.counter_timestamps = {**holder.counter_timestamps, self.kind: game.last_id}
            game.changed.append(holder)
        return ()


@dataclass(eq=False)
class CountersRemoved(Event):
    changes = Facet.COUNTERS

    recipient: Entity
    kind: str
    amount: int

    def happen(self, game: GameState) -> Sequence[Event]:
        counters = self.recipient.counters
        if (left := counters.pop(self.kind, 0) - self.amount) > 0:
            counters[self.kind] = left
        if isinstance(self.recipient, GameObject):
            game.changed.append(self.recipient)
        return ()


@dataclass(eq=False)
class Tapping(Event):
    changes = Facet.TAPPED

    subject: GameObject
    culprits: tuple[Player, ...] = ()

    def happen(self, game: GameState) -> Sequence[Event]:
        self.subject.tapped = True
        if game.layers_read & Facet.TAPPED:
            game.changed.append(self.subject)
        return ()


@dataclass(eq=False)
class Untapping(Event):
    changes = Facet.TAPPED

    subject: GameObject

    def happen(self, game: GameState) -> Sequence[Event]:
        self.subject.tapped = False
        if game.layers_read & Facet.TAPPED:
            game.changed.append(self.subject)
        return ()


@dataclass(eq=False)
class Attachment(Event):
    changes = Facet.ATTACHMENTS

    subject: GameObject
    recipient: Entity

    def happen(self, game: GameState) -> Sequence[Event]:
        self.subject.attached_to = self.recipient
        self.subject.timestamp = game.next_id()  # CR 613.7e
        game.changed.append(self.subject)
        return ()


@dataclass(eq=False)
class Designation(Event):
    """`subject` becomes monstrous, renowned or the like."""

    changes = Facet.DESIGNATIONS

    subject: GameObject
    name: str
    x: int = 0

    def happen(self, game: GameState) -> Sequence[Event]:
        self.subject.designate(self.name)
        return ()


@dataclass(eq=False)
class Phasing(Event):
    subject: GameObject
    out: bool
    indirectly: bool = False

    def __post_init__(self) -> None:
        self.looks_back = self.out  # CR 603.10b

    def happen(self, game: GameState) -> Sequence[Event]:
        permanent = self.subject
        if self.out:
            game.remove(permanent)
            game.phased_out.append(permanent)
            permanent.phased_out_indirectly = self.indirectly
            permanent.attacking, permanent.blocking = None, ()  # CR 506.4
            permanent.blocked, permanent.blockers, permanent.band = False, (), ()
        else:
            game.phased_out.remove(permanent)
            game.add(permanent)
            game.touched[permanent] = None  # it still has what the layers last gave it
            permanent.phased_out_by, permanent.phased_out_indirectly = None, False
            host = permanent.attached_to
            if host is not None and (host.lost if isinstance(host, Player) else game.has_left(host)):  # CR 702.26i
                permanent.attached_to = None
        return ()


@dataclass(eq=False)
class Transformation(Event):
    subject: GameObject
    parts: Sequence[Component]

    def happen(self, game: GameState) -> Sequence[Event]:
        represent(self.subject, self.parts)
        self.subject.timestamp = self.subject.transformed_at = game.next_id()  # CR 613.7g
        return ()


@dataclass(eq=False)
class ObjectAction(Event):
    """A keyword action that `subject` takes, or that `player` takes with it, perhaps on some `other` object."""

    changes = Facet.UNLISTED

    subject: GameObject
    player: Player
    name: str
    other: GameObject

    @classmethod
    def of(cls, subject: GameObject, player: Player, name: str) -> ObjectAction:
        return cls(subject, player, name, subject)
