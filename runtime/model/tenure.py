"""How long a permanent has been under its controller's control."""

from cardc.runtime.model.context import Context
from cardc.runtime.model.objects import UPKEEPS_HELD
from cardc.terms.words import UPKEEP


def is_new_since_last_upkeep(ctx: Context) -> bool:
    """CR 702.30a. An upkeep that is under way is not the last one."""
    under_way = ctx.game.step == UPKEEP and ctx.game.active is ctx.you
    held: int = ctx.source.notes.get(UPKEEPS_HELD, 0)
    return ctx.source.controller is ctx.you and held <= int(under_way)
