"""Commanders and partners."""

from cardc.compiler.lower.definitions import definition
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.lower.vocabulary import constant
from cardc.compiler.python.building import call, string
from cardc.compiler.python.quoting import py
from cardc.compiler.python.tree import Expr
from cardc.dsl.ast.commander import CommanderCasts, CopiesAllowed, MayBeCommander, Partner


@emits(Partner)
def emit_partner(partner: Partner, scope: Scope) -> list[Expr]:
    keyword = constant(partner.keyword.replace("'", ""))
    return [call("Partner", keyword=keyword, name=string(partner.name) if partner.name else None)]


emits(MayBeCommander)(lambda _, scope: definition("MayBeCommander", scope))
emits(CopiesAllowed)(lambda rule, scope: definition("CopiesAllowed", scope, most=rule.most))
emits(CommanderCasts)(lambda _, scope: py("commander_casts(ctx.you)"))
