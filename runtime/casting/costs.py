"""Costs (CR 118). Everything is chosen first and paid after, so that an abandoned payment has changed nothing."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from cardc.runtime.effects.asking import pick_many, pick_number, pick_option
from cardc.runtime.effects.pipeline import commit, perform
from cardc.runtime.effects.replacement import is_forbidden
from cardc.runtime.model.abilities import Check, Count, Objects, Resolver, evaluate
from cardc.runtime.model.context import Context
from cardc.runtime.model.costs import Cost, Usage
from cardc.runtime.model.events import CountersPut, CountersRemoved, LifeLoss, LifePaid, Tapping, Untapping
from cardc.runtime.model.objects import Entity, GameObject, Player
from cardc.runtime.verbs.library import announce, mill
from cardc.terms.keywords import HASTE
from cardc.terms.mana import ManaCost
from cardc.terms.words import CREATURE


@dataclass
class PayMana(Cost):
    cost: ManaCost
    times: Count = 1
    waterbend: bool = False

    def __post_init__(self) -> None:
        self.has_x = self.cost.xs > 0

    @property
    def plannable(self) -> bool:
        return not self.waterbend and not any("/P" in symbol for symbol in self.cost.symbols)


@dataclass
class Discount(Cost):
    """ "This ability costs ... less to activate." A negative `times` is an increase."""

    mana: ManaCost | Callable[[Context], ManaCost]
    times: Count = 1


@dataclass
class Repeated(Cost):
    """Each time's choices are made apart, and then all is paid or nothing (CR 702.24a)."""

    costs: tuple[Cost, ...]
    times: Count


class Either(Cost):
    """The payer picks one of the options, each with the words that it is offered in."""

    def __init__(self, *options: tuple[str, tuple[Cost, ...]]) -> None:
        self.options = options
        self.has_x = any(cost.has_x for _, costs in options for cost in costs)

    @property
    def automatic(self) -> bool:
        return False


class NonzeroX(Cost):
    """ "X can't be 0." """

    x_in_filter = True

    def payable(self, ctx: Context, payer: Player) -> bool:
        return ctx.x > 0


class Assisted(Cost):
    """Another player may pay some of the generic mana (CR 702.132a)."""


@dataclass
class Performs(Cost):
    """An instruction that uses nothing up, such as drawing a card."""

    instruction: Resolver
    possible: Check | None = None
    """An effect may forbid it (CR 614.17b)."""

    def payable(self, ctx: Context, payer: Player) -> bool:
        return self.possible is None or self.possible(ctx)

    async def pay(self, ctx: Context, payer: Player, chosen: list[GameObject]) -> None:
        await self.instruction(ctx)


@dataclass
class CountsAs(Cost):
    """The costs before this one were a keyword action, which abilities may watch for."""

    action: str

    async def pay(self, ctx: Context, payer: Player, chosen: list[GameObject]) -> None:
        announce(ctx, payer, self.action)


class _OwnManaCost(Cost):
    """A total replaces it with the mana cost of the card, if there is one (CR 118.6)."""

    def payable(self, ctx: Context, payer: Player) -> bool:
        return False


OWN_MANA_COST: Cost = _OwnManaCost()


def can_use_tap_symbol(obj: GameObject) -> bool:
    """CR 302.6"""
    return not (obj.summoning_sick and CREATURE in obj.types and HASTE not in obj.keywords)


class _TapSymbol(Cost):
    def payable(self, ctx: Context, payer: Player) -> bool:
        source = ctx.source
        return source.live and not source.tapped and can_use_tap_symbol(source)

    def usage(self, ctx: Context, payer: Player) -> Usage:
        return Usage("tap", 1, (ctx.source,), is_fixed=True)

    async def pay(self, ctx: Context, payer: Player, chosen: list[GameObject]) -> None:
        commit(ctx.game, [Tapping(ctx.source)])


class _UntapSymbol(Cost):
    @property
    def plannable(self) -> bool:
        return False

    def payable(self, ctx: Context, payer: Player) -> bool:
        source = ctx.source
        return source.tapped and can_use_tap_symbol(source) and not is_forbidden(ctx.game, Untapping(source))

    async def pay(self, ctx: Context, payer: Player, chosen: list[GameObject]) -> None:
        await perform(ctx.game, [Untapping(ctx.source)])


TAP: Cost = _TapSymbol()
UNTAP_SYMBOL: Cost = _UntapSymbol()


def amount_paid(ctx: Context, participle: str) -> int:
    """How much life was "paid", or how many counters were "removed", as a cost."""
    return ctx.amounts_paid.get(participle, 0)


