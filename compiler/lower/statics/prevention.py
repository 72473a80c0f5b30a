"""Preventing and redirecting damage."""

from cardc.compiler import ir
from cardc.compiler.lower.actions.doing import call_on, instruct
from cardc.compiler.lower.nouns.filters import matches, on_battlefield
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.lower.statics.replacements import counting, require_replacing
from cardc.compiler.lower.values import EVENT_SUBJECT, Value
from cardc.compiler.problem import Problem, unsupported
from cardc.compiler.python.building import awaited, call, conjunction, string, those
from cardc.compiler.python.quoting import py
from cardc.compiler.python.tree import CTX, Expr
from cardc.dsl.ast import prevention as p
from cardc.dsl.ast.base import Amount, walk
from cardc.dsl.ast.events import DealsDamage
from cardc.dsl.ast.flow import Steps
from cardc.dsl.ast.qualities import Kind, asserted
from cardc.dsl.ast.refs import Chosen, is_plural
from cardc.dsl.diagnostics import Code

_PREVENTED = py("damage_prevented(ctx)")


def _shield(size: Amount, scope: Scope) -> Expr:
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
        scope.do(call("prevent_from_shield", CTX, _shield(effect.amount, scope)))
    else:
        scope.do(call("prevent", CTX, *([scope.code(effect.amount)] if effect.amount else [])))
    if any(isinstance(part, Steps) for part in walk(replace.effect)):
        scope.do(py("await afterwards()"))  # CR 615.5


@emits(p.Redirect)
def emit_redirect(effect: p.Redirect, scope: Scope) -> None:
    require_replacing(scope, DealsDamage)
    if is_plural(effect.to) or isinstance(effect.to, Chosen):
        raise unsupported("redirecting damage to this")
    scope.do(call_on("redirect", effect.to, scope, shield=effect.shield and _shield(effect.shield, scope)))


@emits(p.ChosenSource)
def emit_chosen_source(source: p.ChosenSource, scope: Scope) -> Value:
    """It is chosen as the effect is created, and its qualities are checked again for each damage (CR 609.7b)."""
    if scope.outer is None:
        raise unsupported("a source of your choice in a static ability")
    is_permanent = not any(isinstance(part, Kind) and part.kind != "permanent" for part in asserted(source.quality))

    def passing(sources: str, where: Scope, placed: bool) -> Expr:
        name, inner = where.variable("object")
        test = conjunction([on_battlefield(name) if placed else None, inner.code(source.quality, name)])
        return those(name, call(sources, CTX), test)

    options = passing("possible_sources", scope.outer, is_permanent)
    scope.outer.do(awaited(call("choose_source", CTX, string(scope.quote(source, "a source")), options)))
    return Value(passing("chosen_source", scope, False), "object")


@emits(p.DamagePrevented)
def emit_damage_prevented(amount: p.DamagePrevented, scope: Scope) -> Expr:
    if not any(isinstance(part, p.Prevent) for part in walk(require_replacing(scope, DealsDamage).effect)):
        raise Problem(Code.NO_ANTECEDENT, "nothing here prevents damage")
    return _PREVENTED


@emits(p.IfPrevented)
def emit_if_prevented(effect: p.IfPrevented, scope: Scope) -> None:
    source = matches(effect.source, scope, EVENT_SUBJECT.code, "object")
    with scope.when(conjunction([scope.code(p.DamagePrevented()), source])):
        instruct(effect.effect, counting(require_replacing(scope, DealsDamage), _PREVENTED, scope))


@emits(p.Unpreventably)
def emit_unpreventably(effect: p.Unpreventably, scope: Scope) -> None:
    with scope.block("with", py("unpreventable(ctx)")):
        instruct(effect.effect, scope)


emits(p.DamagedThisWay)(lambda test, s, name: py("$0 in damaged_this_way(ctx)", name))
