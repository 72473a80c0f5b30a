"""Counters on objects and players (CR 122)."""

from collections.abc import Sequence
from functools import lru_cache

from cardc.runtime.effects.asking import divide, pick_many, pick_number, pick_option
from cardc.runtime.effects.pipeline import perform
from cardc.runtime.effects.replacement import Candidate, afterwards, inherent, is_forbidden
from cardc.runtime.model.abilities import Replacement, Resolver
from cardc.runtime.model.context import Context, Some, listed
from cardc.runtime.model.events import (
    CountersPut,
    CountersRemoved,
    Damage,
    Destruction,
    Event,
    Untapping,
    ZoneChange,
)
from cardc.runtime.model.objects import Entity, GameObject, Player
from cardc.runtime.model.size_limits import repeats
from cardc.runtime.model.state import GameState
from cardc.runtime.verbs.library import announce
from cardc.runtime.verbs.prevention import prevent
from cardc.terms.words import BATTLEFIELD, EXILE, GRAVEYARD


@lru_cache(256)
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
    return sum(_held(_present(ctx, holders), kind).values())


async def put_counters(ctx: Context, on: Some[Entity], kind: str, count: int, by: Player | None = None) -> int:
    events = [CountersPut(entity, by or ctx.you, kind, count) for entity in _present(ctx, on) if count > 0]
    return sum(event.amount for event in await perform(ctx.game, events))


def can_put_counters(ctx: Context, among: Sequence[Entity], kind: str) -> bool:
    """Whether any of them can get such a counter (CR 614.17b)."""
    return any(not is_forbidden(ctx.game, CountersPut(one, ctx.you, kind, 1)) for one in among)


async def distribute_counters(ctx: Context, targets: Sequence[GameObject], kind: str) -> None:
    assert ctx.shares is not None
    await perform(ctx.game, [CountersPut(obj, ctx.you, kind, ctx.shares[obj]) for obj in ctx.permanents(targets)])


Held = dict[tuple[Entity, str], int]


def _held(holders: Sequence[Entity], kind: str | None) -> Held:
    return {(holder, name): n for holder in holders for name, n in holder.counters.items() if kind in (None, name)}


async def _remove(ctx: Context, counters: Held) -> int:
    events = [CountersRemoved(holder, kind, count) for (holder, kind), count in counters.items() if count > 0]
    return sum(event.amount for event in await perform(ctx.game, events))


async def _add(ctx: Context, onto: Sequence[Entity], counters: Held) -> list[str]:
    """Returns the kinds of which any were put on."""
    totals: dict[str, int] = {}
    for (_, kind), count in counters.items():
        totals[kind] = totals.get(kind, 0) + count
    events = await perform(
        ctx.game, [CountersPut(one, ctx.you, kind, n) for one in onto for kind, n in totals.items() if n]
    )
    return [event.kind for event in events]


async def _choose(ctx: Context, player: Player, held: Held, least: int, most: int | None) -> Held:
    """How many, and then which, one at a time while that is in question."""
    total = sum(held.values())
    most = total if most is None else min(most, total)
    count = await pick_number(ctx.game, player, "How many counters?", min(least, most), most) if least < most else most
    if count == total:
        return held
    chosen = dict.fromkeys(held, 0)
    for _ in repeats(count):
        left = [(f"a {kind} counter on {holder}", (holder, kind)) for holder, kind in held]
        left = [(label, key) for label, key in left if chosen[key] < held[key]]
        chosen[await pick_option(ctx.game, player, "Which counter?", left, "word")] += 1
    return chosen


async def remove_counters(ctx: Context, off: Some[Entity], kind: str | None, count: int | None) -> int:
    """Remove up to `count` from each, or all for None, of a kind or of every kind. Returns how many were removed."""
    held = _held(_present(ctx, off), kind)
    return await _remove(ctx, {key: have if count is None else min(have, count) for key, have in held.items()})


async def remove_chosen_counters(
    ctx: Context, player: Player, off: Some[Entity], kind: str | None, count: int, *, or_more: bool = False
) -> int:
    held = _held(_present(ctx, off), kind)
    return await _remove(ctx, await _choose(ctx, player, held, count, None if or_more else count))


async def move_counters(
    ctx: Context,
    player: Player,
    off: Some[GameObject],
    onto: Some[GameObject],
    kind: str | None,
    least: int | None = None,
    most: int | None = None,
) -> bool:
    """Move all of them, unless told how many. Nothing is removed if it cannot be put on (CR 122.5)."""
    receivers = ctx.permanents(onto)
    held = _held([obj for obj in ctx.permanents(off) if obj not in receivers], kind) if receivers else {}
    held = {key: n for key, n in held.items() if _can_receive(ctx, receivers, key[1])}
    moving = held if least is None else await _choose(ctx, player, held, least, most)
    arrived = await _add(ctx, receivers, moving)
    return await _remove(ctx, {(obj, kind): count for (obj, kind), count in moving.items() if kind in arrived}) > 0


def _can_receive(ctx: Context, receivers: Sequence[GameObject], kind: str) -> bool:
    return not any(is_forbidden(ctx.game, CountersPut(obj, ctx.you, kind, 1)) for obj in receivers)


async def match_counters(ctx: Context, of: Some[GameObject], onto: Some[GameObject], kind: str | None) -> None:
    """An object that has left is read as it last was (CR 122.8, 122.9)."""
    await _add(ctx, ctx.permanents(onto), _held(listed(of), kind))


async def double_counters(ctx: Context, on: Some[Entity], kind: str | None) -> None:
    """CR 701.10e"""
    held = _held(_present(ctx, on), kind)
    await perform(ctx.game, [CountersPut(holder, ctx.you, name, count) for (holder, name), count in held.items()])


async def share_out_counters(ctx: Context, player: Player, among: Sequence[GameObject], kind: str, total: int) -> None:
    """At least one is chosen if it can be, and each one chosen gets at least one counter (CR 608.2d)."""
    chosen = await pick_many(ctx.game, player, "Put counters on which?", among, 1, total) if total > 0 else []
    shares = await divide(ctx.game, player, total, chosen, 1)
    await perform(ctx.game, [CountersPut(obj, player, kind, share) for obj, share in shares.items()])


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
