"""Static abilities that add to what the rules do with combat damage."""

from cardc.dsl.ast.base import Ability, Amount, node


@node
class Poisons(Ability):
    amount: Amount
