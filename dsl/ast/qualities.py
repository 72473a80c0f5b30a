"""Filters: what a noun phrase says of the things that it picks out."""

from typing import Literal

from cardc.dsl.ast.amounts import Aspect, Comparison, Stat
from cardc.dsl.ast.base import Amount, Quality, Ref, Sort, node
from cardc.terms.mana import ManaCost
from cardc.terms.subtypes import NONCREATURE_SUBTYPES, SUBTYPES_OF
from cardc.terms.words import CardType, Color, Supertype, Zone


@node
class AllOf(Quality):
    parts: tuple[Quality, ...]


@node
class AnyOf(Quality):
    parts: tuple[Quality, ...]


@node
class Not(Quality):
    quality: Quality


@node
class Kind(Quality):
    """The nouns that say where to look (CR 109.2)."""

    kind: Literal["permanent", "card", "spell", "ability", "source", "player", "opponent"]


@node
class IsType(Quality):
    type: CardType


@node
class HasOwnType(Quality):
    """By its copiable values, whatever other effects make it."""

    type: CardType


@node
class IsSupertype(Quality):
    supertype: Supertype


@node
class IsSubtype(Quality):
    subtype: str


@node
class IsColor(Quality):
    color: Color


@node
class Status(Quality):
    """A one-word test, such as tapped or multicolored."""

    word: str


@node
class HasKeyword(Quality):
    keyword: str


@node
class HasStat(Quality):
    stat: Stat
    comparison: Comparison
    amount: Amount


@node
class HasKinds(Quality):
    """How many colours or card types it has."""

    aspect: Aspect
    comparison: Comparison
    amount: Amount


@node
class HasParity(Quality):
    stat: Stat | Literal["counters"]
    odd: bool


@node
class HasTotalSize(Quality):
    """Its power and toughness, added up."""

    comparison: Comparison
    amount: Amount


@node
class HasSymbols(Quality):
    """Mana symbols of a colour, in its mana cost."""

    color: Color
    comparison: Comparison
    amount: Amount


@node
class CreatedWith(Quality):
    """A linked ability of this object created it (CR 607.2c)."""

    source: Ref


@node
class HasManaCost(Quality):
    cost: ManaCost


@node
class HasCounters(Quality):
    kind: str | None
    comparison: Comparison
    amount: Amount


@node
class ControlledBy(Quality):
    player: Ref
    casts: bool = False
    """The word was "cast"."""


@node
class OwnedBy(Quality):
    player: Ref


@node
class InZone(Quality):
    zone: Zone
    owner: Ref | None = None


@node
class Among(Quality):
    group: Ref


@node
class OtherThan(Quality):
    """With no `what`, it is "another" or "other", and the binder says what it is other than."""

    what: Ref | None = None


@node
class Named(Quality):
    name: str | None
    """None for the card's own name."""


@node
class OfChosen(Quality):
    what: Literal["color", "type"]


@node
class Above(Quality):
    """Nearer the top of the same graveyard (CR 404.2)."""

    card: Ref
    directly: bool = False


@node
class AttachedTo(Quality):
    host: Ref


@node
class InCombatWith(Quality):
    how: Literal["blocking", "blocked by"]
    creature: Ref


@node
class Targets(Quality):
    what: Ref
    only: bool = False
    """It has no other target (CR 115.9c)."""


@node
class TargetCount(Quality):
    """CR 115.9a"""

    comparison: Comparison
    amount: Amount


@node
class Attacking(Quality):
    defender: Ref


@node
class Wearing(Quality):
    """It has these attached to it."""

    attachments: Ref


@node
class AbilityOf(Quality):
    """An ability on the stack, by its source."""

    source: Ref


@node
class CastFrom(Quality):
    """Said of a spell, or of the permanent that it became. With `elsewhere`, it was cast from any other zone."""

    zone: Zone
    owner: Ref | None
    elsewhere: bool = False


@node
class EnteredFrom(Quality):
    zone: Zone
    owner: Ref | None


@node
class ExiledWith(Quality):
    """A linked ability of this object exiled it, and it is still there (CR 607.2a)."""

    source: Ref


_JOINED = (AllOf, AnyOf)


def all_of(*parts: Quality | None) -> Quality:
    flat = tuple(inner for part in parts if part is not None for inner in conjuncts(part))
    return flat[0] if len(flat) == 1 else AllOf(flat)


def any_of(*parts: Quality) -> Quality:
    flat = tuple(inner for part in parts for inner in (part.parts if isinstance(part, AnyOf) else (part,)))
    return flat[0] if len(flat) == 1 else AnyOf(flat)


def conjuncts(quality: Quality) -> tuple[Quality, ...]:
    return quality.parts if isinstance(quality, AllOf) else (quality,)


def without_copies(spells: Quality) -> Quality:
    """Of those on the stack, a copy is among the spells that you control, but not those that you cast (CR 707.10)."""
    is_cast = any(isinstance(part, ControlledBy) and part.casts for part in conjuncts(spells))
    return all_of(spells, Status("cast")) if is_cast else spells


def asserted(quality: Quality) -> list[Quality]:
    """The simple tests that it joins with "and" and "or"."""
    if not isinstance(quality, _JOINED):
        return [quality]
    return [test for part in quality.parts for test in (asserted(part) if isinstance(part, _JOINED) else (part,))]


def sort_of_quality(quality: Quality) -> Sort:
    if isinstance(quality, Kind):
        return "player" if quality.kind in ("player", "opponent") else "object"
    if isinstance(quality, AllOf):
        sorts = set(map(sort_of_quality, quality.parts))
        return "any" if "any" in sorts else "player" if "player" in sorts else "object"
    if isinstance(quality, AnyOf):
        sorts = set(map(sort_of_quality, quality.parts))
        return sorts.pop() if len(sorts) == 1 else "any"
    return "object"


_TYPE_OF = {subtype: card_type for card_type, subtypes in SUBTYPES_OF.items() for subtype in subtypes}


def nouns_of(quality: Quality) -> frozenset[str]:
    """The words by which "that ..." can refer back to something with this quality."""
    nouns: set[str] = set()
    for part in asserted(quality):
        if isinstance(part, Kind):
            nouns.add(part.kind)
        elif isinstance(part, IsType):
            nouns.add(part.type.lower())
        elif isinstance(part, IsSubtype):
            card_type = _TYPE_OF[part.subtype] if part.subtype in NONCREATURE_SUBTYPES else "creature"
            nouns |= {part.subtype.lower(), card_type.lower()}
        elif isinstance(part, Status) and part == Status("token"):
            nouns.add("token")
    return frozenset(nouns)


def is_place(quality: Quality) -> bool:
    return all(isinstance(part, InZone | Among | ExiledWith) for part in asserted(quality))
