"""Paying a total cost: spells, abilities and "unless ... pays" all come here (CR 601.2f to h)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from cardc.runtime.casting.costs import TAP, Cost, PayMana, SacrificeCost, TapCost
from cardc.runtime.casting.mana import may_spend, providers, resolve_mana_ability
from cardc.runtime.casting.solver import GENERIC_ONLY, Demand, Plan, Provider, Supply, demands, most_mana, plans
from cardc.runtime.choices import Cancelled, confirm, pick_option
from cardc.runtime.effects.events import LifeLoss
from cardc.runtime.effects.pipeline import perform
from cardc.runtime.model.abilities import ManaAbility, evaluate
from cardc.runtime.model.context import Context
from cardc.runtime.model.objects import GameObject, ManaUnit, Player
from cardc.runtime.verbs.permanents import tap
from cardc.runtime.verbs.zones import exile
from cardc.terms.keywords import CONVOKE, DELVE, IMPROVISE
from cardc.terms.mana import ManaCost, S
from cardc.terms.words import ARTIFACT, CREATURE, SNOW

_FREE = ManaCost()
_PLANS_OFFERED = 16


@dataclass(slots=True)
class Bill:
    """A total cost. `paying_for` is the spell, or the ability's source, that restricted mana asks about."""

    ctx: Context
    payer: Player
    mana: ManaCost
    others: list[Cost]
    paying_for: GameObject | None = None

    @classmethod
    def of(cls, ctx: Context, payer: Player, costs: Sequence[Cost], paying_for: GameObject | None = None) -> "Bill":
        mana, others = _FREE, []
        for cost in costs:
            if isinstance(cost, PayMana):
                mana = mana.plus(cost.cost.with_x(ctx.x), max(evaluate(cost.times, ctx), 0))
            else:
                others.append(cost)
        return cls(ctx, payer, mana, others, paying_for)

    def affordable(self) -> bool:
        if not all(cost.payable(self.ctx, self.payer) for cost in self.others):
            return False
        if self.mana == _FREE:
            return True
        source = [self.ctx.source]
        uses_up = any(isinstance(cost, SacrificeCost) and cost.automatic for cost in self.others)
        available = self._providers(source if TAP in self.others else (), source if uses_up else ())
        return bool(self._feasible(available))

    async def settle(self) -> tuple[str, ...]:
        """Choose, then pay. Raises Cancelled, with nothing paid, if it cannot be done. Returns the mana spent."""
        ctx, payer = self.ctx, self.payer
        if not all(cost.payable(ctx, payer) for cost in self.others):
            raise Cancelled
        chosen: list[list[GameObject]] = []
        tapping: list[GameObject] = []
        leaving: list[GameObject] = []
        for cost in self.others:
            taken = tapping if cost is TAP or isinstance(cost, TapCost) else leaving
            chosen.append(await cost.choose(ctx, payer, taken))
            taken += chosen[-1]
        payment = await self._choose_payment(self._providers(tapping, leaving)) if self.mana != _FREE else None
        announcing, ctx.game.announcing = ctx.game.announcing, None  # there is no way back from here
        spent = await self._pay_mana(*payment) if payment else ()
        for cost, objects in zip(self.others, chosen, strict=True):
            await cost.pay(ctx, payer, objects)
        ctx.game.announcing = announcing
        return spent

    def _providers(self, tapping: Sequence[GameObject], leaving: Sequence[GameObject]) -> list[Provider]:
        available = providers(self.ctx.game, self.payer, self.paying_for)
        if self.paying_for is not None and self.paying_for.is_spell and self.paying_for.keywords:
            available = self._with_keywords(available, self.paying_for)
        if not tapping and not leaving:
            return available

        def is_free(supply: Supply) -> bool:
            if isinstance(supply.how, ManaUnit):
                return True
            only_taps = supply.how != DELVE if isinstance(supply.how, str) else supply.how.costs == (TAP,)
            return supply.obj not in tapping and (only_taps or supply.obj not in leaving)

        return [free for provider in available if (free := [supply for supply in provider if is_free(supply)])]

    def _with_keywords(self, available: list[Provider], spell: GameObject) -> list[Provider]:
        """CR 702.51a, 702.66a, 702.126a"""
        extra: dict[GameObject, list[Supply]] = {}
        for keyword, card_type in ((CONVOKE, CREATURE), (IMPROVISE, ARTIFACT)):
            for obj in self.ctx.battlefield if keyword in spell.keywords else ():
                if obj.controller is self.payer and not obj.tapped and card_type in obj.types:
                    kinds: Sequence[str] = sorted(obj.colors) if keyword == CONVOKE and obj.colors else [GENERIC_ONLY]
                    extra.setdefault(obj, []).extend(Supply((kind,), obj, keyword, False, 3) for kind in kinds)
        for card in self.payer.graveyard if DELVE in spell.keywords else ():
            if card is not self.ctx.kept.get("being cast"):
                extra[card] = [Supply((GENERIC_ONLY,), card, DELVE, False, 3)]
        merged: list[Provider] = [
            p if isinstance(p[0].how, ManaUnit) else [*p, *extra.pop(p[0].obj, ())] for p in available
        ]
        return [*merged, *extra.values()]

    def _feasible(self, available: list[Provider]) -> list[Demand]:
        most, life = most_mana(available), max(self.payer.life, 0)
        return [
            demand
            for demand in demands(self.mana)
            if demand.life <= life and len(demand.pips) + demand.generic <= most and any(plans(demand, available))
        ]

    async def _choose_payment(self, available: list[Provider]) -> tuple[Demand, Plan]:
        game, payer = self.ctx.game, self.payer
        if not (feasible := self._feasible(available)):
            raise Cancelled
        demand = feasible[0]
        if len(feasible) > 1:
            options = [(f"{ManaCost(d.generic, d.pips)} and {d.life} life", d) for d in feasible]
            demand = await pick_option(game, payer, f"How do you pay {self.mana}?", options, "payment")
        found = plans(demand, _cheapest_first(payer, available))
        if not game.settings.ask_payment:
            return demand, next(found)
        distinct = {_describe(plan): plan for plan in islice(found, _PLANS_OFFERED)}
        return demand, await pick_option(game, payer, f"Pay {self.mana} with?", list(distinct.items()), "payment")

    async def _pay_mana(self, demand: Demand, plan: Plan) -> tuple[str, ...]:
        game, payer = self.ctx.game, self.payer
        planned = [supply.how for supply in plan.supplies if isinstance(supply.how, ManaUnit)]
        stand_ins: list[ManaUnit] = []
        before = len(payer.pool)
        for supply in plan.supplies:
            own = Context(game, supply.obj, payer)
            if isinstance(supply.how, ManaAbility):
                for cost in supply.how.costs:
                    await cost.pay(own, payer, [supply.obj])
                await resolve_mana_ability(own, supply.how, supply.mana)
            elif isinstance(supply.how, str):
                await (exile(self.ctx, supply.obj) if supply.how == DELVE else tap(own, supply.obj))
                stand_ins.append(ManaUnit(supply.mana[0], own))
        usable = stand_ins + planned + payer.pool[before:]
        usable = [unit for unit in usable if may_spend(unit.only_for, unit.made_by, self.paying_for)]
        used = []
        for pip, kind in sorted(zip(demand.pips, plan.spent, strict=True), key=lambda pair: pair[0] != S):
            for unit in usable:
                if unit.kind == kind and (pip != S or SNOW in unit.made_by.source.supertypes):
                    usable.remove(unit)
                    used.append(unit)
                    break
        spent = [unit for unit in used + usable[: demand.generic] if unit not in stand_ins]
        for unit in spent:
            payer.pool.remove(unit)
        if demand.life:
            await perform(game, [LifeLoss(payer, demand.life)])
        return tuple(unit.kind for unit in spent)


def _describe(plan: Plan) -> str:
    return ", ".join(sorted(f"{supply.obj.name} for {''.join(supply.mana)}" for supply in plan.supplies))


def _cheapest_first(payer: Player, available: list[Provider]) -> list[Provider]:
    """Spend first what costs nothing more, is least flexible, and is least needed by the cards in hand."""
    spare = Counter(kind for provider in available for supply in provider for kind in supply.mana)
    spare.subtract(symbol for card in payer.hand if card.face.cost for symbol in card.face.cost.symbols)
    ordered = [sorted(provider, key=lambda supply: supply.reluctance) for provider in available]
    return sorted(ordered, key=lambda p: (p[0].reluctance, len(p), -spare[p[0].mana[0]]))


async def pays(ctx: Context, player: Player, what: str, *costs: Cost) -> bool:
    """Offer a cost during a resolution, and say whether it was paid (CR 118.12)."""
    bill = Bill.of(ctx, player, costs)
    if not bill.affordable() or not await confirm(ctx.game, player, what):
        return False
    for cost in bill.others:
        ctx.kept.pop(getattr(cost, "participle", ""), None)
    try:
        await bill.settle()
    except Cancelled:
        return False
    return True