@dataclass(kw_only=True)
class CountedCost(Cost):
    """Give up some of a stock. With `or_more`, the payer says how much."""

    participle: ClassVar[str] = "paid"
    count: Count = field(kw_only=False)
    has_x: bool = False
    or_more: bool = False

    @property
    def automatic(self) -> bool:
        return not self.or_more

    def stock(self, ctx: Context, payer: Player) -> tuple[str, int]:
        """Its name, and how much there is."""
        raise NotImplementedError

    async def take(self, ctx: Context, payer: Player, amount: int) -> None:
        raise NotImplementedError

    def payable(self, ctx: Context, payer: Player) -> bool:
        return evaluate(self.count, ctx) <= self.stock(ctx, payer)[1]

    def usage(self, ctx: Context, payer: Player) -> Usage:
        name, stock = self.stock(ctx, payer)
        return Usage(name, max(evaluate(self.count, ctx), 0), stock=stock)

    async def choose(self, ctx: Context, payer: Player, taken: Sequence[GameObject]) -> list[GameObject]:
        amount = max(evaluate(self.count, ctx), 0)  # locked in now, whatever the other costs change (CR 601.2f)
        if self.or_more:
            most = self.stock(ctx, payer)[1]
            amount = await pick_number(ctx.game, payer, f"How much is {self.participle}?", amount, most)
        ctx.owed += (amount,)
        return []

    async def pay(self, ctx: Context, payer: Player, chosen: list[GameObject]) -> None:
        amount, ctx.owed = ctx.owed[0], ctx.owed[1:]
        ctx.amounts_paid = {**ctx.amounts_paid, self.participle: amount}
        if amount > 0:
            await self.take(ctx, payer, amount)


def payable_life(ctx: Context, payer: Player) -> int:
    """CR 119.4, 119.8"""
    return 0 if is_forbidden(ctx.game, LifeLoss(payer, 1)) else max(payer.life, 0)


async def pay_life(ctx: Context, payer: Player, amount: int) -> None:
    """CR 119.4"""
    await perform(ctx.game, [LifeLoss(payer, amount)])
    commit(ctx.game, [LifePaid(payer, amount)])


class PayLife(CountedCost):
    def stock(self, ctx: Context, payer: Player) -> tuple[str, int]:
        return "life", payable_life(ctx, payer)

    async def take(self, ctx: Context, payer: Player, amount: int) -> None:
        await pay_life(ctx, payer, amount)


class PayEnergy(CountedCost):
    def stock(self, ctx: Context, payer: Player) -> tuple[str, int]:
        return "energy", payer.counters.get("energy", 0)

    async def take(self, ctx: Context, payer: Player, amount: int) -> None:
        _take_counters(ctx, payer, "energy", amount)


class MillCost(CountedCost):
    participle = "milled"

    def stock(self, ctx: Context, payer: Player) -> tuple[str, int]:
        return "library", len(payer.library)  # CR 701.17b

    async def take(self, ctx: Context, payer: Player, amount: int) -> None:
        ctx.keep(milled=await mill(ctx, payer, amount))


def _take_counters(ctx: Context, holder: Entity, kind: str, count: int) -> None:
    commit(ctx.game, [CountersRemoved(holder, kind, count)])


@dataclass(kw_only=True)
class RemoveOwnCounters(CountedCost):
    participle = "removed"
    kind: str

    def stock(self, ctx: Context, payer: Player) -> tuple[str, int]:
        source = ctx.source
        return f"{self.kind} counters on {source.id}", source.counter_count(self.kind) if source.live else 0

    async def take(self, ctx: Context, payer: Player, amount: int) -> None:
        _take_counters(ctx, ctx.source, self.kind, amount)


@dataclass(kw_only=True)
class RemoveCountersFrom(CountedCost):
    """Counters of a kind, or of any for None, from one of the objects found or, `spread`, from among them."""

    participle = "removed"
    find: Objects
    kind: str | None = None
    spread: bool = False

    @property
    def automatic(self) -> bool:
        return False

    def stock(self, ctx: Context, payer: Player) -> tuple[str, int]:
        counts = [obj.counter_count(self.kind) for obj in ctx.locate(self.find(ctx))]
        return f"{self.kind} counters", sum(counts) if self.spread else max(counts, default=0)

    async def choose(self, ctx: Context, payer: Player, taken: Sequence[GameObject]) -> list[GameObject]:
        await super().choose(ctx, payer, taken)
        game, amount, question = ctx.game, ctx.owed[-1], "Choose where a counter is removed from"
        holders = ctx.locate(self.find(ctx))
        if not self.spread and amount:
            holders = await pick_many(
                game, payer, question, [o for o in holders if o.counter_count(self.kind) >= amount], 1, 1
            )
        left = Counter({(o, k): n for o in holders for k, n in o.counters.items() if self.kind in (None, k)})
        picks = []
        for _ in range(amount):
            (holder,) = await pick_many(game, payer, question, list(dict.fromkeys(obj for obj, _ in +left)), 1, 1)
            kinds = [(kind, kind) for obj, kind in +left if obj is holder]
            picks.append((holder, await pick_option(game, payer, "Which kind of counter?", kinds, "word")))
            left[picks[-1]] -= 1
        ctx.counters_owed = tuple(picks)
        return []

    async def take(self, ctx: Context, payer: Player, amount: int) -> None:
        picks = Counter(ctx.counters_owed)
        commit(ctx.game, [CountersRemoved(holder, kind, count) for (holder, kind), count in picks.items()])


@dataclass
class PutOwnCounters(Cost):
    count: Count
    kind: str
    has_x: bool = False

    def payable(self, ctx: Context, payer: Player) -> bool:
        return ctx.source.live and not is_forbidden(ctx.game, CountersPut(ctx.source, payer, self.kind, 1))

    async def pay(self, ctx: Context, payer: Player, chosen: list[GameObject]) -> None:
        if (count := evaluate(self.count, ctx)) > 0:
            await perform(ctx.game, [CountersPut(ctx.source, payer, self.kind, count, by_effect=False)])
