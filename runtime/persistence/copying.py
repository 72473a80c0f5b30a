"""Copying a game's state. Definitions (cards, abilities, functions) are shared, and everything else is made anew."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import filterfalse, repeat
from operator import attrgetter
from types import MappingProxyType, NoneType, UnionType
from typing import Any, Union, get_args, get_origin

from cardc.runtime.model.context import Context
from cardc.runtime.model.history import History
from cardc.runtime.model.layering import Layering
from cardc.runtime.model.objects import NOT_CAST, CastRecord, GameObject, Player
from cardc.runtime.model.state import GameState, Index
from cardc.runtime.persistence.description import fields_of, is_shared, slots_of
from cardc.runtime.persistence.unread import (
    PILES,
    PlayerWithUnreadPiles,
    UnreadCard,
    UnreadCast,
    UnreadPile,
    unread_cards,
)
from cardc.terms.words import GRAVEYARD, Zone

Pairs = list[tuple[Any, Any]]
_COUNTERS, _ID = attrgetter("counters"), attrgetter("id")


def copy_state(state: GameState) -> GameState:
    """An independent state that plays on as this one would. Observers stay with the original."""
    twins = _Twins()
    state.shares_random = True
    twins.add_all(state.battlefield)
    unusual = [*filterfalse(twins.__contains__, (*state.touched, *state.elsewhere, *state.strays))]
    for player in state.players:
        unusual += filter(_COUNTERS, player.hand + _as_held(player, GRAVEYARD))  # none is ever put on one in a library
        twins.add_player(player, unusual)
    copied: GameState = twins.copy_all([state])[0]
    copied.observers = []
    return copied


def _as_held(player: Player, zone: Zone) -> list[GameObject]:
    """Its cards, or none if it is unread."""
    cards = PILES[zone].__get__(player)
    return cards if type(cards) is list else []


class _Twins(dict[Any, Any]):
    """Each mutable object's copy, made empty when first asked for."""

    __slots__ = ("piles", "unfilled")

    def __init__(self) -> None:
        self.piles: dict[tuple[Player, Zone], UnreadPile] = {}
        self.unfilled: defaultdict[type, Pairs] = defaultdict(list)

    def __missing__(self, old: Any) -> Any:
        kind = type(old)
        if kind is GameObject or kind is UnreadCard:
            if old.zone in PILES and (card := self.piles[old.owner, old.zone].twin_of(old)) is not None:
                return card
            kind = GameObject
        new = self[old] = object.__new__(kind)
        self.unfilled[kind].append((old, new))
        return new

    def add_all(self, objects: Sequence[GameObject]) -> list[GameObject]:
        """The same as asking for each, with no call for each."""
        new = [*map(object.__new__, repeat(GameObject, len(objects)))]
        self.update(pairs := [*zip(objects, new)])
        self.unfilled[GameObject] += pairs
        return new

    def add_player(self, old: Player, unusual: list[GameObject]) -> None:
        """Of their cards, only those with a mark and the `unusual` are copied at once."""
        new = self[old] = object.__new__(PlayerWithUnreadPiles)
        self.unfilled[Player].append((old, new))
        if plain := [*filterfalse(vars, old.hand)]:
            plain = [card for card in plain if card not in unusual] if unusual else plain
            self.update(zip(plain, unread_cards(plain, map(_ID, plain), new)))
        for zone, slot in PILES.items():
            cards = slot.__get__(old)
            if type(cards) is UnreadPile:
                like, ids, marked = cards.like, cards.ids, [*cards.made.values()]
            else:
                like, ids, marked = tuple(cards), [*map(_ID, cards)], [*filter(vars, cards)]
                if unusual:
                    marked += [obj for obj in dict.fromkeys(unusual) if obj in cards and obj not in marked]
            pile = self.piles[old, zone] = UnreadPile(like, ids, new)
            slot.__set__(new, pile)
            if marked:
                pile.made = {card.timestamp: twin for card, twin in zip(marked, self.add_all(marked))}

    def copy_all(self, values: Iterable[Any]) -> list[Any]:
        copies = _copy_each(self, values)
        # Objects are filled from queues, as a stack of spells that target each other is deeper than Python's.
        while self.unfilled:
            kind, pairs = self.unfilled.popitem()
            _filler(kind)(pairs, self)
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


