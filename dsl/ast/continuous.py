"""Continuous effects: changes to objects, and to the rules."""

from typing import Literal

from cardc.dsl.ast.base import Ability, Amount, Change, Continuous, Ref, node
from cardc.dsl.ast.conditions import StaticCondition
from cardc.terms.words import CardType, Color, Supertype


@node
class Affects(Continuous):
    subject: Ref
    changes: tuple[Change, ...]


@node
class AsLongAs(Continuous):
    condition: StaticCondition
    continuous: Continuous


@node
class Together(Continuous):
    parts: tuple[Continuous, ...]


@node
class StaticWhere(Continuous):
    continuous: Continuous
    definition: Amount


@node
class AffectsPlayers(Continuous):
    """`rule` is the name of the runtime's constant for the rule that changes."""

    players: Ref
    rule: str
    against: Ref | None = None
    amount: Amount | None = None


@node
class Restriction(Change):
    """`rule` is the name of the runtime's constant for the rule that changes."""

    rule: str
    against: Ref | None = None
    amount: Amount | None = None


@node
class Boost(Change):
    power: Amount
    toughness: Amount


@node
class SetSize(Change):
    power: Amount | None
    toughness: Amount | None
    defining: bool = False


@node
class SwitchSize(Change):
    pass


@node
class Gain(Change):
    abilities: tuple[Ability, ...]


@node
class Lose(Change):
    keywords: tuple[str, ...] | Literal["all abilities"]


@node
class BecomeTypes(Change):
    supertypes: tuple[Supertype, ...]
    types: tuple[CardType, ...]
    subtypes: tuple[str, ...]
    adding: bool


@node
class LoseTypes(Change):
    supertypes: tuple[Supertype, ...]
    types: tuple[CardType, ...]


@node
class Rename(Change):
    name: str | None
    """None for the card's own name."""


@node
class BecomeColors(Change):
    colors: tuple[Color, ...]
    adding: bool


@node
class Control(Change):
    """The acting player controls it."""
