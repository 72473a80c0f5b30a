"""Abilities and effects that change how spells are cast."""

from cardc.dsl.ast.base import Ability, Amount, Condition, Continuous, Ref, node
from cardc.dsl.ast.flow import Cost
from cardc.terms.mana import ManaCost
from cardc.terms.words import Zone


@node
class AdditionalCost(Ability):
    options: tuple[Cost, ...]
    optional: bool = False
    repeatable: bool = False


@node
class AlternativeCost(Ability):
    cost: Cost
    zone: Zone | None = None
    condition: Condition | None = None
    exile_after: bool = False


@node
class CastOnlyIf(Ability):
    condition: Condition


@node
class OwnCostChange(Ability):
    mana: ManaCost
    amount: Amount
    more: bool
    condition: Condition | None = None


@node
class CostChange(Continuous):
    spells: Ref
    mana: ManaCost
    amount: Amount
    more: bool


@node
class MayPlay(Continuous):
    player: Ref
    cards: Ref
    lands: bool
    free: bool = False
