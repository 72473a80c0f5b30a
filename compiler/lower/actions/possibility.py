"""Whether an instruction can be followed in full. Each verb says what it needs, and here that becomes a test."""

from itertools import takewhile

from cardc.compiler import ir
from cardc.compiler.lower.nouns.amounts import sum_of
from cardc.compiler.lower.nouns.filters import matching
from cardc.compiler.lower.nouns.qualities import compared
from cardc.compiler.lower.nouns.refs import emit_chosen, not_entering
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.lower.values import Value, located
from cardc.compiler.lower.vocabulary import counter_kind
from cardc.compiler.python.building import call, conjunction, disjunction, list_of, number, some, spread, string, those
from cardc.compiler.python.quoting import py
from cardc.compiler.python.tree import CTX, TRUE, Attribute, Expr
from cardc.dsl.ast import flow as f
from cardc.dsl.ast import needs as n
from cardc.dsl.ast.amounts import Num
from cardc.dsl.ast.base import Amount, Effect, Quality, Ref, walk
from cardc.dsl.ast.qualities import Among, ControlledBy, InZone, all_of, conjuncts
from cardc.dsl.ast.refs import Actor, Chosen, Each, Several, Target, This, TopCards, You, sort_of
from cardc.dsl.ast.verbs import UpTo
from cardc.dsl.ast.zone_verbs import Draw


def costs_first(effect: Effect) -> list[Effect]:
    """The instructions that it starts with that may be impossible, while none is about what an earlier one did."""
    first, *rest = effect.steps if isinstance(effect, f.Steps) else (effect,)
    inside = {id(part) for part in walk(effect)}

    def stands_alone(step: Effect) -> bool:
        meant = [part.referent for part in walk(step) if isinstance(part, ir.Pronoun)]
        return step.uses_up and not any(id(referent.node) in inside for referent in meant)

    return [first, *takewhile(stands_alone, rest)] if first.uses_up else [first]


def possible(effect: Effect, scope: Scope) -> Expr:
    """A test of whether the acting player can do all of it."""
    reading = scope.expression()
    match effect:
        case f.Steps():
            return conjunction(possible(step, scope) for step in costs_first(effect))
        case f.OneOf(options):
            return disjunction(possible(option, scope) for option in options)
        case f.Where(inner) | f.KeywordAction(_, inner) | ir.Loop(_, inner):
            return possible(inner, scope)
        case f.Does(Target() | ir.Pronoun() | You() as drawer, Draw(Num()) as draw) if sort_of(drawer) == "player":
            return possible(draw, scope.but(actor=reading.ref(drawer)))  # CR 121.3a
        case f.Does(This() as source, f.Lasting()) if scope.replacing is None:
            return reading.code(n.Available(source))  # nothing changes what has gone (CR 400.7)
        case f.Does(subject, inner):
            meant = [one for part in walk(inner) for one in ir.meant_by(part) if one.sort == "object"]
            return possible(inner, scope) if any(one.node is subject for one in meant) else TRUE
    if effect.composite:
        return TRUE
    picks = [n.Available(ref) for ref in effect.picks() if isinstance(ref, Chosen)]
    return conjunction(map(reading.code, (*effect.needs(), *picks)))


def are_there_enough(effect: Effect, scope: Scope) -> Expr:
    """`TRUE` where it cannot be done in part."""
    needs = [need for need in effect.needs() if isinstance(need, n.Need) and need.can_be_met_in_part]
    return conjunction(map(scope.expression().code, needs))


def at_least(things: Expr, amount: Amount, scope: Scope) -> Expr:
    return compared(call("len", things), ">=", amount, scope)


def _fit_for(need: n.Available, what: Chosen) -> Quality | None:
    """The parties to a trigger's event may have left the battlefield since (CR 701.21a)."""
    if need.state != "theirs to sacrifice":
        return None
    groups = [part.group for part in conjuncts(what.quality) if isinstance(part, Among)]
    of_event = any(meant.origin == "role" for group in groups for meant in ir.meant_by(group))
    return all_of(ControlledBy(Actor()), InZone("battlefield") if of_event else None)


