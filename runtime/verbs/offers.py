"""Costs that are paid, or offered, while an ability resolves (CR 118.12)."""

from collections.abc import Callable
from itertools import count
from typing import Literal

from cardc.runtime.casting.costs import Cost, PayEnergy, PayLife, PayMana
from cardc.runtime.casting.payment import Bill, pay_if_able
from cardc.runtime.choices import pick_number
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
    return Bill(ctx, player, costs).affordable()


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
