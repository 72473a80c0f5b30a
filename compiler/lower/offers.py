"""Instructions that a player may turn down or choose between. None that is impossible is offered (CR 608.2d)."""

from itertools import takewhile

from cardc.compiler import ir
from cardc.compiler.ir import Pronoun, Referent, Rest
from cardc.compiler.lower.flow import act, as_each_player, instruct, is_asked_about, options_for, record_outcome
from cardc.compiler.lower.scope import YOU, Scope, Value, emits
from cardc.compiler.lower.turn_order import await_step
from cardc.compiler.problem import unsupported
from cardc.compiler.python.spelling import (
    call,
    conjunction,
    counter_kind,
    disjunction,
    kind_in_words,
    literal,
    negation,
    tuple_of,
)
from cardc.dsl.ast import flow as f
from cardc.dsl.ast.amounts import Num, Quantity
from cardc.dsl.ast.base import Effect, Ref, children, walk, walk_all
from cardc.dsl.ast.characteristics import ExchangeControl
from cardc.dsl.ast.costs import RemoveSomeCounters
from cardc.dsl.ast.counters import MoveCounters
from cardc.dsl.ast.mana import PayEnergy, PayLife, PayMana
from cardc.dsl.ast.qualities import Among, conjuncts
from cardc.dsl.ast.refs import Actor, Chosen, Each, Several, Target, This, TopCards, You, sort_of
from cardc.dsl.ast.replacements import EntersSo, EnterWithCounters
from cardc.dsl.ast.verbs import Attach, DealDamage, PutCounters, RemoveCounters, Tap, Untap, UpTo
from cardc.dsl.ast.zone_verbs import Discard, Draw, Exile, Mill, Move, Reveal, Sacrifice, Search, ToBattlefield

_CAN_FAIL = (Sacrifice, Discard, Exile, Move, Reveal, Tap, Untap, RemoveCounters, RemoveSomeCounters, MoveCounters)


def _arguments(effect: Effect) -> list[Ref]:
    parts = [p.recipients for p in effect.parts] if isinstance(effect, DealDamage) else children(effect)
    return [ref for p in parts for ref in (p.parts if isinstance(p, Several) else (p,)) if isinstance(ref, Ref)]


def _costs_first(effect: Effect, scope: Scope) -> list[Effect]:
    """The instructions that it starts with that may be impossible, while none is about what an earlier one did."""
    first, *rest = effect.steps if isinstance(effect, f.Steps) else (effect,)
    inside = {id(part) for part in walk(effect)}

    def stands_alone(step: Effect) -> bool:
        meant = [part.referent for part in walk(step) if isinstance(part, Pronoun)]
        return isinstance(step, (f.Pay, *_CAN_FAIL)) and not any(id(referent.node) in inside for referent in meant)

    return [first, *takewhile(stands_alone, rest)] if isinstance(first, (f.Pay, *_CAN_FAIL)) else [first]


