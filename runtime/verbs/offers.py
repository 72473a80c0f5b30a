"""Costs that are paid, or offered, while an ability resolves (CR 118.12)."""

from collections.abc import Callable
from itertools import count
from typing import Literal

from cardc.runtime.casting.costs import Cost, PayEnergy, PayLife, PayMana
from cardc.runtime.casting.payment import Bill
from cardc.runtime.choices import Cancelled, confirm, pick_number
from cardc.runtime.model.context import Context
from cardc.runtime.model.objects import Player
from cardc.terms.mana import ManaCost

Currency = Literal["mana", "life", "energy"]
_PRICES: dict[Currency, Callable[[int], Cost]] = {
    "mana": lambda amount: PayMana(ManaCost(amount)),
    "life": PayLife,
    "energy": PayEnergy,
}


def can_pay(ctx: Context, player: Player, *costs: Cost) -> bool:
    return Bill.of(ctx, player, costs).affordable()


async def pay_if_able(ctx: Context, player: Player, *costs: Cost) -> bool:
    """Pay all of it, or none."""
    bill = Bill.of(ctx, player, costs)
    if not bill.affordable():
        return False
    try:
        await bill.settle()
    except Cancelled:
        return False
    return True


async def pays_with_x(ctx: Context, player: Player, what: str, *costs: Cost) -> bool:
    """Offer a cost with an X that the player chooses, and that the rest of the ability then reads (CR 107.3f)."""

    def affordable(x: int) -> bool:
        ctx.x = x
        return can_pay(ctx, player, *costs)

    if not affordable(0) or not await confirm(ctx.game, player, what):
        return False
    most = next(x for x in count() if not affordable(x + 1))
    ctx.x = await pick_number(ctx.game, player, "What is X?", 0, most)
    return await pay_if_able(ctx, player, *costs)


def most_payable(ctx: Context, player: Player, currency: Currency) -> int:
    return next(amount for amount in count() if not can_pay(ctx, player, _PRICES[currency](amount + 1)))


async def pay_any_amount(ctx: Context, player: Player, currency: Currency, least: int = 0) -> int:
    """Returns how much was paid."""
    if (most := most_payable(ctx, player, currency)) < least:
        return 0
    amount = await pick_number(ctx.game, player, f"Pay how much {currency}?", least, most)
    return amount if await pay_if_able(ctx, player, _PRICES[currency](amount)) else 0


def done_this_turn(ctx: Context, ability: str) -> bool:
    """For "do this only once each turn" (CR 603.2h)."""
    return ("done", ability, ctx.source.id, ctx.you.seat) in ctx.game.uses


def note_done(ctx: Context, ability: str) -> None:
    ctx.game.uses["done", ability, ctx.source.id, ctx.you.seat] = 1
