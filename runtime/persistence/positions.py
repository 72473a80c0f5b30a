"""A position as JSON data, and back.

Everything with an identity is a *part*, written once in a list and referred to as `{"part": n}`. A part leaves out the
fields that have their usual values, so one that a later release adds needs no migration.
"""

from base64 import b64decode, b64encode
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from functools import cache, cached_property
from inspect import Parameter, signature
from operator import itemgetter
from random import Random
from struct import pack, unpack
from types import CellType, FunctionType, MappingProxyType, MethodType
from typing import Any

from cardc.runtime.errors import SaveError
from cardc.runtime.model.abilities import Abilities
from cardc.runtime.model.cards import Card
from cardc.runtime.model.context import Context
from cardc.runtime.model.history import History
from cardc.runtime.model.objects import GameObject, Player
from cardc.runtime.model.state import GameState, Position
from cardc.runtime.persistence.definitions import Ids, Inner, card_ids, follow, runtime_ids, runtime_names
from cardc.runtime.persistence.description import is_shared, slots_of
from cardc.runtime.persistence.unread import filled_in

Part = dict[str, Any]
_MADE_BY_CALLING = (GameObject, Player, Context)
"""These get their usual values from `__init__`, and the others from their fields' defaults."""
_COLLECTIONS: dict[str, Any] = {
    "tuple": tuple,
    "set": set,
    "frozenset": frozenset,
    "dict": dict,
    "abilities": Abilities,
}
_RANDOM_STATE = "<625I"


class _AnotherCard(Exception):
    """One that is in no zone any more, and that something still comes from."""

    def __init__(self, card: Card) -> None:
        self.card = card


def write_position(state: GameState) -> tuple[list[Card], list[Part]]:
    """The cards that the position's definitions come from, and its parts. The first is the game."""
    zones = (state.battlefield, state.stack, *(zone for player in state.players for zone in player.zones.values()))
    cards = list(dict.fromkeys(obj.card for zone in zones for obj in zone if obj.is_from_a_deck))
    while True:
        cards.sort(key=lambda card: card.name)
        try:
            return cards, _Writer(cards).parts_of(state)
        except _AnotherCard as found:
            cards.append(found.card)


class _Writer:
    def __init__(self, cards: Sequence[Card]) -> None:
        self.cards = cards
        self.ids: Ids = {}
        for number, card in reversed([*enumerate(cards)]):
            self.ids |= {key: (path.replace("card", str(number), 1), it) for key, (path, it) in card_ids(card).items()}
        self.ids |= runtime_ids()
        self.numbers: dict[int, int] = {}
        self.queue: list[Any] = []

    def parts_of(self, state: GameState) -> list[Part]:
        self.value(state)
        return [self.part(each) for each in self.queue]  # which grows: a stack can be deeper than Python's

    def value(self, value: Any) -> Any:
        kind = type(value)
        if value is None or kind in (bool, int, float, str):
            return value
        if kind is list:
            return [*map(self.value, value)]
        if kind in (tuple, set, frozenset):
            return {kind.__name__: self.value([*value] if kind is tuple else sorted(value, key=repr))}
        if kind in (dict, MappingProxyType):
            return {"dict": [self.value([*pair]) for pair in value.items()]}
        if kind is Random:
            return {"random": b64encode(pack(_RANDOM_STATE, *value.getstate()[1])).decode()}
        if kind is Abilities:
            return {"abilities": self.value([*value.all])}
        if kind is MethodType:
            return {"method": [self.value(value.__self__), value.__name__]}
        if isinstance(value, Enum):
            return {"member": [self.id_of(kind), value.name]}
        value = filled_in(value)
        if id(value) in self.ids and (is_shared(kind) or not isinstance(value, tuple)):
            return {"id": self.id_of(value)}
        if isinstance(value, tuple):
            return {"record": self.part(value)}
        if id(value) not in self.numbers:
            self.numbers[id(value)] = len(self.queue)
            self.queue.append(value)
        return {"part": self.numbers[id(value)]}

    def id_of(self, definition: Any) -> str:
        if id(definition) not in self.ids:
            raise SaveError(f"the game holds {definition!r}, which is neither a card's nor the runtime's")
        return self.ids[id(definition)][0]

    def part(self, value: Any) -> Part:
        if isinstance(value, FunctionType):
            return self.closure(value)
        if isinstance(value, GameObject) and value.is_from_a_deck and id(value.card) not in self.ids:
            raise _AnotherCard(value.card)
        held = _unusual(value)
        return {"is": self.id_of(type(value)), **{name: self.value(held[name]) for name in sorted(held)}}

    def closure(self, function: FunctionType) -> Part:
        card = function.__globals__.get("CARD")
        if id(function.__code__) not in self.ids and isinstance(card, Card) and card not in self.cards:
            raise _AnotherCard(card)
        cells = [cell.cell_contents for cell in function.__closure__ or ()]
        values = self.value([cells, function.__defaults__, function.__kwdefaults__])
        return {"is": self.id_of(function.__code__), "values": values}


