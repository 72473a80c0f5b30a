"""Setting a life total."""

from cardc.compiler.emit.flow import act
from cardc.compiler.emit.python import call
from cardc.compiler.emit.scope import Scope, emits
from cardc.dsl.ast.life_totals import SetLife


@emits(SetLife)
def emit_set_life(effect: SetLife, scope: Scope) -> None:
    act(effect, scope, call("set_life", "ctx", scope.actor.code, scope.code(effect.total)))
