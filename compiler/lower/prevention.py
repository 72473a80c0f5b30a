"""Preventing and redirecting damage."""

from cardc.compiler import ir
from cardc.compiler.lower.filters import matches
from cardc.compiler.lower.flow import instruct
from cardc.compiler.lower.replacements import counting, require_replacing
from cardc.compiler.lower.scope import Scope, Value, emits
from cardc.compiler.problem import Problem, unsupported
from cardc.compiler.python.spelling import call, conjunction, literal
from cardc.dsl.ast import prevention as p
from cardc.dsl.ast.base import Amount, walk
from cardc.dsl.ast.events import DealsDamage
from cardc.dsl.ast.flow import Steps
from cardc.dsl.ast.qualities import Kind, asserted
from cardc.dsl.ast.refs import Chosen, is_plural
from cardc.dsl.diagnostics import Code

_PREVENTED = "damage_prevented(ctx)"


def _shield(size: Amount, scope: Scope) -> str:
    if any(isinstance(part, ir.Measure) for part in walk(size)):
        raise unsupported("a shield of this size")
    return scope.code(size)


@emits(p.Prevent)
def emit_prevent(effect: p.Prevent, scope: Scope) -> None:
    replace = require_replacing(scope, DealsDamage)
    victims = walk(recipient) if (recipient := getattr(replace.event, "recipient", None)) else ()
    if effect.amount and not effect.shield and any(isinstance(one, Chosen) and is_plural(one) for one in victims):
        raise unsupported("preventing an amount of the damage to several things together")
    if effect.amount is not None and effect.shield:
        scope.line(call("prevent_from_shield", "ctx", _shield(effect.amount, scope)))
    else:
        scope.line(call("prevent", "ctx", *([scope.code(effect.amount)] if effect.amount else [])))
    if any(isinstance(part, Steps) for part in walk(replace.effect)):
        scope.line("await afterwards()")  # CR 615.5


@emits(p.Redirect)
def emit_redirect(effect: p.Redirect, scope: Scope) -> None:
    require_replacing(scope, DealsDamage)
    if is_plural(effect.to) or isinstance(effect.to, Chosen):
        raise unsupported("redirecting damage to this")
    shield = effect.shield and _shield(effect.shield, scope)
    scope.line(call("redirect", "ctx", scope.ref(effect.to).code, shield=shield))


@emits(p.ChosenSource)
def emit_chosen_source(source: p.ChosenSource, scope: Scope) -> Value:
    """It is chosen as the effect is created, and its qualities are checked again for each damage (CR 609.7b)."""
    if scope.outer is None:
        raise unsupported("a source of your choice in a static ability")
    is_permanent = not any(isinstance(part, Kind) and part.kind != "permanent" for part in asserted(source.quality))

    def passing(sources: str, where: Scope, placed: bool) -> str:
        name, inner = where.variable("object")
        test = conjunction([f"{name}.zone == BATTLEFIELD" * placed, inner.code(source.quality, name)])
        return f"[{name} for {name} in {sources} if {test}]" if test else sources

    options = passing("possible_sources(ctx)", scope.outer, is_permanent)
    scope.outer.line(f"await {call('choose_source', 'ctx', literal(scope.quote(source, 'a source')), options)}")
    return Value(passing("chosen_source(ctx)", scope, False), "object")


@emits(p.DamagePrevented)
def emit_damage_prevented(amount: p.DamagePrevented, scope: Scope) -> str:
    if not any(isinstance(part, p.Prevent) for part in walk(require_replacing(scope, DealsDamage).effect)):
        raise Problem(Code.NO_ANTECEDENT, "nothing here prevents damage")
    return _PREVENTED


@emits(p.IfPrevented)
def emit_if_prevented(effect: p.IfPrevented, scope: Scope) -> None:
    source = matches(effect.source, scope, "ctx.event.subject", "object") if effect.source else ""
    with scope.block(f"if {conjunction([scope.code(p.DamagePrevented()), source])}:"):
        instruct(effect.effect, counting(require_replacing(scope, DealsDamage), _PREVENTED, scope))


@emits(p.Unpreventably)
def emit_unpreventably(effect: p.Unpreventably, scope: Scope) -> None:
    with scope.block("with unpreventable(ctx):"):
        instruct(effect.effect, scope)


emits(p.DamagedThisWay)(lambda test, s, name: f"{name} in damaged_this_way(ctx)")
