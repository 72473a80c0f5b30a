"""Commanders and partners."""

from cardc.compiler.lower.abilities import definition
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.python.spelling import call, constant, literal
from cardc.dsl.ast.commander import CommanderCasts, CopiesAllowed, MayBeCommander, Partner


@emits(Partner)
def emit_partner(partner: Partner, scope: Scope) -> list[str]:
    keyword = constant(partner.keyword.replace("'", ""))
    return [call("Partner", keyword=keyword, name=literal(partner.name) if partner.name else None)]


emits(MayBeCommander)(lambda _, scope: definition("MayBeCommander", scope))
emits(CopiesAllowed)(lambda rule, s: definition("CopiesAllowed", s, most=None if rule.most is None else str(rule.most)))
emits(CommanderCasts)(lambda _, scope: "commander_casts(ctx.you)")
