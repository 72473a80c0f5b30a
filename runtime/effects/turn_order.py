"""Several players following the same instructions. For each action, all choose and then all act (CR 101.4, 608.2e)."""

from collections.abc import Awaitable, Callable, Generator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any

from cardc.runtime.effects.asking import pick_many
from cardc.runtime.effects.pipeline import as_one_event, perform_moves
from cardc.runtime.model.context import Context, T
from cardc.runtime.model.events import ZoneChange
from cardc.runtime.model.objects import GameObject

_CHOSEN, _MOVING = -2, -1


@dataclass(frozen=True, slots=True)
class _Wait:
    """Where one player has stopped for the others. Those at the lowest `place` go on first."""

    place: int
    at_once: bool = False
    moves: Sequence[ZoneChange] = ()

    def __await__(self) -> Generator[Any, Any, Any]:
        return (yield self)


class _Part:
    """One player's way through the instructions, with their own X and their own things to remember."""

    def __init__(self, ctx: Context, instructions: Awaitable[None], is_for_object: bool) -> None:
        self.ctx, self.steps, self.is_for_object = ctx, instructions.__await__(), is_for_object
        self.memory, self.x = ctx.__dict__.copy(), ctx.x
        self.waits: _Wait | None = None
        self.answer: object = None

    def __await__(self) -> Generator[Any, Any, None]:
        """Runs to its end or its next wait, passing prompts through."""
        ctx, game = self.ctx, self.ctx.game
        outer = ctx.__dict__, ctx.x, game.in_step
        ctx.__dict__, ctx.x, game.in_step = self.memory, self.x, (ctx, self.is_for_object)
        answer, self.answer = self.answer, None
        while True:
            try:
                request = self.steps.send(answer)
            except StopIteration:
                request = None
            if request is None or isinstance(request, _Wait):
                break
            answer = yield request
        self.waits, self.x = request, ctx.x
        ctx.__dict__, ctx.x, game.in_step = outer


async def in_step(
    ctx: Context, takers: Sequence[T], instructions: Callable[[T], Awaitable[None]], *, by_owner: bool = False
) -> None:
    """The instructions are followed for each player, or each player's objects, and none gets ahead of the others.

    An object has its place in the turn order from its controller, or with `by_owner` from the owner who chooses for it.
    """
    parts: list[_Part] = []
    seats = {one: (one.owner if by_owner else one.controller) if isinstance(one, GameObject) else one for one in takers}
    for taker in [one for player in ctx.players for one, seat in seats.items() if seat is player]:
        parts.append(part := _Part(ctx, instructions(taker), isinstance(taker, GameObject)))
        await part
    while waiting := [(part, part.waits) for part in parts if part.waits]:
        place = min(wait.place for _, wait in waiting)
        due = [(part, wait) for part, wait in waiting if wait.place == place]
        if place == _MOVING:
            done = await perform_moves(ctx.game, [move for _, wait in due for move in wait.moves])
            for part, wait in due:
                part.answer = [move for move in done if any(move.subject is own.subject for own in wait.moves)]
        with as_one_event(ctx.game) if all(wait.at_once for _, wait in due) else nullcontext():
            for part, _ in due:
                await part
    before = ctx.__dict__.copy()
    for part in parts:
        _merge(ctx.__dict__, part.memory, before)


def _merge(memory: dict[str, Any], own: dict[str, Any], before: Mapping[str, Any]) -> None:
    """Add what one player has come to remember since `before`."""
    for name, value in own.items():
        if value is not before.get(name):
            if isinstance(value, dict):
                _merge(merged := dict(memory.get(name, ())), value, before.get(name, {}))
                value = merged
            memory[name] = value | memory.get(name, value) if isinstance(value, frozenset) else value


async def by_controller(ctx: Context, objects: Sequence[GameObject]) -> list[GameObject]:
    """For what cannot be done to all at once: turn order first, then as the effect's controller likes (CR 608.2f)."""
    ordered: list[GameObject] = []
    for player in ctx.players:
        theirs = [obj for obj in objects if obj.controller is player]
        if len({obj.name for obj in theirs}) > 1:
            theirs = await pick_many(ctx.game, ctx.you, "Which one next?", theirs, len(theirs), None, "order")
        ordered += theirs
    return ordered


def is_in_step(ctx: Context) -> bool:
    return ctx.game.in_step is not None and ctx.game.in_step[0] is ctx


def pays_with_others(ctx: Context) -> bool:
    """One who has several objects to pay for pays as they choose, so that nothing is spent twice."""
    return ctx.game.in_step == (ctx, False)


def all_have_chosen(*, at_once: bool = False) -> Awaitable[None]:
    """Waits for the others' choices. With `at_once`, triggers see what everyone does next as one event."""
    return _Wait(_CHOSEN, at_once)


def all_reach(step: int) -> Awaitable[None]:
    """Waits until the others have done everything that comes before this step."""
    return _Wait(step)


def move_with_others(moves: Sequence[ZoneChange]) -> Awaitable[list[ZoneChange]]:
    """Makes these moves in one batch with the other players', and gives those of them that happened."""
    return _Wait(_MOVING, moves=moves)
