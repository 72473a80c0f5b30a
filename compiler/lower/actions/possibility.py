"""Whether an instruction can be followed in full. None that is impossible is offered (CR 608.2d)."""

from itertools import takewhile

from cardc.compiler import ir
from cardc.compiler.lower.actions.doing import at_least, call_by, call_on, options_for
from cardc.compiler.lower.nouns.amounts import sum_of
from cardc.compiler.lower.nouns.qualities import compared
from cardc.compiler.lower.scope import Scope
from cardc.compiler.lower.values import Value, located
from cardc.compiler.lower.vocabulary import counter_kind
from cardc.compiler.python.building import call, conjunction, disjunction, list_of, number, some, spread, string, those
from cardc.compiler.python.quoting import py
from cardc.compiler.python.tree import CTX, TRUE, Attribute, Expr, Infix
from cardc.dsl.ast import flow as f
from cardc.dsl.ast.amounts import Num, Quantity
from cardc.dsl.ast.base import Effect, Ref, children, walk
from cardc.dsl.ast.characteristics import ExchangeControl
from cardc.dsl.ast.costs import RemoveSomeCounters
from cardc.dsl.ast.counters import MoveCounters
from cardc.dsl.ast.refs import Chosen, Each, Several, Target, This, TopCards, You, sort_of
from cardc.dsl.ast.replacements import EntersSo, EnterWithCounters
from cardc.dsl.ast.verbs import DealDamage, PutCounters, RemoveCounters, Tap, Untap, UpTo
from cardc.dsl.ast.zone_verbs import Discard, Draw, Exile, Mill, Move, Reveal, Sacrifice, Search

CAN_FAIL = (Sacrifice, Discard, Exile, Move, Reveal, Tap, Untap, RemoveCounters, RemoveSomeCounters, MoveCounters)


def _arguments(effect: Effect) -> list[Ref]:
    parts = [p.recipients for p in effect.parts] if isinstance(effect, DealDamage) else children(effect)
    return [ref for p in parts for ref in (p.parts if isinstance(p, Several) else (p,)) if isinstance(ref, Ref)]


def costs_first(effect: Effect) -> list[Effect]:
    """The instructions that it starts with that may be impossible, while none is about what an earlier one did."""
    first, *rest = effect.steps if isinstance(effect, f.Steps) else (effect,)
    inside = {id(part) for part in walk(effect)}

    def stands_alone(step: Effect) -> bool:
        meant = [part.referent for part in walk(step) if isinstance(part, ir.Pronoun)]
        return isinstance(step, (f.Pay, *CAN_FAIL)) and not any(id(referent.node) in inside for referent in meant)

    return [first, *takewhile(stands_alone, rest)] if isinstance(first, (f.Pay, *CAN_FAIL)) else [first]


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
        case f.Does(Target() | ir.Pronoun() | You() as drawer, Draw() as draw) if sort_of(drawer) == "player":
            return _can_draw(draw, reading.ref(drawer), reading) if isinstance(draw.amount, Num) else TRUE  # CR 121.3a
        case f.Does(This() as source, f.Lasting()) if scope.replacing is None:
            return py("bool(ctx.locate($0))", reading.ref(source).code)  # nothing changes what has gone (CR 400.7)
        case f.Does(subject, inner):
            meant = [one for part in walk(inner) for one in ir.meant_by(part) if one.sort == "object"]
            return possible(inner, scope) if any(one.node is subject for one in meant) else TRUE
        case f.Pay(cost):
            return call_by("can_pay", scope, *scope.emit(cost))
        case f.PayAnyAmount(what, least):
            return Infix(call_by("most_payable", scope, string(what)), ">=", number(least)) if least else TRUE
        case Mill(amount):
            return at_least(Attribute(scope.actor.code, "library"), amount, reading)  # CR 701.17b
        case Draw():
            return _can_draw(effect, scope.actor, reading)
        case PutCounters(_, kind, Chosen() as on) if on.quantity.least == Num(1):
            return call("can_put_counters", CTX, options_for(effect, on, reading).code, counter_kind(kind))
        case PutCounters(_, kind, This() | ir.Pronoun(sort="object") | Target() as on) if sort_of(on) == "object":
            if isinstance(on, Target) and on.quantity.least == Num(0):
                return TRUE
            return call("can_put_counters", CTX, located(reading.ref(on).code).code, counter_kind(kind))
        case EntersSo(how=EnterWithCounters(_, kind)) if scope.replacing is not None:
            return py("can_put_counters(ctx, [ctx.event_as(Entry).subject], $0)", counter_kind(kind))
        case RemoveCounters(off=Chosen()):
            return TRUE  # only the doing can show it
        case RemoveCounters(amount, kind, off) if amount is not None:
            return compared(call_on("counters_on", off, reading, counter_kind(kind)), ">=", amount, reading)
        case RemoveSomeCounters(amount, _, kind, off) | MoveCounters(Quantity(amount), kind, off):
            if isinstance(amount, UpTo) or amount == Num(0) or isinstance(off, Chosen):
                return TRUE  # only the doing can show it
            held = call_on("counters_on", off, reading, *[counter_kind(kind)] if kind else [])
            return compared(held, ">=", amount, reading)
        case ExchangeControl(both) if not any(isinstance(part, Chosen) for part in walk(both)):
            return py("len(ctx.locate($0)) == 2", reading.ref(both).code)  # CR 701.12a
        case Search():
            return TRUE  # CR 701.23g
    if effect.composite:
        return TRUE
    refs = _arguments(effect)
    return conjunction([*(_is_there(effect, ref, reading) for ref in refs), _are_enough(effect, refs, reading)])


