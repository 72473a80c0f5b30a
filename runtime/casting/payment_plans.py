"""Choosing one of the solver's plans, automatically or by hand, and carrying it out (CR 601.2g, h)."""

from collections.abc import Sequence
from functools import partial
from itertools import chain, islice
from operator import attrgetter, itemgetter

from msgspec import Struct, structs

from cardc.runtime.casting.costs import TAP
from cardc.runtime.casting.mana import resolve_mana_ability
from cardc.runtime.casting.purse import COSTLY, STOCK, Purse
from cardc.runtime.casting.solver import (
    ANY_TYPE,
    BITS,
    FIRST_STOCK,
    GENERIC,
    Demand,
    Plan,
    Provider,
    Supply,
    first_plan,
    is_possible,
    plans,
)
from cardc.runtime.effects.asking import Cancelled, pick_option
from cardc.runtime.model.abilities import ManaAbility
from cardc.runtime.model.context import Context
from cardc.runtime.model.mana import Expense
from cardc.runtime.model.objects import GameObject, ManaUnit, Player
from cardc.runtime.verbs.permanents import tap
from cardc.runtime.verbs.zones import exile
from cardc.terms.keywords import CONVOKE, DELVE
from cardc.terms.mana import ManaCost
from cardc.terms.words import COLORS

_PLANS_OFFERED = 16
_JUST_TAPPING = ((TAP, list[GameObject]()),)
_RELUCTANCE = attrgetter("reluctance")
Helpers = dict[int, tuple[Context, list[list[GameObject]]]]
"""For each mana ability in a plan, by its place there: its context, and the objects chosen for each of its costs."""


class Needs(Struct):
    """One way of paying a cost's symbols, and all else that the cost takes, in the solver's terms."""

    purse: Purse
    demand: Demand
    needs: tuple[int, ...]
    generic: int

    @property
    def providers(self) -> list[Provider]:
        return self.purse.stocked(len(self.needs) + 4 * (len(self.needs) + self.generic))

    def are_met(self) -> bool:
        return is_possible(self.needs, self.generic, self.providers)


async def choose_plan(needs: Needs, cost: ManaCost) -> Plan:
    game, payer = needs.purse.game, needs.purse.player
    choices = _thrifty_first(_cheapest_first(payer, needs.providers))
    colorful = None
    if needs.purse.expense.kind == "spell" and needs.purse.expense.source.face.counts_colors:
        colorful = _first_among(_most_colorful(needs), choices)
    if (first := _first_among(needs, choices) if colorful is None else colorful) is None:
        raise Cancelled
    if not game.settings.ask_payment:
        return first
    found = chain.from_iterable(map(partial(plans, needs.needs, needs.generic), choices))
    distinct: dict[str, Plan] = {}
    for plan in (first, *islice(found, _PLANS_OFFERED + (colorful is None))):
        distinct.setdefault(", ".join(sorted(map(_describe, _paying(plan)))), plan)
    return await pick_option(game, payer, f"Pay {cost} with?", list(distinct.items()), "payment")


def _first_among(needs: Needs, choices: Sequence[list[Provider]]) -> Plan | None:
    for providers in choices:
        if (plan := first_plan(needs.needs, needs.generic, providers)) is not None:
            return plan
    return None


def _most_colorful(needs: Needs) -> Needs:
    """As much of the generic mana as can be is of a colour not otherwise spent."""
    providers = _cheapest_first(needs.purse.player, needs.providers)
    wanted, generic = needs.needs, needs.generic
    for color in (BITS[color] for color in COLORS):
        if generic and color not in wanted and is_possible((*wanted, color), generic - 1, providers):
            wanted, generic = (*wanted, color), generic - 1
    return structs.replace(needs, needs=wanted, generic=generic)


def _thrifty_first(providers: list[Provider]) -> Sequence[list[Provider]]:
    """What to pay from: without what uses something up for good, and then with it."""
    if not [s for provider in providers for s in provider if s.reluctance >= COSTLY and s.how != STOCK]:
        return (providers,)
    return [[s for s in p if s.reluctance < COSTLY or s.how == STOCK] for p in providers], providers


def _cheapest_first(payer: Player, available: list[Provider]) -> list[Provider]:
    """Spend first what costs nothing more, is least flexible, and is least needed by the cards in hand."""
    made = [kind for p in available for supply in p for way in supply.ways for kind in way]
    wanted = [symbol for card in payer.hand if card.face.cost for symbol in card.face.cost.symbols]
    ranked = []
    for place, provider in enumerate(available):
        first = (provider := sorted(provider, key=_RELUCTANCE) if len(provider) > 1 else provider)[0]
        lack = wanted.count(kind := first.ways[0][0]) - made.count(kind) if first.ways else 0
        ranked.append((first.reluctance, len(provider), lack, place, provider))
    return [*map(itemgetter(-1), sorted(ranked))]


async def choose_by_hand(needs: Needs, cost: ManaCost) -> Plan:
    """The player names sources until they are enough. None is touched before then, so cancelling undoes nothing."""
    purse, picked = needs.purse, list[Provider]()
    left = [paying for provider in needs.providers if (paying := [s for s in provider if s.how != STOCK])]
    stock = [(provider, [s for s in provider if s.how == STOCK]) for provider in needs.providers]

    def with_stock(chosen: list[Provider]) -> list[Provider]:
        used = [provider[0] for provider in chosen]
        return chosen + [kept for provider, kept in stock if kept and not any(supply in used for supply in provider)]

    while (plan := first_plan(needs.needs, needs.generic, with_stock(picked))) is None:
        options: dict[str, tuple[int, Supply]] = {}
        for at, provider in enumerate(left):
            rest = [next(p for p in needs.providers if one[0] in p) for one in left[:at] + left[at + 1 :]]
            free = [kept for p, kept in stock if len(kept) == len(p)]
            for supply in provider:
                if is_possible(needs.needs, needs.generic, [*picked, [supply], *rest, *free]):
                    options.setdefault(f"{_describe(supply)} (#{supply.obj and supply.obj.id})", (at, supply))
        if not options:
            raise Cancelled
        at, supply = await pick_option(purse.game, purse.player, f"Pay {cost} with?", list(options.items()), "payment")
        picked.append([supply])
        del left[at]
    return plan


