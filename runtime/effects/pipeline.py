"""The one door for change. Simultaneous events go through it as one batch."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from operator import attrgetter
from typing import TypeVar

from cardc.runtime.effects.durations import watch_durations
from cardc.runtime.effects.entering import prepare_entries
from cardc.runtime.effects.layers import refresh
from cardc.runtime.effects.phasing import released
from cardc.runtime.effects.replacement import apply_replacements, finish_replacements
from cardc.runtime.effects.triggers import collect_state_triggers, collect_triggers
from cardc.runtime.model.abilities import Triggered
from cardc.runtime.model.events import Event, ZoneChange
from cardc.runtime.model.events.base import TRAITS
from cardc.runtime.model.events.narration import MomentEnds
from cardc.runtime.model.forms import stop_being_bestowed
from cardc.runtime.model.knowledge import remember_what_is_shown
from cardc.runtime.model.mandates import Mandate
from cardc.runtime.model.objects import GameObject
from cardc.runtime.model.size_limits import EVENT_LIMIT, NUMBER_LIMIT, PERMANENT_LIMIT, STACK_LIMIT
from cardc.runtime.model.state import GameState
from cardc.runtime.model.watching import watch_moves
from cardc.terms.facets import Facet
from cardc.terms.words import BATTLEFIELD

E = TypeVar("E", bound=Event)
_IS_STILL_THERE = attrgetter("subject.live")
_NOTHING, _ANY_EVENT = Facet.NOTHING, Facet.HISTORY | Facet.UNLISTED
_MOST_EVENTS, _MOST_ON_STACK, _MOST_AMOUNT = EVENT_LIMIT.most, STACK_LIMIT.most, NUMBER_LIMIT.most


async def perform(game: GameState, events: Sequence[E]) -> list[E]:
    """Let replacement effects rewrite the events, and return those that then happened."""
    paused = len(game.paused)
    happening = await apply_replacements(game, events)
    commit(game, happening)
    if game.paused:
        await finish_replacements(game, paused)
    return happening


async def perform_moves(game: GameState, moves: Sequence[ZoneChange]) -> list[ZoneChange]:
    """`perform` for zone changes, which also settles how each permanent enters."""
    paused = len(game.paused)
    happening = await apply_replacements(game, _once_each(moves) if len(moves) > 1 else moves)
    enters = leaves = False
    for move in happening:
        enters |= move.destination == BATTLEFIELD
        leaves |= move.subject.zone == BATTLEFIELD
    if enters:
        happening = await prepare_entries(game, happening)
    happening = [*filter(_IS_STILL_THERE, happening)]  # a replacement may have moved one itself
    loosened = _note_attachments(game, happening) if leaves else ()
    remember_what_is_shown(game)
    commit(game, happening)
    watch_moves(game, happening)
    if enters:
        PERMANENT_LIMIT.check(len(game.battlefield))
    if loosened:
        _end_bestowing(game, loosened)
    if game.paused:
        await finish_replacements(game, paused)
    if game.phased_out:
        commit(game, released(game))
    if game.borrowed:
        await _return_borrowed(game)
    return happening


def _once_each(moves: Sequence[ZoneChange]) -> Sequence[ZoneChange]:
    """Several players may have moved one object."""
    first = {move.subject: move for move in reversed(moves)}
    return moves if len(first) == len(moves) else [move for move in moves if first[move.subject] is move]


def _end_bestowing(game: GameState, loosened: Sequence[GameObject]) -> None:
    if [worn for worn in loosened if worn.live and stop_being_bestowed(game, worn)]:
        refresh(game)  # at once, not as a state-based action (CR 702.103f)


async def _return_borrowed(game: GameState) -> None:
    """CR 610.3"""
    if due := [loan for loan in game.borrowed if game.has_left(loan[0])]:
        game.borrowed = [loan for loan in game.borrowed if loan not in due]
        await perform_moves(game, [ZoneChange(card, zone, card.owner) for _, card, zone in due if card.live])


def _note_attachments(game: GameState, moves: Sequence[ZoneChange]) -> list[GameObject]:
    """What was attached to a permanent is part of its last known information (CR 608.2h). Returns all of it."""
    found, leaving = [], {move.subject for move in moves if move.subject.zone == BATTLEFIELD}
    for worn in game.battlefield:
        if (host := worn.attached_to) in leaving:
            assert isinstance(host, GameObject)
            host.last_worn += (worn,)
            found.append(worn)
    return found


def commit(game: GameState, events: Sequence[Event]) -> None:
    """Make events happen as they stand, and show them to history, observers and triggers."""
    if not events:
        return
    game.events_since_decision = count = game.events_since_decision + len(events)
    if count > _MOST_EVENTS or len(game.stack) > _MOST_ON_STACK:
        EVENT_LIMIT.check(count)
        STACK_LIMIT.check(len(game.stack))
    before, first = game.standing, events[0]
    happened: list[Event] = []
    for event in events:
        happened.append(event)
        traits = TRAITS[type(event)]
        if traits.has_amount and event.amount > _MOST_AMOUNT:
            NUMBER_LIMIT.check(event.amount)
        if traits.happen is not None:
            happened += traits.happen(event, game)
    history, changes, remembers, is_awaited = game.history.events, _NOTHING, False, False
    for event in happened:
        if event is not first:
            event.led_by = first
        history[kind := type(event)].append(event)
        traits = TRAITS[kind]
        changes |= traits.changes
        remembers |= traits.remembers
        is_awaited |= kind in before
    if changes or game.watched & _ANY_EVENT:
        game.unchecked = True
        game.stale = stale = game.stale | changes | _ANY_EVENT
        if stale & game.watched or game.changed:
            refresh(game)
    if game.watches:
        watch_durations(game)
    if remembers:
        for event in happened:
            if event.remembers:
                event.remember()
    if game.observers:
        _show(game, happened)
    if Mandate in game.standing:
        commit(game, _mandated(game))
    if game.held_events is not None:
        game.held_events += happened
        return
    if is_awaited or game.standing is not before:
        collect_triggers(game, happened, before)
    if Triggered in game.standing:
        collect_state_triggers(game)  # even a state that lasts for part of a resolution triggers (CR 603.8)


def _show(game: GameState, events: Sequence[Event]) -> None:
    for observer in game.observers:
        for event in events:
            observer(event)
        observer(MomentEnds())


def _mandated(game: GameState) -> list[Event]:
    return [event for mandate, ctx in game.in_force(Mandate) for event in mandate.due(ctx)]


@contextmanager
def as_one_event(game: GameState) -> Iterator[None]:
    """Triggers see all that happens in the block together, once it is over (CR 603.2c, 608.2f)."""
    if game.held_events is not None:
        yield
        return
    before, held = game.standing, list[Event]()
    game.held_events = held
    try:
        yield
    finally:
        game.held_events = None
    for event in held[1:]:
        event.led_by = held[0].batch
    collect_triggers(game, held, before)
    collect_state_triggers(game)