def possible(effect: Effect, scope: Scope) -> str:
    """A test of whether the acting player can do all of it. Empty if they always can."""
    reading = scope.expression()
    match effect:
        case f.Steps():
            return conjunction(possible(step, scope) for step in _costs_first(effect, scope))
        case f.OneOf(options):
            return disjunction(possible(option, scope) for option in options)
        case f.Where(inner) | f.KeywordAction(_, inner) | ir.Loop(_, inner):
            return possible(inner, scope)
        case f.Does(Target() | Pronoun() | You() as drawer, Draw() as draw) if sort_of(drawer) == "player":
            return _can_draw(draw, reading.ref(drawer), reading) if isinstance(draw.amount, Num) else ""  # CR 121.3a
        case f.Does(This() as source, f.Lasting()) if scope.replacing is None:
            return f"bool(ctx.locate({reading.ref(source).code}))"  # nothing changes what has gone (CR 400.7)
        case f.Does(subject, inner):
            by_object = any(meant.node is subject for meant in _subjects(inner, scope))
            return possible(inner, scope) if by_object else ""
        case f.Pay(cost):
            return call("can_pay", "ctx", scope.actor.code, *scope.emit(cost))
        case f.PayAnyAmount(what, least):
            return f"most_payable(ctx, {scope.actor.code}, {literal(what)}) >= {least}" if least else ""
        case Mill(amount):
            return f"len({scope.actor.code}.library) >= {reading.code(amount)}"  # CR 701.17b
        case Draw():
            return _can_draw(effect, scope.actor, reading)
        case PutCounters(_, kind, Chosen() as on) if on.quantity.least == Num(1):
            return call("can_put_counters", "ctx", options_for(effect, on, reading).code, counter_kind(kind))
        case PutCounters(_, kind, This() | Pronoun(sort="object") | Target() as on) if sort_of(on) == "object":
            if isinstance(on, Target) and on.quantity.least == Num(0):
                return ""
            return call("can_put_counters", "ctx", f"ctx.locate({reading.ref(on).code})", counter_kind(kind))
        case EntersSo(how=EnterWithCounters(_, kind)) if scope.replacing is not None:
            return call("can_put_counters", "ctx", "[ctx.event_as(Entry).subject]", counter_kind(kind))
        case RemoveCounters(off=Chosen()):
            return ""  # only the doing can show it
        case RemoveCounters(amount, kind, off) if amount is not None:
            held = call("counters_on", "ctx", reading.ref(off).code, counter_kind(kind))
            return f"{held} >= {reading.code(amount)}"
        case RemoveSomeCounters(amount, _, kind, off) | MoveCounters(Quantity(amount), kind, off):
            if isinstance(amount, UpTo) or amount == Num(0) or isinstance(off, Chosen):
                return ""  # only the doing can show it
            held = call("counters_on", "ctx", reading.ref(off).code, *[counter_kind(kind)] if kind else [])
            return f"{held} >= {reading.code(amount)}"
        case ExchangeControl(both) if not any(isinstance(part, Chosen) for part in walk(both)):
            return f"len(ctx.locate({reading.ref(both).code})) == 2"  # CR 701.12a
        case Search():
            return ""  # CR 701.23g
    if effect.composite:
        return ""
    refs = _arguments(effect)
    return conjunction([*(_is_there(effect, ref, reading) for ref in refs), _are_enough(effect, refs, reading)])


def _can_draw(draw: Draw, players: Value, scope: Scope) -> str:
    """CR 121.2b, 121.3"""
    return call("can_draw", "ctx", players.code, *[scope.code(draw.amount)] if _draws_several(draw) else [])


def _draws_several(effect: Effect) -> bool:
    match effect:
        case f.Does(_, inner) | f.Where(inner):
            return _draws_several(inner)
    return isinstance(effect, Draw) and effect.amount != Num(1) and not isinstance(effect.amount, UpTo)


def _are_enough(effect: Effect, refs: list[Ref], scope: Scope) -> str:
    """One object cannot be both "a Human" and "an artifact"."""
    picks = [ref for ref in refs if isinstance(ref, Chosen) and ref.quantity.least != Num(0)]
    if len(picks) < 2 or not isinstance(effect, Sacrifice | Discard | Exile):
        return ""
    options = ", ".join(f"*{options_for(effect, ref, scope).code}" for ref in picks)
    return f"len(distinct([{options}])) >= {' + '.join(scope.code(ref.quantity.least) for ref in picks)}"


def _subjects(effect: Effect, scope: Scope) -> list[Referent]:
    return [meant for part in walk(effect) for meant in ir.meant_by(part) if meant.sort == "object"]


def _is_there(effect: Effect, ref: Ref, scope: Scope) -> str:
    allowed = "can_be_made_to_sacrifice(ctx, o)" if isinstance(effect, Sacrifice) and scope.actor is not YOU else ""
    if isinstance(ref, Chosen):
        if ref.quantity.least == Num(0):
            return ""
        options = options_for(effect, ref, scope).code
        if isinstance(effect, Tap | Untap):
            options = f"[o for o in {options} if {'not ' * isinstance(effect, Tap)}o.tapped]"
        elif allowed:
            options = f"[o for o in {options} if {allowed}]"
        return f"len({options}) >= {scope.code(ref.quantity.least)}"
    if isinstance(ref, Each) or not isinstance(effect, _CAN_FAIL) or ref is not _arguments(effect)[0]:
        return ""
    things = scope.ref(ref).code
    if isinstance(ref, TopCards):
        return f"len({things}) >= {scope.code(ref.count)}"
    if isinstance(effect, Sacrifice):
        test = conjunction([f"o.controller is {scope.actor.code}", allowed])
        return f"any({test} for o in ctx.permanents({things}))"
    if isinstance(effect, Tap | Untap):
        return f"any({'not ' * isinstance(effect, Tap)}o.tapped for o in ctx.permanents({things}))"
    return f"bool(ctx.locate({things}))"


