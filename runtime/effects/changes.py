"""What a continuous effect can do to an object, each in its layer (CR 613.1, 613.4)."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TypeAlias, TypeVar

from cardc.runtime.model.abilities import (
    NO_ABILITIES,
    Abilities,
    Ability,
    ManaAbility,
    Objects,
    Protection,
    Replacement,
    Static,
)
from cardc.runtime.model.cards import Face
from cardc.runtime.model.changes import Change, Layer
from cardc.runtime.model.context import Context
from cardc.runtime.model.forms import with_status
from cardc.runtime.model.grants import activated_abilities
from cardc.runtime.model.objects import GameObject
from cardc.runtime.model.size_limits import NUMBER_LIMIT
from cardc.terms.facets import Facet, joined, keyword_facet
from cardc.terms.subtypes import BASIC_LAND_TYPES, Declared, subtypes_for
from cardc.terms.words import ARTIFACT, COLOR_NAMES, CREATURE, ENCHANTMENT, LAND, CardType, Color, Supertype

_Word = TypeVar("_Word", bound=str)
Words: TypeAlias = Collection[_Word] | Callable[[Context], Collection[_Word]]
"""Colours or subtypes, or how to find the ones that were chosen each time that the layers are applied."""
Size = int | Callable[[Context, GameObject], int]
"""A number, or how to measure it for the affected object each time that the layers are applied."""


def _measure(size: Size, ctx: Context, obj: GameObject) -> int:
    measured = size if isinstance(size, int) else size(ctx, obj)
    NUMBER_LIMIT.check(abs(measured))
    return measured


def _is_plain(size: Size | None) -> bool:
    return size is None or (isinstance(size, int) and abs(size) <= NUMBER_LIMIT.most)


def _read(words: Words[_Word], ctx: Context) -> Collection[_Word]:
    return words(ctx) if callable(words) else words


def _set_abilities(obj: GameObject, abilities: Abilities) -> None:
    obj.abilities, obj.keywords = abilities, abilities.keywords


@lru_cache(1024)
def _without(abilities: Abilities, keywords: tuple[str, ...]) -> Abilities:
    return Abilities((one for one in abilities.all if one.keyword not in keywords), abilities.barred)


@lru_cache(1024)
def _barring(abilities: Abilities, keywords: frozenset[str]) -> Abilities:
    return Abilities(abilities.all, abilities.barred | keywords)


def _lose_abilities(obj: GameObject) -> None:
    none = _barring(NO_ABILITIES, obj.abilities.barred) if obj.abilities.barred else NO_ABILITIES
    _set_abilities(obj, none.plus(tuple(one for one in obj.abilities.activated if one.from_rules)))


@dataclass(frozen=True)
class CopyOf(Change):
    layer = Layer.COPY
    face: Face | None

    def apply(self, ctx: Context, obj: GameObject) -> None:
        if self.face is not None:
            obj.wear(with_status(obj, self.face))


@dataclass(frozen=True)
class GiveControl(Change):
    """The player in this seat controls it, for as long as they are in the game (CR 800.4a, b)."""

    layer = Layer.CONTROL
    writes = Facet.CONTROL | Facet.EFFECTS
    seat: int

    def apply(self, ctx: Context, obj: GameObject) -> None:
        if not (player := ctx.game.players[self.seat]).lost:
            obj.controller = player


@dataclass(frozen=True)
class Control(Change):
    """The effect's controller controls it."""

    layer = Layer.CONTROL
    writes = Facet.CONTROL | Facet.EFFECTS
    is_fixed = False

    def fixed(self, ctx: Context, obj: GameObject) -> Change:
        return GiveControl((ctx.you if ctx.since else ctx.source.controller).seat)


@dataclass(frozen=True)
class Rename(Change):
    """CR 612.8"""

    layer = Layer.TEXT
    writes = Facet.NAME
    name: str

    def apply(self, ctx: Context, obj: GameObject) -> None:
        obj.name = self.name


LAND_ABILITIES: dict[str, ManaAbility] = {}
"""The ability that each basic land type gives (CR 305.6). `casting.mana` fills it."""


@dataclass(frozen=True)
class AddTypes(Change):
    layer = Layer.TYPE
    types: Collection[CardType] = ()
    subtypes: Words[str] = ()
    supertypes: Collection[Supertype] = ()
    declared: Declared = ()

    @property
    def writes(self) -> int:
        written = Facet.TYPES if self.types or self.supertypes else Facet.NOTHING
        return written | (Facet.SUBTYPES if self.subtypes else 0) | (Facet.SOME_ABILITY if self._may_give_land else 0)

    @property
    def _may_give_land(self) -> bool:
        return callable(self.subtypes) or not BASIC_LAND_TYPES.keys().isdisjoint(self.subtypes)

    @property
    def is_fixed(self) -> bool:
        return not callable(self.subtypes)

    def fixed(self, ctx: Context, obj: GameObject) -> Change:
        return replace(self, subtypes=_read(self.subtypes, ctx))

    def apply(self, ctx: Context, obj: GameObject) -> None:
        obj.types = obj.types.union(self.types)
        obj.supertypes = obj.supertypes.union(self.supertypes)
        gained = _fitting(obj, frozenset(_read(self.subtypes, ctx)), self.declared) - obj.subtypes
        obj.subtypes |= gained
        if abilities := tuple(LAND_ABILITIES[kind] for kind in BASIC_LAND_TYPES if kind in gained):
            _set_abilities(obj, obj.abilities.plus(abilities))


