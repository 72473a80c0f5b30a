"""Abilities given to spells, and to cards that are not on the battlefield."""

from cardc.dsl.ast.base import Ability, Continuous, Effect, Quality, Ref, node


@node
class SpellsGain(Continuous):
    spells: Quality
    abilities: tuple[Ability, ...]


@node
class CardsGain(Continuous):
    cards: Ref
    abilities: tuple[Ability, ...]


@node
class FirstCast(Quality):
    """The first such spell that you cast in a turn or, if `next`, since the effect began."""

    spells: Quality
    next: bool


@node
class OwnManaCost(Effect):
    """As a cost, the mana cost of the card that has the ability."""