def _copy_dict(twins: _Twins, old: dict[Any, Any]) -> dict[Any, Any]:
    return dict(zip(_copy_each(twins, old), _copy_each(twins, old.values()))) if old else {}


def _copy_cast(twins: _Twins, old: CastRecord | UnreadCast) -> UnreadCast:
    return UnreadCast(old, twins.copy_all)


_COPIERS = _Copiers(
    {
        MappingProxyType: None,
        list: _copy_each,
        dict: _copy_dict,
        set: lambda twins, old: set(_copy_each(twins, old)),
        frozenset: lambda twins, old: frozenset(_copy_each(twins, old)),
        CastRecord: _copy_cast,
        UnreadCast: _copy_cast,
        Layering: lambda twins, old: None,
        History: lambda twins, old: old.branch(twins.copy_all),
    }
)


def _copy_marks(twins: _Twins, old: dict[str, Any], shared: frozenset[str]) -> dict[str, Any]:
    new = old.copy()
    for name, value in old.items():
        if name not in shared and (copy := _COPIERS[type(value)]) is not None:
            new[name] = copy(twins, value)
    return new


_NOT_FILLED = {(Player, "library"): None, (Player, "graveyard"): None, (GameState, "_random"): "old._random"}
"""`copy_state` sees to these."""
_NOT_FILLED |= {(GameState, name): "{}" for name in ("selections", "screens")}  # cheaper to make again than to copy


@cache
def _filler(kind: type) -> Callable[[Pairs, _Twins], None]:
    """One assignment a slot, written out as `dataclasses` does: a loop is far slower."""
    slots = slots_of(kind) if hasattr(kind, "__slots__") else {}
    copies = {slot: _NOT_FILLED.get((kind, slot), _copy_of(f"old.{slot}", hint)) for slot, hint in slots.items()}
    lines = [f"new.{slot} = {copy}" for slot, copy in copies.items() if copy]
    if kind.__dictoffset__:
        lines.append("if marks := old.__dict__: new.__dict__ = copy_marks(twins, marks, shared)")
    namespace: dict[str, Any] = {"copy_marks": _copy_marks, "NOT_CAST": NOT_CAST, "copiers": _COPIERS}
    namespace |= {"copy_each": _copy_each, "shared": frozenset()}
    if slots:
        namespace["shared"] = frozenset(name for name, hint in fields_of(kind).items() if is_shared(hint))
    source = "\n  ".join(["def fill(pairs, twins):\n twin = twins.__getitem__\n for old, new in pairs:", *lines])
    exec(source, namespace)  # noqa: S102 - our own slots
    fill: Callable[[Pairs, _Twins], None] = namespace["fill"]
    return fill


def _copy_of(value: str, hint: Any) -> str:
    """The quickest code that copies a value of this type."""
    origin, parts = get_origin(hint), get_args(hint)
    copied = f"copiers[type({value})](twins, {value})"
    if is_shared(hint):
        return value
    if _has_a_twin(hint):
        return f"twins[{value}]"
    if hint is CastRecord:
        return f"NOT_CAST if {value} is NOT_CAST else {copied}"
    if hint == Index:
        return f"{{key: [(ability, twins[ctx]) for ability, ctx in found] for key, found in {value}.items()}}"
    if origin in (list, dict) and all(map(is_shared, parts)):
        return f"{value}.copy()"
    if origin is list:
        return f"[*{_copies_of(value, parts[0])}] if {value} else []"
    if origin is dict:
        keys, values = _copies_of(value, parts[0]), _copies_of(f"{value}.values()", parts[1])
        return f"dict(zip({keys}, {values})) if {value} else {{}}"
    if origin in (tuple, Sequence):
        return f"{copied} if {value} else ()"
    if NoneType in parts:
        others = [part for part in parts if part is not NoneType]
        return f"None if {value} is None else {_copy_of(value, others[0]) if len(others) == 1 else copied}"
    return copied


def _copies_of(values: str, hint: Any) -> str:
    return values if is_shared(hint) else f"map(twin, {values})" if _has_a_twin(hint) else f"copy_each(twins, {values})"


def _has_a_twin(hint: Any) -> bool:
    kinds = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    return all(kind in (GameObject, Player, GameState, Context) for kind in kinds)
