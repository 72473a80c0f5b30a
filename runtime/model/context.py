"""The `ctx` that every generated function receives: whose ability it is, and all that it has chosen and seen."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeAlias, TypeVar, cast

from cardc.runtime.model.abilities import Instructions
from cardc.runtime.model.memory import Memory
from cardc.runtime.model.objects import Entity, GameObject, Player
from cardc.terms.words import BATTLEFIELD, CardType, Zone

if TYPE_CHECKING:
    from cardc.runtime.model.events import Event
    from cardc.runtime.model.state import GameState

T = TypeVar("T", bound=Entity)
E = TypeVar("E", bound="Event")
Some: TypeAlias = T | Sequence[T]
"""Verbs take one thing or several."""


_NONE_FOLLOWED = frozenset[int]()
_ONE_THING = GameObject, Player


def listed(some: Some[T]) -> Sequence[T]:
    return (some,) if isinstance(some, _ONE_THING) else some


class Announced(NamedTuple):
    """One chosen mode, or the whole of an ability with none: its targets, and each one's share of a division."""

    instructions: Instructions
    targets: list[list[Entity]]
    shares: dict[Entity, int]


class Context(Memory):
    __slots__ = ("announced", "events", "followed", "game", "shares", "source", "targets", "x", "you")

    game: GameState
    source: GameObject
    you: Player
    x: int
    events: Sequence[Event]
    announced: Sequence[Announced]
    targets: Sequence[list[Entity]]
    shares: dict[Entity, int] | None
    followed: frozenset[int]
    """The objects whose successors this ability can find, because it moved them or saw them move (CR 400.7)."""

    def __init__(self, game: GameState, source: GameObject, you: Player) -> None:
        self.game = game
        self.source = source
        self.you = you
        self.x = 0
        self.events = self.announced = self.targets = ()
        self.shares = None
        self.followed = _NONE_FOLLOWED

    def fork(self) -> Context:
        """A context for something that outlives this resolution: a delayed trigger or a continuous effect."""
        other = Context(self.game, self.source, self.you)
        other.x, other.followed, other.__dict__ = self.x, self.followed, self.__dict__.copy()
        return other

    @property
    def battlefield(self) -> list[GameObject]:
        game = self.game
        if game.examination:
            game.examination.board_was_read = True
        return game.battlefield

    def on_battlefield(self, kind: CardType) -> list[GameObject]:
        return [obj for obj in self.battlefield if kind in obj.types]

    def you_control(self, kind: CardType | None = None) -> list[GameObject]:
        you = self.you
        return [obj for obj in self.battlefield if obj.controller is you and (kind is None or kind in obj.types)]

    @property
    def stack(self) -> list[GameObject]:
        return self.game.stack

    @property
    def players(self) -> list[Player]:
        """Everyone still in the game, active player first (CR 101.4)."""
        return self.game.in_turn_order

    @property
    def opponents(self) -> list[Player]:
        return [player for player in self.game.in_turn_order if player is not self.you]

    @property
    def event(self) -> Event:
        """What triggered this ability, or what it is replacing."""
        return self.events[0]

    def event_as(self, kind: type[E]) -> E:
        event = self.events[0]
        assert isinstance(event, kind)
        return event

    @property
    def event_amount(self) -> int:
        return sum(event.amount for event in self.events)

    @property
    def host(self) -> list[GameObject]:
        """The object that the source is attached to, if any."""
        host = self.source.attached_to
        return [host] if isinstance(host, GameObject) else []

    @property
    def host_player(self) -> list[Player]:
        host = self.source.attached_to
        return [host] if isinstance(host, Player) else []

    def cards_in(self, zone: Zone, owners: Some[Player] | None = None) -> list[GameObject]:
        players = self.players if owners is None else listed(owners)
        return [card for player in players for card in player.zone(zone) if not card.token]

    def target_objects(self, index: int) -> list[GameObject]:
        """The objects that one "target" stands for, less those that have become illegal (CR 608.2b)."""
        return [target for target in self.targets[index] if isinstance(target, GameObject)]

    def target_players(self, index: int) -> list[Player]:
        return [target for target in self.targets[index] if isinstance(target, Player)]

    def keep(self, **values: int | Some[Entity]) -> None:
        """Remember values for the functions that run after this one has finished."""
        kept = {name: value if isinstance(value, int) else tuple(listed(value)) for name, value in values.items()}
        self.variables = {**self.variables, **kept}

    def kept_objects(self, name: str) -> list[GameObject]:
        return list(cast("tuple[GameObject, ...]", self.variables.get(name, ())))

    def kept_players(self, name: str) -> list[Player]:
        return list(cast("tuple[Player, ...]", self.variables[name]))

    def kept_entities(self, name: str) -> list[Entity]:
        return list(cast("tuple[Entity, ...]", self.variables[name]))

    def kept_number(self, name: str) -> int:
        return cast(int, self.variables[name])

    def locate(self, objects: Some[GameObject]) -> list[GameObject]:
        """These objects as they now are, leaving out those that have gone where this ability cannot follow."""
        found = []
        for obj in listed(objects):
            while obj.successor is not None and (obj.id in self.followed or obj.is_traceable):
                if obj.merged:  # CR 730.3c
                    self.followed |= {part.id for part in obj.merged}
                    found += [part for part in self.locate(obj.merged) if part not in found]
                obj = obj.successor
            if obj.live and obj not in found:
                found.append(obj)
        return found

    def stop_following(self, targets: Sequence[Entity]) -> None:
        """An object that was moved as an earlier target is a new object to a later one (CR 400.7)."""
        if self.followed:
            self.followed -= {target.id for target in targets}

    def as_arrived(self, objects: Some[GameObject]) -> list[GameObject]:
        """For each that this ability put onto the battlefield, the permanent that it is or last was (CR 400.7j)."""
        found = []
        for obj in listed(objects):
            found.append(obj)
            while obj.successor is not None and obj.id in self.followed:
                obj = obj.successor
                if obj.zone == BATTLEFIELD:
                    found[-1] = obj
        return found

    def permanents(self, objects: Some[GameObject]) -> list[GameObject]:
        return [obj for obj in self.locate(objects) if obj.zone == BATTLEFIELD]
