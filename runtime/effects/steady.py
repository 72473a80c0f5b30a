"""Which static abilities need applying again only when the battlefield's permanents or effects change.

A generated function's code lists every attribute and global that it names. An ability is steady if all of those are
known to change only with `layers_stale`. Any other name makes it unsteady, which costs time and nothing else.
"""

from collections.abc import Iterator
from functools import lru_cache
from types import CodeType, FunctionType

from cardc.runtime.effects.changes import Gain
from cardc.runtime.model.abilities import Abilities, Static
from cardc.terms.words import BATTLEFIELD

_STEADY_NAMES = frozenset(
    {
        *("battlefield", "host", "source", "you", "this_object", "attached_to", "controller", "owner"),
        *("colors", "keywords", "mana_value", "name", "power", "subtypes", "supertypes", "token", "toughness", "types"),
        *("all", "any", "bool", "len", "max", "min", "sum"),
    }
)


@lru_cache(4096)
def are_steady(abilities: Abilities) -> bool:
    return all(map(_is_steady, abilities.statics))


def _is_steady(static: Static) -> bool:
    # What a gained ability reads is judged on the object that has gained it.
    values = [value for change in static.changes if type(change) is not Gain for value in vars(change).values()]
    return static.zones == (BATTLEFIELD,) and all(map(_is_steady_value, (static.affects, static.condition, *values)))


def _is_steady_value(value: object) -> bool:
    if isinstance(value, FunctionType):
        names = _names(value.__code__)
        return not value.__closure__ and all(name in _STEADY_NAMES or name.isupper() for name in names)
    if isinstance(value, list | tuple):
        return all(map(_is_steady_value, value))
    return value is None or isinstance(value, int | str)


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)
