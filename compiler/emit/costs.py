"""Instructions as costs (CR 118), and mana."""

from cardc.compiler.emit.amounts import deferred
from cardc.compiler.emit.filters import matching, require_choice
from cardc.compiler.emit.python import call, counter_kind, mana_cost, tuple_of
from cardc.compiler.emit.scope import Scope, emits
from cardc.compiler.problem import unsupported
from cardc.dsl.ast import mana as m
from cardc.dsl.ast import verbs as v
from cardc.dsl.ast import zone_verbs as z
from cardc.dsl.ast.amounts import Num, Variable
from cardc.dsl.ast.base import Amount, Effect, Node, Ref, walk
from cardc.dsl.ast.flow import Cost
from cardc.dsl.ast.refs import Chosen, Each, Located, Target, This

_OBJECT_COSTS: dict[type, str] = {
    z.Sacrifice: "SacrificeCost",
    z.Discard: "DiscardCost",
    z.Exile: "ExileCost",
    z.Reveal: "RevealCost",
    v.Tap: "TapCost",
    v.Untap: "UntapCost",
}


def has_x(item: Node) -> bool:
    return any(isinstance(part, Variable) or (isinstance(part, m.PayMana) and part.cost.xs) for part in walk(item))


@emits(Cost)
def emit_cost(cost: Cost, scope: Scope) -> list[str]:
    if any(isinstance(part, Target) for part in walk(cost)):
        raise unsupported("a target in a cost")
    if scope.x != "ctx.x" and any(isinstance(part, m.PayMana) and part.cost.xs for part in cost.parts):
        raise unsupported("{X} in this cost")
    return [_cost_part(part, scope.expression()) for part in cost.parts]


def _counted(name: str, amount: Amount, scope: Scope, kind: str | None = None) -> str:
    if name == "PutOwnCounters":
        return call(name, kind or "", deferred(amount, scope), has_x=has_x(amount))
    return call(name, deferred(amount, scope), kind=kind, has_x=has_x(amount))


def _cost_part(part: Effect, scope: Scope) -> str:
    match part:
        case m.PayMana(cost, amount):
            return call("PayMana", mana_cost(cost), *([] if amount == Num(1) else [deferred(amount, scope)]))
        case m.TapSymbol(untap):
            return "UNTAP_SYMBOL" if untap else "TAP"
        case m.PayLife(amount):
            return _counted("PayLife", amount, scope)
        case m.PayEnergy(amount):
            return _counted("PayEnergy", amount, scope)
        case z.Mill(amount):
            return _counted("MillCost", amount, scope)
        case m.Loyalty(amount, add):
            return _counted("PutOwnCounters" if add else "RemoveOwnCounters", amount, scope, '"loyalty"')
        case v.RemoveCounters(Amount() as amount, kind, This()):
            return _counted("RemoveOwnCounters", amount, scope, counter_kind(kind))
        case v.PutCounters(amount, kind, This()):
            return _counted("PutOwnCounters", amount, scope, counter_kind(kind))
        case m.TapForPower(creatures, total):
            return call("TapCost", f"lambda ctx: {scope.ref(creatures).code}", str(total), worth="lambda o: o.power")
        case z.Move(what, z.ToZone("hand")):
            return _object_cost("ReturnCost", what, scope)
        case z.Sacrifice(what) | z.Discard(what) | z.Exile(what, False) | z.Reveal(what) | v.Tap(what) | v.Untap(what):
            return _object_cost(_OBJECT_COSTS[type(part)], what, scope)
        case _:
            raise unsupported("this instruction as a cost")


def _object_cost(name: str, what: Ref, scope: Scope) -> str:
    if isinstance(what, This):
        scope.ref(what)
        return call(name, "this_object")
    if not isinstance(what, Chosen):
        if not isinstance(what, Each | Located) and getattr(what, "sort", "") != "object":
            raise unsupported("this as part of a cost")
        return call(name, f"lambda ctx: {scope.ref(what).many}", may_be_none=isinstance(what, Each))
    if what.quantity.least != what.quantity.most:
        raise unsupported("a cost with no fixed number")
    if has_x(what.quality):
        raise unsupported("an X that a cost's filter sets")
    options = matching(what.quality, scope, "hand" if name == "DiscardCost" else None).code
    count = what.quantity.least
    return call(name, f"lambda ctx: {options}", deferred(count, scope), has_x=has_x(count), random=what.at_random)


def mana_ways(effect: m.AddMana, scope: Scope) -> str:
    amount = scope.code(effect.amount)
    if isinstance(effect.mana, m.Symbols):
        return f"[{', '.join(tuple_of(way) + ('' if amount == '1' else f' * {amount}') for way in effect.mana.ways)}]"
    assert isinstance(effect.mana, m.AnyMana)
    if effect.mana.how == "chosen color":
        require_choice("color", scope)
        return f"[(color,) * {amount} for color in chosen_colors(ctx)]"
    return call("any_color" if effect.mana.how == "one color" or amount == "1" else "any_combination", amount)


def mana_restriction(effect: m.AddMana, scope: Scope) -> str | None:
    return (
        f"ManaTerms(lambda ctx, expense: {scope.expression().code(effect.only_for, 'expense.source')})"
        if effect.only_for
        else None
    )


@emits(m.AddMana)
def emit_add_mana(effect: m.AddMana, scope: Scope) -> None:
    ways = mana_ways(effect, scope)
    scope.line(f"await {call('add_mana', 'ctx', scope.actor.code, ways, terms=mana_restriction(effect, scope))}")
