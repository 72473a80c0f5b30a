"""Counters on objects and players (CR 122)."""

from collections.abc import Sequence

from cardc.runtime.choices import pick_many
from cardc.runtime.effects.events import (
    CountersPut,
    CountersRemoved,
    Damage,
    Destruction,
    Event,
    Untapping,
    ZoneChange,
)
from cardc.runtime.effects.pipeline import perform
from cardc.runtime.effects.replacement import Candidate, afterwards, inherent
from cardc.runtime.model.abilities import Replacement, Resolver
from cardc.runtime.model.context import Context, Some, listed
from cardc.runtime.model.objects import Entity, GameObject, Player
from cardc.runtime.model.state import GameState
from cardc.runtime.verbs.library import announce
from cardc.runtime.verbs.prevention import prevent
from cardc.terms.words import BATTLEFIELD, EXILE, GRAVEYARD


def size_counter(power: int, toughness: int) -> str:
    """The name of a counter such as +1/+1. A zero takes the other number's sign, as printed."""
    sign = "-" if power < 0 or toughness < 0 else "+"
    return "/".join(f"{n:+d}" if n else f"{sign}0" for n in (power, toughness))


def _present(ctx: Context, entities: Some[Entity]) -> list[Entity]:
    objects = ctx.locate([entity for entity in listed(entities) if isinstance(entity, GameObject)])
    players = [entity for entity in listed(entities) if isinstance(entity, Player)]
    return [*(obj for obj in objects if obj.zone in (BATTLEFIELD, EXILE)), *players]


def counters_on(ctx: Context, holders: Some[Entity], kind: str | None = None) -> int:
    """How many could be removed."""
    held = [entity.counters for entity in _present(ctx, holders)]
    return sum(count for counters in held for name, count in counters.items() if kind in (None, name))


async def put_counters(ctx: Context, on: Some[Entity], kind: str, count: int, by: Player | None = None) -> int:
    events = [CountersPut(entity, by or ctx.you, kind, count) for entity in _present(ctx, on) if count > 0]
    return sum(event.amount for event in await perform(ctx.game, events))


async def distribute_counters(ctx: Context, targets: Sequence[GameObject], kind: str) -> None:
    assert ctx.shares is not None
    await perform(ctx.game, [CountersPut(obj, ctx.you, kind, ctx.shares[obj]) for obj in ctx.permanents(targets)])


async def remove_counters(ctx: Context, off: Some[Entity], kind: str, count: int | None) -> int:
    """Remove up to `count`, or all for None. Returns how many were removed."""
    held = [(entity, entity.counters.get(kind, 0)) for entity in _present(ctx, off)]
    events = [CountersRemoved(entity, kind, have if count is None else min(have, count)) for entity, have in held]
    return sum(event.amount for event in await perform(ctx.game, [event for event in events if event.amount > 0]))


async def proliferate(ctx: Context, player: Player) -> None:
    """CR 701.34"""
    everything: list[Entity] = [*ctx.battlefield, *ctx.players]
    chosen = await pick_many(ctx.game, player, "Proliferate on what?", [e for e in everything if e.counters], 0, None)
    await perform(ctx.game, [CountersPut(entity, player, kind, 1) for entity in chosen for kind in entity.counters])
    announce(ctx, player, "proliferate")


def _counter_rule(kind: str, event: type[Event], replace: Resolver) -> None:
    """Make every permanent with a counter of this kind carry a replacement effect."""
    replacement = Replacement(text=f"{kind} counter", event=event, matches=_counter_rule_applies, replace=replace)
    replacement.per = "recipient" if event is Damage else "event"

    @inherent(event)
    def find(game: GameState, happening: Event) -> Sequence[Candidate]:
        holder = happening.recipient if event is Damage else happening.subject
        if kind in holder.counters and isinstance(holder, GameObject) and holder.zone == BATTLEFIELD:
            return [(replacement, Context(game, holder, holder.controller))]
        return ()


def _counter_rule_applies(ctx: Context, event: Event) -> bool:
    if isinstance(event, ZoneChange):
        return event.destination == GRAVEYARD
    return not isinstance(event, Destruction) or event.by_effect


async def _stay_stunned(ctx: Context) -> None:
    ctx.event.cancel()
    await remove_counters(ctx, ctx.source, "stun", 1)


async def _spend_shield(ctx: Context) -> None:
    if isinstance(ctx.event, Damage):
        prevent(ctx)
        await afterwards()
    else:
        ctx.event.cancel()
    await remove_counters(ctx, ctx.source, "shield", 1)


async def _exile_finally(ctx: Context) -> None:
    ctx.event_as(ZoneChange).destination = EXILE


_counter_rule("shield", Damage, _spend_shield)  # CR 122.1c
_counter_rule("shield", Destruction, _spend_shield)
_counter_rule("stun", Untapping, _stay_stunned)  # CR 122.1d
_counter_rule("finality", ZoneChange, _exile_finally)  # CR 122.1h
