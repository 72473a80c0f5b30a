"""Questions about this turn's events that take more than one look at them."""

from collections.abc import Callable, Iterable, Sequence

from cardc.runtime.model.context import Context
from cardc.runtime.model.events import Activation, Arrived, Entry, Event, LeftStack, SpellCast, ZoneChange
from cardc.runtime.model.objects import GameObject
from cardc.terms.words import BATTLEFIELD, DRAW, MAIN1, MAIN2, UPKEEP, Zone


def is_first(event: Event, such_events: Iterable[Event]) -> bool:
    return next(iter(such_events), None) is event


def is_in_first_batch(event: Event, such_events: Iterable[Event]) -> bool:
    """Whether it happened together with the first of them."""
    return next(iter(such_events), event).batch is event.batch


def opens_draw_step(ctx: Context, draw: ZoneChange) -> bool:
    """Whether it is the first card that the player has drawn in their own draw step."""
    draws = (e for e in ctx.game.this_turn(ZoneChange) if e.cause == "draw" and e.player is draw.player)
    return draw.player is ctx.game.active and is_first(draw, (e for e in draws if e.during == DRAW))


def _own_ability(ctx: Context) -> object:
    return next((obj.ability for obj in ctx.game.stack if obj.context is ctx), None)


def times_resolved(ctx: Context) -> int:
    """How many times this ability of this object has resolved this turn, counting the resolution under way."""
    ability = _own_ability(ctx)
    done = [event.subject for event in ctx.game.this_turn(LeftStack) if event.reason == "resolved"]
    return 1 + sum(o.ability is ability and o.context is not None and o.context.source is ctx.source for o in done)


def times_activated(ctx: Context) -> int:
    ability = _own_ability(ctx)
    return sum(event.ability is ability and event.subject is ctx.source for event in ctx.game.this_turn(Activation))


def _arrival(ctx: Context, obj: GameObject) -> Arrived | None:
    return next((event for event in ctx.game.this_turn(Arrived) if event.subject is obj), None)


def entered_from(ctx: Context, permanent: GameObject) -> Zone | None:
    arrival = _arrival(ctx, permanent)
    return arrival.origin if arrival is not None else None


def cast_in_own_main_phase(ctx: Context, obj: GameObject) -> bool:
    """Asked of a spell, or of the permanent that it has just become."""
    spell = spell_that_became(ctx, obj)
    casts = ctx.game.this_turn(SpellCast)
    return any(e.subject is spell and e.player is ctx.game.active and e.during in (MAIN1, MAIN2) for e in casts)


def place_among(spell: GameObject, cast: Sequence[GameObject]) -> int:
    """Counting from 1. One that has not been cast yet would be the next."""
    return (cast.index(spell) if spell in cast else len(cast)) + 1


def spell_that_became(ctx: Context, obj: GameObject) -> GameObject:
    """The spell that has become this permanent this turn, or is becoming it. Otherwise, the object itself."""
    entries = [event for event in ctx.events if isinstance(event, Entry) and event.subject is obj]
    arrival = entries[0] if entries else _arrival(ctx, obj) if obj.zone == BATTLEFIELD else None
    return obj if arrival is None else arrival.other


def as_cast(ctx: Context, measure: Callable[[Context], int]) -> int:
    """What it measured as the spell was cast, or measures now if that is still under way. A copy was never cast."""
    spell = ctx.source
    if ctx.being_cast:  # what the targets were chosen by holds, whatever is then paid (CR 601.2c, d)
        spell.measured = {**spell.measured, measure: measure(ctx)}
    return spell.measured.get(measure, 0) if ctx.announced else measure(ctx)


def was_announced(ctx: Context) -> bool:
    """Whether its targets are chosen and it is on the stack."""
    return bool(ctx.announced) and any(obj.context is ctx for obj in ctx.stack)


def is_new_since_last_upkeep(ctx: Context) -> bool:
    """CR 702.30a. An upkeep that is under way is not the last one."""
    under_way = ctx.game.step == UPKEEP and ctx.game.active is ctx.you
    came_at = max(ctx.source.id, ctx.source.control_changed_at)
    return ctx.source.controller is ctx.you and came_at > ctx.you.upkeeps_began_at[not under_way]
