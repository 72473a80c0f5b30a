"""Phasing (CR 702.26) and pairing (CR 702.95)."""

from cardc.runtime.effects.durations import put_in_force
from cardc.runtime.effects.layers import refresh
from cardc.runtime.effects.phasing import phasing_out
from cardc.runtime.effects.pipeline import commit
from cardc.runtime.model.abilities import Standing, reading
from cardc.runtime.model.context import Context, Some, listed
from cardc.runtime.model.objects import GameObject
from cardc.terms.words import CREATURE


def phase_out(ctx: Context, objects: Some[GameObject], *, until_source_leaves: bool = False) -> None:
    if until_source_leaves and ctx.game.has_left(ctx.source):  # CR 610.4b
        return
    leaving = phasing_out(ctx.game, ctx.permanents(objects))
    for event in leaving if until_source_leaves else ():
        event.subject.phased_out_by = ctx.source
    commit(ctx.game, leaving)


_PAIRING = Standing(text="paired")


@reading("battlefield control types")
def _stay_paired(ctx: Context) -> bool:
    """CR 702.95e"""
    return all(obj.live and CREATURE in obj.types and obj.controller is ctx.you for obj in ctx.kept_objects("pair"))


def paired_with(ctx: Context, creatures: Some[GameObject]) -> list[GameObject]:
    pairs = [effect.ctx.kept_objects("pair") for effect in ctx.game.lasting if effect.ability is _PAIRING]
    return [other for one in listed(creatures) for both in pairs if one in both for other in both if other is not one]


def pair(ctx: Context, one: Some[GameObject], other: Some[GameObject]) -> None:
    """CR 702.95c, d"""
    both = [*ctx.permanents(one), *ctx.permanents(other)]
    if len(both) == 2 and not any(paired_with(ctx, creature) for creature in both):
        ctx.keep(pair=both)
        put_in_force(ctx, _PAIRING, _stay_paired)
        refresh(ctx.game)
