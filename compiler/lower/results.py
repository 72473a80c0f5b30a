"""Tests of what earlier instructions did."""

from cardc.compiler import ir
from cardc.compiler.lower.filters import matches
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.problem import Problem
from cardc.compiler.python.spelling import call, conjunction, constant
from cardc.dsl.ast import results as w
from cardc.dsl.ast.flow import Does
from cardc.dsl.ast.refs import Actor, You, sort_of
from cardc.dsl.diagnostics import Code


@emits(w.DoneBy)
def emit_done_by(test: w.DoneBy, scope: Scope, name: str) -> str:
    """Where players were told to act, each acted on their own cards and permanents."""
    clause = ir.meant_by(test.results)[0].clause
    if isinstance(clause, Does) and sort_of(clause.subject) == "player":
        return matches(test.player, scope, f"{name}.controller", "player")
    if not isinstance(test.player, You | Actor):
        raise Problem(Code.IMPOSSIBLE, "this is not the player who did it")
    return "" if (player := scope.ref(test.player).code) == "ctx.you" else f"{player} is ctx.you"


@emits(w.CameFrom)
def emit_came_from(test: w.CameFrom, scope: Scope, name: str) -> str:
    owner = matches(test.owner, scope, f"{name}.owner", "player") if test.owner else ""
    return conjunction([f"{name}.zone == {constant(test.zone)}", owner])


emits(w.TurnedOut)(lambda test, s: s.code(test.condition))
emits(w.WentTo)(lambda test, s, name: call("went_to", name, constant(test.zone)))
emits(w.ExcessDamage)(lambda amount, s: call("excess_damage_dealt", "ctx", to_creatures=amount.to_creatures))
emits(w.SearchedThisWay)(lambda test, s: call("searched_library", "ctx", s.ref(test.player).code))
