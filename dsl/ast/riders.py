"""Static abilities that add to what the rules do with a resolving spell or with combat damage."""

from cardc.dsl.ast.base import Ability, Amount, Condition, node


@node
class ReturnsOnResolving(Ability):
    condition: Condition


@node
class Poisons(Ability):
    amount: Amount