def _offer(cost: f.Cost, what: str, scope: Scope) -> str:
    payer = scope.actor
    if payer is not YOU and any(isinstance(part, Discard | Actor) for part in walk(cost)):
        scope.line(f"ctx.keep(payer={payer.code})")
        scope = scope.but(actor=Value('ctx.kept_players("payer")[0]', "player", True))
    return f"await {call('pays', 'ctx', payer.code, literal(what), *scope.emit(cost))}"


def _has_open_x(cost: f.Cost, scope: Scope) -> bool:
    return scope.x is None and any(isinstance(part, PayMana) and part.cost.xs for part in cost.parts)


@emits(f.May)
def emit_may(effect: f.May, scope: Scope) -> None:
    what = scope.quote(effect.effect, scope.text)
    inner, regardless = _without_the_rest(effect.effect, scope)
    asked = is_asked_about(effect, scope) or effect.once_a_turn
    if isinstance(inner, f.Pay) or (asked and _is_plain_cost(inner, scope)):  # CR 118.12
        cost = inner.cost if isinstance(inner, f.Pay) else f.Cost((inner,))
        if _has_open_x(cost, scope):
            scope.x = "ctx.x"  # for the rest of the ability (CR 107.3f)
            offer = f"await {call('pays', 'ctx', scope.actor.code, literal(what), *scope.emit(cost), chooses_x=True)}"
        else:
            offer = _offer(cost, what, scope)
        if effect.once_a_turn:
            offer = scope.assign(object(), "paid", Value(offer, "bool")).code
            with scope.block(f"if {offer}:"):
                _note_done(scope)
            record_outcome(effect, scope, offer)
        elif not record_outcome(effect, scope, offer):
            scope.line(offer)
        return
    costs = _costs_first(inner, scope)
    owed = [part for cost in costs[1:] if isinstance(cost, f.Pay) for part in cost.cost.parts]
    if isinstance(costs[0], Exile | Move) and not all(isinstance(p, PayMana | PayLife | PayEnergy) for p in owed):
        raise unsupported("an offer whose first part may use up what its payment needs")
    matters = asked or any(isinstance(part, f.Pay | f.OneOf | Mill) or _draws_several(part) for part in costs)
    test = possible(inner, scope) if matters else ""
    legal = _has_its_targets(costs[0], scope) if asked and not test else ""
    wanted = f"await {call('may', 'ctx', scope.actor.code, literal(what))}"
    with scope.block(f"if {conjunction([legal, test, wanted])}:"):
        # Where any number will do, or one part can use up what another needs, only the doing shows that it was done.
        is_unsure = isinstance(costs[-1], (f.Pay, *_CAN_FAIL)) and (costs[1:] or not test)
        shown_by = costs[-1] if is_unsure or _may_come_to_nothing(costs[-1]) else None
        later = inner.steps[len(costs) :] if isinstance(inner, f.Steps) else ()
        if any(isinstance(step, f.Pay) for step in later[:-1]):
            raise unsupported("a payment in the middle of an offer")
        shown_by = later[-1] if later and _completes_offer(later[-1], costs) else shown_by
        if shown_by:
            scope.shown_by[id(shown_by)] = scope.shown_by.get(id(effect), effect)
        if effect.once_a_turn:
            _note_done(scope)  # first, as the action may be what the ability triggers on
        instruct(inner, scope)
        if shown_by is None:
            record_outcome(effect, scope, "True")
    if regardless:
        instruct(regardless, scope)


def _without_the_rest(offered: Effect, scope: Scope) -> tuple[Effect, Effect | None]:
    """Turning down "put one into your hand and the rest into your graveyard" leaves them all as the rest."""
    match offered:
        case f.Steps((*picking, Move(Rest() as rest) as last)) if picking:
            group = rest.referent
            if not any(part is group.node for part in walk(offered)):
                return f.steps(*picking), last
    return offered, None


def _completes_offer(last: Effect, costs: list[Effect]) -> bool:
    """Whether the offer is taken only if its last step is done. A search is taken by searching (CR 118.12b)."""
    return isinstance(last, f.Pay) or (isinstance(costs[0], Reveal) and _may_come_to_nothing(last))


def _may_come_to_nothing(effect: Effect) -> bool:
    """What cannot enter or be attached stays where it is (CR 303.4g, i, 701.3b), and counters go with their holder."""
    match effect:
        case Attach() | Move(to=ToBattlefield(attached_to=Ref())) | ir.ThoseCounters(onto=None):
            return True
        case Move(what, ToBattlefield()):
            return not isinstance(what, Each)  # all of none can be put
        case Sacrifice(Chosen(quality)):  # "one of them" may have left the battlefield
            return any(isinstance(part, Among) for part in conjuncts(quality))
    return False


