"""What objects have in common."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Sequence

from cardc.runtime.model.context import Some, listed
from cardc.runtime.model.objects import GameObject
from cardc.terms.subtypes import BASIC_LAND_TYPES, CREATURE_TYPES, Declared, subtypes_for
from cardc.terms.words import CREATURE, KINDRED, LAND, PERMANENT_TYPES, Color

Values = Callable[[GameObject], Collection[Hashable]]


class Aspect:
    """Each gives an object's values: its names, its colours, and so on."""

    @staticmethod
    def name(obj: GameObject) -> list[str]:
        """A split card has two names (CR 709.4a), and a face-down permanent none (CR 708.2a)."""
        return obj.name.split(" // ") if obj.name else []

    @staticmethod
    def color(obj: GameObject) -> Collection[str]:
        return obj.colors

    @staticmethod
    def card_type(obj: GameObject) -> Collection[str]:
        return obj.types

    @staticmethod
    def permanent_type(obj: GameObject) -> Collection[str]:
        return obj.types & PERMANENT_TYPES

    @staticmethod
    def creature_type(obj: GameObject, declared: Declared = ()) -> Collection[str]:
        if obj.types.isdisjoint((CREATURE, KINDRED)):
            return ()
        has_all = CREATURE_TYPES <= obj.subtypes  # and so the declared ones too (CR 702.73a)
        return subtypes_for(CREATURE, obj.subtypes.union(name for name, _ in declared if has_all), declared)

    @staticmethod
    def land_type(obj: GameObject, declared: Declared = ()) -> Collection[str]:
        return subtypes_for(LAND, obj.subtypes, declared)

    @staticmethod
    def basic_land_type(obj: GameObject) -> Collection[str]:
        return obj.subtypes & BASIC_LAND_TYPES.keys()

    @staticmethod
    def mana_value(obj: GameObject) -> list[int]:
        return [obj.mana_value]

    @staticmethod
    def mana_cost(obj: GameObject) -> list[Hashable]:
        cost = obj.copiable.cost
        return [] if cost is None else [(cost.xs, cost.generic, *sorted(cost.symbols))]

    @staticmethod
    def total_size(obj: GameObject) -> list[int]:
        return [obj.power + obj.toughness]

    @staticmethod
    def power(obj: GameObject) -> list[int]:
        return [obj.power]

    @staticmethod
    def toughness(obj: GameObject) -> list[int]:
        return [obj.toughness]

    @staticmethod
    def counter_kind(obj: GameObject) -> Collection[str]:
        return obj.counters.keys()

    @staticmethod
    def owner(obj: GameObject) -> list[int]:
        return [obj.owner.seat]

    @staticmethod
    def controller(obj: GameObject) -> list[int]:
        return [obj.controller.seat]


def shares(aspect: Values, obj: GameObject, *others: Some[GameObject]) -> bool:
    own = aspect(obj)
    return any(_overlap(own, aspect(other)) for some in others for other in listed(some))


def _overlap(one: Collection[Hashable], other: Collection[Hashable]) -> bool:
    if _are_all_types(one) or _are_all_types(other):
        return bool(one and other)
    return any(value in one for value in other)


def _are_all_types(values: Collection[Hashable]) -> bool:
    """Every creature type includes those that are only on some card's type line (CR 702.73a)."""
    return isinstance(values, frozenset) and CREATURE_TYPES <= values


def _tallied(aspect: Values, objects: Some[GameObject]) -> Counter[Hashable]:
    each = [aspect(obj) for obj in listed(objects)]
    every = {value for values in each for value in values}
    return Counter(value for values in each for value in (every if _are_all_types(values) else values))


def kinds_among(aspect: Values, objects: Some[GameObject]) -> int:
    if aspect is Aspect.name:  # a card with two names is still one thing that is named differently
        return len({obj.name for obj in listed(objects) if obj.name})
    return len(_tallied(aspect, objects))


def most_alike(aspect: Values, objects: Some[GameObject]) -> int:
    """The size of the largest group that has one value in common."""
    return max(_tallied(aspect, objects).values(), default=0)


def all_alike(aspect: Values, objects: Sequence[GameObject]) -> bool:
    return len(objects) < 2 or most_alike(aspect, objects) == len(objects)


def all_differ(aspect: Values, objects: Sequence[GameObject]) -> bool:
    nameless = aspect is Aspect.name and len(objects) > 1 and not all(obj.name for obj in objects)  # CR 201.2b
    return most_alike(aspect, objects) < 2 and not nameless


def is_most_common(color: Color, objects: Some[GameObject]) -> bool:
    counts = _tallied(Aspect.color, objects)
    return counts[color] == max(counts.values(), default=0)
