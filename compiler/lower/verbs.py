"""Verbs about life, damage and permanents, and the emitter of any verb that is just a call."""

from cardc.compiler.ir import Subject
from cardc.compiler.lower.flow import act, call_on
from cardc.compiler.lower.scope import Scope, Value, emits, reads
from cardc.compiler.problem import unsupported
from cardc.compiler.python.spelling import call, designation, tuple_of
from cardc.dsl.ast import verbs as v
from cardc.dsl.ast.base import Effect, Node, Ref
from cardc.dsl.ast.continuous import Affects, Restriction
from cardc.dsl.ast.refs import Each, You, sort_of
from cardc.dsl.ast.turns import InNextUntap


def _argument(item: Node, scope: Scope) -> str:
    return scope.ref(item).code if isinstance(item, Ref) else scope.code(item)


def plain_verb(
    kind: type[Effect], function: str, *, acted: bool = False, wait: bool = True, tells: bool = False
) -> None:
    """A verb whose fields are its arguments. `acted` puts the acting player first."""

    @emits(kind)
    def emit(effect: Effect, scope: Scope) -> None:
        arguments = [_argument(getattr(effect, name), scope) for name in effect.__match_args__]
        act(effect, scope, call(function, "ctx", *[scope.actor.code] * acted, *arguments), wait=wait, tells=tells)


plain_verb(v.GainLife, "gain_life", acted=True)
plain_verb(v.LoseLife, "lose_life", acted=True)
plain_verb(v.Proliferate, "proliferate", acted=True)
plain_verb(v.SetLife, "set_life", acted=True)
plain_verb(v.ExchangeLife, "exchange_life")
plain_verb(v.Tap, "tap")
plain_verb(v.Untap, "untap")
plain_verb(v.Transform, "transform")
plain_verb(v.Attach, "attach", tells=True)
plain_verb(v.Regenerate, "regenerate", wait=False)
emits(v.EndGame)(lambda e, s: act(e, s, call("win_game" if e.win else "lose_game", "ctx", s.actor.code)))
emits(v.ExtraTurn)(lambda e, s: s.line(f"ctx.game.extra_turns.append({s.actor.code})"))
emits(v.Designate)(lambda e, s: s.line(call_on("designate", e.what, s, designation(e.designation))))
emits(v.Fight)(lambda e, s: act(e, s, call_on("fight", e.one, s, s.ref(e.other).code if e.other else "()")))
emits(v.DealOwnDamage)(
    lambda e, s: act(e, s, call_on("deal_own_damage", e.sources, s, f"lambda o: o.{e.stat}", s.ref(e.recipients).code))
)
emits(v.DivideDamage)(lambda e, s: act(e, s, call_on("deal_divided_damage", e.source, s, s.ref(e.targets).code)))


@emits(v.DealDamage)
def emit_deal_damage(effect: v.DealDamage, scope: Scope) -> None:
    source, parts = scope.ref(effect.source), []
    for part in effect.parts:
        if part.recipients is None:
            raise unsupported("damage with no recipient")
        recipients: Value = scope.ref(part.recipients)
        parts.append(tuple_of([scope.code(part.amount), recipients.code]))
    if sort_of(effect.source) != "object":
        raise unsupported("a player dealing damage")
    act(
        effect, scope, call("deal_damage", "ctx", source.code, *parts, excess_to_controller=effect.excess_to_controller)
    )


reads(v.DamageTo)


@emits(v.SkipUntap)
def emit_skip_untap(effect: v.SkipUntap, scope: Scope) -> None:
    """ "Lands you control don't untap" changes the rules, so it takes in those that come later (CR 611.2c)."""
    meant = effect.what.referent if isinstance(effect.what, Subject) else None
    if effect.yours and meant is not None and isinstance(meant.node, Each) and not meant.used:
        scope.emit(InNextUntap(You(), Affects(effect.what, (Restriction("DOESNT_UNTAP"),))))
    else:
        scope.line(call_on("skip_next_untap", effect.what, scope, *["ctx.you"] * effect.yours))
