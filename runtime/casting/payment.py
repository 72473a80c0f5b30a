"""Paying a total cost: spells, abilities, special actions and "unless ... pays" all come here (CR 601.2f to h)."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace
from typing import Literal

from msgspec import structs

from cardc.runtime.casting.announce import choose_x, has_x, possible_xs
from cardc.runtime.casting.costs import TAP, Assisted, Either, MillCost, PayLife, PayMana, pay_life, payable_life
from cardc.runtime.casting.last_resort import LastResortPurse
from cardc.runtime.casting.limits import may_activate
from cardc.runtime.casting.mana import follow_riders, resolve_mana_ability
from cardc.runtime.casting.object_costs import DiscardCost, ObjectCost, SacrificeCost
from cardc.runtime.casting.payment_plans import Needs, carry_out_plan, choose_by_hand, choose_helpers, choose_plan
from cardc.runtime.casting.plain_mana import is_plannable, might_cover, plain_mana
from cardc.runtime.casting.purse import WATERBEND, Purse, is_barred
from cardc.runtime.casting.solver import (
    ANY_COLOR,
    ANY_TYPE,
    GENERIC,
    WATERBENT,
    Demand,
    covers,
    demands,
    is_possible,
    least_life_first,
    least_mana,
    need_of,
)
from cardc.runtime.casting.totals import NO_MANA, AbilityCostChange, Price, Reduction, change_ability_cost
from cardc.runtime.effects.asking import Cancelled, agrees_to_pay, ask, confirm, pick, pick_option
from cardc.runtime.effects.turn_order import all_have_chosen, pays_with_others
from cardc.runtime.model.abilities import Activatable, ManaAbility
from cardc.runtime.model.context import Context
from cardc.runtime.model.costs import Cost, Usage
from cardc.runtime.model.mana import CantPay, Expense, PaysLifeFor, SpendsOnly
from cardc.runtime.model.objects import GameObject, ManaUnit, Player
from cardc.runtime.model.prompts import Number
from cardc.runtime.verbs.library import announce
from cardc.terms.keywords import CONVOKE, DELVE, IMPROVISE
from cardc.terms.mana import ManaCost, P

_STAND_INS = frozenset({CONVOKE, DELVE, IMPROVISE})
_AS_THOUGH = {"": 0, "color": ANY_COLOR, "type": ANY_TYPE}


def _is_up_to_one(cost: ObjectCost) -> bool:
    return (cost.count, cost.more) == (0, 1)


class Bill(Price):
    """A total cost, who pays it and what for."""

    __slots__ = ("ability", "any_mana", "ctx", "kind", "only", "payer")

    def __init__(
        self,
        ctx: Context,
        payer: Player,
        costs: Sequence[Cost],
        kind: Literal["spell", "ability", "face up", "other"] = "other",
        ability: Activatable | None = None,
    ) -> None:
        Price.__init__(self, ctx, costs)
        self.ctx, self.payer, self.kind, self.ability = ctx, payer, kind, ability
        self.any_mana: Literal["", "color", "type"] = ""
        """Mana of any colour, or of any type, can be spent on it (CR 118.14)."""
        self.only: SpendsOnly | None = None

    @classmethod
    def for_ability(cls, ctx: Context, ability: Activatable) -> "Bill":
        bill = cls(ctx, ctx.you, ability.costs, "ability", ability)
        if AbilityCostChange in ctx.game.standing:
            change_ability_cost(bill, ctx, ability)
        return bill

    @property
    def expense(self) -> Expense:
        return Expense(self.kind, self.ctx.source, self.ability, self.symbols, self.ctx)

    def affordable(self) -> bool:
        ctx, payer = self.ctx, self.payer
        if ctx.game.examination:
            ctx.game.examination.cost_was_priced = True
        if payer.lost:  # CR 800.4f
            return False
        for cost in self.others:
            if isinstance(cost, Either):
                return any(bill.affordable() for _, bill in self._alternatives(cost))
            if isinstance(cost, Assisted):
                return any(self._shares(cost, helper) for helper in ctx.players)
            if not cost.payable(ctx, payer):
                return False
            if isinstance(cost, ObjectCost) and cost.discount is not None:
                return any(bill.affordable() for bill in self._discounted(cost))
        if (settled := self._is_plainly_affordable()) is not None:
            return settled
        usages = [cost.usage(ctx, payer) for cost in self.others]
        return self._taps_suffice(usages) or self._is_solvable(usages)

    def is_covered_by_pool(self) -> bool:
        """Whether the mana in it takes no mana ability."""
        for needs in self._needs(()):
            pooled = [[one for one in provider if not isinstance(one.how, ManaAbility)] for provider in needs.providers]
            if is_possible(needs.needs, needs.generic, pooled):
                return True
        return False

    def _is_solvable(self, usages: Sequence[Usage | None]) -> bool:
        return any(needs.are_met() for needs in self._needs(usages))

    def _taps_suffice(self, usages: Sequence[Usage | None]) -> bool:
        """Whether the other parts only tap things, and the first that come to hand leave enough plain mana."""
        tapped: list[GameObject] = []
        for usage in sorted(filter(None, usages), key=lambda usage: not usage.is_fixed) if usages else ():
            free = sorted((obj for obj in usage.objects if obj not in tapped), key=lambda obj: len(obj.abilities.mana))
            if usage.how != "tap" or len(free) < usage.count:
                return False
            tapped += free[: usage.count]
        return self._is_unhindered() and covers(plain_mana(self.ctx.game, self.payer, tapped).units, self.total, 0)

    def _is_unhindered(self) -> bool:
        return CantPay not in self.ctx.game.standing and not self.minimum and self.only is None

    def _is_plainly_affordable(self) -> bool | None:
        """The answer in the usual case, where no two parts compete and every source just taps. Otherwise None."""
        ctx, payer, others, mana = self.ctx, self.payer, self.others, self.total
        standing, taps = ctx.game.standing, TAP in others
        if mana == NO_MANA and len(others) <= 1 and not self.minimum and CantPay not in standing:
            return True
        plain = plain_mana(ctx.game, payer, (ctx.source,) if taps else ())
        life = demands(mana)[-1].life
        life = life and min(payable_life(ctx, payer), life)
        if covers(plain.sure, mana, life):
            return True if self._is_uncontested(mana) else None
        has_stand_ins = self.waterbent or (self.kind == "spell" and not _STAND_INS.isdisjoint(ctx.source.keywords))
        if has_stand_ins or PaysLifeFor in standing or self.has_several_totals:
            return None
        return None if might_cover(plain, ManaCost(least_mana(mana)) if self.any_mana else mana, life) else False

    def _is_uncontested(self, mana: ManaCost) -> bool:
        """Whether no part of the cost can get in the way of another, or of tapping sources for mana."""
        if not self._is_unhindered():
            return False
        if not (rest := self.others and [cost for cost in self.others if cost is not TAP]):
            return True
        if demands(mana)[-1].life or any(getattr(cost, "how", "") == "tap" for cost in rest):
            return False
        kinds = [type(cost) for cost in rest]
        return len(rest) == 1 or (
            len(set(kinds)) == len(kinds) and {SacrificeCost, DiscardCost, PayLife}.issuperset(kinds)
        )

    def _with(self, old: Cost, new: Sequence[Cost]) -> "Bill":
        other, at = copy(self), next(n for n, cost in enumerate(self.others) if cost is old)
        other.others, other.reductions = self.others[:at], list(self.reductions)
        other.add(self.ctx, new)
        other.others += self.others[at + 1 :]
        return other

    def _alternatives(self, choice: Either) -> list[tuple[str, "Bill"]]:
        return [(label, self._with(choice, costs)) for label, costs in choice.options]

    def _discounted(self, cost: ObjectCost) -> Iterator["Bill"]:
        """The bill as it would be with each object that could pay, or with all of them if any number may."""
        options = cost.options(self.ctx, self.payer)
        singles = [[obj] for obj in options]
        for objects in singles if cost.more == 0 else [*singles, []] if _is_up_to_one(cost) else [options, []]:
            yield self._paid_with(cost, objects)

    def _paid_with(self, cost: ObjectCost, objects: Sequence[GameObject]) -> "Bill":
        bill = self._with(cost, [type(cost)(lambda ctx: objects, may_be_none=True)])
        bill.reductions += [Reduction(cost.discount(obj)) for obj in objects if cost.discount]
        return bill

    def _shares(self, cost: Assisted, helper: Player) -> dict[int, tuple["Bill", "Bill"]]:
        """For each amount that the helper could pay and leave the rest affordable: their bill, and the rest."""
        found = {}
        for amount in range(1 if helper is self.payer else self.total.generic + 1):
            theirs, rest = Bill(self.ctx, helper, [PayMana(ManaCost(amount))], self.kind), self._with(cost, ())
            rest.change(ManaCost(1), -amount)
            if not theirs.affordable():
                break
            if rest.affordable():
                found[amount] = (theirs, rest)
        return found

    async def _settle_with_help(self, cost: Assisted) -> tuple[ManaUnit, ...]:
        game, alone = self.ctx.game, self._with(cost, ())
        able = [p for p in self.ctx.players if any(amount > 0 for amount in self._shares(cost, p))]
        if helper := await pick(game, self.payer, "Who assists?", able, optional=alone.affordable()):
            shares = self._shares(cost, helper)
            if amount := await ask(game, helper, "number", "Pay how much?", {Number(n): n for n in (0, *shares)}):
                theirs, rest = shares[amount]
                game.announcing = None  # their mana cannot be taken back
                return (*await theirs.settle(), *await rest.settle())
        return await alone.settle()

    def _demands(self) -> Sequence[Demand]:
        mana = self.total
        ways: Sequence[Demand] = demands(mana)
        if self.has_several_totals:
            ways = _without_dearer({way for total in self.totals() for way in demands(total)})
        if self.minimum:
            ways = [one._replace(generic=max(one.generic, self.minimum - len(one.pips))) for one in ways]
        # This changes how the cost is paid and not what it is, so a minimum does not make up for it (CR 601.2f).
        for rule, ctx in self.ctx.game.in_force(PaysLifeFor) if PaysLifeFor in self.ctx.game.standing else ():
            if rule.players(ctx, self.payer):
                ways = sorted({one for way in ways for one in _with_life_for(rule.symbol, way)}, key=least_life_first)
        if self.only is not None and self.only.on_x:
            count = max(self.x_mana - (self.mana.generic - mana.generic), 0)  # reductions go to X first
            pips = ("/".join(self.only.on_x),) * count
            ways = [Demand(tuple(sorted(one.pips + pips)), one.generic - count, one.life) for one in ways]
        return ways

    def _needs(self, usages: Sequence[Usage | None], just_tapping: bool = False) -> list[Needs]:
        """What it takes to pay, for each way of paying the symbols that can be paid in several."""
        game, payer, expense = self.ctx.game, self.payer, self.expense
        tapping: list[GameObject] = []
        leaving: list[GameObject] = []
        for usage in usages:
            for obj in usage.objects if usage and usage.is_fixed else ():
                assert usage is not None
                if is_barred(game, payer, expense, usage, obj) or (usage.how == "tap" and obj in tapping):
                    return []
                (tapping if usage.how == "tap" else leaving).append(obj)
        if (casting := self.ctx.being_cast) is not None:
            leaving.append(casting)
        terms, ways = (game, payer, expense, _AS_THOUGH[self.any_mana], tapping, leaving, self.only), self._demands()
        found = self._needs_from(purse := Purse(*terms), ways, usages, just_tapping)
        if just_tapping or not purse.leaves_some_out or all(met := [needs.are_met() for needs in found]):
            return found
        fuller = LastResortPurse(*terms)
        fuller.wanted = ways
        return [one if ok else more for ok, one, more in zip(met, found, self._needs_from(fuller, ways, usages, False))]

    def _needs_from(
        self, purse: Purse, ways: Sequence[Demand], usages: Sequence[Usage | None], just_tapping: bool
    ) -> list[Needs]:
        payer, expense = self.payer, purse.expense
        if any(way.pips or way.generic for way in ways):
            purse.add_mana(just_tapping)
            purse.add_stand_ins(bool(self.waterbent))
        shared = [need for usage in usages if usage and not usage.is_fixed for need in purse.needs_for(usage, expense)]
        found = []
        for demand in ways:
            bent = min(self.waterbent or 0, demand.generic)
            life = (
                purse.needs_for(Usage("life", demand.life, stock=payable_life(self.ctx, payer)), expense)
                if demand.life
                else ()
            )
            needs = (*map(need_of, demand.pips), *life, *shared, *[GENERIC | WATERBENT] * bent)
            found.append(Needs(purse, demand, needs, demand.generic - bent))
        return found

    async def settle(self) -> tuple[ManaUnit, ...]:
        """Choose, then pay. Raises Cancelled, with nothing paid, if it cannot be done. Returns the mana spent."""
        ctx, payer, game = self.ctx, self.payer, self.ctx.game
        if game.settings.pay_by_hand and self.total != NO_MANA:
            await self._activate_unplannable()
        is_just_mana = not (self.others or payer.lost or game.settings.pay_by_hand)  # then finding a plan is the test
        if not (is_just_mana or self.affordable()):
            raise Cancelled
        for cost in self.others:
            if isinstance(cost, Assisted):
                return await self._settle_with_help(cost)
            if isinstance(cost, Either):
                options = [(label, bill) for label, bill in self._alternatives(cost) if bill.affordable()]
                return await (await pick_option(game, payer, "Pay which cost?", options, "payment")).settle()
            if isinstance(cost, ObjectCost) and cost.discount is not None:
                singles = cost.options(ctx, payer) if cost.more == 0 or _is_up_to_one(cost) else []
                dear = [obj for obj in singles if not self._paid_with(cost, [obj]).affordable()]
                is_needed = _is_up_to_one(cost) and not self._paid_with(cost, []).affordable()
                choice = replace(cost, count=1, more=0) if is_needed else cost
                return await self._paid_with(cost, await choice.choose(ctx, payer, dear)).settle()
        usages: list[Usage | None] = []
        chosen: list[list[GameObject]] = []
        if self.others:
            ctx.owed = ()
            usages = [cost.usage(ctx, payer) for cost in self.others]
            for index in range(len(usages)):
                chosen.append(await self._choose_part(index, usages))
        needs = plan = None
        if self.total != NO_MANA or self.minimum:
            needs = await self._choose_needs(usages)
            plan = await (choose_by_hand if game.settings.pay_by_hand else choose_plan)(needs, self.total)
            helpers = await choose_helpers(needs.purse, plan)
        if pays_with_others(ctx):
            await all_have_chosen()
        announcing, game.announcing = game.announcing, None  # there is no way back from here
        try:
            spent = await carry_out_plan(ctx, needs, plan, helpers) if needs and plan is not None else ()
            if needs and needs.demand.life:
                ctx.life_for_mana = needs.demand.life
                await pay_life(ctx, payer, needs.demand.life)
            for cost, objects in zip(self.others, chosen, strict=True):
                await cost.pay(ctx, payer, objects)
            if self.waterbent is not None:
                announce(ctx, payer, WATERBEND)  # CR 701.67c
            if self.kind == "spell" and spent:
                await follow_riders(spent, ctx.source, payer)
        finally:
            game.announcing = announcing
        if payer.lost:  # they conceded as they paid (CR 800.4b, f)
            raise Cancelled
        return spent

    async def _choose_part(self, index: int, usages: list[Usage | None]) -> list[GameObject]:
        """Offers only the objects that leave the rest payable, and notes the choice in `usages`."""
        cost, usage = self.others[index], usages[index]
        if usage is None or usage.is_fixed or not usage.objects:
            return await cost.choose(self.ctx, self.payer, ())
        taps = usage.how == "tap"
        taken = [obj for one in usages if one and one.is_fixed and (one.how == "tap") == taps for obj in one.objects]
        if not self._is_plainly_affordable():
            taken += self._not_spare([obj for obj in usage.objects if obj not in taken], index, usages)
        chosen = await cost.choose(self.ctx, self.payer, taken)
        if not (isinstance(cost, ObjectCost) and cost.random):
            usages[index] = Usage(usage.how, len(chosen), chosen, is_fixed=True)
        return chosen

    def _not_spare(self, objects: list[GameObject], index: int, usages: list[Usage | None]) -> list[GameObject]:
        """Those that, if they paid for one part, would leave the rest unpayable."""
        before, usage, after = usages[:index], usages[index], usages[index + 1 :]
        assert usage is not None
        rest = structs.replace(usage, count=max(usage.count - 1, 0))
        trials = {obj: [*before, Usage(usage.how, 1, [obj], is_fixed=True), rest, *after] for obj in objects}
        doubtful = [obj for obj in objects if not self._taps_suffice(trials[obj])]
        if len(doubtful) > 1 and CantPay not in self.ctx.game.standing:
            providers = [provider for needs in self._needs([*before, *after]) for provider in needs.providers]
            useful = {supply.obj for provider in providers for supply in provider}
            doubtful = [obj for obj in doubtful if obj in useful]
        return [obj for obj in doubtful if not self._is_solvable(trials[obj])]

    async def _choose_needs(self, usages: Sequence[Usage | None]) -> Needs:
        settings = self.ctx.game.settings
        has_choices = settings.ask_payment or settings.pay_by_hand or self.ctx.source.face.counts_colors
        is_simple = not has_choices and len(demands(self.total)) == 1 and self._is_plainly_affordable()
        ways = self._needs(usages, bool(is_simple))
        if not (feasible := ways if len(ways) == 1 else [needs for needs in ways if needs.are_met()]):
            raise Cancelled
        if len(feasible) == 1:
            return feasible[0]
        options = [(f"{ManaCost(n.demand.generic, n.demand.pips)} and {n.demand.life} life", n) for n in feasible]
        return await pick_option(self.ctx.game, self.payer, f"How do you pay {self.total}?", options, "payment")

    async def _activate_unplannable(self) -> None:
        """CR 601.2g. These are activated for real, and stay so if the payment is then abandoned (CR 733.1)."""
        game, payer = self.ctx.game, self.payer
        while True:
            options: list[tuple[str, tuple[Context, ManaAbility] | None]] = [("go on to pay", None)]
            for obj in game.battlefield:
                for ability in obj.abilities.mana if obj.controller is payer and obj is not self.ctx.source else ():
                    ctx = Context(game, obj, payer)
                    if (
                        not (is_plannable(ability) or ability.instant)
                        and may_activate(ctx, ability)
                        and Bill.for_ability(ctx, ability).affordable()
                    ):
                        options.append((f"activate {obj}: {ability.text}", (ctx, ability)))
            if len(options) == 1 or not (use := await pick_option(game, payer, "Make mana first?", options, "payment")):
                return
            await activate_mana_ability(*use)


def _without_dearer(ways: set[Demand]) -> list[Demand]:
    """Of those that differ only in generic mana, the cheapest is the one that was reduced."""
    cheapest = {(way.pips, way.life): way for way in sorted(ways, key=least_life_first, reverse=True)}
    return sorted(cheapest.values(), key=least_life_first)


def _with_life_for(symbol: str, demand: Demand) -> list[Demand]:
    mana = ManaCost(demand.generic, tuple(f"{pip}/{P}" if symbol in pip else pip for pip in demand.pips))
    return [one._replace(life=one.life + demand.life) for one in demands(mana)]


async def activate_mana_ability(ctx: Context, ability: ManaAbility) -> None:
    if has_x(ability.costs):
        ctx.x = await choose_x(
            ctx, possible_xs(ctx, (), ability.costs, lambda: Bill.for_ability(ctx, ability).affordable())
        )
    ctx.mana_spent = await Bill.for_ability(ctx, ability).settle()
    announcing, ctx.game.announcing = ctx.game.announcing, None
    await resolve_mana_ability(ctx, ability)
    ctx.game.announcing = announcing


async def pay_if_able(
    ctx: Context, player: Player, *costs: Cost, ask: str | None = None, chooses_x: bool = False
) -> bool:
    """Pay a cost during a resolution, and say whether it was paid (CR 118.12)."""
    if not Bill(ctx, player, costs).affordable():
        return False
    if ask is not None and not await agrees_to_pay(ctx.game, player, ask):
        return False
    if chooses_x:  # CR 107.3f
        ctx.x = await choose_x(ctx, possible_xs(ctx, (), costs, lambda: Bill(ctx, player, costs).affordable()), player)
    ctx.keep(**{cost.participle: () for cost in costs if isinstance(cost, ObjectCost | MillCost)})
    try:
        await Bill(ctx, player, costs).settle()
    except Cancelled:
        return False
    return True


async def must_pay(ctx: Context, player: Player, *costs: Cost) -> bool:
    """The payment is not optional, but activating mana abilities for it is (CR 118.3c)."""
    bill = Bill(ctx, player, costs)
    question = f"Activate mana abilities to pay {bill.total}?"
    if bill.affordable() and not bill.is_covered_by_pool() and not await confirm(ctx.game, player, question, "payment"):
        return False
    return await pay_if_able(ctx, player, *costs)


async def pays(ctx: Context, player: Player, what: str, *costs: Cost, chooses_x: bool = False) -> bool:
    """Offer a cost during a resolution. With `chooses_x`, nothing has given X a value and the payer does."""
    return await pay_if_able(ctx, player, *costs, ask=what, chooses_x=chooses_x)
