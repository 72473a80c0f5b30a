"""Working out a total cost: its parts, then increases, then reductions (CR 601.2f)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cardc.runtime.casting.costs import OWN_MANA_COST, Discount, PayMana, Repeated
from cardc.runtime.model.abilities import Activatable, Count, Standing, evaluate
from cardc.runtime.model.context import Context
from cardc.runtime.model.costs import Cost
from cardc.runtime.model.mana import Expense, ExpenseTest
from cardc.terms.mana import ManaCost, X, has_generic_half

NO_MANA = ManaCost()


@dataclass(eq=False, kw_only=True)
class AbilityCostChange(Standing):
    """Changes the cost of the abilities that it `applies` to. A negative `times` is a reduction."""

    applies: ExpenseTest
    mana: ManaCost = NO_MANA
    times: Count = 1
    leaves_one: bool = False
    extra: tuple[Cost, ...] = ()
    of_spells_too: bool = False
    """It also reduces a keyword's alternative or additional cost, and no more of the spell's total than that."""


class Reduction(NamedTuple):
    mana: ManaCost
    times: int = 1
    leaves_one: bool = False
    """It can't reduce the mana in the cost to less than one."""
    colored_only: bool = False


class Price:
    """`mana` is before the reductions, which wait until everything has been added."""

    __slots__ = ("has_x", "mana", "minimum", "others", "reductions", "waterbent", "x_mana")

    def __init__(self, ctx: Context, costs: Sequence[Cost]) -> None:
        self.mana = NO_MANA
        self.others: list[Cost] = []
        self.reductions: list[Reduction] = []
        self.waterbent: int | None = None
        self.has_x = False
        self.x_mana = self.minimum = 0
        self.add(ctx, costs)

    def add(self, ctx: Context, costs: Sequence[Cost]) -> None:
        for cost in costs:
            if isinstance(cost, PayMana):
                mana, times = cost.cost, 1 if cost.times == 1 else max(evaluate(cost.times, ctx), 0)
                if mana.xs:
                    self.has_x, self.x_mana = True, self.x_mana + mana.xs * ctx.x * times
                    mana = mana.with_x(ctx.x)
                if cost.waterbend:
                    self.waterbent = (self.waterbent or 0) + mana.generic * times
                self.mana = mana if self.mana is NO_MANA and times == 1 else self.mana.plus(mana, times)
            elif cost is OWN_MANA_COST and (own := ctx.source.copiable.cost) is not None:
                self.add(ctx, (PayMana(own),))
            elif isinstance(cost, Discount):
                self.change(cost.mana(ctx) if callable(cost.mana) else cost.mana, -evaluate(cost.times, ctx))
            elif isinstance(cost, Repeated):
                self.add(ctx, cost.costs * max(evaluate(cost.times, ctx), 0))
            else:
                self.others.append(cost)

    def change(self, mana: ManaCost, times: int, *, leaves_one: bool = False, colored_only: bool = False) -> None:
        if times > 0:
            self.mana = self.mana.plus(mana, times)
        elif times < 0:
            self.reductions.append(Reduction(mana, -times, leaves_one, colored_only))

    @property
    def symbols(self) -> tuple[str, ...]:
        return (*self.mana.symbols, X) if self.has_x else self.mana.symbols

    @property
    def total(self) -> ManaCost:
        return self._reduced(self.mana) if self.reductions else self.mana

    @property
    def has_several_totals(self) -> bool:
        return bool(self.reductions) and any(map(has_generic_half, self.total.symbols))

    def totals(self) -> list[ManaCost]:
        """A symbol such as {2/W} is announced as one half before the cost is reduced (CR 601.2b, f)."""
        announced = {self.mana: None}
        for symbol in filter(has_generic_half, self.total.symbols):
            announced |= dict.fromkeys([_as_generic(mana, symbol) for mana in announced])
        return [*map(self._reduced, announced)]

    def _reduced(self, mana: ManaCost) -> ManaCost:
        """The player orders the reductions, and does best to apply first those that must leave some mana."""
        for one in sorted(self.reductions, key=lambda one: not one.leaves_one):
            left = mana.minus(one.mana, one.times)
            if one.colored_only:
                left = left._replace(generic=mana.generic)
            mana = ManaCost(1) if one.leaves_one and left == NO_MANA != mana else left
        return mana


def _as_generic(mana: ManaCost, symbol: str) -> ManaCost:
    at = mana.symbols.index(symbol)
    return ManaCost(mana.generic + 2, mana.symbols[:at] + mana.symbols[at + 1 :])


def change_ability_cost(price: Price, ctx: Context, ability: Activatable) -> None:
    expense = Expense("ability", ctx.source, ability, activation=ctx)
    for change, own in ctx.game.in_force(AbilityCostChange):
        if change.applies(own, expense):
            price.change(change.mana, evaluate(change.times, own), leaves_one=change.leaves_one)
            price.add(ctx, change.extra)


def change_keyword_cost(price: Price, ctx: Context, keyword: str, costs: Sequence[Cost]) -> None:
    expense = Expense("spell", ctx.source, activation=ctx, cost_keyword=keyword)
    left = Price(ctx, costs).mana.generic
    for change, own in ctx.game.in_force(AbilityCostChange):
        if change.of_spells_too and change.applies(own, expense):
            less = min(left, -evaluate(change.times, own) * change.mana.generic)
            price.change(ManaCost(1), -less)
            left -= less


def price_of_ability(ctx: Context, ability: Activatable, costs: Sequence[Cost] | None = None) -> Price:
    """`costs` stand in for its own, where choices among those have been made."""
    price = Price(ctx, ability.costs if costs is None else costs)
    if AbilityCostChange in ctx.game.standing:
        change_ability_cost(price, ctx, ability)
    return price
