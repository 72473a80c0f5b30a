"""What static abilities read, which says when the layers can take a short cut.

A generated function's code lists every attribute and global that it names. An ability is steady if all of those are
known to change only with `stale`. A name that is not listed here costs time and nothing else.
"""

from collections.abc import Iterator
from dis import get_instructions
from functools import lru_cache
from types import CodeType, FunctionType

from cardc.runtime.effects.changes import Boost, Gain
from cardc.runtime.model.abilities import Abilities, Objects, Static
from cardc.runtime.model.changes import Layer
from cardc.terms.words import BATTLEFIELD

_WHOLE_BOARD = ("battlefield", "on_battlefield", "you_control")
_STEADY_NAMES = frozenset(
    {
        *_WHOLE_BOARD,
        *("host", "source", "you", "this_object", "attached_to", "controller", "owner"),
        *("colors", "keywords", "mana_value", "name", "power", "subtypes", "supertypes", "token", "toughness", "types"),
        *("all", "any", "bool", "len", "max", "min", "sum"),
    }
)
_BLIND_NAMES = _STEADY_NAMES - {"keywords"} | {"attacking", "blocking", "counter_count", "size_counter", "tapped"}
_BLIND_NAMES |= {"active", "game", "graveyard", "hand", "life"}
_OWN_NAMES = frozenset({*_WHOLE_BOARD, "host", "source", "you", "this_object", "modified", "controller", "owner"})
_OWN_NAMES |= {"colors", "name", "subtypes", "supertypes", "token", "types"}


def is_pointwise(static: Static) -> bool:
    """Whether it gives fixed abilities or a fixed size bonus to permanents that it picks each by itself.

    No such effect changes anything that another reads, or cares what else is on the battlefield.
    """
    for change in static.changes:
        if type(change) is Gain:
            if any(isinstance(ability, Static) for ability in change.abilities):
                return False
        elif type(change) is not Boost or callable(change.power) or callable(change.toughness):
            return False
    return static.condition is None and static.zones == (BATTLEFIELD,) and _picks_one_by_one(static.affects)


@lru_cache(4096)
def _picks_one_by_one(affects: Objects) -> bool:
    if not isinstance(affects, FunctionType) or not _names_only(_OWN_NAMES, affects):
        return False
    steps = [step for code in _codes(affects.__code__) for step in get_instructions(code)]
    return sum(step.argval in _WHOLE_BOARD for step in steps) <= 1


def only_gives(static: Static) -> bool:
    """Whether all that it does to abilities is to give fixed ones."""
    return all(type(change) is Gain for change in static.changes if change.layer is Layer.ABILITY)


@lru_cache(4096)
def gives_blindly(static: Static) -> bool:
    """Whether it also picks its objects without regard to abilities, and so depends on no such effect (CR 613.8a)."""
    return only_gives(static) and _names_only(_BLIND_NAMES, (static.affects, static.condition))


@lru_cache(4096)
def are_steady(abilities: Abilities) -> bool:
    return all(map(_is_steady, abilities.statics))


def _is_steady(static: Static) -> bool:
    # What a gained ability reads is judged on the object that has gained it.
    values = [value for change in static.changes if type(change) is not Gain for value in vars(change).values()]
    return static.zones == (BATTLEFIELD,) and _names_only(_STEADY_NAMES, (static.affects, static.condition, *values))


def _names_only(known: frozenset[str], value: object) -> bool:
    if isinstance(value, FunctionType):
        names = (name for code in _codes(value.__code__) for name in code.co_names)
        return not value.__closure__ and all(name in known or name.isupper() for name in names)
    if isinstance(value, list | tuple):
        return all(_names_only(known, one) for one in value)
    return value is None or isinstance(value, int | str)


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)
