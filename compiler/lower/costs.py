"""Instructions as costs (CR 118)."""

from cardc.compiler import ir
from cardc.compiler.bind.topics.costs import is_counted_later
from cardc.compiler.ir import Pronoun
from cardc.compiler.lower.amounts import deferred
from cardc.compiler.lower.continuous import cost_change
from cardc.compiler.lower.filters import matching
from cardc.compiler.lower.scope import RESOLVER, YOU, Scope, Value, emits, reads
from cardc.compiler.problem import Problem, unsupported
from cardc.compiler.python.spelling import call, counter_kind, kind_in_words, literal, mana_cost, passes, tuple_of
from cardc.dsl.ast import costs as c
from cardc.dsl.ast import mana as m
from cardc.dsl.ast import verbs as v
from cardc.dsl.ast import zone_verbs as z
from cardc.dsl.ast.amounts import Num, Quantity, Variable
from cardc.dsl.ast.base import Amount, Effect, Node, Ref, walk
from cardc.dsl.ast.casting import AdditionalCost
from cardc.dsl.ast.flow import Cost, Does
from cardc.dsl.ast.granting import OwnManaCost
from cardc.dsl.ast.keyword_actions import Exert
from cardc.dsl.ast.qualities import Kind
from cardc.dsl.ast.refs import Actor, Chosen, Each, Host, Located, Several, Target, This, TopCards, sort_of
from cardc.dsl.diagnostics import Code

_OBJECT_COSTS: dict[type, str] = {
    z.Sacrifice: "SacrificeCost",
    z.Discard: "DiscardCost",
    z.Exile: "ExileCost",
    z.Reveal: "RevealCost",
    v.Tap: "TapCost",
    v.Untap: "UntapCost",
    v.Choose: "ChooseCost",
}
_DISCOUNTS = {
    "power": "mana(max(o.power, 0))",
    "mana value": "mana(o.mana_value)",
    "mana cost": "o.copiable.cost or mana(0)",
}
Fields = dict[str, str | int | None]


def has_x(item: Node, scope: Scope | None = None) -> bool:
    """With a scope, an X that the text defines does not count."""
    return any(
        isinstance(part, Variable)
        or (isinstance(part, ir.DefinedX) and not scope)
        or (isinstance(part, m.PayMana) and part.cost.xs)
        for part in walk(item)
    )


def with_amounts_paid(cost: Cost, scope: Scope) -> Scope:
    """A scope in which "removed this way" is what the cost removed."""
    referents = [scope.ability.referent(part, "result") for part in cost.parts if is_counted_later(part)]
    return scope.but(values=scope.values | dict.fromkeys(referents, Value('amount_paid(ctx, "removed")', "number")))


@emits(Cost)
def emit_cost(cost: Cost, scope: Scope) -> list[str]:
    if any(isinstance(part, Target) for part in walk(cost)):
        raise unsupported("a target in a cost")
    if scope.x != "ctx.x" and any(isinstance(part, m.PayMana) and part.cost.xs for part in cost.parts):
        raise unsupported("{X} in this cost")
    if scope.x is None and c.NonzeroX() in cost.parts:
        raise Problem(Code.UNDEFINED_X, "there is no X in this cost")
    return [code for part in cost.parts for code in _cost_part(part, scope.expression())]


def _counted(name: str, amount: Amount, scope: Scope, **fields: str | int | None) -> list[str]:
    return [call(name, deferred(amount, scope), **fields, has_x=has_x(amount, scope))]


def _is_source(what: Ref, scope: Scope) -> bool:
    return isinstance(what, This | Pronoun) and scope.ref(what).code == "ctx.source"


