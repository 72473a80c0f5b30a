"""Tests of what earlier instructions did."""

from cardc.compiler import ir
from cardc.compiler.lower.nouns.filters import matches, owned_by
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.lower.vocabulary import constant
from cardc.compiler.problem import Problem
from cardc.compiler.python.building import call, conjunction
from cardc.compiler.python.quoting import py
from cardc.compiler.python.tree import CTX, TRUE, Attribute, Expr
from cardc.dsl.ast import results as w
from cardc.dsl.ast.flow import Does
from cardc.dsl.ast.refs import Actor, You, sort_of
from cardc.dsl.diagnostics import Code


@emits(w.DoneBy)
def emit_done_by(test: w.DoneBy, scope: Scope, name: Expr) -> Expr:
    """Where players were told to act, each acted on their own cards and permanents."""
    clause = ir.meant_by(test.results)[0].clause
    if isinstance(clause, Does) and sort_of(clause.subject) == "player":
        return matches(test.player, scope, Attribute(name, "controller"), "player")
    if not isinstance(test.player, You | Actor):
        raise Problem(Code.IMPOSSIBLE, "this is not the player who did it")
    return TRUE if (player := scope.ref(test.player)).is_you else py("$0 is ctx.you", player.code)


@emits(w.CameFrom)
def emit_came_from(test: w.CameFrom, scope: Scope, name: Expr) -> Expr:
    return conjunction([py("$0.zone == $1", name, constant(test.zone)), owned_by(test.owner, scope, name)])


emits(w.TurnedOut)(lambda test, s: s.code(test.condition))
emits(w.WentTo)(lambda test, s, name: call("went_to", name, constant(test.zone)))
emits(w.ExcessDamage)(lambda amount, s: call("excess_damage_dealt", CTX, to_creatures=amount.to_creatures))
emits(w.SearchedThisWay)(lambda test, s: call("searched_library", CTX, s.ref(test.player).code))
