"""Instructions that a player may turn down or choose between."""

from cardc.compiler import ir
from cardc.compiler.lower.actions.doing import act, call_by, instruct, is_asked_about, record_outcome
from cardc.compiler.lower.actions.possibility import costs_first, is_several, possible
from cardc.compiler.lower.actions.subjects import as_each_player
from cardc.compiler.lower.actions.turn_order import await_step
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.lower.values import ANNOUNCED_X, Value
from cardc.compiler.lower.vocabulary import kind_in_words
from cardc.compiler.problem import unsupported
from cardc.compiler.python.building import awaited, call, conjunction, negation, number, string, tuple_of
from cardc.compiler.python.quoting import py
from cardc.compiler.python.tree import CTX, TRUE, Expr, Infix
from cardc.dsl.ast import flow as f
from cardc.dsl.ast.amounts import Num
from cardc.dsl.ast.base import Effect, contains, walk, walk_all
from cardc.dsl.ast.mana import PayEnergy, PayLife, PayMana
from cardc.dsl.ast.refs import Actor, Chosen, Each, Target
from cardc.dsl.ast.verbs import PutCounters, Tap, Untap
from cardc.dsl.ast.zone_verbs import Discard, Draw, Exile, Mill, Move, Reveal, Sacrifice


def _offer(cost: f.Cost, what: str, scope: Scope, *, chooses_x: bool = False) -> Expr:
    payer = scope.actor
    if not payer.is_you and not chooses_x and any(isinstance(part, Discard | Actor) for part in walk(cost)):
        scope.do(py("ctx.keep(payer=$0)", payer.code))
        scope = scope.but(actor=Value(py('ctx.kept_players("payer")[0]'), "player", True))
    return awaited(call("pays", CTX, payer.code, string(what), *scope.emit(cost), chooses_x=chooses_x))


@emits(f.May)
def emit_may(effect: f.May, scope: Scope) -> None:
    inner, regardless = _without_the_rest(effect.effect)
    asked = is_asked_about(effect, scope) or effect.once_a_turn
    if isinstance(inner, f.Pay) or (asked and _is_plain_cost(inner, scope)):  # CR 118.12
        _may_pay(effect, inner.cost if isinstance(inner, f.Pay) else f.Cost((inner,)), scope)
        return
    _may_do(effect, inner, asked, scope)
    if regardless:
        instruct(regardless, scope)


def _may_pay(effect: f.May, cost: f.Cost, scope: Scope) -> None:
    if chooses_x := scope.x is None and any(isinstance(part, PayMana) and part.cost.xs for part in cost.parts):
        scope.x = ANNOUNCED_X  # for the rest of the ability (CR 107.3f)
    offer = _offer(cost, scope.quote(effect.effect, scope.text), scope, chooses_x=chooses_x)
    if effect.once_a_turn:
        offer = scope.assign(object(), "paid", Value(offer, "bool")).code
        with scope.when(offer):
            _note_done(scope)
        record_outcome(effect, scope, offer)
    elif not record_outcome(effect, scope, offer):
        scope.do(offer)


def _may_do(effect: f.May, inner: Effect, asked: bool, scope: Scope) -> None:
    costs = costs_first(inner)
    owed = [part for cost in costs[1:] if isinstance(cost, f.Pay) for part in cost.cost.parts]
    if isinstance(costs[0], Exile | Move) and not all(isinstance(p, PayMana | PayLife | PayEnergy) for p in owed):
        raise unsupported("an offer whose first part may use up what its payment needs")
    matters = asked or any(isinstance(part, f.Pay | f.OneOf | Mill) or _draws_several(part) for part in costs)
    test = possible(inner, scope) if matters else TRUE
    legal = _has_its_targets(costs[0], scope) if asked and test == TRUE else None
    wanted = awaited(call_by("may", scope, string(scope.quote(effect.effect, scope.text))))
    with scope.when(conjunction([legal, test, wanted])):
        # Where any number will do, or one part can use up what another needs, only the doing shows that it was done.
        is_unsure = costs[-1].uses_up and (costs[1:] or test == TRUE)
        shown_by = costs[-1] if is_unsure or costs[-1].may_come_to_nothing else None
        later = inner.steps[len(costs) :] if isinstance(inner, f.Steps) else ()
        if any(isinstance(step, f.Pay) for step in later[:-1]):
            raise unsupported("a payment in the middle of an offer")
        if shown_by := later[-1] if later and _completes_offer(later[-1], costs) else shown_by:
            scope.shown_by[id(shown_by)] = scope.shown_by.get(id(effect), effect)
        if effect.once_a_turn:
            _note_done(scope)  # first, as the action may be what the ability triggers on
        instruct(inner, scope)
        if shown_by is None:
            record_outcome(effect, scope, TRUE)


def _without_the_rest(offered: Effect) -> tuple[Effect, Effect | None]:
    """Turning down "put one into your hand and the rest into your graveyard" leaves them all as the rest."""
    match offered:
        case f.Steps((*picking, Move(ir.Rest() as rest) as last)) if picking:
            if not any(part is rest.referent.node for part in walk(offered)):
                return f.steps(*picking), last
    return offered, None


