"""Changing the amount of the damage that is being replaced."""

from cardc.compiler.emit.multiplying import rescaling
from cardc.compiler.emit.scope import Scope, emits
from cardc.compiler.problem import unsupported
from cardc.dsl.ast.damage_amounts import ScaleDamage
from cardc.dsl.ast.events import DealsDamage
from cardc.dsl.ast.refs import sort_of
from cardc.dsl.ast.replacements import Replace


@emits(ScaleDamage)
def emit_scale_damage(effect: ScaleDamage, scope: Scope) -> None:
    if not isinstance(scope.replacing, Replace) or not isinstance(scope.replacing.event, DealsDamage):
        raise unsupported("changing damage outside a replacement of damage")
    if scope.ref(effect.source).code != "ctx.event.subject":
        raise unsupported("naming the source of replaced damage this way")
    if effect.recipient is not None:
        dealt_to = scope.replacing.event.recipient
        sort = "any" if dealt_to is None else sort_of(dealt_to)
        same = "ctx.event.recipient" if sort == "any" else f"{sort}s_among(ctx.event.recipient)"
        if scope.ref(effect.recipient).code != same:
            raise unsupported("naming the recipient of replaced damage this way")
    scope.line(rescaling("Damage", effect.times, effect.plus))
