"""Noticing that abilities trigger (CR 603.2). `stack` puts them on the stack."""

from collections.abc import Sequence
from operator import attrgetter

from cardc.runtime.effects.durations import start_watching, use_up
from cardc.runtime.model.abilities import Triggered, TriggerRule
from cardc.runtime.model.context import Context
from cardc.runtime.model.events import Arrived, Event, ZoneChange
from cardc.runtime.model.objects import GameObject
from cardc.runtime.model.size_limits import STACK_LIMIT
from cardc.runtime.model.state import GameState, Index, Waiting


def collect_triggers(game: GameState, events: Sequence[Event], before: Index) -> None:
    """`before` is the index as it was before the events, for those that look back (CR 603.10)."""
    found: dict[object, tuple[Triggered, Context, list[Event]]] = {}
    for event in events:
        if (kind := type(event)) not in (index := before if event.looks_back else game.standing):
            continue
        subject = getattr(event, "subject", None)
        for ability, ctx in index[kind]:
            if ability.own and subject is not ctx.source:
                continue
            for on in ability.on:
                if on.event is kind and on.matches(ctx, event):
                    for occurrence in _occurrences(event, on.per):
                        found.setdefault((ability, ctx, occurrence), (ability, ctx, []))[2].append(event)
                    break
    for ability, ctx, causes in found.values():
        rules = before if causes[0].looks_back else game.standing
        for _ in range(_times(rules, ctx, causes, events) if TriggerRule in rules else 1):
            trigger(ability, ctx, causes)


def _times(rules: Index, ctx: Context, causes: Sequence[Event], batch: Sequence[Event]) -> int:
    """How many times an ability triggers (CR 603.2d). A zone change is one event, whichever side it is seen from."""
    left = [e.other if isinstance(e, Arrived) else e.subject for e in causes if isinstance(e, Arrived | ZoneChange)]
    causes = [*causes, *(e for e in batch if isinstance(e, ZoneChange) and e.subject in left)]
    causes += [e for e in batch if isinstance(e, Arrived) and e.other in left]
    times, is_delayed = 1, bool(ctx.since)
    for rule, own in rules[TriggerRule]:
        if (
            (rule.sources is None or (not is_delayed and rule.sources(own, ctx.source)))
            and (rule.condition is None or rule.condition(own))
            and (
                not rule.causes or any(on.event is type(e) and on.matches(own, e) for on in rule.causes for e in causes)
            )
        ):
            if not rule.again:
                return 0
            times += 1
    return times


def _occurrences(event: Event, per: str | tuple[str, ...]) -> Sequence[object]:
    """An ability triggers once for each different one of these in a batch (CR 603.2c)."""
    if per == "unit":
        return [(event, number) for number in range(STACK_LIMIT.check(event.amount))]
    if isinstance(per, tuple):
        return (attrgetter(*per)(event),)
    return (event if per == "event" else None if per == "batch" else attrgetter(per)(event),)


def trigger(ability: Triggered, standing_ctx: Context, events: Sequence[Event] = ()) -> None:
    game = standing_ctx.game
    ctx = standing_ctx.fork()
    ctx.events = events
    ctx.followed |= {event.subject.id for event in events if isinstance(event, ZoneChange)}  # CR 400.7e
    if not use_up(game, standing_ctx):  # the next time has come, whether or not the "if" holds (CR 603.7b)
        return
    if ability.condition is not None and not ability.condition(ctx):  # CR 603.4
        return
    if ability.per_turn is not None:
        key = (ability, ctx.source.id)
        instances = max(ctx.source.abilities.standing.count(ability), 1)  # each has its own limit (CR 113.2c)
        if game.uses.get(key, 0) >= ability.per_turn * instances:
            return
        game.uses[key] = game.uses.get(key, 0) + 1
    game.waiting.append(Waiting(ability, ctx))
    STACK_LIMIT.check(len(game.waiting))
    start_watching(ctx, ability.effect)


def collect_state_triggers(game: GameState) -> None:
    """A state trigger does not trigger again until it has left the stack (CR 603.8)."""
    for ability, ctx in game.standing.get(Triggered, ()):
        if ability.state(ctx) and not _is_pending(game, ability, ctx.source):
            trigger(ability, ctx)


def _is_pending(game: GameState, ability: Triggered, source: GameObject) -> bool:
    on_stack = [(obj.ability, obj.context) for obj in game.stack if obj.context is not None]
    return any(one is ability and ctx.source is source for one, ctx in (*game.waiting, *on_stack))


def has_trigger_pending(game: GameState, source: GameObject, *, chapters_only: bool = False) -> bool:
    """Whether it is the source of an ability that has triggered and not yet left the stack."""
    pending = [*game.waiting, *((obj.ability, obj.context) for obj in game.stack)]
    return any(
        isinstance(ability, Triggered)
        and ctx is not None
        and ctx.source is source
        and (bool(ability.chapters) or not chapters_only)
        for ability, ctx in pending
    )
