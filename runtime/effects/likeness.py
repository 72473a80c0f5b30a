"""When a game is in the same position as before, though its objects are new ones with later ids (CR 400.7)."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from random import Random
from types import FunctionType, MethodType, NoneType
from typing import Any, NamedTuple

from cardc.runtime.model.abilities import Abilities
from cardc.runtime.model.context import Context
from cardc.runtime.model.events import Event
from cardc.runtime.model.objects import CastRecord, GameObject, Player
from cardc.runtime.model.ranges import Range
from cardc.runtime.model.state import GameState, Position

_PLAIN = (NoneType, int, float, str, frozenset, range, type, Enum, FunctionType)
_LEFT_OUT = {"history", "last_turn", "last_id", "resolutions_in_a_row", "lowest_stack", "passes", "priority"}
"""What is asked of the history is watched instead."""
_TIMESTAMPS = {
    *("id", "timestamp", "since", "stacked_at", "copy_of", "transformed_at", "control_changed_at"),
    *("followed", "upkeeps_began_at"),
}
"""One that is missing here can only hide a loop, as it keeps positions apart."""
_WORKED_OUT = {"power", "toughness", "seen"}
"""These follow the amounts."""
_LAST_KNOWN = 2
"""An ability can reach an object that has left, and what that knew of another, but no further."""


class Amount(NamedTuple):
    """A life total, damage, or the number of some counters, which a loop may keep changing."""

    value: int | Range
    holder: Player | GameObject | None = None
    """None for one that follows from others."""
    name: str = ""
    """The attribute, or the kind of counter."""
    is_counter: bool = False


class Likeness(NamedTuple):
    shape: tuple[object, ...]
    """All but the amounts."""
    amounts: list[Amount]

    def covers(self, other: "Likeness") -> bool:
        """For one of the same shape."""
        return all(
            own.covers(theirs) if isinstance(own, Range) else isinstance(theirs, int) and own == theirs
            for (own, *_), (theirs, *_) in zip(self.amounts, other.amounts, strict=True)
        )


class Likenesses:
    """Those that one of these gives can be compared. Of timestamps later than its making, only the order counts."""

    def __init__(self, game: GameState) -> None:
        self.last_id = game.last_id
        self.work = 0
        """How many values have been looked at."""
        self._definitions: dict[int, tuple[object, object]] = {}
        self._numbers: dict[object, int] = {}

    def of(self, game: GameState) -> Likeness:
        likeness = _Walk(self).through(game)
        self.work += len(likeness.shape)
        return likeness

    def unmentioned(self, game: GameState) -> list[GameObject]:
        """The permanents that nothing else in the game refers to, unless as the maker of a token."""
        walk = _Walk(self)
        self.work += len(walk.through(game).shape)
        walk.mentions.subtract(id(obj.created_by) for obj in game.battlefield)
        return [obj for obj in game.battlefield if walk.mentions[id(obj)] == 1]

    def of_permanent(self, game: GameState, permanent: GameObject) -> object:
        """The same for those that differ only in their timestamps and their makers."""
        walk = _Walk(self)
        walk.add_part(game, permanent, 0)
        others = [getattr(part, "id", part) for part, _ in walk.queue if part is not permanent.created_by]
        return *walk.shape, *(amount.value for amount in walk.amounts), *others

    def of_definition(self, value: Any) -> object:
        """The same for those that are made alike, as each resolution makes its effects and tokens anew."""
        if isinstance(value, _PLAIN):
            return value
        if isinstance(value, tuple | list):
            return tuple(map(self.of_definition, value))
        if id(value) not in self._definitions:
            self._definitions[id(value)] = value, id(value)  # in case it leads back to itself
            parts = type(value), self.of_definition(_parts_of(value))
            self._definitions[id(value)] = value, ("made as", self._numbers.setdefault(parts, len(self._numbers)))
        return self._definitions[id(value)][1]


def _parts_of(definition: Any) -> Any:
    if isinstance(definition, Abilities):
        return definition.all
    if isinstance(definition, MethodType):
        return definition.__func__, definition.__self__
    if isinstance(definition, Mapping):
        return [*definition.items()]
    if is_dataclass(definition):
        return [getattr(definition, field.name) for field in fields(definition)]
    return [*_fields_of(definition).items()] or id(definition)


@cache
def _slots(kind: type) -> list[str]:
    return [slot for base in kind.__mro__ for slot in vars(base).get("__slots__", ())]


def _fields_of(value: Any) -> dict[str, Any]:
    kind: type = GameObject if isinstance(value, GameObject) else Player if isinstance(value, Player) else type(value)
    held = {name: getattr(value, name) for name in _slots(kind)}
    return held | dict(sorted(getattr(value, "__dict__", {}).items()))


class _Walk:
    """Objects are known by the order in which they are first met."""

    def __init__(self, likenesses: Likenesses) -> None:
        self.likenesses = likenesses
        self.shape: list[object] = []
        self.amounts: list[Amount] = []
        self.timestamps: list[int] = []
        self.numbers: dict[int, int] = {}
        self.mentions: Counter[int] = Counter()
        self.queue: list[tuple[Any, int]] = []
        """Each with the number of objects that have left on the way to it."""

    def through(self, game: GameState) -> Likeness:
        held = {field.name: getattr(game, field.name) for field in fields(Position) if field.name not in _LEFT_OUT}
        held["lasting"] = [
            effect
            for effect in game.lasting
            if not (effect.ctx.modified and all(map(game.has_left, effect.ctx.modified)))
        ]
        self.add_fields(held, 0)
        for value, depth in self.queue:  # which grows
            self.add_part(game, value, depth)
        old = self.likenesses.last_id
        ranks = {stamp: rank for rank, stamp in enumerate(sorted({s for s in self.timestamps if s > old}), old + 1)}
        return Likeness((*self.shape, *(ranks.get(stamp, stamp) for stamp in self.timestamps)), self.amounts)

    def add_part(self, game: GameState, value: Any, depth: int) -> None:
        held = _fields_of(value)
        if isinstance(value, GameObject):
            if game.has_left(value) and depth >= _LAST_KNOWN:
                return self.shape.append(value.name)
            depth = depth + 1 if game.has_left(value) else 0
            held["cast"] = [getattr(value.cast, name) for name in CastRecord._fields]
            held["exiled"] = {link: [card for card in cards if card.live] for link, cards in value.exiled.items()}
        if isinstance(value, GameObject | Player):
            name = "life" if isinstance(value, Player) else "damage"
            self.amounts.append(Amount(held.pop(name), value, name))
            held["counters"] = sorted(value.counters)
            self.amounts += [Amount(value.counters[kind], value, kind, True) for kind in held["counters"]]
        else:
            self.shape.append(type(value))
        self.add_fields(held, depth)

    def add_fields(self, held: Mapping[str, Any], depth: int) -> None:
        self.shape.append(tuple(held))
        for name, value in held.items():
            if name in _TIMESTAMPS and value is not None:
                stamps = (value,) if isinstance(value, int) else sorted(value)
                self.timestamps += stamps
                self.shape.append(len(stamps))
            else:
                self.add(value, depth, name in _WORKED_OUT)

    def add(self, value: Any, depth: int, is_amount: bool = False) -> None:
        if isinstance(value, Range) or (is_amount and type(value) is int):
            self.amounts.append(Amount(value))
            self.shape.append(Amount)
        elif isinstance(value, _PLAIN):
            self.shape.append(value)
        elif isinstance(value, GameObject | Player | Context | Event):
            self.mentions[id(value)] += 1
            if id(value) not in self.numbers:
                self.numbers[id(value)] = len(self.queue)
                self.queue.append((value, depth))
            self.shape.append(("part", self.numbers[id(value)]))
        elif hasattr(value, "_fields"):
            self.add_fields(value._asdict(), depth)
        elif isinstance(value, list | tuple | Mapping):
            self.shape.append(("items", len(value)))
            for item in value.items() if isinstance(value, Mapping) else value:
                self.add(item, depth, is_amount)
        elif isinstance(value, Random):
            self.shape.append(value.getstate())
        elif not isinstance(value, GameState):
            self.shape.append(self.likenesses.of_definition(value))
