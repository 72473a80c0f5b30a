"""Changing the course of a turn."""

from cardc.compiler.emit.flow import act
from cardc.compiler.emit.python import call, constant
from cardc.compiler.emit.scope import Scope, emits
from cardc.dsl.ast import turns as t
from cardc.dsl.ast.amounts import Num

emits(t.AddPhases)(lambda effect, s: s.line(call("add_phases", "ctx", *effect.phases)))
emits(t.EndTurn)(lambda effect, s: act(effect, s, "end_turn(ctx)"))
emits(t.FirstCombat)(lambda test, s: "is_first_combat(ctx)")


@emits(t.SkipNext)
def emit_skip_next(effect: t.SkipNext, scope: Scope) -> None:
    what = '"turn"' if effect.what == "turn" else constant(effect.what)
    scope.line(call("skip_next", scope.actor.code, what, times=effect.count != Num(1) and scope.code(effect.count)))


emits(t.SecondMain)(lambda test, s: "is_second_main_phase(ctx)")
