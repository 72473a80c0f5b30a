"""Abilities that add to what the rules do with a resolving spell or with combat damage."""

from cardc.compiler.emit.abilities import definition
from cardc.compiler.emit.scope import Scope, emits
from cardc.dsl.ast import riders


@emits(riders.ReturnsOnResolving)
def emit_returns(returns: riders.ReturnsOnResolving, scope: Scope) -> list[str]:
    return definition("ReturnsOnResolving", scope, condition=scope.check("returns_if", returns.condition))


@emits(riders.Poisons)
def emit_poisons(poisons: riders.Poisons, scope: Scope) -> list[str]:
    return definition("Poisons", scope, amount=f"lambda ctx: {scope.expression().code(poisons.amount)}")
