"""Instructions as costs (CR 118)."""

from cardc.compiler import ir
from cardc.compiler.bind.topics.costs import is_counted_later
from cardc.compiler.lower.actions.possibility import possible
from cardc.compiler.lower.nouns.amounts import deferred, not_negative
from cardc.compiler.lower.nouns.filters import matching
from cardc.compiler.lower.nouns.qualities import counters_held
from cardc.compiler.lower.scope import Scope, emits, reads
from cardc.compiler.lower.values import SOURCE, Value
from cardc.compiler.lower.vocabulary import counter_kind, kind_in_words, mana_cost
from cardc.compiler.problem import Problem, unsupported
from cardc.compiler.python.building import ZERO, Argument, Fields, call, lazily, number, string, tuple_of
from cardc.compiler.python.quoting import py
from cardc.compiler.python.tree import CTX, NONE, Conditional, Expr, Local, Name, Prefix, uses
from cardc.dsl.ast import costs as c
from cardc.dsl.ast import mana as m
from cardc.dsl.ast import verbs as v
from cardc.dsl.ast import zone_verbs as z
from cardc.dsl.ast.amounts import CountOf, Num, Quantity, Variable
from cardc.dsl.ast.base import Amount, Effect, Node, Ref, walk
from cardc.dsl.ast.casting import AdditionalCost, AlternativeCost
from cardc.dsl.ast.flow import Cost, Does
from cardc.dsl.ast.forms import TurnsUp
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
    "power": "lambda it: mana(max(it.power, 0))",
    "mana value": "lambda it: mana(it.mana_value)",
    "mana cost": "lambda it: it.copiable.cost or mana(0)",
}


def has_x(item: Node) -> bool:
    """An X that the text defines does not count."""
    return any(isinstance(part, Variable) or (isinstance(part, m.PayMana) and part.cost.xs) for part in walk(item))


def _costs_have_x(scope: Scope, *kinds: type) -> bool:
    inner: list[Node] = [one for ability in scope.face.abilities for one in getattr(ability, "abilities", (ability,))]
    return any(has_x(one) for one in inner if type(one) in kinds)


def spell_has_x(scope: Scope) -> bool:
    """CR 107.3a"""
    return bool(scope.face.cost and scope.face.cost.xs) or _costs_have_x(scope, AdditionalCost, AlternativeCost)


def morph_has_x(scope: Scope) -> bool:
    """CR 702.37f"""
    return not scope.granted and _costs_have_x(scope, TurnsUp)


def with_amounts_paid(cost: Cost, scope: Scope) -> Scope:
    """A scope in which "removed this way" is what the cost removed."""
    referents = [scope.ability.referent(part, "result") for part in cost.parts if is_counted_later(part)]
    return scope.but(values=scope.values | dict.fromkeys(referents, Value(py('amount_paid(ctx, "removed")'), "number")))


def costs_of(cost: Cost | None, scope: Scope) -> Expr | None:
    return cost and tuple_of(scope.emit(cost))


@emits(Cost)
def emit_cost(cost: Cost, scope: Scope) -> list[Expr]:
    if any(isinstance(part, Target) for part in walk(cost)):
        raise unsupported("a target in a cost")
    is_announced = scope.x is not None and scope.x.known_as == "announced X"
    if not is_announced and any(isinstance(part, m.PayMana) and part.cost.xs for part in cost.parts):
        raise unsupported("{X} in this cost")
    if scope.x is None and c.NonzeroX() in cost.parts:
        raise Problem(Code.UNDEFINED_X, "there is no X in this cost")
    return [code for part in cost.parts for code in _cost_part(part, scope.expression())]


def _counted(name: str, amount: Amount, scope: Scope, **fields: Argument) -> list[Expr]:
    return [call(name, deferred(amount, scope), **fields, has_x=has_x(amount))]


def _is_source(what: Ref, scope: Scope) -> bool:
    return isinstance(what, This | ir.Pronoun) and scope.ref(what).is_source


