"""Verbs about life, damage and permanents."""

from cardc.compiler import ir
from cardc.compiler.lower.actions.doing import act, call_by, call_on, plain_verb
from cardc.compiler.lower.scope import Scope, emits, reads
from cardc.compiler.lower.values import YOU
from cardc.compiler.lower.vocabulary import designation
from cardc.compiler.problem import unsupported
from cardc.compiler.python.building import call, tuple_of
from cardc.compiler.python.quoting import py
from cardc.compiler.python.tree import CTX
from cardc.dsl.ast import verbs as v
from cardc.dsl.ast.continuous import Affects, Restriction
from cardc.dsl.ast.refs import Each, You, sort_of
from cardc.dsl.ast.turns import InNextUntap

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
emits(v.EndGame)(lambda e, s: act(e, s, call_by("win_game" if e.win else "lose_game", s)))
emits(v.ExtraTurn)(lambda e, s: s.do(py("ctx.game.extra_turns.append($0)", s.actor.code)))
emits(v.Designate)(lambda e, s: s.do(call_on("designate", e.what, s, designation(e.designation))))
emits(v.Fight)(lambda e, s: act(e, s, call_on("fight", e.one, s, s.ref(e.other).code if e.other else tuple_of([]))))
emits(v.DivideDamage)(lambda e, s: act(e, s, call_on("deal_divided_damage", e.source, s, s.ref(e.targets).code)))


@emits(v.DealOwnDamage)
def emit_deal_own_damage(effect: v.DealOwnDamage, scope: Scope) -> None:
    amount, recipients = py(f"lambda it: it.{effect.stat}"), scope.ref(effect.recipients).code
    act(effect, scope, call_on("deal_own_damage", effect.sources, scope, amount, recipients))


@emits(v.DealDamage)
def emit_deal_damage(effect: v.DealDamage, scope: Scope) -> None:
    source, parts = scope.ref(effect.source), []
    for part in effect.parts:
        if part.recipients is None:
            raise unsupported("damage with no recipient")
        recipients = scope.ref(part.recipients)
        parts.append(tuple_of([scope.code(part.amount), recipients.code]))
    if sort_of(effect.source) != "object":
        raise unsupported("a player dealing damage")
    act(effect, scope, call("deal_damage", CTX, source.code, *parts, excess_to_controller=effect.excess_to_controller))


reads(v.DamageTo)


@emits(v.SkipUntap)
def emit_skip_untap(effect: v.SkipUntap, scope: Scope) -> None:
    """ "Lands you control don't untap" changes the rules, so it takes in those that come later (CR 611.2c)."""
    meant = effect.what.referent if isinstance(effect.what, ir.Subject) else None
    if effect.yours and meant is not None and isinstance(meant.node, Each) and not meant.used:
        scope.emit(InNextUntap(You(), Affects(effect.what, (Restriction("DOESNT_UNTAP"),))))
    else:
        scope.do(call_on("skip_next_untap", effect.what, scope, *[YOU.code] * effect.yours))
