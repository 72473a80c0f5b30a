"""Changing the course of a turn."""

from cardc.compiler.lower.actions.doing import plain_verb
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.lower.vocabulary import constant
from cardc.compiler.problem import unsupported
from cardc.compiler.python.building import call, string
from cardc.compiler.python.quoting import py
from cardc.compiler.python.tree import CTX, Name
from cardc.dsl.ast import turns as t
from cardc.dsl.ast.amounts import Num
from cardc.dsl.ast.base import Amount, walk

plain_verb(t.EndTurn, "end_turn")
emits(t.AddPhases)(lambda effect, s: s.do(call("add_phases", CTX, *map(Name, effect.phases))))
emits(t.FirstCombat)(lambda test, s: py("is_first_combat(ctx)"))
emits(t.SecondMain)(lambda test, s: py("is_second_main_phase(ctx)"))


@emits(t.SkipNext)
def emit_skip_next(effect: t.SkipNext, scope: Scope) -> None:
    what = string("turn") if effect.what == "turn" else constant(effect.what)
    scope.do(call("skip_next", scope.actor.code, what, times=effect.count != Num(1) and scope.code(effect.count)))


@emits(t.InNextTurn, t.InNextUntap)
def emit_in_next_turn(effect: t.InNextTurn, scope: Scope) -> None:
    if any(isinstance(part, Amount) and not isinstance(part, Num) for part in walk(effect.rule)):
        raise unsupported("a measured amount in an effect that lasts")
    players = scope.ref(effect.player).code
    verb = "establish_next_untap" if isinstance(effect, t.InNextUntap) else "establish_next_turn"
    for rule in scope.detached().emit(effect.rule, ()):
        scope.do(call(verb, CTX, scope.module.constant(scope.name_for(effect.rule)[0], rule), players))
