"""Applying replacement and prevention effects (CR 614 to 616)."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from cardc.runtime.choices import confirm, pick_option
from cardc.runtime.effects.durations import use_up
from cardc.runtime.effects.events import Event
from cardc.runtime.model.abilities import Replacement
from cardc.runtime.model.context import Context
from cardc.runtime.model.state import GameState

E = TypeVar("E", bound=Event)
Candidate = tuple[Replacement, Context]
Finder = Callable[[GameState, Any], Sequence[Candidate]]

_INHERENT: dict[type[Event], list[Finder]] = {}


def inherent(kind: type[Event]) -> Callable[[Finder], Finder]:
    """Register replacements that come from the event's own objects, such as a stun counter, and so are in no index."""

    def register(finder: Finder) -> Finder:
        _INHERENT.setdefault(kind, []).append(finder)
        return finder

    return register


async def apply_replacements(game: GameState, events: Sequence[E]) -> list[E]:
    kept = []
    for event in events:
        kind = type(event)
        if (kind in _INHERENT or (Replacement, kind) in game.standing) and _applicable(game, event, game.replacing):
            await _rewrite(game, event)
        if not event.cancelled:
            kept.append(event)
    return kept


async def _rewrite(game: GameState, event: Event) -> None:
    outer = applied = game.replacing
    while not event.cancelled and (candidates := _applicable(game, event, applied)):  # CR 616.1f
        first = min(replacement.rank for _, (replacement, _) in candidates)
        options = [(c[0].text, (key, c)) for key, c in candidates if c[0].rank == first]
        key, (replacement, standing_ctx) = options[0][1]
        if len(options) > 1:
            question = "Which replacement effect applies first?"
            key, (replacement, standing_ctx) = await pick_option(game, event.affected(), question, options, "order")
        applied |= {key}
        if replacement.optional and not await confirm(game, standing_ctx.you, replacement.text):
            continue
        use_up(game, standing_ctx)
        ctx = standing_ctx.fork()
        ctx.events, ctx.kept = (event,), standing_ctx.kept  # shared, so that a shield can count down
        game.replacing = applied
        await replacement.replace(ctx)
        game.replacing = outer
        if getattr(event, "amount", 1) <= 0:
            event.cancel()  # CR 614.7a


def _applicable(game: GameState, event: Event, applied: frozenset[object]) -> list[tuple[object, Candidate]]:
    kind = type(event)
    candidates: list[Candidate] = list(game.standing.get((Replacement, kind), ()))
    for finder in _INHERENT.get(kind, ()):
        candidates += finder(game, event)
    found: list[tuple[object, Candidate]] = []
    seen: list[object] = []
    for replacement, ctx in candidates:
        # An object can have one ability twice, and each instance applies once.
        instance = (replacement, ctx.source.id)
        key = (instance, ctx.kept.get("lasting since") or seen.count(instance))
        seen.append(instance)
        if key not in applied and replacement.matches(ctx, event) and _holds(replacement, ctx, event):
            found.append((key, (replacement, ctx)))
    return found


def _holds(replacement: Replacement, standing_ctx: Context, event: Event) -> bool:
    if replacement.condition is None:
        return True
    ctx = standing_ctx.fork()
    ctx.events = (event,)
    return replacement.condition(ctx)
