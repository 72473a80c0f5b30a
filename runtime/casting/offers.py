"""Costs that are paid, or offered, while an ability resolves (CR 118.12)."""

from bisect import bisect_left
from collections.abc import Callable
from typing import Literal

from cardc.runtime.casting.costs import PayEnergy, PayLife, PayMana
from cardc.runtime.casting.payment import Bill, pay_if_able
from cardc.runtime.effects.asking import pick_number
from cardc.runtime.model.context import Context
from cardc.runtime.model.costs import Cost
from cardc.runtime.model.objects import Player
from cardc.runtime.model.size_limits import NUMBER_LIMIT
from cardc.terms.mana import ManaCost

Currency = Literal["mana", "life", "energy"]
_PRICES: dict[Currency, Callable[[int], Cost]] = {
    "mana": lambda amount: PayMana(ManaCost(amount)),
    "life": PayLife,
    "energy": PayEnergy,
}


def can_pay(ctx: Context, player: Player, *costs: Cost) -> bool:
    return Bill(ctx, player, costs).affordable()


def most_payable(ctx: Context, player: Player, currency: Currency) -> int:
    def is_too_much(amount: int) -> bool:
        return not can_pay(ctx, player, _PRICES[currency](amount))

    bound = 1
    while not is_too_much(bound):
        bound = NUMBER_LIMIT.check(2 * bound)
    return bisect_left(range(1, bound), True, key=is_too_much)


async def pay_any_amount(ctx: Context, player: Player, currency: Currency, least: int = 0) -> int:
    """Returns how much was paid."""
    if (most := most_payable(ctx, player, currency)) < least:
        return 0
    amount = await pick_number(ctx.game, player, f"Pay how much {currency}?", least, most)
    return amount if await pay_if_able(ctx, player, _PRICES[currency](amount)) else 0


def done_this_turn(ctx: Context, ability: str) -> bool:
    """For "do this only once each turn" (CR 603.2h)."""
    return (f"{ability} by {ctx.you.seat}", ctx.source.id) in ctx.game.uses


def note_done(ctx: Context, ability: str) -> None:
    ctx.game.uses[f"{ability} by {ctx.you.seat}", ctx.source.id] = 1
