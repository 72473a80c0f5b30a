"""Explore, connive and bolster (CR 701)."""

from collections.abc import Awaitable, Callable

from cardc.runtime.choices import confirm, pick_many
from cardc.runtime.model.context import Context, Some, listed
from cardc.runtime.model.objects import GameObject, Player
from cardc.runtime.verbs.counters import put_counters
from cardc.runtime.verbs.library import draw, reveal
from cardc.runtime.verbs.zones import discard, put_into_graveyard, put_into_hand
from cardc.terms.words import CREATURE, LAND


async def _one_by_one(
    ctx: Context, objects: Some[GameObject], action: Callable[[Context, GameObject], Awaitable[None]]
) -> None:
    """Controllers order their own permanents, active player first. One that has left acts as last known."""
    waiting = [next(iter(ctx.permanents(obj)), obj) for obj in listed(objects)]
    for player in ctx.players:
        theirs = [obj for obj in waiting if obj.controller is player]
        while theirs:
            (obj,) = await pick_many(ctx.game, player, "Which permanent is next?", theirs, 1, 1)
            theirs.remove(obj)
            await action(ctx, obj)


async def _explore(ctx: Context, obj: GameObject) -> None:
    player = obj.controller
    shown = reveal(ctx, player, player.top(1))
    if any(LAND in card.types for card in shown):
        await put_into_hand(ctx, shown)
        return
    await put_counters(ctx, ctx.permanents(obj), "+1/+1", 1, player)
    if shown and await confirm(ctx.game, player, "Put the revealed card into your graveyard?"):
        await put_into_graveyard(ctx, shown)


async def _connive(ctx: Context, obj: GameObject) -> None:
    player = obj.controller
    await draw(ctx, player, 1)
    chosen = await pick_many(ctx.game, player, "Discard which card?", list(player.hand), 1, 1)
    nonland = any(LAND not in card.types for card in chosen)
    if await discard(ctx, chosen) and nonland:
        await put_counters(ctx, ctx.permanents(obj), "+1/+1", 1, player)


async def explore(ctx: Context, objects: Some[GameObject]) -> None:
    """CR 701.44"""
    await _one_by_one(ctx, objects, _explore)


async def connive(ctx: Context, objects: Some[GameObject]) -> None:
    """CR 701.50"""
    await _one_by_one(ctx, objects, _connive)


async def bolster(ctx: Context, player: Player, count: int) -> None:
    """CR 701.39"""
    creatures = [obj for obj in ctx.battlefield if obj.controller is player and CREATURE in obj.types]
    least = min((obj.toughness for obj in creatures), default=0)
    weakest = [obj for obj in creatures if obj.toughness == least]
    chosen = await pick_many(ctx.game, player, "Bolster which creature?", weakest, 1, 1)
    await put_counters(ctx, chosen, "+1/+1", count, player)