def _options(need: n.Available, what: Chosen, scope: Scope) -> Expr:
    return matching(all_of(what.quality, not_entering(what, scope), _fit_for(need, what)), scope, need.zone).code


def own_choice(effect: n.Taking, what: Chosen, scope: Scope) -> Value:
    """The acting player's pick, where the verb says more than the noun does."""
    (need,) = effect.needs()
    return emit_chosen(what, scope, also=_fit_for(need, what), default=need.zone)


@emits(n.Available)
def emit_available(need: n.Available, scope: Scope) -> Expr:
    parts = need.what.parts if isinstance(need.what, Several) else (need.what,)
    tests = [_is_there(part, need, scope) for part in parts]
    picks = [part for part in parts if isinstance(part, Chosen) and part.quantity.least != Num(0)]
    if picks[1:]:  # one object cannot be both "a Human" and "an artifact"
        options = list_of([spread(_options(need, pick, scope)) for pick in picks])
        tests.append(py("len(distinct($0)) >= $1", options, sum_of([scope.code(one.quantity.least) for one in picks])))
    return conjunction(tests)


def _is_there(ref: Ref, need: n.Available, scope: Scope) -> Expr:
    one, _ = scope.variable("object", "permanent")
    fits: Expr = TRUE
    if need.state in ("tapped", "untapped"):
        fits = py("$0.tapped" if need.state == "tapped" else "not $0.tapped", one)
    elif need.state and not scope.actor.is_you:
        fits = call("can_be_made_to_sacrifice", CTX, one)
    if isinstance(ref, Each) or (isinstance(ref, Chosen) and ref.quantity.least == Num(0)):
        return TRUE
    if isinstance(ref, Chosen):
        return at_least(those(one, _options(need, ref, scope), fits), ref.quantity.least, scope)
    things = scope.ref(ref).code
    if isinstance(ref, TopCards):
        return at_least(things, ref.count, scope)
    if need.state == "theirs to sacrifice":
        fits = conjunction([py("$0.controller is $1", one, scope.actor.code), fits])
    return py("bool(ctx.locate($0))", things) if fits == TRUE else some(one, py("ctx.permanents($0)", things), fits)


@emits(n.MayDraw)
def emit_may_draw(need: n.MayDraw, scope: Scope) -> Expr:
    return call("can_draw", CTX, scope.actor.code, *[scope.code(need.amount)] if is_several(need.amount) else [])


def is_several(amount: Amount) -> bool:
    return amount != Num(1) and not isinstance(amount, UpTo)


@emits(n.RoomForCounters)
def emit_room_for_counters(need: n.RoomForCounters, scope: Scope) -> Expr:
    match need.on:
        case None if scope.replacing is not None:
            holders = py("[ctx.event_as(Entry).subject]")
        case Chosen(quality, quantity) if quantity.least == Num(1):
            holders = matching(quality, scope).code
        case Chosen() as several:
            return scope.code(n.Available(several))
        case Target(_, quantity) if quantity.least == Num(0):
            return TRUE
        case This() | ir.Pronoun() | Target() as on if sort_of(on) == "object":
            holders = located(scope.ref(on).code).code
        case _:
            return TRUE
    return call("can_put_counters", CTX, holders, counter_kind(need.kind))


@emits(n.CountersHeld)
def emit_counters_held(need: n.CountersHeld, scope: Scope) -> Expr:
    if isinstance(need.amount, UpTo) or need.amount == Num(0) or isinstance(need.holder, Chosen):
        return TRUE  # only the doing can show it
    held = call("counters_on", CTX, scope.ref(need.holder).code, *[counter_kind(need.kind)] if need.kind else [])
    return compared(held, ">=", need.amount, scope)


emits(n.CardsInLibrary)(lambda need, s: at_least(Attribute(s.actor.code, "library"), need.amount, s))
emits(n.BothPresent)(lambda need, s: py("len(ctx.locate($0)) == 2", s.ref(need.both).code))
emits(f.CanPay)(lambda need, s: call("can_pay", CTX, s.actor.code, *s.emit(need.cost)))
emits(f.CanPayAtLeast)(
    lambda x, s: py("most_payable(ctx, $0, $1) >= $2", s.actor.code, string(x.what), number(x.least))
)
