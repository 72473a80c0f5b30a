"""Instructions that several players follow in step: for each action, all choose and then all act (CR 608.2e)."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import takewhile

from cardc.compiler import ir
from cardc.compiler.lower.scope import Scope, Value, unique
from cardc.compiler.python.spelling import call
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
_WAITS = ("await all_reach(", "await all_have_chosen(")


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
def in_step(players: Value, player: str, effect: Effect, scope: Scope) -> Iterator[None]:
    name, kinds = unique(f"each_{player}", scope.module.names), set(map(type, walk(effect)))
    kind = "Player" if players.sort == "player" else "GameObject"
    with scope.inner_function(f"async def {name}({player}: {kind}) -> None:"):
        if f.Process not in kinds and f.RepeatProcess in kinds and (again := scope.values.get(f.RepeatProcess)):
            scope.line(f"nonlocal {again.code}")
        yield
    by_owner = players.sort != "player" and any(_is_owner(one, scope) for one in _others_offered(effect))
    scope.line(f"await {call('in_step', 'ctx', players.many, name, by_owner=by_owner)}")


def _is_owner(player: Node, scope: Scope) -> bool:
    meant = [referent.node for referent in ir.meant_by(player)]
    return any(isinstance(one, OwnerOf) for one in (player, *meant))


def await_step(scope: Scope) -> None:
    """Between two actions."""
    if scope.function is not None and scope.function.inner_top is not None:
        scope.function.steps += 1
        scope.line(f"await all_reach(step={scope.function.steps})")


def await_choices(action: Effect, scope: Scope) -> None:
    """Before an action. Moves between zones and payments wait by themselves."""
    function = scope.function
    if function is None or function.inner_top is None or isinstance(action, (*_MOVES, Mill, Choose, Search, f.Pay)):
        return
    since = takewhile(lambda line: not line.lstrip().startswith(_WAITS), reversed(function.lines[function.inner_top :]))
    if isinstance(action, CreateTokens | DealDamage | EndGame):
        scope.line("await all_have_chosen(at_once=True)")
    elif not isinstance(action, Shuffle) and any("await " in line for line in since):
        scope.line("await all_have_chosen()")
