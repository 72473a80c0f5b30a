"""Instructions about counters as calls into the runtime."""

from cardc.compiler import ir
from cardc.compiler.lower.actions.doing import act, call_by, call_on, is_asked_about
from cardc.compiler.lower.naming import noun_name
from cardc.compiler.lower.nouns.filters import matching
from cardc.compiler.lower.nouns.refs import emit_chosen, quantity
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.lower.vocabulary import counter_kind
from cardc.compiler.problem import unsupported
from cardc.compiler.python.tree import NONE
from cardc.dsl.ast import counters as c
from cardc.dsl.ast import verbs as v
from cardc.dsl.ast.amounts import CountersOn, Num
from cardc.dsl.ast.conditions import Is
from cardc.dsl.ast.costs import RemoveSomeCounters
from cardc.dsl.ast.qualities import HasCounters
from cardc.dsl.ast.refs import Actor, Chosen, is_plural


@emits(v.PutCounters)
def emit_put_counters(effect: v.PutCounters, scope: Scope) -> None:
    gets = isinstance(effect.on, Actor)  # the effect's controller gives the counters that a player "gets"
    by = None if scope.actor.is_you or gets else scope.actor.code
    code = call_on("put_counters", effect.on, scope, counter_kind(effect.kind), scope.code(effect.amount), by=by)
    act(effect, scope, code, tells=True)


def _choose_holder(effect: v.RemoveCounters | RemoveSomeCounters, scope: Scope) -> None:
    """A player cannot choose what has no counter to remove (CR 608.2d)."""
    off, holder = effect.off, scope.ability.defined(effect.off, "mention")
    if holder and isinstance(off, Chosen) and not is_plural(off) and effect.amount == Num(1):
        scope.assign(holder, noun_name(holder), emit_chosen(off, scope, also=HasCounters(effect.kind, ">=", Num(1))))


@emits(v.RemoveCounters)
def emit_remove_counters(effect: v.RemoveCounters, scope: Scope) -> None:
    if effect.amount not in (None, Num(1)) and is_asked_about(effect, scope):
        raise unsupported('"if you do" after removing several counters')
    _choose_holder(effect, scope)
    amount = NONE if effect.amount is None else scope.code(effect.amount)
    act(effect, scope, call_on("remove_counters", effect.off, scope, counter_kind(effect.kind), amount))


@emits(RemoveSomeCounters)
def emit_remove_some(effect: RemoveSomeCounters, scope: Scope) -> None:
    if is_plural(effect.off) and not effect.spread:
        raise unsupported("choosing counters on each of several objects")
    _choose_holder(effect, scope)
    arguments = (scope.ref(effect.off).code, counter_kind(effect.kind), scope.code(effect.amount))
    act(effect, scope, call_by("remove_chosen_counters", scope, *arguments, or_more=effect.or_more))


@emits(c.MoveCounters)
def emit_move_counters(effect: c.MoveCounters, scope: Scope) -> None:
    if is_plural(effect.onto) or (is_plural(effect.off) and effect.quantity and effect.quantity.most is not None):
        raise unsupported("moving counters between several objects")
    off, onto = scope.ref(effect.off).code, scope.ref(effect.onto).code
    counts = quantity(effect.quantity, scope) if effect.quantity else ()
    act(effect, scope, call_by("move_counters", scope, off, onto, counter_kind(effect.kind), *counts), tells=True)


@emits(c.ShareOutCounters)
def emit_share_out(effect: c.ShareOutCounters, scope: Scope) -> None:
    assert isinstance(effect.among, Chosen)
    among = matching(effect.among.quality, scope).code
    act(
        effect, scope, call_by("share_out_counters", scope, among, counter_kind(effect.kind), scope.code(effect.amount))
    )


@emits(ir.ThoseCounters)
def emit_those_counters(effect: ir.ThoseCounters, scope: Scope) -> None:
    match effect.referent.node:
        case CountersOn(kind, holder) | Is(holder, HasCounters(kind)) if effect.onto:
            act(
                effect, scope, call_on("match_counters", holder, scope, scope.ref(effect.onto).code, counter_kind(kind))
            )
        case CountersOn(kind, holder) | Is(holder, HasCounters(kind)):
            act(effect, scope, call_on("remove_counters", holder, scope, counter_kind(kind), NONE))


emits(c.CountersRemoved)(lambda amount, s: s.code(amount.removed))
emits(c.RemoveEveryCounter)(lambda e, s: act(e, s, call_on("remove_counters", e.off, s, NONE, NONE)))
emits(c.MatchCounters)(
    lambda e, s: act(e, s, call_on("match_counters", e.of, s, s.ref(e.onto).code, counter_kind(e.kind)))
)
emits(c.DoubleCounters)(lambda e, s: act(e, s, call_on("double_counters", e.on, s, counter_kind(e.kind))))
emits(v.DistributeCounters)(lambda e, s: act(e, s, call_on("distribute_counters", e.targets, s, counter_kind(e.kind))))
