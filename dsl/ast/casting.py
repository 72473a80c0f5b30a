"""Abilities and effects that change how spells are cast."""

from cardc.dsl.ast.base import Ability, Amount, Condition, Continuous, Ref, node
from cardc.dsl.ast.flow import Cost
from cardc.terms.mana import ManaCost


@node
class AdditionalCost(Ability):
    options: tuple[Cost, ...]
    optional: bool = False
    repeatable: bool = False


@node
class AlternativeCost(Ability):
    cost: Cost
    condition: Condition | None = None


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
