"""Instructions that several players follow in step: for each action, all choose and then all act (CR 608.2e)."""

from collections.abc import Iterator
from contextlib import contextmanager

from cardc.compiler import ir
from cardc.compiler.lower.function import Function
from cardc.compiler.lower.scope import Scope
from cardc.compiler.lower.values import Value
from cardc.compiler.python.building import awaited, call
from cardc.compiler.python.tree import CTX, NONE, Expr, Line, Local, Name, Signature
from cardc.dsl.ast import flow as f
from cardc.dsl.ast.base import Effect, Node, walk
from cardc.dsl.ast.exiled import ExileFaceDown
from cardc.dsl.ast.refs import Chosen, OwnerOf, You
from cardc.dsl.ast.tokens import CreateTokens
from cardc.dsl.ast.verbs import Choose, DealDamage, EndGame, UpTo
from cardc.dsl.ast.voting import VillainousChoice
from cardc.dsl.ast.zone_verbs import Destroy, Discard, Exile, Mill, Move, Sacrifice, Search, Shuffle

_MOVES = (Destroy, Discard, Exile, ExileFaceDown, Move, Sacrifice)
_OFFERS = (f.May, f.OneOf, f.UnlessDoes, f.UnlessPays)


def needs_step(effect: Effect) -> bool:
    """Whether a plain loop over the players would let one's action come before another's choice or action."""
    parts = list(walk(effect))
    verbs = [part for part in parts if isinstance(part, Effect) and not part.composite]
    if goes_one_by_one(effect) or (len(verbs) == 1 and isinstance(verbs[0], Choose)):
        return False
    return len(verbs) > 1 or any(isinstance(part, (Chosen, UpTo, *_OFFERS, *_MOVES)) for part in parts)


def is_offered_to_others(effect: Effect) -> bool:
    return not goes_one_by_one(effect) and bool(_others_offered(effect))


def _others_offered(effect: Effect) -> list[Node]:
    parts = list(walk(effect))
    payers = [part.payer for part in parts if isinstance(part, f.UnlessPays)]
    doers = [part.subject for part in parts if isinstance(part, f.Does) and isinstance(part.effect, _OFFERS)]
    return [player for player in (*payers, *doers) if not isinstance(player, You)]


def goes_one_by_one(effect: Effect) -> bool:
    return any(isinstance(part, VillainousChoice) for part in walk(effect))  # CR 701.55d


@contextmanager
def in_step(players: Value, player: Local, effect: Effect, scope: Scope) -> Iterator[None]:
    name, kinds = scope.local(f"each_{player.id}"), set(map(type, walk(effect)))
    kind = Name("Player" if players.sort == "player" else "GameObject")
    with scope.inner_function(name, Signature(((player, kind),), NONE, is_async=True)):
        if f.Process not in kinds and f.RepeatProcess in kinds and (again := scope.values.get(f.RepeatProcess)):
            scope.write(Line(again.code, "nonlocal"))
        yield
    by_owner = players.sort != "player" and any(map(_is_owner, _others_offered(effect)))
    scope.do(awaited(call("in_step", CTX, players.many, name, by_owner=by_owner)))


def _is_owner(player: Node) -> bool:
    return any(isinstance(one, OwnerOf) for one in (player, *(referent.node for referent in ir.meant_by(player))))


def _wait_for_all(waiting: Expr, scope: Scope, function: Function) -> None:
    scope.do(awaited(waiting))
    function.may_have_asked = False


def await_step(scope: Scope) -> None:
    """Between two actions."""
    if (function := scope.function) is not None and function.inner_top is not None:
        function.steps += 1
        _wait_for_all(call("all_reach", step=function.steps), scope, function)


def await_choices(action: Effect, scope: Scope) -> None:
    """Before an action. Moves between zones and payments wait by themselves."""
    function = scope.function
    if function is None or function.inner_top is None or isinstance(action, (*_MOVES, Mill, Choose, Search, f.Pay)):
        return
    at_once = isinstance(action, CreateTokens | DealDamage | EndGame)
    if at_once or (function.may_have_asked and not isinstance(action, Shuffle)):
        _wait_for_all(call("all_have_chosen", at_once=at_once), scope, function)
