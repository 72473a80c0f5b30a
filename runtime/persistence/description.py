"""What a game's state is made of, read from the annotations of its classes. Copying and saving both go by this."""

from collections import abc
from enum import Enum
from functools import cache
from types import FunctionType, NoneType, UnionType
from typing import Any, ClassVar, Literal, Union, get_args, get_origin, get_type_hints

from cardc.runtime.model import (
    abilities,
    cards,
    casting_terms,
    context,
    dungeons,
    durations,
    events,
    mana,
    marks,
    objects,
    prompts,
    state,
)
from cardc.runtime.model.changes import Change
from cardc.runtime.model.costs import Cost
from cardc.runtime.model.examination import Examination
from cardc.runtime.model.ranges import Range
from cardc.terms.mana import ManaCost

DEFINITIONS = (
    *(abilities.Ability, abilities.Abilities, abilities.Instructions, abilities.Modes, abilities.Target),
    *(
        abilities.ManaTerms,
        abilities.On,
        cards.Card,
        cards.Face,
        dungeons.Dungeon,
        Change,
        Cost,
        ManaCost,
        FunctionType,
    ),
)
"""They never change, so games share them."""
_SHARED = (
    *(NoneType, int, float, str, range, type, Enum),
    *(Range, Examination, state.Settings, *get_args(prompts.Action), *DEFINITIONS),
)
_MODEL = (abilities, cards, casting_terms, context, dungeons, durations, events, mana, marks, objects, prompts, state)
_NAMES = {name: value for module in _MODEL for name, value in vars(module).items()}


@cache
def fields_of(kind: type) -> dict[str, Any]:
    """The type of each of its fields."""
    hints = get_type_hints(kind, localns=_NAMES)
    return {name: hint for name, hint in hints.items() if get_origin(hint) is not ClassVar}


@cache
def slots_of(kind: type) -> dict[str, Any]:
    """The fields that every instance has a value of its own for. The others are marks, in its `__dict__`."""
    slots = {slot for base in kind.__mro__ for slot in vars(base).get("__slots__", ())}
    return {name: hint for name, hint in fields_of(kind).items() if name in slots}


def is_shared(hint: Any) -> bool:
    """Whether a value of this type never changes and leads to nothing that does."""
    origin = get_origin(hint)
    if origin in (tuple, frozenset, Union, UnionType, abc.Mapping):
        return all(part is ... or is_shared(part) for part in get_args(hint))
    if origin is not None:
        return origin in (Literal, abc.Callable, type)
    return isinstance(hint, type) and issubclass(hint, _SHARED)
