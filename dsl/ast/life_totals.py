"""Setting a life total (CR 119.5)."""

from cardc.dsl.ast.base import Amount, Effect, node


@node
class SetLife(Effect):
    total: Amount
