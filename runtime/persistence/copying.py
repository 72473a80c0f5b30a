"""Copying a game's state. Definitions (cards, abilities, functions) are shared, and everything else is made anew."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import repeat
from random import Random
from types import MappingProxyType, NoneType
from typing import Any, get_args, get_origin

from cardc.runtime.model.history import History
from cardc.runtime.model.objects import NOT_CAST, CastRecord, GameObject, Player
from cardc.runtime.model.state import GameState
from cardc.runtime.persistence.description import is_shared, slots_of

Pairs = list[tuple[Any, Any]]


def copy_state(state: GameState) -> GameState:
    """An independent state that plays on as this one would. Observers stay with the original."""
    twins = _Twins()
    state.selections = {}  # cheaper to make again than to copy
    twins.unfilled[GameObject] += zip(state.battlefield, twins.add_zone(state.battlefield))
    changed = {*state.touched, *state.elsewhere}
    for player in state.players:
        for zone in (player.library, player.hand, player.graveyard):
            twins.add_cards(zone, twins[player], changed)
    copied: GameState = twins.copy_all([state])[0]
    copied.observers = []
    return copied


def filled_in(value: Any) -> Any:
    """The value itself, for one that a copy has put off copying."""
    if isinstance(value, _UnreadCard):
        value._fill()
    return value._read() if isinstance(value, _UnreadCast) else value


class _UnreadCard(GameObject):
    """A card that is as it was made. Most are never looked at, so one is filled in only when it is."""

    __slots__ = ()

    def __getattr__(self, name: str) -> Any:
        self._fill()
        return getattr(self, name)

    def __setattr__(self, name: str, value: Any) -> None:
        self._fill()
        setattr(self, name, value)

    def _fill(self) -> None:
        object.__setattr__(self, "__class__", GameObject)
        GameObject.__init__(self, self.id, self.card, self.card.resting_face, self.owner, self.zone)


class _UnreadCast:
    """Stands for a `CastRecord`, which leads to much that is over and done with, and is copied only if it is read."""

    __slots__ = ("_record", "_twins")

    def __init__(self, twins: "_Twins", record: "CastRecord | _UnreadCast") -> None:
        self._twins: _Twins | None = twins
        self._record: CastRecord = record._read() if isinstance(record, _UnreadCast) else record

    def __getattr__(self, name: str) -> Any:
        return getattr(self._read(), name)

    def _read(self) -> CastRecord:
        if (twins := self._twins) is not None:
            self._record, self._twins = CastRecord(*twins.copy_all(self._record)), None
        return self._record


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

    def add_zone(self, zone: list[GameObject]) -> list[GameObject]:
        """Most objects are in such lists, and are made here with no call for each."""
        new = self.containers[id(zone)] = [*map(object.__new__, repeat(GameObject, len(zone)))]
        self.update(zip(zone, new))
        return new

    def add_cards(self, zone: list[GameObject], owner: Player, changed: set[GameObject]) -> None:
        for old, new in zip(zone, self.add_zone(zone)):
            if type(old) is _UnreadCard or not (old.__dict__ or old.counters or old.token or old in changed):
                new.id, new.card = old.id, old.card
                new.owner, new.zone = owner, old.zone
                new.__class__ = _UnreadCard
            else:
                self.unfilled[GameObject].append((old, new))

    def copy_all(self, values: Iterable[Any]) -> list[Any]:
        copies = _copy_each(self, values)
        # Objects are filled from queues, as a stack of spells that target each other is deeper than Python's.
        while self.unfilled:
            kind, pairs = self.unfilled.popitem()
            _filler(kind)(pairs, self)
        self.containers.clear()  # ids can be reused before history comes to be copied
        return copies


Copier = Callable[[_Twins, Any], Any]


class _Copiers(dict[type, Copier | None]):
    """How to copy a value of each exact type, or None if it is shared."""

    def __missing__(self, kind: type) -> Copier | None:
        if is_shared(kind) or "__call__" in vars(kind):
            self[kind] = None
        elif issubclass(kind, tuple):
            self[kind] = _copy_tuple
        elif kind.__module__.startswith("cardc."):
            self[kind] = _Twins.__getitem__
        else:
            raise TypeError(f"a game's state cannot hold a {kind.__name__}")
        return self[kind]


def _copy_each(twins: _Twins, values: Iterable[Any]) -> list[Any]:
    copies = []
    for value in values:
        copy = _COPIERS[type(value)]
        copies.append(value if copy is None else copy(twins, value))
    return copies


def _copy_tuple(twins: _Twins, old: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple.__new__(type(old), _copy_each(twins, old)) if old else old


def _copy_list(twins: _Twins, old: list[Any]) -> Any:
    if (new := twins.containers.get(id(old))) is None:
        new = twins.containers[id(old)] = _copy_each(twins, old) if old else []
    return new


def _copy_dict(twins: _Twins, old: dict[Any, Any]) -> dict[Any, Any]:
    return dict(zip(_copy_each(twins, old), _copy_each(twins, old.values()))) if old else {}


def _copy_random(twins: _Twins, old: Random) -> Random:
    new = Random.__new__(Random)
    new.setstate(old.getstate())
    return new


_COPIERS = _Copiers(
    {
        MappingProxyType: None,
        list: _copy_list,
        dict: _copy_dict,
        set: lambda twins, old: set(_copy_each(twins, old)),
        frozenset: lambda twins, old: frozenset(_copy_each(twins, old)),
        Random: _copy_random,
        CastRecord: _UnreadCast,
        _UnreadCast: _UnreadCast,
        History: lambda twins, old: old.branch(twins.copy_all),
    }
)


def _copy_marks(twins: _Twins, old: dict[str, Any]) -> dict[str, Any]:
    new = old.copy()
    for name, value in old.items():
        if (copy := _COPIERS[type(value)]) is not None:
            new[name] = copy(twins, value)
    return new


@cache
def _filler(kind: type) -> Callable[[Pairs, _Twins], None]:
    """One assignment a slot, written out as `dataclasses` does: a loop is far slower."""
    slots = slots_of(kind) if hasattr(kind, "__slots__") else {}
    lines = [f"new.{slot} = {_copy_of(f'old.{slot}', hint)}" for slot, hint in slots.items()]
    if kind.__dictoffset__:
        lines.append("if marks := old.__dict__: new.__dict__ = copy_marks(twins, marks)")
    namespace: dict[str, Any] = {"copy_marks": _copy_marks, "NOT_CAST": NOT_CAST, "copiers": _COPIERS}
    source = "\n  ".join(["def fill(pairs, twins):\n for old, new in pairs:", *lines])
    exec(source, namespace)  # noqa: S102 - our own slots
    fill: Callable[[Pairs, _Twins], None] = namespace["fill"]
    return fill


def _copy_of(value: str, hint: Any) -> str:
    """The quickest code that copies a value of this type."""
    origin, parts = get_origin(hint), get_args(hint)
    copied = f"copiers[type({value})](twins, {value})"
    if is_shared(hint):
        return value
    if hint in (GameObject, Player, GameState):
        return f"twins[{value}]"
    if hint is CastRecord:
        return f"NOT_CAST if {value} is NOT_CAST else {copied}"
    if origin in (list, dict) and all(map(is_shared, parts)):
        return f"{value}.copy()"
    if origin in (tuple, Sequence):
        return f"{copied} if {value} else ()"
    if NoneType in parts:
        return f"None if {value} is None else {copied}"
    return copied