@dataclass(frozen=True)
class SetTypes(AddTypes):
    """New card types replace the old, and new subtypes those of their own set (CR 205.1a)."""

    @property
    def writes(self) -> int:
        return super().writes | Facet.SUBTYPES | (Facet.ABILITIES | Facet.EFFECTS if self._may_give_land else 0)

    def apply(self, ctx: Context, obj: GameObject) -> None:
        subtypes, declared = frozenset(_read(self.subtypes, ctx)), self.declared
        keeps_types = set(self.types) == {ARTIFACT, CREATURE}  # CR 205.1b
        if self.types and not keeps_types:
            obj.types = frozenset(self.types)
            obj.subtypes = _fitting(obj, obj.subtypes, declared)
        families: Sequence[CardType] = (CREATURE,) if keeps_types else (CREATURE, ARTIFACT, ENCHANTMENT)
        for kind in families:
            if subtypes_for(kind, subtypes, declared):
                obj.subtypes -= subtypes_for(kind, obj.subtypes, declared)
        if LAND in obj.types and not BASIC_LAND_TYPES.keys().isdisjoint(subtypes):  # CR 305.7
            obj.subtypes -= subtypes_for(LAND, obj.subtypes, declared)
            _lose_abilities(obj)
        super().apply(ctx, obj)


@dataclass(frozen=True)
class LoseTypes(Change):
    """The subtypes that went with a lost type go too (CR 205.1a), and all of those that go with `subtypes_of`."""

    layer = Layer.TYPE
    writes = Facet.TYPES | Facet.SUBTYPES | Facet.SOME_ABILITY
    types: Collection[CardType] = ()
    supertypes: Collection[Supertype] = ()
    subtypes: Collection[str] = ()
    subtypes_of: CardType | None = None
    declared: Declared = ()

    def apply(self, ctx: Context, obj: GameObject) -> None:
        obj.types = obj.types.difference(self.types)
        obj.supertypes = obj.supertypes.difference(self.supertypes)
        family = subtypes_for(self.subtypes_of, obj.subtypes, self.declared) if self.subtypes_of else ()
        kept = _fitting(obj, obj.subtypes.difference(self.subtypes, family), self.declared)
        if lost := [LAND_ABILITIES[kind] for kind in BASIC_LAND_TYPES if kind in obj.subtypes - kept]:  # CR 305.6
            _set_abilities(obj, Abilities(ability for ability in obj.abilities.all if ability not in lost))
        obj.subtypes = kept


def _fitting(obj: GameObject, subtypes: frozenset[str], declared: Declared) -> frozenset[str]:
    """An object cannot have a subtype that goes with none of its types (CR 205.3d)."""
    return _fitting_types(obj.types, subtypes, declared)


@lru_cache(4096)
def _fitting_types(types: frozenset[CardType], subtypes: frozenset[str], declared: Declared) -> frozenset[str]:
    return frozenset[str]().union(*[subtypes_for(kind, subtypes, declared) for kind in types])


@dataclass(frozen=True)
class SetColors(Change):
    layer = Layer.COLOR
    writes = Facet.COLORS
    colors: Words[Color]

    @property
    def is_fixed(self) -> bool:
        return not callable(self.colors)

    def fixed(self, ctx: Context, obj: GameObject) -> Change:
        return replace(self, colors=_read(self.colors, ctx))

    def apply(self, ctx: Context, obj: GameObject) -> None:
        obj.colors = frozenset(_read(self.colors, ctx))


@dataclass(frozen=True)
class AddColors(SetColors):
    def apply(self, ctx: Context, obj: GameObject) -> None:
        obj.colors = obj.colors.union(_read(self.colors, ctx))


def _written_by_giving(ability: Ability) -> int:
    made = Facet.EFFECTS if isinstance(ability, Static) else Facet.RULES if isinstance(ability, Replacement) else 0
    return keyword_facet(ability.keyword) | made


@dataclass(init=False, unsafe_hash=True)
class Gain(Change):
    layer = Layer.ABILITY
    abilities: tuple[Ability, ...]

    def __init__(self, *abilities: Ability) -> None:
        self.abilities = abilities

    @property
    def writes(self) -> int:
        return joined(map(_written_by_giving, self.abilities))

    def apply(self, ctx: Context, obj: GameObject) -> None:
        _set_abilities(obj, obj.abilities.plus(self.abilities))


