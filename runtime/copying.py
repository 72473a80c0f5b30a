"""Copying a game's state. Definitions (cards, abilities, functions) are shared, and everything else is made anew."""

from collections.abc import Callable
from enum import Enum
from random import Random
from types import FunctionType, NoneType
from typing import Any

from cardc.runtime.casting.costs import Cost
from cardc.runtime.effects.changes import Change
from cardc.runtime.model.abilities import Abilities, Ability, Instructions, Modes, Target
from cardc.runtime.model.cards import Card, Face
from cardc.runtime.model.objects import NOT_CAST, GameObject
from cardc.runtime.model.state import GameState, Settings
from cardc.terms.mana import ManaCost

_DEFINITIONS = (Ability, Abilities, Card, Change, Cost, Face, Instructions, ManaCost, Modes, Settings, Target)
_IMMUTABLE = (NoneType, int, float, str, range, type, Enum, FunctionType, *_DEFINITIONS)
_shared: set[type] = set()
"""The exact types met so far whose values need no copying."""

_PLAIN_SLOTS = {
    *("abilities", "ability", "blocked", "card", "colors", "copiable", "damage", "face", "id", "keywords", "live"),
    *("name", "power", "subtypes", "summoning_sick", "supertypes", "tapped", "timestamp", "token", "toughness"),
    *("types", "zone"),
}
"""An object's slots that never hold anything mutable. Leaving one out costs only time."""


def copy_state(state: GameState) -> GameState:
    """An independent state that plays on as this one would. Observers stay with the original."""
    copier = _Copier()
    copier.made[id(state.observers)] = []
    copier.made[id(NOT_CAST)] = NOT_CAST
    copied: GameState = copier.copy(state)
    # Objects are filled from a queue, as a stack of spells that target each other is deeper than Python's.
    for fill, old, new in copier.unfilled:
        fill(old, new, copier.copy, copier.made)
    return copied


Fill = Callable[[Any, Any, Callable[[Any], Any], dict[int, Any]], None]


class _Copier:
    __slots__ = ("made", "unfilled")

    def __init__(self) -> None:
        self.made: dict[int, Any] = {}
        self.unfilled: list[tuple[Fill, Any, Any]] = []

    def copy(self, old: Any) -> Any:
        kind = type(old)
        if kind in _shared:
            return old
        made = self.made
        if (new := made.get(key := id(old))) is not None:
            return new
        if fill := _fillers.get(kind):
            new = made[key] = object.__new__(kind)
            self.unfilled.append((fill, old, new))
        elif kind is list:
            new = made[key] = [*map(self.copy, old)]
        elif kind is dict:
            new = made[key] = dict(zip(map(self.copy, old), map(self.copy, old.values())))
        elif isinstance(old, _IMMUTABLE):
            _shared.add(kind)
            return old
        elif isinstance(old, tuple):
            return tuple.__new__(kind, map(self.copy, old))
        elif kind is frozenset or kind is set:
            new = made[key] = kind(map(self.copy, old))
        elif kind is Random:
            new = Random(0)
            new.setstate(old.getstate())
        else:
            _fillers[kind] = _filler(old)
            return self.copy(old)
        return new


def _fill_attributes(old: Any, new: Any, copy: Callable[[Any], Any], made: dict[int, Any]) -> None:
    for name, value in old.__dict__.items():
        setattr(new, name, value if type(value) in _shared else made.get(id(value)) or copy(value))


def _filler(sample: object) -> Fill:
    """For a class with slots, one assignment a slot, written out as `dataclasses` does: a loop is thrice as slow."""
    kind = type(sample)
    if not kind.__module__.startswith("cardc."):
        raise TypeError(f"a game's state cannot hold a {kind.__name__}")
    if hasattr(sample, "__dict__"):
        return _fill_attributes
    lines = ["def fill(old, new, copy, made):"]
    for slot in (slot for base in kind.__mro__ for slot in vars(base).get("__slots__", ())):
        if kind is GameObject and slot in _PLAIN_SLOTS:
            lines.append(f"    new.{slot} = old.{slot}")
        else:
            empty = "{} if type(value) is dict else copy(value) if type(value) in (list, set) else value"
            lines.append(f"    value = old.{slot}")
            lines.append(f"    new.{slot} = value if value is None else (made.get(id(value)) or copy(value))"
                         f" if value else {empty if slot not in ('blockers', 'blocking') else '()'}")  # fmt: skip
    namespace: dict[str, Any] = {}
    exec("\n".join(lines), namespace)  # noqa: S102 - made from this package's own slot names
    fill: Fill = namespace["fill"]
    return fill


_fillers: dict[type, Fill] = {}
