"""When an ability may be activated, costs and targets aside (CR 602.5)."""

from dataclasses import dataclass

from cardc.runtime.model.abilities import Activatable, ManaAbility, Standing
from cardc.runtime.model.context import Context
from cardc.runtime.model.mana import Expense, ExpenseTest


@dataclass(eq=False, kw_only=True)
class CantActivate(Standing):
    applies: ExpenseTest


LOYALTY_AS_INSTANT = "its loyalty abilities can be activated any time an instant could be cast"
LOYALTY_TWICE = "its loyalty abilities can be activated twice each turn"
CANT_ACTIVATE = "its abilities can't be activated"
CANT_ACTIVATE_BUT_MANA = "its abilities can't be activated, but for mana abilities"


def _may_use_loyalty(ctx: Context) -> bool:
    """CR 606.3"""
    game, source = ctx.game, ctx.source
    is_timely = game.has_sorcery_timing(ctx.you) or game.ruled(LOYALTY_AS_INSTANT, source)
    return is_timely and game.uses.get(("loyalty", source.id), 0) <= game.ruled(LOYALTY_TWICE, source)


def may_activate(ctx: Context, ability: Activatable) -> bool:
    game, source = ctx.game, ctx.source
    if ability.zone != source.zone or (ability.sorcery and not game.has_sorcery_timing(ctx.you)):
        return False
    if ability.loyalty and not _may_use_loyalty(ctx):
        return False
    if ability.per_turn is not None and game.uses.get((ability, source.id), 0) >= ability.per_turn:
        return False
    if ability.once and ability in source.used_once:
        return False
    if game.ruled(CANT_ACTIVATE, source):
        return False
    if game.ruled(CANT_ACTIVATE_BUT_MANA, source) and not isinstance(ability, ManaAbility):
        return False
    for ban, own in game.in_force(CantActivate) if CantActivate in game.standing else ():
        if ban.applies(own, Expense("ability", source, ability, activation=ctx)):
            return False
    return ability.condition is None or ability.condition(ctx)


def note_use(ctx: Context, ability: Activatable) -> None:
    uses, source = ctx.game.uses, ctx.source
    if ability.loyalty:
        uses["loyalty", source.id] = uses.get(("loyalty", source.id), 0) + 1
    if ability.per_turn is not None:
        uses[ability, source.id] = uses.get((ability, source.id), 0) + 1
    if ability.once:
        source.used_once += (ability,)
