"""Costs that are paid with objects: sacrificing, discarding, tapping and the like."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import ClassVar

from cardc.runtime.effects.asking import Cancelled, pick_many
from cardc.runtime.effects.pipeline import perform
from cardc.runtime.effects.replacement import is_forbidden
from cardc.runtime.model.abilities import Count, Objects, evaluate, this_object
from cardc.runtime.model.context import Context
from cardc.runtime.model.costs import Cost, Usage
from cardc.runtime.model.events import CountersPut
from cardc.runtime.model.objects import GameObject, Player
from cardc.runtime.verbs.library import reveal
from cardc.runtime.verbs.permanents import tap, untap
from cardc.runtime.verbs.zones import (
    can_be_made_to_sacrifice,
    discard,
    exile,
    put_into_graveyard,
    put_into_hand,
    put_into_library,
    sacrifice,
)
from cardc.terms.mana import ManaCost
from cardc.terms.words import BATTLEFIELD, HAND


@dataclass
class ObjectCost(Cost):
    """Do something to `count` of the objects found, or all of them for None. They are kept under `participle`."""

    participle: ClassVar[str]
    how: ClassVar[str | None] = "move"
    """What keeps an object from paying for another cost too, if anything does."""

    find: Objects
    count: Count | None = None
    has_x: bool = False
    x_in_filter: bool = False
    random: bool = False
    may_be_none: bool = False
    more: Count | None = 0
    """How many more may be chosen, or None for any number."""
    worth: Callable[[GameObject], int] | None = None
    """With this, `count` is the least that any number of them must be worth together, as for crew."""
    discount: Callable[[GameObject], ManaCost] | None = None
    """By how much each one reduces the total cost."""

    @property
    def automatic(self) -> bool:
        return self.find is this_object

    @property
    def plannable(self) -> bool:
        is_simple = isinstance(self.count, int) and self.more == 0 and self.worth is None and not self.random
        return self.automatic or (is_simple and self.how is not None)

    async def act(self, ctx: Context, payer: Player, objects: list[GameObject]) -> object:
        raise NotImplementedError

    def can_pay_with(self, obj: GameObject, payer: Player) -> bool:
        return True

    def options(self, ctx: Context, payer: Player) -> list[GameObject]:
        # A spell cannot pay for itself: it is on the stack by the time that its costs are paid (CR 601.2a).
        found, casting = [], ctx.being_cast
        for obj in ctx.locate(self.find(ctx)):
            if obj is not casting and self.can_pay_with(obj, payer):
                found.append(obj)
        return found

    def payable(self, ctx: Context, payer: Player) -> bool:
        least = int(not self.may_be_none) if self.count is None else evaluate(self.count, ctx)
        options, worth = self.options(ctx, payer), self.worth
        return (len(options) if worth is None else sum(map(max, map(worth, options), repeat(0)))) >= least

    def usage(self, ctx: Context, payer: Player) -> Usage | None:
        if self.how is None:
            return None
        options = self.options(ctx, payer)
        if self.count is None:
            return Usage(self.how, len(options), options, is_fixed=True)
        least = evaluate(self.count, ctx)
        if self.worth is not None:
            values = sorted((self.worth(obj) for obj in options), reverse=True)
            least = next((n for n in range(len(values)) if sum(values[:n]) >= least), len(values))
        return Usage(self.how, least, options)

    async def choose(self, ctx: Context, payer: Player, taken: Sequence[GameObject]) -> list[GameObject]:
        options, question = self.options(ctx, payer), f"Choose what is {self.participle}"
        if self.count is None:
            return options
        options, count = [obj for obj in options if obj not in taken], evaluate(self.count, ctx)
        if self.worth is not None:
            return await _choose_worth(ctx, payer, question, options, self.worth, count)
        if len(options) < count:
            raise Cancelled
        if self.random:
            return options  # drawn when paid, so that abandoning the payment leaves the generator alone
        most = None if self.more is None else count + evaluate(self.more, ctx)
        return await pick_many(ctx.game, payer, question, options, count, most)

    async def pay(self, ctx: Context, payer: Player, chosen: list[GameObject]) -> None:
        if self.random and self.count is not None:
            chosen = ctx.game.random.sample([obj for obj in chosen if obj.live], evaluate(self.count, ctx))
        ctx.keep(**{self.participle: ctx.kept_objects(self.participle) + chosen})
        await self.act(ctx, payer, chosen)


async def _choose_worth(
    ctx: Context,
    payer: Player,
    question: str,
    options: list[GameObject],
    worth: Callable[[GameObject], int],
    total: int,
) -> list[GameObject]:
    chosen: list[GameObject] = []
    while left := [obj for obj in options if obj not in chosen]:
        enough = sum(map(worth, chosen)) >= total
        if not (more := await pick_many(ctx.game, payer, question, left, int(not enough), 1)):
            break
        chosen += more
    if sum(map(worth, chosen)) < total:
        raise Cancelled
    return chosen


class SacrificeCost(ObjectCost):
    participle, how = "sacrificed", "sacrifice"

    def can_pay_with(self, obj: GameObject, payer: Player) -> bool:
        return obj.zone == BATTLEFIELD and obj.controller is payer

    def options(self, ctx: Context, payer: Player) -> list[GameObject]:
        found = super().options(ctx, payer)
        return found if payer is ctx.you else [obj for obj in found if can_be_made_to_sacrifice(ctx, obj)]

    async def act(self, ctx: Context, payer: Player, objects: list[GameObject]) -> object:
        return await sacrifice(ctx, objects)


class DiscardCost(ObjectCost):
    participle = "discarded"

    def can_pay_with(self, obj: GameObject, payer: Player) -> bool:
        return obj.zone == HAND and obj.owner is payer

    async def act(self, ctx: Context, payer: Player, objects: list[GameObject]) -> object:
        return await discard(ctx, objects)


class ExileCost(ObjectCost):
    participle = "exiled"

    async def act(self, ctx: Context, payer: Player, objects: list[GameObject]) -> object:
        return await exile(ctx, objects)


class ReturnCost(ObjectCost):
    participle = "returned"

    async def act(self, ctx: Context, payer: Player, objects: list[GameObject]) -> object:
        return await put_into_hand(ctx, objects)


class ToGraveyardCost(ObjectCost):
    participle = "returned"

    async def act(self, ctx: Context, payer: Player, objects: list[GameObject]) -> object:
        return await put_into_graveyard(ctx, objects)


@dataclass
class ToLibraryCost(ObjectCost):
    participle = "returned"
    depth: int | None = None

    async def act(self, ctx: Context, payer: Player, objects: list[GameObject]) -> object:
        return await put_into_library(ctx, objects, self.depth)


class TapCost(ObjectCost):
    participle, how = "tapped", "tap"

    def can_pay_with(self, obj: GameObject, payer: Player) -> bool:
        return not obj.tapped

    async def act(self, ctx: Context, payer: Player, objects: list[GameObject]) -> object:
        return await tap(ctx, objects)


class UntapCost(ObjectCost):
    participle, how = "untapped", None

    def can_pay_with(self, obj: GameObject, payer: Player) -> bool:
        return obj.tapped

    async def act(self, ctx: Context, payer: Player, objects: list[GameObject]) -> object:
        return await untap(ctx, objects)


class RevealCost(ObjectCost):
    participle, how = "revealed", None

    async def act(self, ctx: Context, payer: Player, objects: list[GameObject]) -> object:
        return reveal(ctx, payer, objects)


class ChooseCost(ObjectCost):
    participle, how = "chosen", None

    async def act(self, ctx: Context, payer: Player, objects: list[GameObject]) -> object:
        return None


@dataclass(kw_only=True)
class PutCountersCost(ObjectCost):
    participle, how = "given counters", None
    kind: str
    amount: Count = 1

    def options(self, ctx: Context, payer: Player) -> list[GameObject]:
        """CR 614.17b"""
        found = super().options(ctx, payer)
        return [
            obj for obj in found if not is_forbidden(ctx.game, CountersPut(obj, payer, self.kind, 1, by_effect=False))
        ]

    async def act(self, ctx: Context, payer: Player, objects: list[GameObject]) -> object:
        amount = evaluate(self.amount, ctx)
        placing = [CountersPut(obj, payer, self.kind, amount, by_effect=False) for obj in objects if amount > 0]
        return await perform(ctx.game, placing)