def _can_draw(draw: Draw, players: Value, scope: Scope) -> Expr:
    """CR 121.2b, 121.3"""
    return call("can_draw", CTX, players.code, *[scope.code(draw.amount)] if draws_several(draw) else [])


def draws_several(effect: Effect) -> bool:
    match effect:
        case f.Does(_, inner) | f.Where(inner):
            return draws_several(inner)
    return isinstance(effect, Draw) and effect.amount != Num(1) and not isinstance(effect.amount, UpTo)


def _are_enough(effect: Effect, refs: list[Ref], scope: Scope) -> Expr:
    """One object cannot be both "a Human" and "an artifact"."""
    picks = [ref for ref in refs if isinstance(ref, Chosen) and ref.quantity.least != Num(0)]
    if len(picks) < 2 or not isinstance(effect, Sacrifice | Discard | Exile):
        return TRUE
    options = list_of([spread(options_for(effect, ref, scope).code) for ref in picks])
    return py("len(distinct($0)) >= $1", options, sum_of([scope.code(ref.quantity.least) for ref in picks]))


def _is_there(effect: Effect, ref: Ref, scope: Scope) -> Expr:
    one, _ = scope.variable("object", "permanent")
    fits: Expr = TRUE
    if isinstance(effect, Tap | Untap):
        fits = py("not $0.tapped" if isinstance(effect, Tap) else "$0.tapped", one)
    elif isinstance(effect, Sacrifice) and not scope.actor.is_you:
        fits = call("can_be_made_to_sacrifice", CTX, one)
    if isinstance(ref, Chosen):
        if ref.quantity.least == Num(0):
            return TRUE
        return at_least(those(one, options_for(effect, ref, scope).code, fits), ref.quantity.least, scope)
    if isinstance(ref, Each) or not isinstance(effect, CAN_FAIL) or ref is not _arguments(effect)[0]:
        return TRUE
    things = scope.ref(ref).code
    if isinstance(ref, TopCards):
        return at_least(things, ref.count, scope)
    if isinstance(effect, Sacrifice):
        fits = conjunction([py("$0.controller is $1", one, scope.actor.code), fits])
    return py("bool(ctx.locate($0))", things) if fits == TRUE else some(one, py("ctx.permanents($0)", things), fits)
