"""Costs (CR 118). Everything is chosen first and paid after, so that an abandoned payment has changed nothing."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from cardc.runtime.choices import Cancelled, pick_many
from cardc.runtime.effects.events import CountersPut, CountersRemoved, LifeLoss, Tapping, Untapping
from cardc.runtime.effects.pipeline import commit, perform
from cardc.runtime.model.abilities import Count, Objects, evaluate
from cardc.runtime.model.context import Context
from cardc.runtime.model.objects import Entity, GameObject, Player
from cardc.runtime.verbs.library import mill, reveal
from cardc.runtime.verbs.permanents import tap, untap
from cardc.runtime.verbs.zones import discard, exile, put_into_hand, sacrifice
from cardc.terms.keywords import HASTE
from cardc.terms.mana import ManaCost
from cardc.terms.words import BATTLEFIELD, CREATURE, HAND


class Cost:
    automatic: ClassVar[bool] = True
    """It needs no choice, so the mana solver may pay it."""
    has_x: bool = False

    def payable(self, ctx: Context, payer: Player) -> bool:
        return True

    async def choose(self, ctx: Context, payer: Player, taken: Sequence[GameObject]) -> list[GameObject]:
        """The objects that will pay it. `taken` are those that pay for other parts."""
        return []

    async def pay(self, ctx: Context, payer: Player, chosen: list[GameObject]) -> None:
        """Pay it. Mana is the exception: `payment` gathers it into one total."""


@dataclass
class PayMana(Cost):
    automatic = False
    cost: ManaCost
    times: Count = 1

    def __post_init__(self) -> None:
        self.has_x = self.cost.xs > 0


def can_use_tap_symbol(obj: GameObject) -> bool:
    """CR 302.6"""
    return not (obj.summoning_sick and CREATURE in obj.types and HASTE not in obj.keywords)


class _TapSymbol(Cost):
    def payable(self, ctx: Context, payer: Player) -> bool:
        source = ctx.source
        return source.live and not source.tapped and can_use_tap_symbol(source)

    async def choose(self, ctx: Context, payer: Player, taken: Sequence[GameObject]) -> list[GameObject]:
        return [ctx.source]

    async def pay(self, ctx: Context, payer: Player, chosen: list[GameObject]) -> None:
        commit(ctx.game, [Tapping(ctx.source)])


class _UntapSymbol(Cost):
    def payable(self, ctx: Context, payer: Player) -> bool:
        return ctx.source.tapped and can_use_tap_symbol(ctx.source)

    async def pay(self, ctx: Context, payer: Player, chosen: list[GameObject]) -> None:
        await perform(ctx.game, [Untapping(ctx.source)])


TAP: Cost = _TapSymbol()
UNTAP_SYMBOL: Cost = _UntapSymbol()


@dataclass
class CountedCost(Cost):
    count: Count
    has_x: bool = False


class PayLife(CountedCost):
    def payable(self, ctx: Context, payer: Player) -> bool:
        amount = evaluate(self.count, ctx)
        return amount <= 0 or payer.life >= amount  # CR 119.4

    async def pay(self, ctx: Context, payer: Player, chosen: list[GameObject]) -> None:
        if (amount := evaluate(self.count, ctx)) > 0:
            await perform(ctx.game, [LifeLoss(payer, amount)])


class PayEnergy(CountedCost):
    def payable(self, ctx: Context, payer: Player) -> bool:
        return payer.counters.get("energy", 0) >= evaluate(self.count, ctx)

    async def pay(self, ctx: Context, payer: Player, chosen: list[GameObject]) -> None:
        _take_counters(ctx, payer, "energy", evaluate(self.count, ctx))


class MillCost(CountedCost):
    def payable(self, ctx: Context, payer: Player) -> bool:
        return len(payer.library) >= evaluate(self.count, ctx)  # CR 701.17b

    async def pay(self, ctx: Context, payer: Player, chosen: list[GameObject]) -> None:
        ctx.keep(milled=await mill(ctx, payer, evaluate(self.count, ctx)))


def _take_counters(ctx: Context, holder: Entity, kind: str, count: int) -> None:
    if count > 0:
        commit(ctx.game, [CountersRemoved(holder, kind, count)])


@dataclass
class RemoveOwnCounters(Cost):
    kind: str
    count: Count
    has_x: bool = False

    def payable(self, ctx: Context, payer: Player) -> bool:
        return ctx.source.live and ctx.source.counter_count(self.kind) >= evaluate(self.count, ctx)

    async def pay(self, ctx: Context, payer: Player, chosen: list[GameObject]) -> None:
        _take_counters(ctx, ctx.source, self.kind, evaluate(self.count, ctx))


@dataclass
class PutOwnCounters(Cost):
    kind: str
    count: Count
    has_x: bool = False

    def payable(self, ctx: Context, payer: Player) -> bool:
        return ctx.source.live

    async def pay(self, ctx: Context, payer: Player, chosen: list[GameObject]) -> None:
        if (count := evaluate(self.count, ctx)) > 0:
            await perform(ctx.game, [CountersPut(ctx.source, payer, self.kind, count, by_effect=False)])


def this_object(ctx: Context) -> Sequence[GameObject]:
    return (ctx.source,)


@dataclass
class ObjectCost(Cost):
    """Do something to `count` of the objects found, or all of them for None. They are kept under `participle`."""

    participle: ClassVar[str]
    act: ClassVar[Callable[[Context, list[GameObject]], Awaitable[object]]]

    find: Objects
    count: Count | None = None
    has_x: bool = False
    random: bool = False
    may_be_none: bool = False

    @property
    def automatic(self) -> bool:  # type: ignore[override]
        return self.find is this_object

    def can_pay_with(self, obj: GameObject, payer: Player) -> bool:
        return True

    def options(self, ctx: Context, payer: Player) -> list[GameObject]:
        found = [obj for obj in ctx.locate(self.find(ctx)) if self.can_pay_with(obj, payer)]
        # A spell cannot pay for itself: it is on the stack by the time that its costs are paid (CR 601.2a).
        casting = ctx.kept.get("being cast")
        return found if casting is None else [obj for obj in found if obj is not casting]

    def payable(self, ctx: Context, payer: Player) -> bool:
        least = int(not self.may_be_none) if self.count is None else evaluate(self.count, ctx)
        return len(self.options(ctx, payer)) >= least

    async def choose(self, ctx: Context, payer: Player, taken: Sequence[GameObject]) -> list[GameObject]:
        options = self.options(ctx, payer)
        if self.count is None:
            return options
        options, count = [obj for obj in options if obj not in taken], evaluate(self.count, ctx)
        if len(options) < count:
            raise Cancelled
        if self.random:
            return options  # drawn when paid, so that abandoning the payment leaves the generator alone
        return await pick_many(ctx.game, payer, f"Choose what is {self.participle}", options, count, count)

    async def pay(self, ctx: Context, payer: Player, chosen: list[GameObject]) -> None:
        if self.random and self.count is not None:
            chosen = ctx.game.random.sample(chosen, evaluate(self.count, ctx))
        ctx.kept[self.participle] = (*ctx.kept.get(self.participle, ()), *chosen)
        await type(self).act(ctx, chosen)


class SacrificeCost(ObjectCost):
    participle, act = "sacrificed", sacrifice

    def can_pay_with(self, obj: GameObject, payer: Player) -> bool:
        return obj.zone == BATTLEFIELD and obj.controller is payer


class DiscardCost(ObjectCost):
    participle, act = "discarded", discard

    def can_pay_with(self, obj: GameObject, payer: Player) -> bool:
        return obj.zone == HAND and obj.owner is payer


class ExileCost(ObjectCost):
    participle, act = "exiled", exile


class ReturnCost(ObjectCost):
    participle, act = "returned", put_into_hand


class TapCost(ObjectCost):
    participle, act = "tapped", tap

    def can_pay_with(self, obj: GameObject, payer: Player) -> bool:
        return not obj.tapped


class UntapCost(ObjectCost):
    participle, act = "untapped", untap

    def can_pay_with(self, obj: GameObject, payer: Player) -> bool:
        return obj.tapped


async def _show(ctx: Context, cards: list[GameObject]) -> None:
    reveal(ctx, ctx.you, cards)


class RevealCost(ObjectCost):
    participle, act = "revealed", _show


@dataclass
class TapPowerCost(TapCost):
    """Tap any number with at least this total power, as crew does (CR 702.122a)."""

    total: int = 0

    def payable(self, ctx: Context, payer: Player) -> bool:
        return sum(max(obj.power, 0) for obj in self.options(ctx, payer)) >= self.total

    async def choose(self, ctx: Context, payer: Player, taken: Sequence[GameObject]) -> list[GameObject]:
        options, chosen = [obj for obj in self.options(ctx, payer) if obj not in taken], list[GameObject]()
        while left := [obj for obj in options if obj not in chosen]:
            enough = sum(obj.power for obj in chosen) >= self.total
            if not (more := await pick_many(ctx.game, payer, "Choose what is tapped", left, int(not enough), 1)):
                break
            chosen += more
        if sum(obj.power for obj in chosen) < self.total:
            raise Cancelled
        return chosen
