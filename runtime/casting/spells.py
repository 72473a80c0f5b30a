"""Casting a spell (CR 601.2) and playing a land (CR 305)."""

from cardc.runtime.casting.announce import arrival_events
from cardc.runtime.casting.gifts import is_around, keep_gifts_as_cast
from cardc.runtime.casting.granting import considered_as
from cardc.runtime.casting.prohibitions import CANT_PLAY_LANDS
from cardc.runtime.casting.proposal import Proposal, meets_own_conditions
from cardc.runtime.casting.ways_to_play import Way
from cardc.runtime.effects.asking import Cancelled
from cardc.runtime.effects.changes import Gain
from cardc.runtime.effects.continuous import modify
from cardc.runtime.effects.entering import plan_entry
from cardc.runtime.effects.layers import refresh
from cardc.runtime.effects.pipeline import commit, perform_moves
from cardc.runtime.model.abilities import Keyword
from cardc.runtime.model.casting_terms import Terms
from cardc.runtime.model.context import Context
from cardc.runtime.model.events import Entry, SpellCast, ZoneChange
from cardc.runtime.model.knowledge import remember_what_is_shown
from cardc.runtime.model.objects import CastRecord, GameObject, Player
from cardc.runtime.model.state import GameState
from cardc.runtime.model.watching import watch_casting
from cardc.runtime.verbs.permanents import trigger_now
from cardc.runtime.verbs.stack import divert_if_awaited
from cardc.terms.facets import Facet
from cardc.terms.keywords import HASTE
from cardc.terms.words import BATTLEFIELD, CREATURE, STACK

EXTRA_LANDS = "may play more lands"

_HASTE = Gain(Keyword(keyword=HASTE))


def _is_still_yours(ctx: Context) -> bool:
    return any(not ctx.game.has_left(obj) and obj.controller is ctx.you for obj in ctx.modified)


async def cast(game: GameState, player: Player, way: Way) -> GameObject | None:
    """Returns the spell, or None if the casting was abandoned and everything put back (CR 733.1)."""
    proposal, card = Proposal(game, player, way), way.card
    spell, position = proposal.spell, game.zone_of(card).index(card)
    spell.id = spell.timestamp = proposal.ctx.stacked_at = game.next_id()
    as_instant = not game.has_sorcery_timing(player)
    remember_what_is_shown(game)
    game.remove(card)  # CR 601.2a
    spell.wear(spell.face)
    game.add(spell)
    knowledge = watch_casting(game, card, spell)
    if proposal.kept:
        modify(proposal.ctx, spell, proposal.kept, until=is_around)
    refresh(game)
    game.announcing = player
    try:
        await proposal.announce()
        if game.layers_read & Facet.SPELLS:
            keep_gifts_as_cast(game, spell)
        spent = await proposal.bill().settle()
    except Cancelled:
        game.remove(spell)
        game.add(card, position)
        if knowledge:
            knowledge.restore(game)
        refresh(game)
        return None
    finally:
        game.announcing = None
    origin, seat, x, paid, *_, terms, paid_for = spell.cast
    spell.cast = CastRecord(origin, seat, x, paid, spent, as_instant, proposal.ctx, terms, paid_for)
    del proposal.ctx.being_cast
    card.successor = spell
    if "foretold" in card.designations:  # CR 702.143c
        spell.designate("foretold")
    for grant in way.grants:
        grant.note_use()
        if grant.terms.gains is not None:
            modify(grant.ctx or proposal.ctx, spell, grant.terms.gains, until=is_around)
        if grant.terms.hasty and CREATURE in spell.types:
            modify(proposal.ctx, spell, _HASTE, until=_is_still_yours)
    moved = ZoneChange(card, STACK, player, "cast", arrived=spell)
    announced = SpellCast(spell, player)
    commit(game, [moved, *arrival_events(spell), announced])  # CR 601.2i
    divert_if_awaited(game, announced)
    for cost, times in proposal.times_paid:
        if cost.when_paid is not None and times:
            own = proposal.ctx.fork()
            own.keep(times_paid=times)
            trigger_now(own, cost.when_paid)
    return spell


def has_land_play(game: GameState, player: Player) -> bool:
    """CR 305.2"""
    allowed = 1 + sum(game.rule_amounts(EXTRA_LANDS, player))
    return player.lands_played < allowed and not game.ruled(CANT_PLAY_LANDS, player)


def can_play_land_as(game: GameState, player: Player, way: Way) -> bool:
    """Whether the permission covers this land, and no prohibition does."""
    if not way.grants and CANT_PLAY_LANDS not in game.standing:
        return True
    land = considered_as(game, way.card, way.face)
    return (
        all(grant.covers(land) for grant in way.grants)
        and meets_own_conditions(game, player, way)
        and not game.ruled(CANT_PLAY_LANDS, player, land)
    )


def enter_on_terms(entry: Entry, chosen: tuple[Terms, ...]) -> None:
    for terms in chosen:
        entry.subject.tapped |= terms.enters_tapped
        for kind, count in terms.enters_with:
            entry.add_counters(kind, count)


async def play_land(game: GameState, player: Player, way: Way) -> None:
    player.lands_played += 1
    for grant in way.grants:
        grant.note_use()
    entry = plan_entry(game, way.card, player, way.face)
    enter_on_terms(entry, way.terms)
    await perform_moves(game, [ZoneChange(way.card, BATTLEFIELD, player, "play", entry=entry)])
    for grant in way.grants:
        if grant.terms.gains is not None and grant.ctx is not None:
            modify(grant.ctx, entry.subject, grant.terms.gains, until=is_around)
