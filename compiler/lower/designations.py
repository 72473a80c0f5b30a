"""Designations of permanents, of players and of the game."""

from cardc.compiler.lower.abilities import definition
from cardc.compiler.lower.amounts import total
from cardc.compiler.lower.continuous import granted
from cardc.compiler.lower.events import Pattern
from cardc.compiler.lower.flow import act
from cardc.compiler.lower.scope import YOU, Scope, Value, emits
from cardc.compiler.problem import Problem, unsupported
from cardc.compiler.python.spelling import call, constant, designation, literal, tuple_of
from cardc.dsl.ast import designations as d
from cardc.dsl.diagnostics import Code

_TESTED_BY_RUNTIME = ("goaded", "saddled", "ring_bearer")

emits(d.Inherent)(lambda keyword, s: [f"*{constant(keyword.name.removesuffix('!'))}"])


@emits(d.Marked)
def emit_marked(test: d.Marked, scope: Scope, name: str) -> str:
    if test.designation in _TESTED_BY_RUNTIME:
        return call(f"is_{test.designation}", "ctx", name)
    return f"{designation(test.designation)} in {name}.notes"


emits(d.Mark)(lambda effect, s: s.line(call(effect.verb, "ctx", s.ref(effect.what).code)))
emits(d.Unmark)(lambda e, s: s.line(call("undesignate", "ctx", s.ref(e.what).code, literal(e.designation))))


@emits(d.Restrain)
def emit_restrain(effect: d.Restrain, scope: Scope) -> None:
    if scope.actor is not YOU:
        raise unsupported("another player doing this")
    scope.line(call("restrain", "ctx", scope.ref(effect.what).code, *effect.rules))


@emits(d.HonorAnyTime)
def emit_honor_any_time(ability: d.HonorAnyTime, scope: Scope) -> list[str]:
    earned = scope.check("earned", ability.condition)
    return definition("Mandate", scope, due=f"lambda ctx: honors_due(ctx, {literal(ability.honor)}, {earned})")


emits(d.Holder)(lambda ref, s: Value(f"holder_of(ctx, {ref.title})", "player"))
emits(d.Holds)(lambda test, s: total(test.player, s, f"{{0}} in holder_of(ctx, {test.title})", "any({})"))
emits(d.BecomeMonarch)(lambda effect, s: s.line(call("become_monarch", "ctx", s.actor.code)))
emits(d.Honored)(lambda test, s: total(test.player, s, f"{literal(test.honor)} in {{0}}.notes", "any({})"))
emits(d.Honor)(lambda effect, s: s.line(call("bestow_honor", "ctx", s.actor.code, literal(effect.honor))))
emits(d.PlayerRecord)(lambda amount, s: total(amount.player, s, f"{amount.measure}({{0}})"))
emits(d.RingTempts)(lambda effect, s: act(effect, s, "tempt_with_ring(ctx, ctx.you)"))
emits(d.RingBearer)(lambda ref, s: Value("ring_bearer(ctx.you)", "object"))
emits(d.TimeIs)(lambda test, s: f"time_of_day(ctx.game) {f'== {test.time}' if test.time else 'is None'}")
emits(d.TimeBecomes)(lambda effect, s: s.line(call("make_it", "ctx", effect.time)))
emits(d.TimeChanges)(lambda event, s: Pattern("DayNightChange"))


@emits(d.DungeonRoom)
def emit_dungeon_room(room: d.DungeonRoom, scope: Scope) -> list[str]:
    effect = scope.but(stem="room", text=room.name).code(room.body)
    return [call("DungeonRoom", literal(room.name), effect, tuple_of(map(literal, room.leads_to)))]


@emits(d.Dungeon)
def emit_dungeon(dungeon: d.Dungeon, scope: Scope) -> str:
    rooms = granted(dungeon.rooms, scope.but(foreign=True))
    return scope.module.constant(f"dungeon {dungeon.name}", call("Dungeon", literal(dungeon.name), tuple_of(rooms)))


@emits(d.Venture, d.TakeInitiative)
def emit_entering_dungeon(effect: d.Venture | d.TakeInitiative, scope: Scope) -> None:
    ventures = isinstance(effect, d.Venture)
    if not effect.dungeons:
        hint = f"declare {'one with `dungeon NAME`' if ventures else '`dungeon Undercity`'} in a rule file"
        raise Problem(Code.IMPOSSIBLE, "no dungeon for this is declared", hint)
    dungeons = map(scope.code, effect.dungeons)
    act(
        effect,
        scope,
        call("venture" if ventures else "take_initiative", "ctx", scope.actor.code, *dungeons),
        wait=ventures,
    )
