"""Static abilities that change the rules, and those that work from an opening hand."""

from cardc.compiler.lower.abilities import definition
from cardc.compiler.lower.continuous import standing
from cardc.compiler.lower.events import matcher, pattern_of
from cardc.compiler.lower.filters import matches
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.problem import unsupported
from cardc.compiler.python.spelling import call, tuple_of
from cardc.dsl.ast import static_rules as s
from cardc.dsl.ast.base import Node
from cardc.dsl.ast.events import alternatives
from cardc.dsl.ast.qualities import Kind, asserted

emits(s.RemoveDamage)(lambda effect, scope: scope.line(call("remove_damage", "ctx", scope.ref(effect.what).code)))
emits(s.OpeningHandAction)(
    lambda x, scope: definition("OpeningHandAction", scope, effect=scope.but(stem="opening_hand").code(x.body))
)


@emits(s.HexproofFrom)
def emit_hexproof_from(hexproof: s.HexproofFrom, scope: Scope) -> list[str]:
    if Kind("ability") in asserted(hexproof.quality):
        raise unsupported("hexproof from abilities")
    against = f"lambda ctx, source: {scope.expression().code(hexproof.quality, 'source') or 'True'}"
    return definition("HexproofFrom", scope.but(keyword="hexproof"), against=against)


@emits(s.TriggersDifferently)
def emit_triggers_differently(rule: s.TriggersDifferently, scope: Scope, conditions: tuple[Node, ...]) -> list[str]:
    patterns = (
        [(cause, pattern_of(cause, scope.expression())) for cause in alternatives(rule.cause)] if rule.cause else []
    )
    causes = [call("On", pattern.kind, matcher(pattern, cause, scope)) for cause, pattern in patterns]
    sources = None
    if rule.sources is not None:
        test = matches(rule.sources, scope.expression(), "source", "object")
        if "is_spell" in test:
            raise unsupported("abilities of spells here")
        sources = f"lambda ctx, source: source.zone == BATTLEFIELD and {test or 'True'}"  # CR 109.2
    fields: dict[str, str | bool | None] = {"causes": tuple_of(causes) if causes else None, "sources": sources}
    return [standing("TriggerRule", scope, conditions, **fields, again=str(rule.again))]
