"""What the frames of Classes, levelers, Rooms and the like say."""

from cardc.compiler.lower.actions.doing import act, call_on
from cardc.compiler.lower.events.patterns import Pattern, field_is
from cardc.compiler.lower.nouns.amounts import total
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.problem import Problem, unsupported
from cardc.compiler.python.building import call, string
from cardc.compiler.python.quoting import py
from cardc.compiler.python.tree import Expr, Name
from cardc.dsl.ast import layouts as y
from cardc.dsl.diagnostics import Code


@emits(y.ClassBar, y.LevelBar, y.LevelSize, y.StationBar, y.Backup)
def emit_stray_governing_line(line: y.GoverningLine, scope: Scope) -> list[Expr]:
    raise Problem(Code.IMPOSSIBLE, "this has a meaning only as a line of a card's own text, in its usual place")


@emits(y.UnlocksThisDoor)
def emit_unlocks_this_door(event: y.UnlocksThisDoor, scope: Scope) -> Pattern:
    if "Room" not in scope.face.subtypes or scope.granted:
        raise Problem(Code.IMPOSSIBLE, "only a Room has doors")
    return Pattern("ObjectAction", (field_is("name", string(f"unlock {scope.face.source.name}"), scope),))


@emits(y.EnterPrepared)
def emit_enter_prepared(effect: y.EnterPrepared, scope: Scope) -> None:
    if scope.replacing is None:
        raise unsupported("this outside a replacement of the right event")
    scope.do(py("enter_prepared(ctx)"))


emits(y.Flip)(lambda effect, s: s.do(call_on("flip", effect.what, s)))
emits(y.TurnKey)(lambda e, s: act(e, s, call_on("turn_key", e.rooms, s, may_lock=e.may_lock)))
emits(y.UnlockedDoors)(lambda amount, s: total(amount.rooms, s, "unlocked_doors($0)"))
emits(y.HasLockedDoor)(lambda test, s, name: call("has_locked_door", name))
emits(y.IsTransformed)(lambda test, s, name: call("is_transformed", name))
emits(y.Mutating)(lambda form, s: Name("mutating"))
emits(y.TimesMutated)(lambda amount, s: total(amount.what, s, "times_mutated($0)"))
