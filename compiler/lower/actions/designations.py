"""Designations of permanents, of players and of the game."""

from cardc.compiler.lower.actions.doing import act, call_by, call_on
from cardc.compiler.lower.definitions import definition, granted
from cardc.compiler.lower.events.patterns import Pattern
from cardc.compiler.lower.nouns.amounts import total
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.lower.values import Value
from cardc.compiler.lower.vocabulary import constant, designation, strings
from cardc.compiler.problem import Problem, unsupported
from cardc.compiler.python.building import call, lazily, spread, string, tuple_of
from cardc.compiler.python.quoting import py
from cardc.compiler.python.tree import CTX, Expr, Name
from cardc.dsl.ast import designations as d
from cardc.dsl.diagnostics import Code

_TESTED_BY_RUNTIME = ("goaded", "saddled", "ring_bearer")

emits(d.Inherent)(lambda keyword, s: [spread(constant(keyword.name.removesuffix("!")))])


@emits(d.Marked)
def emit_marked(test: d.Marked, scope: Scope, name: Expr) -> Expr:
    if test.designation in _TESTED_BY_RUNTIME:
        return call(f"is_{test.designation}", CTX, name)
    return py("$0 in $1.designations", designation(test.designation), name)


emits(d.Mark)(lambda effect, s: s.do(call_on(effect.verb, effect.what, s)))
emits(d.Unmark)(lambda e, s: s.do(call_on("undesignate", e.what, s, string(e.designation))))


@emits(d.Restrain)
def emit_restrain(effect: d.Restrain, scope: Scope) -> None:
    if not scope.actor.is_you:
        raise unsupported("another player doing this")
    scope.do(call_on("restrain", effect.what, scope, *map(Name, effect.rules)))


@emits(d.HonorAnyTime)
def emit_honor_any_time(ability: d.HonorAnyTime, scope: Scope) -> list[Expr]:
    earned = scope.check(ability.condition)
    return definition("Mandate", scope, due=lazily(call("honors_due", CTX, string(ability.honor), earned)))


emits(d.Holder)(lambda ref, s: Value(call("holder_of", CTX, Name(ref.title)), "player"))
emits(d.Holds)(lambda test, s: total(test.player, s, "$0 in holder_of(ctx, $1)", Name(test.title), how="any"))
emits(d.BecomeMonarch)(lambda effect, s: s.do(call_by("become_monarch", s)))
emits(d.Honored)(lambda test, s: total(test.player, s, "$1 in $0.designations", string(test.honor), how="any"))
emits(d.Honor)(lambda effect, s: s.do(call_by("bestow_honor", s, string(effect.honor))))
emits(d.PlayerRecord)(lambda amount, s: total(amount.player, s, f"$0.{amount.measure}"))
emits(d.RingTempts)(lambda effect, s: act(effect, s, py("tempt_with_ring(ctx, ctx.you)")))
emits(d.RingBearer)(lambda ref, s: Value(py("ring_bearer(ctx.you)"), "object"))
emits(d.TimeIs)(
    lambda x, s: py("ctx.game.time_of_day == $0", Name(x.time)) if x.time else py("ctx.game.time_of_day is None")
)
emits(d.TimeBecomes)(lambda effect, s: s.do(call("make_it", CTX, Name(effect.time))))
emits(d.TimeChanges)(lambda event, s: Pattern("DayNightChange"))


@emits(d.DungeonRoom)
def emit_dungeon_room(room: d.DungeonRoom, scope: Scope) -> list[Expr]:
    effect = scope.but(kind=d.DungeonRoom, text=room.name).code(room.body)
    return [call("DungeonRoom", string(room.name), effect, strings(room.leads_to))]


@emits(d.Dungeon)
def emit_dungeon(dungeon: d.Dungeon, scope: Scope) -> Expr:
    rooms = granted(dungeon.rooms, scope.but(foreign=True))
    return scope.module.constant(f"dungeon {dungeon.name}", call("Dungeon", string(dungeon.name), tuple_of(rooms)))


@emits(d.Venture, d.TakeInitiative)
def emit_entering_dungeon(effect: d.Venture | d.TakeInitiative, scope: Scope) -> None:
    ventures = isinstance(effect, d.Venture)
    if not effect.dungeons:
        hint = f"declare {'one with `dungeon NAME`' if ventures else '`dungeon Undercity`'} in a rule file"
        raise Problem(Code.IMPOSSIBLE, "no dungeon for this is declared", hint)
    code = call_by("venture" if ventures else "take_initiative", scope, *map(scope.code, effect.dungeons))
    act(effect, scope, code, wait=ventures)