def _unusual(value: Any) -> Mapping[str, Any]:
    """The fields that a new one would not have the same."""
    kind: Any = type(value)
    if kind is History:
        return {"events": [event for of_kind in value.kinds() for event in value.of(of_kind)]}
    held = {name: getattr(value, name) for name in _stored_fields(kind)}
    held |= {name: it for name, it in getattr(value, "__dict__", {}).items() if name not in _worked_out(kind)}
    if kind in _MADE_BY_CALLING:
        usual = kind(*(held[name] for name in _arguments(kind)))
        return {n: it for n, it in held.items() if n in _arguments(kind) or not _same(it, getattr(usual, n))}
    usual = _defaults(kind)
    return {name: it for name, it in held.items() if name not in usual or not _same(it, usual[name])}


def _same(one: object, other: object) -> bool:
    return one is other or (type(one) is type(other) and one == other) or (one, other) == ([], ())


@cache
def _stored_fields(kind: Any) -> Iterable[str]:
    """Those that are not in an instance's `__dict__`."""
    if issubclass(kind, tuple):
        return tuple(kind._fields)
    slots = slots_of(Position if kind is GameState else kind) if hasattr(kind, "__slots__") else ()
    return [name for name in slots if name not in _worked_out(kind)]


@cache
def _worked_out(kind: type) -> frozenset[str]:
    cached = {name for base in kind.__mro__ for name, it in vars(base).items() if isinstance(it, cached_property)}
    is_plain = kind in _MADE_BY_CALLING or not is_dataclass(kind)
    return frozenset(cached | {each.name for each in (() if is_plain else fields(kind)) if not each.init})


@cache
def _arguments(kind: type) -> list[str]:
    return [name for name, each in signature(kind).parameters.items() if each.default is Parameter.empty]


def _defaults(kind: Any) -> dict[str, Any]:
    if not is_dataclass(kind):
        return dict(getattr(kind, "_field_defaults", {}))
    made = {each.name: each.default_factory() for each in fields(kind) if each.default_factory is not MISSING}
    return made | {each.name: each.default for each in fields(kind) if each.default is not MISSING}


def read_position(cards: Sequence[Card], parts: Sequence[Part]) -> GameState:
    """Its caches are empty."""
    reader = _Reader(cards, parts)
    state: GameState = reader.part(0)
    while reader.unfilled:
        reader.fill(*reader.unfilled.popleft())
    for history, events in reader.histories:
        for event in events:
            history.events[type(event)].append(event)
    return state


def _expect(value: Any, kind: type) -> Any:
    """Reading makes the runtime's own classes, and calls nothing else that a save names."""
    if not isinstance(value, kind) or not value.__module__.startswith("cardc."):
        raise TypeError(f"{value!r} is not the runtime's")
    return value


def _public(name: str) -> str:
    if name.startswith("__"):
        raise ValueError(f"{name!r} is not a field")
    return name


class _Reader:
    def __init__(self, cards: Sequence[Card], parts: Sequence[Part]) -> None:
        self.roots = runtime_names() | {str(number): card for number, card in enumerate(cards)}
        self.parts = parts
        self.made: dict[int, Any] = {}
        self.unfilled: deque[tuple[Any, Part]] = deque()
        self.histories: list[tuple[History, list[Any]]] = []

    def value(self, data: Any) -> Any:
        if isinstance(data, list):
            return [*map(self.value, data)]
        if not isinstance(data, dict):
            return data
        ((form, content),) = data.items()
        match form:
            case "part":
                return self.part(content)
            case "id":
                return self.definition(content)
            case "record":
                return _expect(self.definition(content["is"]), type)(**self.fields(content))
            case "method":
                return _expect(getattr(self.value(content[0]), _public(content[1])), MethodType)
            case "member":
                return self.definition(content[0])[content[1]]
            case "random":
                random = Random(0)
                random.setstate((3, unpack(_RANDOM_STATE, b64decode(content)), None))
                return random
        return _COLLECTIONS[form](self.value(content))

    def definition(self, path: str) -> Any:
        try:
            return follow(self.roots, path)
        except KeyError:
            card = self.roots.get(path.partition("/")[0])
            whose = f"the card {card.name!r}" if isinstance(card, Card) else "this cardc"
            raise SaveError(f"the save needs {path!r}, which {whose} does not have") from None

    def fields(self, part: Part) -> dict[str, Any]:
        return {_public(name): self.value(data) for name, data in part.items() if name != "is"}

    def part(self, number: int) -> Any:
        if number in self.made:
            return self.made[number]
        part = self.parts[number]
        kind = self.definition(part["is"])
        if isinstance(kind, Inner):
            cells, defaults, keyword_defaults = self.value(part["values"])
            new = FunctionType(kind.code, kind.namespace, None, defaults, tuple(map(CellType, cells)))
            new.__kwdefaults__ = keyword_defaults
            return self.made.setdefault(number, new)
        made = self.made[number] = object.__new__(_expect(kind, type))
        if is_shared(kind):  # a definition is read as soon as it is used, and leads only to others
            self.fill(made, part)
        else:
            self.unfilled.append((made, part))
        return made

    def fill(self, made: Any, part: Part) -> None:
        kind: Any = type(made)
        values = self.fields(part)
        if kind is History:
            History.__init__(made)
            self.histories.append((made, values["events"]))
        else:
            if kind in _MADE_BY_CALLING:
                kind.__init__(made, *itemgetter(*_arguments(kind))(values))
            else:
                values = _defaults(kind) | values
            for name, value in values.items():
                object.__setattr__(made, name, value)
            if is_shared(kind) and hasattr(kind, "__post_init__"):
                made.__post_init__()