def _paying(plan: Plan) -> list[Supply]:
    return [step for step in plan if isinstance(step, Supply) and step.how != STOCK]


def _describe(supply: Supply) -> str:
    name, how = supply.obj.name if supply.obj else "", supply.how
    if isinstance(how, ManaUnit):
        return f"{how.kind} in the pool from {name}"
    return f"{name} for {how if isinstance(how, str) else ''.join(kind for way in supply.ways for kind in way)}"


async def choose_helpers(purse: Purse, plan: Plan) -> Helpers:
    """Ask what is sacrificed or tapped for the plan's mana abilities, from what the plan can spare."""
    game, payer, helpers = purse.game, purse.player, Helpers()
    for at, step in enumerate(plan):
        if not (isinstance(step, Supply) and isinstance(step.how, ManaAbility) and step.obj is not None):
            continue
        ctx = Context(game, step.obj, payer)
        ctx.x, helpers[at] = step.x, (ctx, [])
        for cost in step.costs or ():
            usage, taken = None if cost is TAP else cost.usage(ctx, payer), []
            if usage and usage.objects and not usage.is_fixed:
                able = purse.able_to_pay(usage, Expense("ability", ctx.source, step.how), helping=True)
                spare = _spare(able, purse, plan, at)
                used = [obj for _, costs in helpers.values() for chosen in costs for obj in chosen]
                taken = [obj for obj in usage.objects if obj not in spare or obj in used]
            helpers[at][1].append(await cost.choose(ctx, payer, taken))
    return helpers


def _spare(objects: list[GameObject], purse: Purse, plan: Plan, at: int) -> list[GameObject]:
    """Those that the plan means for this step, or has no other use for."""
    step = plan[at]
    assert isinstance(step, Supply)
    stock = [one for one in plan if isinstance(one, Supply) and one.how == STOCK]
    planned = [one.obj for one in stock if one.units[0] in step.price]
    planned += [one.obj for one in _paying(plan[:at]) if one.units[-1] >= FIRST_STOCK and one.units[-1] in step.price]
    busy = [*purse.tapping, *purse.leaving, *(one.obj for one in stock if one.units[0] not in step.price)]
    busy += [supply.obj for supply in _paying(plan) if not isinstance(supply.how, ManaUnit)]
    return [obj for obj in objects if obj in planned or obj not in busy]


async def carry_out_plan(ctx: Context, needs: Needs, plan: Plan, helpers: Helpers) -> tuple[ManaUnit, ...]:
    """Returns the mana spent. If the abilities add less than was foreseen, that mana stays and nothing is paid."""
    purse, payer = needs.purse, needs.purse.player
    pool = payer.pool
    floating: list[tuple[int, ManaUnit | Supply]] = []
    aside: list[ManaUnit | Supply | None] = []
    for at, step in enumerate(plan):
        if isinstance(step, int):
            aside.append(_take(floating, step) if step < FIRST_STOCK else None)
        elif isinstance(step.how, ManaAbility):
            if step.price:
                _spend(pool, [aside.pop() for _ in step.price])
            own, chosen = helpers[at]
            before = len(pool)
            for cost, objects in _JUST_TAPPING if step.costs is None else zip(step.costs, chosen, strict=True):
                await cost.pay(own, payer, objects)
            await resolve_mana_ability(own, step.how, step.ways)
            for mana in pool[before:]:
                floating.append((purse.unit_of(mana.kind, mana.made_by, mana.terms, mana.source), mana))
        elif step.how != STOCK:
            floating.append((step.units[0], step if isinstance(step.how, str) else step.how))
    if len(floating) > 1:
        floating.sort(key=lambda pair: not isinstance(pair[1], Supply))
    due = len(needs.needs) + needs.generic
    paying = (aside + [one for unit, one in floating if unit & GENERIC])[:due]
    if len(paying) < due:
        raise Cancelled
    if stand_ins := [one for one in paying if isinstance(one, Supply)]:
        await _use_stand_ins(ctx, stand_ins)
    return _spend(pool, paying)


async def _use_stand_ins(ctx: Context, stand_ins: Sequence[Supply]) -> None:
    if delved := [one.obj for one in stand_ins if one.how == DELVE and one.obj]:
        await exile(ctx, delved)
    if tapped := [one.obj for one in stand_ins if one.how != DELVE and one.obj]:
        ctx.keep(convoked=[one.obj for one in stand_ins if one.how == CONVOKE and one.obj])  # CR 702.51c
        await tap(ctx, tapped)


def _take(floating: list[tuple[int, ManaUnit | Supply]], wanted: int) -> ManaUnit | Supply:
    """The unit that the plan meant or, if a source has changed since, one of the same kind."""
    for mask in (-1, ANY_TYPE):
        for at, (unit, _) in enumerate(floating):
            if unit & mask == wanted & mask:
                return floating.pop(at)[1]
    raise Cancelled


def _spend(pool: list[ManaUnit], paying: Sequence[ManaUnit | Supply | None]) -> tuple[ManaUnit, ...]:
    spent = tuple([one for one in paying if isinstance(one, ManaUnit)])
    for mana in spent:
        pool.remove(mana)
    return spent