def _note_done(scope: Scope) -> None:
    scope.line(call("note_done", "ctx", literal(scope.stem)))


def _has_its_targets(effect: Effect, scope: Scope) -> str:
    """Nothing is done to or by an illegal target (CR 608.2b). With one target, the ability would not have resolved."""
    own = [part for part in walk(effect) if isinstance(part, Target) and part.quantity.least != Num(0)]
    groups = [
        one.targets for one in walk_all(scope.ability.tree) if isinstance(one, ir.Instructions) and one.targets[1:]
    ]
    needed = [target for target in own if any(target is other.phrase for group in groups for other in group)]
    return conjunction(scope.ref(target).code for target in needed)


def _is_plain_cost(effect: Effect, scope: Scope) -> bool:
    """A sacrifice or discard of a fixed number, which is done whole or not at all."""
    if not isinstance(effect, Sacrifice | Discard) or not isinstance(what := effect.what, Chosen):
        return False
    referents = (scope.ability.referent(what, "mention"), scope.ability.referent(effect, "result"))
    return what.quantity.least == what.quantity.most and not any(referent.used for referent in referents)


@emits(f.Pay)
def emit_pay(effect: f.Pay, scope: Scope) -> None:
    act(effect, scope, call("pay_if_able", "ctx", scope.actor.code, *scope.emit(effect.cost)), tells=True)


@emits(f.PayAnyAmount)
def emit_pay_any_amount(effect: f.PayAnyAmount, scope: Scope) -> None:
    act(
        effect, scope, call("pay_any_amount", "ctx", scope.actor.code, literal(effect.what), least=effect.least or None)
    )


@emits(f.UnlessPays)
def emit_unless_pays(effect: f.UnlessPays, scope: Scope) -> None:
    if isinstance(effect.payer, Each | Chosen):
        raise unsupported("several players who may pay")
    payer = scope.ref(effect.payer)

    def write(paying: Scope) -> None:
        paid = _offer(effect.cost, scope.quote(effect.cost, scope.text), paying)
        if outcome := scope.asked_of(effect, "outcome"):
            paid = scope.assign(outcome, "paid", Value(paid, "bool")).code
        with scope.block(f"if {negation(paid)}:"):
            await_step(scope)
            instruct(effect.effect, scope)

    as_each_player(payer, scope, effect, write)


@emits(f.UnlessDoes)
def emit_unless_does(effect: f.UnlessDoes, scope: Scope) -> None:
    may = effect.offer.effect if isinstance(effect.offer, f.Does) else effect.offer
    outcome = scope.ability.referent(may, "outcome")
    instruct(effect.offer, scope)
    with scope.block(f"if not {scope.value_of(outcome).code}:"):
        await_step(scope)
        instruct(effect.effect, scope)


@emits(f.OneOf)
def emit_one_of(effect: f.OneOf, scope: Scope) -> None:
    options = effect.options
    labels = [literal(scope.quote(option, _label(option, scope))) for option in options]
    picks_a_kind = all(isinstance(option, PutCounters) and not isinstance(option.on, Chosen) for option in options)
    tests = ["" if picks_a_kind or isinstance(option, Tap | Untap) else possible(option, scope) for option in options]
    able = tuple_of(test or "True" for test in tests) if any(tests) else None
    choice = Value(f"await {call('choose_branch', 'ctx', scope.actor.code, *labels, possible=able)}", "number", True)
    branch = scope.assign(effect, "branch", choice).code
    for index, option in enumerate(options):
        with scope.block(f"{'elif' if index else 'if'} {branch} == {index}:"):
            instruct(option, scope)
    record_outcome(effect, scope, f"{branch} is not None")


def _label(option: Effect, scope: Scope) -> str:
    """For an option that has no words of its own, as in "tap or untap it"."""
    if isinstance(option, f.Pay):
        return f"pay {scope.quote(option.cost.parts[0], 'the cost')}"
    if isinstance(option, Move):
        return scope.quote(option.to, option.to.zone)
    if isinstance(option, PutCounters):
        return f"{option.kind} counter"
    return kind_in_words(option)


@emits(ir.AmongDoers)
def emit_did_it(quality: ir.AmongDoers, scope: Scope, name: str) -> str:
    return f"{name} in {scope.value_of(quality.referent).code}"


emits(f.DoneThisTurn)(lambda test, s: call("done_this_turn", "ctx", literal(s.stem)))
