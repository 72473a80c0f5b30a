"""Countering, and what becomes of a spell that has resolved."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from cardc.runtime.effects.durations import use_up
from cardc.runtime.effects.entering import plan_entry
from cardc.runtime.effects.pipeline import commit
from cardc.runtime.effects.replacement import Candidate, afterwards, inherent
from cardc.runtime.model.abilities import AsItResolves, ObjectTest, Replacement, Standing
from cardc.runtime.model.context import Context, Some, listed
from cardc.runtime.model.events import LeftStack, SpellCast, ZoneChange
from cardc.runtime.model.objects import GameObject
from cardc.runtime.model.state import GameState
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


@lru_cache(1024)
def _as_replacement(diversion: AsItResolves) -> Replacement:
    async def divert(ctx: Context) -> None:
        move = ctx.event_as(ZoneChange)
        move.destination = diversion.to
        if diversion.then is not None and not move.subject.token:
            await afterwards()
            await diversion.then(ctx)

    return Replacement(text=diversion.text, event=ZoneChange, matches=lambda ctx, move: True, replace=divert)


def divert_on_resolving(ctx: Context, spells: Some[GameObject], diversion: AsItResolves) -> None:
    for spell in listed(spells):
        if spell.live and spell.is_spell and spell.owner is ctx.you:  # no other would go to "your graveyard"
            spell.diversions += ((diversion, ctx.fork()),)


@dataclass(eq=False, kw_only=True)
class DivertsNext(Standing):
    """The next spell that it `matches` goes elsewhere as it resolves."""

    matches: Callable[[Context, SpellCast], bool]
    diversion: AsItResolves


def divert_if_awaited(game: GameState, cast: SpellCast) -> None:
    for waiting, ctx in game.standing.get(DivertsNext, ()):
        if waiting.matches(ctx, cast) and use_up(game, ctx):
            divert_on_resolving(ctx, cast.subject, waiting.diversion)


async def _exile_instead(ctx: Context) -> None:
    ctx.event_as(ZoneChange).destination = EXILE


_EXILED_BY_TERMS = Replacement(
    text="Exile it, for the way that it was cast.",
    event=ZoneChange,
    matches=lambda ctx, move: any(terms.exiles(move) for terms in move.subject.cast.terms),
    replace=_exile_instead,
)


@inherent(ZoneChange)
def _diversions(game: GameState, move: ZoneChange) -> Sequence[Candidate]:
    """What may send a spell elsewhere, to be ordered with all other replacement effects (CR 616.1)."""
    spell = move.subject
    if spell.zone != STACK or (ctx := spell.context) is None:
        return ()
    found = [(_EXILED_BY_TERMS, ctx)] if spell.cast.terms else []
    if move.destination == GRAVEYARD and spell.has_resolved:
        own = [a for a in spell.abilities.other if isinstance(a, AsItResolves)]
        given = [*((a, ctx) for a in own if not a.condition or a.condition(ctx)), *spell.diversions]
        found += {ability.text: (_as_replacement(ability), giver) for ability, giver in given}.values()
    return found
