"""What every event has."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from copy import copy
from operator import attrgetter
from typing import Any, ClassVar

from msgspec import Struct

from cardc.runtime.model.objects import WORKED_OUT, Entity, GameObject, Player
from cardc.runtime.model.state import GameState
from cardc.terms.facets import Facet
from cardc.terms.words import BATTLEFIELD, STACK, Step

_CHANGEABLE = (*WORKED_OUT, "tapped", "attacking", "blocking", "blocked", "face")
_read_changeable = attrgetter(*_CHANGEABLE)


class Traits(Struct):
    """What every event of one kind has in common. Reading these from events of many classes in turn is slow."""

    changes: int
    remembers: bool
    has_amount: bool
    happen: Callable[[Any, GameState], Sequence[Event]] | None


TRAITS: dict[type[Event], Traits] = {}


class Event:
    """Each kind has those of the roles below that make sense for it, and pronouns in card text refer to them."""

    looks_back = False
    """Triggers see the game as it was just before (CR 603.10)."""
    changes: ClassVar[int] = Facet.EVERYTHING
    """The facets that it changes, besides history and what `happen` notes. `UNLISTED` is for one that changes no other,
    but that state-based actions must hear of."""
    remembers: ClassVar[tuple[str, ...]] = ()
    """The roles whose objects later questions see as they were then (CR 608.2i)."""

    subject: GameObject
    other: GameObject
    stacked: GameObject
    """The spell that was cast, or the ability that was activated."""
    player: Player
    recipient: Entity
    amount: int
    cancelled = False
    culprits: tuple[Player, ...] = ()
    """Who controls the spell or ability that moved or tapped the subject, if one did."""
    x = 0
    """The X of the ability that was activated, or that made the subject monstrous."""
    during: Step
    """The step in which a card was drawn or a spell cast."""
    led_by: Event | None = None
    """The first event has none, so that it is not left for the garbage collector."""
    seen: tuple[tuple[GameObject, tuple[Any, ...]], ...] = ()
    """Each remembered object, with its values in the order of `_CHANGEABLE` and then its counters. Saves hold this."""

    def __init_subclass__(cls) -> None:
        has_amount = any("amount" in base.__annotations__ for base in cls.__mro__[:-2])
        happen = None if cls.happen is Event.happen else cls.happen
        TRAITS[cls] = Traits(cls.changes, bool(cls.remembers), has_amount, happen)

    @property
    def batch(self) -> Event:
        """The first of the events that happened together with it."""
        return self.led_by or self

    def remember(self) -> None:
        for role in self.remembers:
            if isinstance(obj := getattr(self, role), GameObject) and obj.zone in (BATTLEFIELD, STACK):
                self.seen += ((obj, (*_read_changeable(obj), obj.counters.copy())),)

    def saw(self, obj: GameObject) -> GameObject:
        """A stand-in to read its characteristics from, as they were when this happened."""
        then = next((values for one, values in self.seen if one is obj), None)
        if then is None or then == (*_read_changeable(obj), obj.counters):
            return obj
        stand_in = copy(obj)
        for name, value in zip((*_CHANGEABLE, "counters"), then, strict=True):
            setattr(stand_in, name, value)
        return stand_in

    def happen(self, game: GameState) -> Sequence[Event]:
        """Change the state, and return any other events that this one also is."""
        return ()

    def affected(self) -> Player:
        """Who orders the replacement effects (CR 616.1)."""
        affected = getattr(self, "recipient", None) or getattr(self, "subject", None) or self.player
        return affected.controller if isinstance(affected, GameObject) else affected

    def cancel(self) -> None:
        self.cancelled = True