def _completes_offer(last: Effect, costs: list[Effect]) -> bool:
    """Whether the offer is taken only if its last step is done. A search is taken by searching (CR 118.12b)."""
    return isinstance(last, f.Pay) or (isinstance(costs[0], Reveal) and last.may_come_to_nothing)


def _draws_several(effect: Effect) -> bool:
    match effect:
        case f.Does(_, inner) | f.Where(inner):
            return _draws_several(inner)
    return isinstance(effect, Draw) and is_several(effect.amount)


def _note_done(scope: Scope) -> None:
    scope.do(call("note_done", CTX, _limit(scope)))


def _limit(scope: Scope) -> Expr:
    """A saved game holds this name, so it does not go by the wording."""
    limits = scope.module.once_a_turn
    return string(f"limit {limits.setdefault(scope.text, len(limits) + 1)} of {scope.face.source.name}")


def _has_its_targets(effect: Effect, scope: Scope) -> Expr:
    """Nothing is done to or by an illegal target (CR 608.2b). With one target, the ability would not have resolved."""
    own = [part for part in walk(effect) if isinstance(part, Target) and part.quantity.least != Num(0)]
    bodies = [one for one in walk_all(scope.ability.tree) if isinstance(one, ir.Instructions) and one.targets[1:]]
    needed = [target for target in own if any(target is slot.phrase for body in bodies for slot in body.targets)]
    return conjunction(scope.ref(target).code for target in needed)


def _is_plain_cost(effect: Effect, scope: Scope) -> bool:
    """A sacrifice or discard of a fixed number, which is done whole or not at all."""
    if not isinstance(effect, Sacrifice | Discard) or not isinstance(what := effect.what, Chosen):
        return False
    referents = (scope.ability.referent(what, "mention"), scope.ability.referent(effect, "result"))
    return what.quantity.least == what.quantity.most and not any(referent.used for referent in referents)


@emits(f.Pay)
def emit_pay(effect: f.Pay, scope: Scope) -> None:
    """A player who has taken an offer has agreed to make the mana for it."""
    offers = [part for part in walk_all(scope.ability.tree) if isinstance(part, f.May | f.OneOf)]
    is_agreed = any(part is effect for offer in offers for part in walk(offer))
    function = "must_pay" if contains(effect.cost, PayMana) and not is_agreed else "pay_if_able"
    act(effect, scope, call_by(function, scope, *scope.emit(effect.cost)), tells=True)


emits(f.PayAnyAmount)(lambda x, s: act(x, s, call_by("pay_any_amount", s, string(x.what), least=x.least or None)))


@emits(f.UnlessPays)
def emit_unless_pays(effect: f.UnlessPays, scope: Scope) -> None:
    if isinstance(effect.payer, Each | Chosen):
        raise unsupported("several players who may pay")

    def write(paying: Scope) -> None:
        paid = _offer(effect.cost, scope.quote(effect.cost, scope.text), paying)
        if outcome := scope.asked_of(effect, "outcome"):
            paid = scope.assign(outcome, "paid", Value(paid, "bool")).code
        with scope.when(negation(paid)):
            await_step(scope)
            instruct(effect.effect, scope)

    as_each_player(scope.ref(effect.payer), scope, effect, write)


@emits(f.UnlessDoes)
def emit_unless_does(effect: f.UnlessDoes, scope: Scope) -> None:
    may = effect.offer.effect if isinstance(effect.offer, f.Does) else effect.offer
    instruct(effect.offer, scope)
    with scope.when(negation(scope.value_of(scope.ability.referent(may, "outcome")).code)):
        await_step(scope)
        instruct(effect.effect, scope)


@emits(f.OneOf)
def emit_one_of(effect: f.OneOf, scope: Scope) -> None:
    options = effect.options
    labels = [string(scope.quote(option, _label(option, scope))) for option in options]
    picks_a_kind = all(isinstance(option, PutCounters) and not isinstance(option.on, Chosen) for option in options)
    tests = [TRUE if picks_a_kind or isinstance(option, Tap | Untap) else possible(option, scope) for option in options]
    choice = call_by("choose_branch", scope, *labels, possible=None if {*tests} == {TRUE} else tuple_of(tests))
    branch = scope.assign(effect, "branch", Value(awaited(choice), "number", True)).code
    for index, option in enumerate(options):
        with scope.block("elif" if index else "if", Infix(branch, "==", number(index))):
            instruct(option, scope)
    record_outcome(effect, scope, py("$0 is not None", branch))


def _label(option: Effect, scope: Scope) -> str:
    """For an option that has no words of its own, as in "tap or untap it"."""
    if isinstance(option, f.Pay):
        return f"pay {scope.quote(option.cost.parts[0], 'the cost')}"
    if isinstance(option, Move):
        return scope.quote(option.to, option.to.zone)
    if isinstance(option, PutCounters):
        return f"{option.kind} counter"
    return kind_in_words(option)


emits(ir.AmongDoers)(lambda test, s, name: Infix(name, "in", s.value_of(test.referent).code))
emits(f.DoneThisTurn)(lambda test, s: call("done_this_turn", CTX, _limit(s)))
