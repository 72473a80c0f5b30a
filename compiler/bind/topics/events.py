"""Binding of the nodes in `dsl/ast/events.py` that need more than the usual."""

from cardc.compiler.bind.binder import Binder, binds
from cardc.compiler.bind.topics.comparisons import with_actor_in_mind
from cardc.dsl.ast import events as e
from cardc.dsl.ast.base import EventPattern
from cardc.dsl.ast.refs import Chosen


def is_anyones(event: EventPattern) -> bool:
    return isinstance(e.roles_of(event).get("player"), Chosen)


@binds(e.Casts, e.PlayerMoves, e.Activates, e.Provided)
def bind_players_event(event: EventPattern, binder: Binder) -> None:
    """In "a player casts a spell from their hand", "their" is that player's."""
    if is_anyones(event):
        with_actor_in_mind(event, binder)
    else:
        binder.visit_as_usual(event)
