"""Keyword actions that need more than the standard library's text can say (CR 701)."""

from cardc.dsl.ast.base import Amount, Effect, Ref, node


@node
class Explore(Effect):
    what: Ref


@node
class Connive(Effect):
    what: Ref


@node
class Bolster(Effect):
    amount: Amount
