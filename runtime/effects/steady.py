"""What static abilities read, which says when the layers can take a short cut.

A generated function's code lists every attribute and global that it names. An ability is steady if all of those are
known to change only with `layers_stale`. A name that is not listed here costs time and nothing else.
"""

from collections.abc import Iterator
from functools import lru_cache
from types import CodeType, FunctionType

from cardc.runtime.effects.changes import Gain, Layer
from cardc.runtime.model.abilities import Abilities, Static
from cardc.terms.words import BATTLEFIELD

_STEADY_NAMES = frozenset(
    {
        *("battlefield", "host", "source", "you", "this_object", "attached_to", "controller", "owner"),
        *("colors", "keywords", "mana_value", "name", "power", "subtypes", "supertypes", "token", "toughness", "types"),
        *("all", "any", "bool", "len", "max", "min", "sum"),
    }
)
_BLIND_NAMES = _STEADY_NAMES - {"keywords"} | {"attacking", "blocking", "counter_count", "size_counter", "tapped"}
_BLIND_NAMES |= {"active", "game", "graveyard", "hand", "life"}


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
        names = _names(value.__code__)
        return not value.__closure__ and all(name in known or name.isupper() for name in names)
    if isinstance(value, list | tuple):
        return all(_names_only(known, one) for one in value)
    return value is None or isinstance(value, int | str)


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)
