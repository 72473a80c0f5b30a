"""Static abilities that change the rules, and those that work from an opening hand."""

from cardc.compiler.lower.actions.doing import call_on
from cardc.compiler.lower.definitions import Conditions, definition, static_ability
from cardc.compiler.lower.events.parties import matcher, pattern_of
from cardc.compiler.lower.nouns.filters import matches, on_battlefield, predicate
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.problem import unsupported
from cardc.compiler.python.building import Fields, call, conjunction, lazily, tuple_of
from cardc.compiler.python.tree import FALSE, TRUE, Expr, Local, Name
from cardc.dsl.ast import static_rules as s
from cardc.dsl.ast.base import walk
from cardc.dsl.ast.events import alternatives
from cardc.dsl.ast.qualities import Kind, asserted

emits(s.RemoveDamage)(lambda effect, scope: scope.do(call_on("remove_damage", effect.what, scope)))
emits(s.OpeningHandAction)(
    lambda x, scope: definition("OpeningHandAction", scope, effect=scope.but(kind=s.OpeningHandAction).code(x.body))
)


@emits(s.HexproofFrom)
def emit_hexproof_from(hexproof: s.HexproofFrom, scope: Scope) -> list[Expr]:
    if Kind("ability") in asserted(hexproof.quality):
        raise unsupported("hexproof from abilities")
    return definition(
        "HexproofFrom", scope.but(keyword="hexproof"), against=predicate(hexproof.quality, scope, "source")
    )


@emits(s.TriggersDifferently)
def emit_triggers_differently(rule: s.TriggersDifferently, scope: Scope, conditions: Conditions) -> list[Expr]:
    patterns = [
        (cause, pattern_of(cause, scope.expression())) for cause in (alternatives(rule.cause) if rule.cause else ())
    ]
    causes = [call("On", Name(pattern.kind), matcher(pattern, cause, scope)) for cause, pattern in patterns]
    source, sources = Local("source"), None
    if rule.sources is not None:
        if Kind("spell") in walk(rule.sources):
            raise unsupported("abilities of spells here")
        test = matches(rule.sources, scope.expression(), source, "object")
        sources = lazily(conjunction([on_battlefield(source), test]), source)  # CR 109.2
    fields: Fields = {"causes": tuple_of(causes) if causes else None, "sources": sources}
    return [static_ability("TriggerRule", scope, conditions, **fields, again=TRUE if rule.again else FALSE)]
