"""What the frames of Classes, levelers, Rooms and the like say."""

from cardc.compiler.lower.amounts import total
from cardc.compiler.lower.events import Pattern
from cardc.compiler.lower.flow import act
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.problem import Problem, unsupported
from cardc.compiler.python.spelling import call, literal, passes
from cardc.dsl.ast import layouts as y
from cardc.dsl.diagnostics import Code


@emits(y.ClassBar, y.LevelBar, y.LevelSize, y.StationBar, y.Backup)
def emit_stray_striation(line: y.Striation, scope: Scope) -> list[str]:
    raise Problem(Code.IMPOSSIBLE, "this has a meaning only as a line of a card's own text, in its usual place")


@emits(y.UnlocksThisDoor)
def emit_unlocks_this_door(event: y.UnlocksThisDoor, scope: Scope) -> Pattern:
    if "Room" not in scope.face.subtypes or scope.granted:
        raise Problem(Code.IMPOSSIBLE, "only a Room has doors")
    return Pattern("ObjectAction", (f"event.name == {literal(f'unlock {scope.face.source.name}')}",))


@emits(y.EnterPrepared)
def emit_enter_prepared(effect: y.EnterPrepared, scope: Scope) -> None:
    if scope.replacing is None:
        raise unsupported("this outside a replacement of the right event")
    scope.line("enter_prepared(ctx)")


emits(y.Flip)(lambda effect, s: s.line(call("flip", "ctx", s.ref(effect.what).code)))
emits(y.TurnKey)(lambda e, s: act(e, s, call("turn_key", "ctx", s.ref(e.rooms).code, may_lock=e.may_lock)))
emits(y.UnlockedDoors)(lambda amount, s: total(amount.rooms, s, "unlocked_doors({0})"))
emits(y.HasLockedDoor)(lambda test, s, name: call("has_locked_door", name))
emits(y.IsTransformed)(lambda test, s, name: call("is_transformed", name))
emits(y.Mutating)(lambda form, s: "mutating")
emits(y.TimesMutated)(lambda amount, s: total(amount.what, s, "times_mutated({0})"))


passes("mutating")