def _cost_part(part: Effect, scope: Scope) -> list[Expr]:
    match part:
        case m.PayMana(cost, amount, waterbend):
            times = [] if amount == Num(1) else [deferred(amount, scope)]
            return [call("PayMana", mana_cost(cost), *times, waterbend=waterbend)]
        case OwnManaCost():
            return [Name("OWN_MANA_COST")]
        case m.TapSymbol(untap):
            return [Name("UNTAP_SYMBOL" if untap else "TAP")]
        case m.PayLife(amount):
            return _counted("PayLife", amount, scope)
        case m.PayEnergy(amount):
            return _counted("PayEnergy", amount, scope)
        case z.Mill(amount):
            return _counted("MillCost", amount, scope)
        case m.Loyalty(amount, add):
            return _counted("PutOwnCounters" if add else "RemoveOwnCounters", amount, scope, kind=string("loyalty"))
        case v.RemoveCounters(None, str(kind), This()):
            return [call("RemoveOwnCounters", lazily(counters_held(SOURCE.code, kind)), kind=counter_kind(kind))]
        case v.RemoveCounters(Amount() as amount, kind, off):
            return _removing(c.RemoveSomeCounters(amount, False, kind, off), scope)
        case c.RemoveSomeCounters():
            return _removing(part, scope)
        case v.PutCounters(amount, str(kind), on) if _is_source(on, scope):
            return _counted("PutOwnCounters", amount, scope, kind=counter_kind(kind))
        case v.PutCounters(amount, str(kind), on) if sort_of(on) == "object" and not has_x(amount):
            return _object_costs("PutCountersCost", on, scope, kind=counter_kind(kind), amount=deferred(amount, scope))
        case m.TapForPower(creatures, power) if scope.keyword in ("crew", "saddle"):
            return [call("RideCost", lazily(scope.ref(creatures).code), number(power), action=string(scope.keyword))]
        case m.TapForPower(creatures, power):
            return [call("TapCost", lazily(scope.ref(creatures).code), number(power), worth=py("lambda it: it.power"))]
        case c.ExileForValue(cards, value):
            found, worth = lazily(scope.ref(cards).code), py("lambda it: it.mana_value")
            return [call("ExileCost", found, deferred(value, scope), has_x=has_x(value), worth=worth)]
        case c.EitherCost(options):
            return [_either(options, scope)]
        case c.RepeatedCost(cost, repeats):
            return [call("Repeated", tuple_of(scope.emit(cost)), deferred(repeats, scope))]
        case v.Choose(Chosen(Kind("opponent"), Quantity(Num(1), Num(1)), False)):
            return [call("ChooseOpponent")]
        case c.NonzeroX() | c.Assisted():
            return [call(type(part).__name__)]
        case c.CountsAs(action):
            return [call("CountsAs", string(action))]
        case c.Discount():
            return [_discount(part, scope)]
        case c.Discounting(Cost((inner,)), by):
            discount = py(_DISCOUNTS[by]) if isinstance(by, str) else py("lambda it: $0", mana_cost(by))
            return _moving(inner, scope, discount=discount)
        case z.Draw() | Exert() | m.AddMana() | v.ChooseWord() | v.PutCounters(_, _, Actor()):
            return [_performed(part, scope)]
        case Does(Each() | Chosen(), v.GainLife()):
            return [_performed(part, scope)]
        case _:
            return _moving(part, scope)


def _either(options: tuple[Cost, ...], scope: Scope) -> Expr:
    plain = [f"{n}. {kind_in_words(one.parts[0])}" for n, one in enumerate(options, 1)]
    labels = [scope.quote(one, words) for one, words in zip(options, plain, strict=True)]
    if len(set(labels)) < len(labels):  # they came from one declared word
        labels = plain
    pairs = (tuple_of([string(label), tuple_of(scope.emit(one))]) for label, one in zip(labels, options, strict=True))
    return call("Either", *pairs)


def _moving(part: Effect, scope: Scope, **fields: Argument) -> list[Expr]:
    match part:
        case z.Move(what, z.ToZone(zone)):
            return _object_costs("ReturnCost" if zone == "hand" else "ToGraveyardCost", what, scope, **fields)
        case z.Move(what, z.ToLibrary(int() | None as depth, "owner's" | "any")):
            return _object_costs("ToLibraryCost", what, scope, depth=depth, **fields)
        case z.Exile() if part != z.Exile(part.what):
            raise unsupported("this instruction as a cost")
        case z.Sacrifice() | z.Discard() | z.Exile() | z.Reveal() | v.Tap() | v.Untap() | v.Choose():
            return _object_costs(_OBJECT_COSTS[type(part)], part.what, scope, **fields)
        case _:
            raise unsupported("this instruction as a cost")