def _cost_part(part: Effect, scope: Scope) -> list[str]:
    match part:
        case m.PayMana(cost, amount, waterbend):
            times = [] if amount == Num(1) else [deferred(amount, scope)]
            return [call("PayMana", mana_cost(cost), *times, waterbend=waterbend)]
        case OwnManaCost():
            return ["OWN_MANA_COST"]
        case m.TapSymbol(untap):
            return ["UNTAP_SYMBOL" if untap else "TAP"]
        case m.PayLife(amount):
            return _counted("PayLife", amount, scope)
        case m.PayEnergy(amount):
            return _counted("PayEnergy", amount, scope)
        case z.Mill(amount):
            return _counted("MillCost", amount, scope)
        case m.Loyalty(amount, add):
            return _counted("PutOwnCounters" if add else "RemoveOwnCounters", amount, scope, kind='"loyalty"')
        case v.RemoveCounters(None, str(kind), This()):
            return [
                call(
                    "RemoveOwnCounters",
                    f"lambda ctx: ctx.source.counter_count({counter_kind(kind)})",
                    kind=counter_kind(kind),
                )
            ]
        case v.RemoveCounters(Amount() as amount, kind, off):
            return _removing(c.RemoveSomeCounters(amount, False, kind, off), scope)
        case c.RemoveSomeCounters():
            return _removing(part, scope)
        case v.PutCounters(amount, str(kind), on) if _is_source(on, scope):
            return _counted("PutOwnCounters", amount, scope, kind=counter_kind(kind))
        case v.PutCounters(amount, str(kind), on) if sort_of(on) == "object" and not has_x(amount, scope):
            return _object_costs("PutCountersCost", on, scope, kind=counter_kind(kind), amount=deferred(amount, scope))
        case m.TapForPower(creatures, total) if scope.keyword in ("crew", "saddle"):
            found = f"lambda ctx: {scope.ref(creatures).code}"
            return [call("RideCost", found, str(total), action=literal(scope.keyword))]
        case m.TapForPower(creatures, total):
            return [call("TapCost", f"lambda ctx: {scope.ref(creatures).code}", str(total), worth="lambda o: o.power")]
        case c.ExileForValue(cards, total):
            found, worth = f"lambda ctx: {scope.ref(cards).code}", "lambda o: o.mana_value"
            return [call("ExileCost", found, deferred(total, scope), has_x=has_x(total, scope), worth=worth)]
        case c.EitherCost(options):
            plain = [f"{n}. {kind_in_words(one.parts[0])}" for n, one in enumerate(options, 1)]
            labels = [literal(scope.quote(one, words)) for one, words in zip(options, plain, strict=True)]
            if len(set(labels)) < len(labels):  # they came from one declared word
                labels = [*map(literal, plain)]
            pairs = (f"({label}, {tuple_of(scope.emit(one))})" for label, one in zip(labels, options, strict=True))
            return [call("Either", *pairs)]
        case c.RepeatedCost(cost, times):
            return [call("Repeated", tuple_of(scope.emit(cost)), deferred(times, scope))]
        case v.Choose(Chosen(Kind("opponent"), Quantity(Num(1), Num(1)), False)):
            return ["ChooseOpponent()"]
        case c.NonzeroX():
            return ["NonzeroX()"]
        case c.Assisted():
            return ["Assisted()"]
        case c.CountsAs(action):
            return [call("CountsAs", literal(action))]
        case c.Discount():
            return [_discount(part, scope)]
        case c.Discounting(Cost((inner,)), by):
            return _moving(
                inner, scope, discount=f"lambda o: {_DISCOUNTS[by] if isinstance(by, str) else mana_cost(by)}"
            )
        case (
            z.Draw()
            | Exert()
            | m.AddMana()
            | v.PutCounters(_, _, Actor())
            | Does(Each() | Chosen(), v.GainLife())
            | v.ChooseWord()
        ):
            return [_performed(part, scope)]
        case _:
            return _moving(part, scope)


def _moving(part: Effect, scope: Scope, **fields: str | int | None) -> list[str]:
    match part:
        case z.Move(what, z.ToZone(zone)):
            return _object_costs("ReturnCost" if zone == "hand" else "ToGraveyardCost", what, scope, **fields)
        case z.Move(what, z.ToLibrary(depth, "owner's" | "any")):
            return _object_costs("ToLibraryCost", what, scope, depth=depth, **fields)
        case z.Exile() if part != z.Exile(part.what):
            raise unsupported("this instruction as a cost")
        case (
            z.Sacrifice(what)
            | z.Discard(what)
            | z.Exile(what)
            | z.Reveal(what)
            | v.Tap(what)
            | v.Untap(what)
            | v.Choose(what)
        ):
            return _object_costs(_OBJECT_COSTS[type(part)], what, scope, **fields)
        case _:
            raise unsupported("this instruction as a cost")


