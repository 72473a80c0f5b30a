"""Tapping creatures to crew a Vehicle or saddle a Mount (CR 702.122, 702.171)."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardc.runtime.casting.object_costs import TapCost
from cardc.runtime.effects.pipeline import commit
from cardc.runtime.model.context import Context
from cardc.runtime.model.costs import Usage
from cardc.runtime.model.events import ObjectAction
from cardc.runtime.model.objects import GameObject, Player

CANT_CREW = "can't crew"
CREWS_WITH_MORE_POWER = "crews as though its power were this much greater"
CREWS_BY_TOUGHNESS = "crews using its toughness"
SADDLES_WITH_MORE_POWER = "saddles as though its power were this much greater"
SADDLES_BY_TOUGHNESS = "saddles using its toughness"
_RULES = {
    "crew": (CREWS_WITH_MORE_POWER, CREWS_BY_TOUGHNESS),
    "saddle": (SADDLES_WITH_MORE_POWER, SADDLES_BY_TOUGHNESS),
}


@dataclass
class RideCost(TapCost):
    """`count` is the total power needed."""

    action: str = "crew"

    @property
    def plannable(self) -> bool:
        return False

    def _as_it_stands(self, ctx: Context) -> TapCost:
        game, (more_power, by_toughness) = ctx.game, _RULES[self.action]
        able = [obj for obj in self.find(ctx) if self.action != "crew" or not game.ruled(CANT_CREW, obj)]

        def worth(obj: GameObject) -> int:
            return (
                obj.toughness if game.ruled(by_toughness, obj) else obj.power + sum(game.rule_amounts(more_power, obj))
            )

        return TapCost(lambda _: able, self.count, worth=worth)

    def payable(self, ctx: Context, payer: Player) -> bool:
        return self._as_it_stands(ctx).payable(ctx, payer)

    def usage(self, ctx: Context, payer: Player) -> Usage | None:
        return self._as_it_stands(ctx).usage(ctx, payer)

    async def choose(self, ctx: Context, payer: Player, taken: Sequence[GameObject]) -> list[GameObject]:
        return await self._as_it_stands(ctx).choose(ctx, payer, taken)

    async def pay(self, ctx: Context, payer: Player, chosen: list[GameObject]) -> None:
        await super().pay(ctx, payer, chosen)
        commit(ctx.game, [ObjectAction(rider, payer, self.action, ctx.source) for rider in chosen])
