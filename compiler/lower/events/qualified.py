"""Events with a condition on them: who caused them, how things stand, or how many came before."""

from cardc.compiler import ir
from cardc.compiler.lower.events.history import events_of, looking_back
from cardc.compiler.lower.events.parties import pattern_of, with_player
from cardc.compiler.lower.events.patterns import Pattern, party
from cardc.compiler.lower.nouns.filters import matches
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.problem import unsupported
from cardc.compiler.python.building import call, conjunction, count, generator, number, some
from cardc.compiler.python.tree import Infix
from cardc.dsl.ast import conditions as c
from cardc.dsl.ast import events as e
from cardc.dsl.ast.amounts import Num, StatOf
from cardc.dsl.ast.base import Node
from cardc.dsl.ast.qualities import HasCounters, HasStat, InZone
from cardc.dsl.ast.refs import This


@emits(e.Caused)
def emit_caused(event: e.Caused, scope: Scope) -> Pattern:
    player, inner = scope.variable("player")
    culprit = matches(event.culprit, inner, player, "player")
    return pattern_of(event.event, scope).provided(some(player, party("culprits", scope), culprit))


@emits(e.Provided)
def emit_provided(event: e.Provided, scope: Scope) -> Pattern:
    pattern = pattern_of(event.event, scope)
    if pattern.kind == "ZoneChange" and not _survives_the_move(event):
        raise unsupported("this condition on a trigger that looks back in time")
    return pattern.provided(with_player(event, scope).code(event.condition))


def _survives_the_move(event: e.Provided) -> bool:
    """Such a trigger asks how things were before the event (CR 603.10a), but is matched after it."""
    moving = e.plain(event)
    is_own = isinstance(e.roles_of(moving).get("subject"), This)
    if isinstance(moving, e.PlayerMoves) and moving.how != "sacrifice":
        return True  # these do not look back

    def holds_still(test: Node) -> bool:
        match test:
            case c.And(parts) | c.Or(parts):
                return all(map(holds_still, parts))
            case c.Negated(inner):
                return holds_still(inner)
            case c.Is(This(), InZone() | HasCounters()):
                return True
            case c.Is(This() | ir.Pronoun(), HasStat(amount=Num())):
                return is_own
            case c.Compare(StatOf(objects=This() | ir.Pronoun()), _, Num()):
                return is_own
        return isinstance(test, c.DuringTurn | c.DuringStep)

    return holds_still(event.condition)


@emits(e.FirstEachTurn)
def emit_first_each_turn(event: e.FirstEachTurn, scope: Scope) -> Pattern:
    pattern, before = pattern_of(event.event, scope), looking_back(scope)
    earlier = generator(before.event, before.event, events_of(pattern), pattern_of(event.event, before).test)
    return pattern.provided(call("is_first" if pattern.per == "event" else "is_in_first_batch", scope.event, earlier))


@emits(e.Nth)
def emit_nth(event: e.Nth, scope: Scope) -> Pattern:
    pattern, before = pattern_of(event.event, scope), looking_back(scope)
    test = conjunction([before.of_event("$0.player is $1.player", scope.event), pattern_of(event.event, before).test])
    return pattern.provided(Infix(count(before.event, events_of(pattern), test), "==", number(event.ordinal)))
