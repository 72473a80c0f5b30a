"""Starting continuous effects as a spell or ability resolves (CR 611.2)."""

from collections.abc import Sequence

from cardc.runtime.effects.changes import Change, Gain
from cardc.runtime.effects.durations import Duration, put_in_force
from cardc.runtime.effects.layers import refresh
from cardc.runtime.model.abilities import Standing, Static
from cardc.runtime.model.context import Context, Some
from cardc.runtime.model.objects import GameObject
from cardc.terms.words import BATTLEFIELD, STACK


def _locked_in(ctx: Context) -> Sequence[GameObject]:
    objects: Sequence[GameObject] = ctx.kept["modified"]
    return objects


def modify(ctx: Context, objects: Some[GameObject], *changes: Change, until: Duration) -> None:
    """Change characteristics or control. Which objects are affected is settled now (CR 611.2c)."""
    anywhere = all(isinstance(change, Gain) for change in changes)  # as when a card gains flashback
    if affected := [obj for obj in ctx.locate(objects) if anywhere or obj.zone in (BATTLEFIELD, STACK)]:
        ctx.keep(modified=affected)
        establish(ctx, Static(affects=_locked_in, changes=changes), until)
        del ctx.kept["modified"]


def establish(ctx: Context, ability: Standing, until: Duration, *, once: bool = False) -> None:
    """Start a rule change, a replacement effect or a delayed trigger (CR 603.7, 611.2)."""
    put_in_force(ctx, ability, until, once=once)
    refresh(ctx.game)