@dataclass(frozen=True)
class _IsOfColor:
    color: Color

    def __call__(self, ctx: Context, source: GameObject) -> bool:
        return self.color in source.colors


_PROTECTIONS = {
    color: Protection(text=f"protection from {name}", keyword="protection", against=_IsOfColor(color))
    for color, name in COLOR_NAMES.items()
}


@lru_cache(4096)
def _protection_from(color: Color, spared: int | None) -> Protection:
    return _PROTECTIONS[color] if spared is None else replace(_PROTECTIONS[color], spared=spared)


@dataclass(frozen=True)
class GainProtection(Change):
    layer = Layer.ABILITY
    writes = Facet.SOME_ABILITY
    is_fixed = False
    colors: Words[Color]
    spares_source: bool = False

    def fixed(self, ctx: Context, obj: GameObject) -> Change:
        spared = ctx.source.id if self.spares_source else None
        return Gain(*(_protection_from(color, spared) for color in _read(self.colors, ctx)))


@dataclass(frozen=True)
class GainActivated(Change):
    layer = Layer.ABILITY
    writes = Facet.SOME_ABILITY
    is_fixed = False
    of: Objects

    def fixed(self, ctx: Context, obj: GameObject) -> Change:
        return Gain(*activated_abilities(ctx, self.of(ctx)))


def variants_of(keyword: str, objects: Sequence[GameObject]) -> tuple[Ability, ...]:
    """CR 702.1c"""
    return tuple({id(one): one for obj in objects for one in obj.abilities.all if one.keyword == keyword}.values())


@dataclass(frozen=True)
class GainVariants(Change):
    layer = Layer.ABILITY
    is_fixed = False
    keyword: str
    of: Objects

    def fixed(self, ctx: Context, obj: GameObject) -> Change:
        return Gain(*variants_of(self.keyword, self.of(ctx)))


def cards_off_battlefield(ctx: Context) -> list[GameObject]:
    owned = [card for player in ctx.players for zone in player.zones.values() for card in zone]
    return [obj for obj in (*owned, *ctx.stack) if not obj.token and obj.ability is None]


@dataclass(init=False, unsafe_hash=True)
class Lose(Change):
    layer = Layer.ABILITY
    writes = Facet.ABILITIES | Facet.EFFECTS
    keywords: tuple[str, ...]

    def __init__(self, *keywords: str) -> None:
        self.keywords = keywords

    def apply(self, ctx: Context, obj: GameObject) -> None:
        if not obj.keywords.isdisjoint(self.keywords):
            _set_abilities(obj, _without(obj.abilities, self.keywords))


class CantHave(Lose):
    def apply(self, ctx: Context, obj: GameObject) -> None:
        _set_abilities(obj, _barring(obj.abilities, frozenset(self.keywords)))


@dataclass(frozen=True)
class LoseAllAbilities(Change):
    layer = Layer.ABILITY
    writes = Facet.ABILITIES | Facet.EFFECTS

    def apply(self, ctx: Context, obj: GameObject) -> None:
        _lose_abilities(obj)


@dataclass(frozen=True)
class SetSize(Change):
    layer = Layer.BASE_SIZE
    writes = Facet.SIZE
    power: Size | None = None
    toughness: Size | None = None

    @property
    def is_fixed(self) -> bool:
        return _is_plain(self.power) and _is_plain(self.toughness)

    def fixed(self, ctx: Context, obj: GameObject) -> Change:
        return SetSize(*(size if size is None else _measure(size, ctx, obj) for size in (self.power, self.toughness)))

    def apply(self, ctx: Context, obj: GameObject) -> None:
        if self.power is not None:
            obj.power = obj.base_power = _measure(self.power, ctx, obj)
        if self.toughness is not None:
            obj.toughness = obj.base_toughness = _measure(self.toughness, ctx, obj)


@dataclass(frozen=True)
class Boost(Change):
    layer = Layer.SIZE
    writes = Facet.SIZE
    power: Size
    toughness: Size

    @property
    def is_fixed(self) -> bool:
        return _is_plain(self.power) and _is_plain(self.toughness)

    def fixed(self, ctx: Context, obj: GameObject) -> Change:
        return Boost(_measure(self.power, ctx, obj), _measure(self.toughness, ctx, obj))

    def apply(self, ctx: Context, obj: GameObject) -> None:
        power, toughness = self.power, self.toughness
        obj.power += power if isinstance(power, int) else power(ctx, obj)
        obj.toughness += toughness if isinstance(toughness, int) else toughness(ctx, obj)


class SwitchSize(Change):
    layer = Layer.SWITCH
    writes = Facet.SIZE

    def apply(self, ctx: Context, obj: GameObject) -> None:
        obj.power, obj.toughness = obj.toughness, obj.power
