"""Countering, and what becomes of a spell that has resolved."""

from collections.abc import Mapping
from dataclasses import dataclass

from cardc.runtime.effects.entering import plan_entry
from cardc.runtime.effects.events import LeftStack, ZoneChange
from cardc.runtime.effects.pipeline import commit
from cardc.runtime.model.abilities import Ability, Check, ObjectTest, Resolver
from cardc.runtime.model.context import Context, Some, listed
from cardc.runtime.model.objects import GameObject
from cardc.runtime.verbs.counters import put_counters
from cardc.runtime.verbs.zones import carry_out, note_exiled
from cardc.terms.words import BATTLEFIELD, EXILE, GRAVEYARD, STACK, Zone

CANT_BE_COUNTERED = "can't be countered"


async def counter(
    ctx: Context,
    objects: Some[GameObject],
    to: Zone = GRAVEYARD,
    *,
    depth: int | None = 0,
    counters: Mapping[str, int] | None = None,
    only: ObjectTest | None = None,
) -> list[GameObject]:
    """CR 701.6. A spell goes `to` somewhere else if it passes the test `only`."""
    game = ctx.game
    doomed = [o for o in listed(objects) if o.live and o.zone == STACK and not game.ruled(CANT_BE_COUNTERED, o)]
    abilities = [obj for obj in doomed if obj.ability is not None]
    for ability in abilities:
        game.remove(ability)
    commit(game, [LeftStack(ability, "countered") for ability in abilities])
    moves = [
        ZoneChange(spell, to if only is None or only(ctx, spell) else GRAVEYARD, ctx.you, "counter", depth)
        for spell in doomed
        if spell.ability is None
    ]
    for move in moves:
        if move.destination == BATTLEFIELD and move.subject.token:  # CR 707.10a
            move.destination = GRAVEYARD
        elif move.destination == BATTLEFIELD:
            move.entry = plan_entry(game, move.subject, ctx.you)
    spells = await carry_out(ctx, moves)
    if to == EXILE:
        note_exiled(ctx, spells)
    for kind, count in (counters or {}).items():
        await put_counters(ctx, spells, kind, count)
    return abilities + spells


@dataclass(eq=False, kw_only=True)
class AsItResolves(Ability):
    """The spell goes `to` another zone instead of the graveyard as it resolves, and `then` more is done."""

    to: Zone
    condition: Check | None = None
    then: Resolver | None = None


def divert_on_resolving(ctx: Context, spells: Some[GameObject], diversion: AsItResolves) -> None:
    for spell in listed(spells):
        if spell.live and spell.is_spell:
            spell.notes["diversions"] = (*spell.notes.get("diversions", ()), (diversion, ctx.fork()))
