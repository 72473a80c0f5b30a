"""Coins (CR 705), dice (CR 706) and clashes (CR 701.30)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from cardc.runtime.effects.asking import confirm, pick_many
from cardc.runtime.effects.pipeline import commit
from cardc.runtime.model.context import Context
from cardc.runtime.model.events import Event, PlayerAction
from cardc.runtime.model.objects import Player
from cardc.runtime.model.size_limits import repeats
from cardc.runtime.verbs.library import announce, reveal
from cardc.runtime.verbs.zones import put_into_library
from cardc.terms.facets import Facet

WON: Final = 1
LOST: Final = 2
"""Neither is 0, which is the outcome of a flip or clash that did not take place."""


async def flip_coin(ctx: Context, player: Player) -> int:
    """The call cannot change the odds, so the player is not asked for one."""
    outcome = ctx.game.random.choice((WON, LOST))
    announce(ctx, player, "win a coin flip" if outcome == WON else "lose a coin flip")
    return outcome


async def flip_coins(ctx: Context, player: Player, count: int | None) -> int:
    """How many of the flips are won. With no `count`, they go on until one is lost."""
    if count is not None:
        return [await flip_coin(ctx, player) for _ in repeats(count)].count(WON)
    wins = 0
    while await flip_coin(ctx, player) == WON:
        wins += 1
    return wins


async def count_heads(ctx: Context, player: Player, count: int) -> int:
    """Nobody wins or loses these flips (CR 705.2)."""
    return sum(ctx.game.random.choice((True, False)) for _ in repeats(count))


@dataclass(eq=False)
class DieRoll(Event):
    """`amount` is the result, with its modifiers (CR 706.2)."""

    changes = Facet.UNLISTED

    player: Player
    amount: int


async def roll_die(ctx: Context, player: Player, sides: int, modifier: int = 0) -> int:
    result = ctx.game.random.randint(1, sides) + modifier
    commit(ctx.game, [DieRoll(player, result)])
    return result


async def clash(ctx: Context, player: Player, opponents: Sequence[Player]) -> int:
    game = ctx.game
    rivals = await pick_many(game, player, "Clash with whom?", opponents, 1, 1)
    shown = {one: reveal(ctx, one, one.top(1)) for one in ctx.players if one is player or one in rivals}
    values = {one: cards[0].mana_value for one, cards in shown.items() if cards}
    winners = [one for one in values if all(values[one] > values[other] for other in values if other is not one)]
    buried = [one for one in values if await confirm(game, one, f"Put {shown[one][0]} on the bottom of your library?")]
    for one in buried:
        await put_into_library(ctx, shown[one], None)
    commit(
        game, [*(PlayerAction(one, "clash") for one in shown), *(PlayerAction(one, "win a clash") for one in winners)]
    )
    return WON if player in winners else LOST