def _performed(instruction: Effect, scope: Scope) -> str:
    if scope.actor is not YOU or has_x(instruction):
        raise unsupported("this instruction as a cost")
    text, signature = scope.quote(instruction, scope.text), RESOLVER
    own = scope.but(values={}, outer=None)
    return call("Performs", own.define(f"{scope.stem}_cost", signature, text, lambda s: s.emit(instruction)))


def _discount(discount: c.Discount, scope: Scope) -> str:
    times = ("-" if discount.more else "") + cost_change(discount.amount, scope)
    if discount.condition is not None:
        times = f"{times} if {scope.code(discount.condition)} else 0"
    mana = "lambda ctx: ctx.source.copiable.cost or mana(0)" if discount.mana is None else mana_cost(discount.mana)
    return call("Discount", mana, f"lambda ctx: {times}" if "ctx" in times else times)


def _removing(part: c.RemoveSomeCounters, scope: Scope) -> list[str]:
    kind, off = part.kind and counter_kind(part.kind), part.off
    if kind and _is_source(off, scope):
        return _counted("RemoveOwnCounters", part.amount, scope, kind=kind, or_more=part.or_more)
    if isinstance(off, Chosen) and off.quantity.least == off.quantity.most == Num(1) and not off.at_random:
        holders = matching(off.quality, scope).code
    elif isinstance(off, This | Host) or (isinstance(off, Each) and part.spread):
        holders = scope.ref(off).many
    else:
        raise unsupported("removing counters from these as a cost")
    fields: Fields = {"find": f"lambda ctx: {holders}", "kind": kind, "spread": part.spread, "or_more": part.or_more}
    return _counted("RemoveCountersFrom", part.amount, scope, **fields)


def _object_costs(name: str, what: Ref, scope: Scope, **fields: str | int | None) -> list[str]:
    if sort_of(what) != "object":
        raise unsupported("this as part of a cost")
    match what:
        case Several(parts):
            return [code for part in parts for code in _object_costs(name, part, scope, **fields)]
        case This():
            scope.ref(what)
            return [call(name, "this_object", **fields)]
        case Each() | Located() | Pronoun() | Host():
            return [call(name, f"lambda ctx: {scope.ref(what).many}", may_be_none=isinstance(what, Each), **fields)]
        case TopCards(_, count):
            return [
                call(
                    name,
                    f"lambda ctx: {scope.ref(what).many}",
                    deferred(count, scope),
                    has_x=has_x(count, scope),
                    **fields,
                )
            ]
        case Chosen(quality, quantity, at_random):
            least, most = quantity.least, quantity.most
            if least != most and (at_random or (most is not None and least != Num(0))):
                raise unsupported("a cost with no fixed number")
            options = matching(quality, scope, "hand" if name == "DiscardCost" else None).code
            fields |= {"has_x": has_x(what, scope), "x_in_filter": has_x(quality, scope), "random": at_random}
            more = None if least == most else "None" if most is None else deferred(most, scope)
            return [call(name, f"lambda ctx: {options}", deferred(least, scope), more=more, **fields)]
        case _:
            raise unsupported("this as part of a cost")


@emits(c.PaidAdditional)
def emit_paid_additional(test: c.PaidAdditional, scope: Scope) -> str:
    costs = [a for a in scope.face.abilities if isinstance(a, AdditionalCost) and a.optional]
    if len(costs) != 1 or scope.granted or (test.keyword and c.CountsAs(test.keyword) not in walk(costs[0])):
        raise Problem(Code.IMPOSSIBLE, "this card has no such additional cost, or more than one")
    if not _is_source(test.spell, scope):
        raise unsupported("another spell's additional cost")
    return 'times_paid(ctx.source, "additional") > 0'


reads(
    OwnManaCost,
    c.CountsAs,
    c.Discount,
    c.Discounting,
    c.EitherCost,
    c.ExileForValue,
    c.Assisted,
    c.NonzeroX,
    c.RepeatedCost,
    m.Loyalty,
    m.PayEnergy,
    m.PayLife,
    m.PayMana,
    m.TapForPower,
    m.TapSymbol,
)


passes("this_object")
