"""Abilities that add to what the rules do with combat damage."""

from cardc.compiler.emit.abilities import definition
from cardc.compiler.emit.scope import Scope, emits
from cardc.dsl.ast import riders


@emits(riders.Poisons)
def emit_poisons(poisons: riders.Poisons, scope: Scope) -> list[str]:
    return definition("Poisons", scope, amount=f"lambda ctx: {scope.expression().code(poisons.amount)}")
