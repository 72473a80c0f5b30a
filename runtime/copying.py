"""Copying a game's state. Definitions (cards, abilities, functions) are shared, and everything else is made anew."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from enum import Enum
from itertools import repeat
from random import Random
from types import FunctionType, NoneType
from typing import Any

from cardc.runtime.casting.costs import Cost
from cardc.runtime.effects.changes import Change
from cardc.runtime.model.abilities import Abilities, Ability, Instructions, Modes, Target
from cardc.runtime.model.cards import Card, Face
from cardc.runtime.model.context import Context
from cardc.runtime.model.history import History
from cardc.runtime.model.objects import NOT_CAST, GameObject
from cardc.runtime.model.state import GameState, Settings
from cardc.terms.mana import ManaCost

_DEFINITIONS = (Ability, Abilities, Card, Change, Cost, Face, Instructions, ManaCost, Modes, Settings, Target)
_IMMUTABLE = (NoneType, int, float, str, range, type, Enum, FunctionType, *_DEFINITIONS)
_shared: set[type] = set()
"""The exact types met so far whose values need no copying."""

# What the slots that are copied most often hold. Leaving a slot out costs only time.
_PLAIN = {
    *("abilities", "ability", "blocked", "card", "colors", "copiable", "damage", "face", "id", "keywords", "live"),
    *("name", "power", "subtypes", "summoning_sick", "supertypes", "tapped", "timestamp", "token", "toughness"),
    *("types", "zone", "x"),
}
_LINKS = {"base_controller", "controller", "game", "owner", "source", "you"}
_OFTEN_NONE = {"attached_to", "attacking", "context", "shares", "successor"}
_OFTEN_EMPTY = {"blockers": "()", "blocking": "()", "counters": "{}", "kept": "{}", "notes": "{}"}

Pairs = list[tuple[Any, Any]]
Fill = Callable[[Pairs, "_Twins", Callable[[Any], Any]], None]
_fillers: dict[type, Fill] = {}


def copy_state(state: GameState) -> GameState:
    """An independent state that plays on as this one would. Observers stay with the original."""
    twins = _Twins()
    twins.containers[id(state.observers)] = []
    twins.add_zones([state.battlefield, *(zone for player in state.players for zone in player.zones.values())])
    copied: GameState = twins.copy_all([state])[0]
    return copied


class _Twins(dict[Any, Any]):
    """Each mutable object's copy, made empty when first asked for."""

    __slots__ = ("containers", "unfilled")

    def __init__(self) -> None:
        self.containers: dict[int, Any] = {}
        self.unfilled: defaultdict[type, Pairs] = defaultdict(list)

    def __missing__(self, old: Any) -> Any:
        new = self[old] = object.__new__(type(old))
        self.unfilled[type(old)].append((old, new))
        return new

    def add_zones(self, zones: list[list[GameObject]]) -> None:
        """Most objects are in these lists, and are made here with no call for each."""
        pairs = self.unfilled[GameObject]
        for zone in zones:
            new = self.containers[id(zone)] = [*map(object.__new__, repeat(GameObject, len(zone)))]
            pairs += zip(zone, new)
        self.update(pairs)

    def copy_all(self, values: Sequence[Any]) -> list[Any]:
        copies = [*map(self.copy, values)]
        # Objects are filled from queues, as a stack of spells that target each other is deeper than Python's.
        while self.unfilled:
            kind, pairs = self.unfilled.popitem()
            (_fillers.get(kind) or _filler(kind))(pairs, self, self.copy)
        self.containers.clear()  # ids can be reused before history comes to be copied
        return copies

    def copy(self, old: Any) -> Any:
        kind = type(old)
        if kind in _shared:
            return old
        if kind in _fillers:
            return self[old]
        if kind is list or kind is dict or kind is set:
            if (new := self.containers.get(id(old))) is None:
                items = zip(map(self.copy, old), map(self.copy, old.values())) if kind is dict else map(self.copy, old)
                new = self.containers[id(old)] = kind(items)
            return new
        if kind is tuple or kind is frozenset:
            return kind(map(self.copy, old)) if old else old
        if isinstance(old, _IMMUTABLE):
            _shared.add(kind)
            return old
        if isinstance(old, tuple):
            return tuple.__new__(kind, map(self.copy, old))
        if kind is History:
            return old.branch(self.copy_all)
        if kind is Random:
            new = Random.__new__(Random)
            new.setstate(old.getstate())
            return new
        return self[old]


def _fill_attributes(pairs: Pairs, twins: _Twins, copy: Callable[[Any], Any]) -> None:
    for old, new in pairs:
        new.__dict__ = attributes = old.__dict__.copy()
        for name, value in attributes.items():
            if type(value) not in _shared:
                attributes[name] = twins[value] if type(value) in _fillers else copy(value)


def _filler(kind: type) -> Fill:
    """For a class with slots, one assignment a slot, written out as `dataclasses` does: a loop is far slower."""
    if not kind.__module__.startswith("cardc."):
        raise TypeError(f"a game's state cannot hold a {kind.__name__}")
    namespace: dict[str, Any] = {"fill": _fill_attributes, "NOT_CAST": NOT_CAST, "shared": _shared}
    if not kind.__dictoffset__:
        slots = [slot for base in kind.__mro__ for slot in vars(base).get("__slots__", ())]
        known = kind is GameObject or kind is Context
        lines = "".join(f"\n  new.{slot} = {_copy_of(slot if known else '', f'old.{slot}')}" for slot in slots)
        exec(f"def fill(pairs, twins, copy):\n for old, new in pairs:{lines}", namespace)  # noqa: S102 - our own slots
    _fillers[kind] = namespace["fill"]
    return _fillers[kind]


def _copy_of(slot: str, value: str) -> str:
    if slot in _PLAIN:
        return value
    if slot in _LINKS:
        return f"twins[{value}]"
    if slot in _OFTEN_NONE:
        return f"None if {value} is None else copy({value})"
    if slot in _OFTEN_EMPTY:
        return f"copy({value}) if {value} else {_OFTEN_EMPTY[slot]}"
    if slot == "cast":
        return f"NOT_CAST if {value} is NOT_CAST else copy({value})"
    return f"{value} if type({value}) in shared else copy({value})"
