"""Starting continuous effects as a spell or ability resolves (CR 611.2)."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardc.runtime.effects.changes import Gain
from cardc.runtime.effects.durations import put_in_force
from cardc.runtime.effects.layers import refresh
from cardc.runtime.effects.restating import forget_restated
from cardc.runtime.model.abilities import ObjectTest, Standing, Static
from cardc.runtime.model.changes import Change
from cardc.runtime.model.context import Context, Some
from cardc.runtime.model.durations import Duration
from cardc.runtime.model.objects import GameObject
from cardc.runtime.model.state import GameState
from cardc.terms.facets import Facet
from cardc.terms.words import BATTLEFIELD, STACK


def _locked_in(ctx: Context) -> Sequence[GameObject]:
    return ctx.modified


@dataclass(frozen=True)
class _EntersAs:
    """Asked of the permanent as it would be until it is on the battlefield, and then settled."""

    test: ObjectTest

    def __call__(self, ctx: Context) -> bool:
        if (settled := ctx.entered_as_required) is None:
            (permanent,) = ctx.modified
            settled = self.test(ctx, permanent)
            if permanent in ctx.game.battlefield:
                ctx.entered_as_required = settled
        return settled


def modify(
    ctx: Context, objects: Some[GameObject], *changes: Change, until: Duration, entering_as: ObjectTest | None = None
) -> None:
    """Change characteristics or control. Which objects are affected is settled now (CR 611.2c).

    With `entering_as`, the one object is about to enter, and is changed only if it passes the test as it does.
    """
    anywhere = all(isinstance(change, Gain) for change in changes)  # as when a card gains flashback
    if affected := [obj for obj in ctx.locate(objects) if anywhere or obj.zone in (BATTLEFIELD, STACK)]:
        own = ctx.fork()
        own.modified = tuple(affected)
        condition, reads = (_EntersAs(entering_as), "everything") if entering_as else (None, "nothing")
        put_in_force(own, Static(affects=_locked_in, changes=changes, condition=condition, reads=reads), until)
        forget_restated(ctx.game)
        refresh(ctx.game)


def carry_over(game: GameState, spell: GameObject, permanent: GameObject) -> None:
    """What changed a spell goes on changing the permanent that it becomes (CR 400.7a)."""
    for effect in game.lasting:
        if spell in effect.ctx.modified and permanent not in effect.ctx.modified:
            effect.ctx.modified += (permanent,)
            game.note_change(Facet.EFFECTS, permanent)  # so that what it gained bears on how it enters (CR 614.12)


def establish(ctx: Context, ability: Standing, until: Duration, *, once: bool = False) -> None:
    """Start a rule change, a replacement effect or a delayed trigger (CR 603.7, 611.2)."""
    put_in_force(ctx, ability, until, once=once)
    refresh(ctx.game)