def _performed(instruction: Effect, scope: Scope) -> Expr:
    if not scope.actor.is_you or any(isinstance(part, Variable | ir.DefinedX) for part in walk(instruction)):
        raise unsupported("this instruction as a cost")
    own = scope.but(values={}, outer=None, text=scope.quote(instruction, scope.text))
    performed = own.define(instruction, lambda inner: inner.emit(instruction))
    return call("Performs", performed, possible=_is_not_forbidden(instruction, own.expression()))


def _is_not_forbidden(instruction: Effect, scope: Scope) -> Expr | None:
    """CR 119.7, 614.17b"""
    match instruction:
        case z.Draw():
            return lazily(possible(instruction, scope))
        case Does(Each(who) | Chosen(who) as players, v.GainLife()):
            test = "all" if isinstance(players, Each) else "any"
            return lazily(py(test + "(can_gain_life(ctx, player) for player in $0)", matching(who, scope).code))
    return None


def cost_change(amount: Amount, scope: Scope, *, negated: bool) -> Expr:
    """A negative result counts as zero, so a reduction never adds to a cost (CR 107.1b)."""
    code = scope.expression().code(amount)
    code = code if isinstance(amount, Num | CountOf) else not_negative(code)
    return Prefix("-", code) if negated else code


def signed_times(amount: Amount, more: bool, scope: Scope, *parameters: Local) -> Expr:
    code = cost_change(amount, scope, negated=not more)
    return code if isinstance(amount, Num) else lazily(code, *parameters)


def _discount(discount: c.Discount, scope: Scope) -> Expr:
    times = cost_change(discount.amount, scope, negated=discount.more)
    if discount.condition is not None:
        times = Conditional(times, scope.code(discount.condition), ZERO)
    mana = py("lambda ctx: ctx.source.copiable.cost or mana(0)") if discount.mana is None else mana_cost(discount.mana)
    return call("Discount", mana, lazily(times) if uses(times, CTX) else times)


def _removing(part: c.RemoveSomeCounters, scope: Scope) -> list[Expr]:
    kind, off = counter_kind(part.kind) if part.kind else None, part.off
    if kind and _is_source(off, scope):
        return _counted("RemoveOwnCounters", part.amount, scope, kind=kind, or_more=part.or_more)
    if isinstance(off, Chosen) and off.quantity.least == off.quantity.most == Num(1) and not off.at_random:
        holders = matching(off.quality, scope).code
    elif isinstance(off, This | Host) or (isinstance(off, Each) and part.spread):
        holders = scope.ref(off).many
    else:
        raise unsupported("removing counters from these as a cost")
    fields: Fields = {"find": lazily(holders), "kind": kind, "spread": part.spread, "or_more": part.or_more}
    return _counted("RemoveCountersFrom", part.amount, scope, **fields)


def _object_costs(name: str, what: Ref, scope: Scope, **fields: Argument) -> list[Expr]:
    if sort_of(what) != "object":
        raise unsupported("this as part of a cost")
    match what:
        case Several(parts):
            return [code for part in parts for code in _object_costs(name, part, scope, **fields)]
        case This():
            scope.ref(what)
            return [call(name, Name("this_object"), **fields)]
        case Each() | Located() | ir.Pronoun() | Host():
            return [call(name, lazily(scope.ref(what).many), may_be_none=isinstance(what, Each), **fields)]
        case TopCards(_, amount):
            return [call(name, lazily(scope.ref(what).many), deferred(amount, scope), has_x=has_x(amount), **fields)]
        case Chosen(quality, Quantity(least, most), at_random):
            if least != most and (at_random or (most is not None and least != Num(0))):
                raise unsupported("a cost with no fixed number")
            options = matching(quality, scope, "hand" if name == "DiscardCost" else None).code
            fields |= {"has_x": has_x(what), "x_in_filter": has_x(quality), "random": at_random}
            more = None if least == most else NONE if most is None else deferred(most, scope)
            return [call(name, lazily(options), deferred(least, scope), more=more, **fields)]
        case _:
            raise unsupported("this as part of a cost")


@emits(c.PaidAdditional)
def emit_paid_additional(test: c.PaidAdditional, scope: Scope) -> Expr:
    if not _is_source(test.spell, scope):
        raise unsupported("another spell's additional cost")
    return py('times_paid(ctx.source, "additional") > 0')


reads(OwnManaCost, c.CountsAs, c.Discount, c.Discounting, c.EitherCost, c.ExileForValue, c.Assisted, c.NonzeroX)
reads(c.RepeatedCost, m.Loyalty, m.PayEnergy, m.PayLife, m.PayMana, m.TapForPower, m.TapSymbol)
