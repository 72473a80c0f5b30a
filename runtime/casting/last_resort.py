"""The ways to pay that take more working out, and so are tried only when the usual ones fall short."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from msgspec.structs import replace

from cardc.runtime.casting.costs import TAP
from cardc.runtime.casting.mana import ways_of
from cardc.runtime.casting.plain_mana import unit_from
from cardc.runtime.casting.purse import COSTLY, STOCK, Activation, Purse
from cardc.runtime.casting.solver import FIRST_STOCK, FOR_ABILITY, LANES, Demand, Provider
from cardc.runtime.casting.totals import NO_MANA, price_of_ability
from cardc.runtime.casting.variants import is_foreseeable, variants
from cardc.runtime.model.abilities import Mana, ManaAbility, ManaTerms
from cardc.runtime.model.context import Context
from cardc.runtime.model.mana import Expense
from cardc.runtime.model.objects import GameObject

_SPARE = 4
"""How much more mana than the cost's is considered, for the costs of other mana abilities."""


class LastResortPurse(Purse):
    """Adds abilities with choices, restricted mana for mana abilities, and giving up what was tapped for mana."""

    wanted: Sequence[Demand] = ()
    _has_lanes = True

    def _activations(self, obj: GameObject, ability: ManaAbility) -> Iterator[Sequence[Activation]]:
        if not is_foreseeable(ability):
            return
        most = max(len(demand.pips) + demand.generic for demand in self.wanted) + _SPARE
        for group in variants(Context(self.game, obj, self.player), ability, most):
            yield [
                Activation(ctx, price_of_ability(ctx, ability, costs), self._distinct(_forecast(ctx, ability)))
                for ctx, costs in group
            ]

    def _distinct(self, ways: Sequence[Mana]) -> list[Mana]:
        """Of the combinations that would serve the cost alike, the first."""
        pips = max(("".join(demand.pips) for demand in self.wanted), key=len)
        alike: dict[object, Mana] = {}
        for way in ways:
            useful = frozenset((kind, min(way.count(kind), pips.count(kind) + 1)) for kind in set(way))
            alike.setdefault((len(way), useful), way)
        return list(alike.values())

    @cached_property
    def _lanes(self) -> dict[ManaAbility, tuple[int, Expense]]:
        """Each mana ability that costs mana has bits of its own, so restricted mana can pay for one and not another."""
        priced: dict[ManaAbility, Expense] = {}
        for obj in (*self.game.battlefield, *self.player.hand, *self.player.graveyard):
            for ability in obj.abilities.mana if obj.controller is self.player else ():
                ctx = Context(self.game, obj, self.player)
                price = price_of_ability(ctx, ability)
                if ability.zone == obj.zone and (price.total != NO_MANA or price.has_x):
                    priced.setdefault(ability, Expense("ability", obj, ability, price.symbols, ctx))
        return {ability: (lane, priced[ability]) for ability, lane in zip(priced, LANES[1:])}

    def _lane(self, ability: ManaAbility) -> int:
        return self._lanes[ability][0] if ability in self._lanes else FOR_ABILITY

    def unit_of(self, kind: str, made_by: Context, terms: ManaTerms, source: GameObject | None = None) -> int:
        unit, own = super().unit_of(kind, made_by, terms, source), unit_from(kind, source or made_by.source)
        for lane, expense in self._lanes.values():
            if terms.only_for is None or terms.only_for(made_by, expense):
                unit |= (own | self._spendable_as(expense)[kind]) << lane
        return unit

    def stocked(self, most: int) -> list[Provider]:
        fresh = [bit for bit, usage, _, _ in self._unstocked if usage.how != "tap"]
        providers = super().stocked(most)
        for provider in [provider for (_, taps), provider in self._by_use.items() if taps and fresh]:
            given_up = [one for one in provider if one.how == STOCK and one.units[0] in fresh]
            tapping = [one for one in provider if isinstance(one.how, ManaAbility) and one.how.costs == (TAP,)]
            provider += [
                replace(one, units=one.units + then.units, reluctance=COSTLY)
                for one in tapping
                if max(one.units) < FIRST_STOCK
                for then in given_up
            ]
        return providers


def _forecast(ctx: Context, ability: ManaAbility) -> Sequence[Mana]:
    return ways_of(ctx, ability) if ability.forecast is None else ability.forecast(ctx)
