"""Life, and winning and losing."""

from cardc.runtime.effects.leaving import defeat
from cardc.runtime.effects.pipeline import perform
from cardc.runtime.model.context import Context, Some, listed
from cardc.runtime.model.events import Defeat, LifeGain, LifeLoss
from cardc.runtime.model.objects import Player

CANT_GAIN_LIFE = "can't gain life"
CANT_LOSE = "can't lose the game"
CANT_WIN = "can't win the game"


def can_gain_life(ctx: Context, player: Player) -> bool:
    return not ctx.game.ruled(CANT_GAIN_LIFE, player)


async def gain_life(ctx: Context, player: Player, amount: int) -> int:
    if amount <= 0 or player.lost or not can_gain_life(ctx, player):
        return 0
    return sum(event.amount for event in await perform(ctx.game, [LifeGain(player, amount)]))


async def lose_life(ctx: Context, player: Player, amount: int) -> int:
    if amount <= 0 or player.lost:
        return 0
    return sum(event.amount for event in await perform(ctx.game, [LifeLoss(player, amount)]))


async def set_life(ctx: Context, player: Player, total: int) -> None:
    """CR 119.5"""
    change = total - player.life
    await (gain_life(ctx, player, change) if change > 0 else lose_life(ctx, player, -change))


async def exchange_life(ctx: Context, players: Some[Player]) -> None:
    """No part of it happens unless all of it can (CR 701.12a, c)."""
    both = sorted(listed(players), key=lambda player: player.life)
    if len(both) == 2 and (gap := both[1].life - both[0].life) and not ctx.game.ruled(CANT_GAIN_LIFE, both[0]):
        await perform(ctx.game, [LifeGain(both[0], gap), LifeLoss(both[1], gap)])


def _is_playing(ctx: Context, player: Player) -> bool:
    """The rest of a resolution cannot change a result (CR 104.1, 104.5)."""
    return not (player.lost or ctx.game.over)


async def lose_game(ctx: Context, player: Player) -> None:
    """Those who lose as one event all do, though the first may have ended the game (CR 104.4a)."""
    is_joining = any(isinstance(event, Defeat) and not event.by_a_win for event in ctx.game.held_events or ())
    if (not player.lost if is_joining else _is_playing(ctx, player)) and not ctx.game.ruled(CANT_LOSE, player):
        await defeat(ctx.game, [Defeat(player)])


async def win_game(ctx: Context, player: Player) -> None:
    if _is_playing(ctx, player) and not ctx.game.ruled(CANT_WIN, player):
        await perform(ctx.game, [Defeat(other, by_a_win=True) for other in ctx.players if other is not player])
