"""What objects have in common. An aspect is a function that gives an object's names, colours, types or the like."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Sequence

from cardc.runtime.model.context import Some, listed
from cardc.runtime.model.objects import GameObject
from cardc.terms.subtypes import BASIC_LAND_TYPES, CREATURE_TYPES, LAND_TYPES
from cardc.terms.words import PERMANENT_TYPES

Aspect = Callable[[GameObject], Collection[Hashable]]


def names_of(obj: GameObject) -> list[str]:
    """A split card has two names (CR 709.4a), and a face-down permanent none (CR 708.2a)."""
    return obj.name.split(" // ") if obj.name else []


def colors_of(obj: GameObject) -> Collection[str]:
    return obj.colors


def card_types_of(obj: GameObject) -> Collection[str]:
    return obj.types


def permanent_types_of(obj: GameObject) -> Collection[str]:
    return obj.types & PERMANENT_TYPES


def creature_types_of(obj: GameObject) -> Collection[str]:
    return obj.subtypes & CREATURE_TYPES


def land_types_of(obj: GameObject) -> Collection[str]:
    return obj.subtypes & LAND_TYPES


def basic_land_types_of(obj: GameObject) -> Collection[str]:
    return obj.subtypes & BASIC_LAND_TYPES.keys()


def mana_values_of(obj: GameObject) -> list[int]:
    return [obj.mana_value]


def powers_of(obj: GameObject) -> list[int]:
    return [obj.power]


def toughnesses_of(obj: GameObject) -> list[int]:
    return [obj.toughness]


def counter_kinds_of(obj: GameObject) -> Collection[str]:
    return obj.counters.keys()


def shares(aspect: Aspect, obj: GameObject, *others: Some[GameObject]) -> bool:
    own = aspect(obj)
    return any(value in own for some in others for other in listed(some) for value in aspect(other))


def _tallied(aspect: Aspect, objects: Some[GameObject]) -> Counter[Hashable]:
    return Counter(value for obj in listed(objects) for value in aspect(obj))


def kinds_among(aspect: Aspect, objects: Some[GameObject]) -> int:
    return len(_tallied(aspect, objects))


def most_alike(aspect: Aspect, objects: Some[GameObject]) -> int:
    """The size of the largest group that has one value in common."""
    return max(_tallied(aspect, objects).values(), default=0)


def all_alike(aspect: Aspect, objects: Sequence[GameObject]) -> bool:
    return len(objects) < 2 or most_alike(aspect, objects) == len(objects)


def all_differ(aspect: Aspect, objects: Sequence[GameObject]) -> bool:
    nameless = aspect is names_of and len(objects) > 1 and not all(obj.name for obj in objects)  # CR 201.2b
    return most_alike(aspect, objects) < 2 and not nameless
