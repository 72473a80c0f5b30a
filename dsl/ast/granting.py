"""Abilities given to spells, and to cards that are not on the battlefield."""

from cardc.dsl.ast.base import Ability, Condition, Continuous, Effect, Quality, Ref, node


@node
class SpellsGain(Continuous):
    spells: Quality
    abilities: tuple[Ability, ...]
    as_cast: bool = False
    """They gain them once, as they are cast (CR 610.5)."""


@node
class CardsGain(Continuous):
    cards: Ref
    abilities: tuple[Ability, ...]


@node
class HasAsSpell(Ability):
    """ "This spell has ... as long as ..." """

    abilities: tuple[Ability, ...]
    condition: Condition


@node
class NextCast(Quality):
    """The first such spell that you cast after the effect begins."""

    spells: Quality


@node
class OwnManaCost(Effect):
    """As a cost, the mana cost of the card that has the ability."""
