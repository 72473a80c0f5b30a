"""Applying replacement and prevention effects (CR 614 to 616)."""

from collections.abc import Awaitable, Callable, Generator, Sequence
from copy import copy
from typing import Any, Final, TypeVar

from cardc.runtime.effects.asking import pick_option
from cardc.runtime.effects.durations import use_up
from cardc.runtime.model.abilities import Replacement
from cardc.runtime.model.context import Context
from cardc.runtime.model.events import Damage, Entry, Event, ZoneChange
from cardc.runtime.model.state import GameState

_E = TypeVar("_E", bound=Event)
Candidate = tuple[Replacement, Context]
Finder = Callable[[GameState, Any], Sequence[Candidate]]

CANT_RANK: Final = 0  # CR 614.17c
CONTROL_RANK: Final = 1  # CR 616.1b
COPY_RANK: Final = 2  # CR 616.1c
BACK_FACE_RANK: Final = 3  # CR 616.1d

_INHERENT: dict[type[Event], list[Finder]] = {}


def inherent(kind: type[Event]) -> Callable[[Finder], Finder]:
    """Register replacements that come from the event's own objects, such as a stun counter, and so are in no index."""

    def register(finder: Finder) -> Finder:
        _INHERENT.setdefault(kind, []).append(finder)
        return finder

    return register


class _Pause:
    def __await__(self) -> Generator[Any, Any, None]:
        yield self


_PAUSE = _Pause()


def afterwards() -> Awaitable[None]:
    """Awaited in a replacement: the rest of it waits until the changed events have happened (CR 615.5).

    From then on, `ctx.events` are the events as they were proposed to it.
    """
    return _PAUSE


class Application:
    """One replacement being applied. Awaiting it runs it to its end, which gives True, or to its next pause."""

    def __init__(self, replacement: Replacement, ctx: Context, key: object, applied: frozenset[object]) -> None:
        event = ctx.event
        self.ctx, self.applied = ctx, applied
        self.proposed = [copy(event)]
        self.group = (key, event if replacement.per == "event" else getattr(event, replacement.per))
        self.steps = replacement.replace(ctx).__await__()

    def __await__(self) -> Generator[Any, Any, bool]:
        game, answer = self.ctx.game, None
        outer, game.replacing = game.replacing, self.applied
        while True:
            try:
                request = self.steps.send(answer)
            except StopIteration:
                request = None
            if request is None or request is _PAUSE:
                game.replacing = outer
                return request is None
            answer = yield request


async def finish_replacements(game: GameState, mark: int) -> None:
    """Go on with those that have paused since `game.paused` was `mark` long."""
    due, game.paused[mark:] = game.paused[mark:], []
    for application in due:
        application.ctx.events = application.proposed
        while not await application:
            pass


async def apply_replacements(game: GameState, events: Sequence[_E]) -> list[_E]:
    """The events that are left to happen. The caller makes them, then calls `finish_replacements`."""
    kept: list[_E] = []
    for position, event in enumerate(events):
        kind = type(event)
        if (kind in _INHERENT or (Replacement, kind) in game.standing) and _applicable(game, event, game.replacing):
            return kept + await _rewrite_all(game, events[position:])
        if not event.cancelled:
            kept.append(event)
    return kept


async def _rewrite_all(game: GameState, events: Sequence[_E]) -> list[_E]:
    batch = _Batch(game)
    # Players make their choices in turn order (CR 616.1), but the events keep the order that they were proposed in.
    left = sorted(events, key=lambda event: (event.affected().seat - game.active.seat) % len(game.players))
    results: dict[_E, list[_E]] = {}
    while left:
        event = await _next_for_shield(game, left) if len(left) > 1 and isinstance(left[0], Damage) else left[0]
        left.remove(event)
        results[event] = await batch.rewrite(event, game.replacing)
    for ctx in batch.spent:
        use_up(game, ctx)
    return [result for event in events for result in results[event]]


async def _next_for_shield(game: GameState, left: list[_E]) -> _E:
    """Of damage from several sources at once, the player chooses which a shield meets first (CR 615.7)."""
    first = left[0]
    shields = {key for key, (replacement, _) in _applicable(game, first, game.replacing) if replacement.shield}
    if not shields:
        return first
    rivals = [e for e in left if any(key in shields for key, _ in _applicable(game, e, game.replacing))]
    if len(rivals) == 1:
        return first
    options = [(f"{event.amount} from {event.subject} to {event.recipient}", event) for event in rivals]
    return await pick_option(game, first.affected(), "Which damage meets the shield first?", options, "order")


class _Batch:
    """Simultaneous events on their way through the replacement effects."""

    def __init__(self, game: GameState) -> None:
        self.game = game
        self.mark = len(game.paused)
        self.spent: list[Context] = []
        """ "The next time" covers all the damage of one batch, so such effects end only after it (CR 615.8)."""

    async def rewrite(self, event: _E, applied: frozenset[object]) -> list[_E]:
        game, parts = self.game, list[_E]()
        while not event.cancelled and (candidates := _applicable(game, event, applied)):  # CR 616.1f
            first = min(replacement.rank for _, (replacement, _) in candidates)
            options = [(c[0].text, (key, c)) for key, c in candidates if c[0].rank == first]
            key, (replacement, standing_ctx) = options[0][1]
            if len(options) > 1 and first != CANT_RANK:
                question = "Which replacement effect applies first?"
                key, (replacement, standing_ctx) = await pick_option(game, event.affected(), question, options, "order")
            applied |= {key}
            ctx = standing_ctx.fork()
            ctx.events, ctx.__dict__ = (event,), standing_ctx.__dict__  # shared, so that a shield can count down
            if isinstance(event, ZoneChange):
                ctx.followed |= {event.subject.id}
            application = Application(replacement, ctx, key, applied)
            if not isinstance(event, Damage):
                use_up(game, standing_ctx)
            if not await application:
                self._pause(application)
            if isinstance(event, Damage):
                before = application.proposed[0]
                if event.cancelled or (event.amount, event.recipient) != (before.amount, before.recipient):
                    self.spent.append(standing_ctx)  # CR 609.7b
                if (part := event.split_off) is not None:
                    event.split_off = None
                    parts += await self.rewrite(part, applied)  # type: ignore[arg-type]
            if getattr(event, "amount", 1) <= 0:
                event.cancel()  # CR 614.7a
        return parts if event.cancelled else [event, *parts]

    def _pause(self, application: Application) -> None:
        """What it does afterwards, it does once for all the events of a group."""
        proposed, now = application.proposed[0], application.ctx.event
        if isinstance(proposed, Damage) and isinstance(now, Damage):
            proposed.prevented = now.prevented - proposed.prevented
        for earlier in self.game.paused[self.mark :]:
            if earlier.group == application.group:
                earlier.proposed.append(proposed)
                application.steps.close()
                return
        self.game.paused.append(application)


def is_forbidden(game: GameState, event: Event) -> bool:
    """Whether an effect says that it can't happen, in which case no cost can include it (CR 614.17b)."""
    return (Replacement, type(event)) in game.standing and any(
        replacement.rank == CANT_RANK for _, (replacement, _) in _applicable(game, event, frozenset())
    )


async def reroute(ctx: Context, moves: Sequence[ZoneChange]) -> list[ZoneChange] | None:
    """When a replacement moves the object whose move it has cancelled, that is the same event, changed (CR 614.6).

    Returns the move if it then happened, or None if `moves` are not of that kind.
    """
    replaced = ctx.event
    if not isinstance(replaced, ZoneChange | Entry) or [move.subject for move in moves] != [replaced.subject]:
        return None
    event = replaced.move if isinstance(replaced, Entry) else replaced
    assert event is not None
    event.destination, event.depth, event.entry = moves[0].destination, moves[0].depth, moves[0].entry
    event.cancelled, event.face_down = False, moves[0].face_down
    await afterwards()
    if isinstance(replaced, Entry):  # what was to be the permanent leads on to the card, for later instructions
        replaced.subject.live, replaced.subject.successor = False, event.arrived
        return [*moves] if event.arrived else []
    return [event] if event.arrived else []


def _applicable(game: GameState, event: Event, applied: frozenset[object]) -> list[tuple[object, Candidate]]:
    kind = type(event)
    candidates: Sequence[Candidate] = game.standing.get((Replacement, kind), ())
    for finder in _INHERENT.get(kind, ()):
        if more := finder(game, event):
            candidates = [*candidates, *more]
    if not candidates:
        return []
    found: list[tuple[object, Candidate]] = []
    seen: list[object] = []
    for replacement, ctx in candidates:
        if not replacement.matches(ctx, event):
            continue
        # An object can have one ability twice, and each instance applies once.
        instance = (replacement, ctx.source.id)
        key = (instance, ctx.since or seen.count(instance))
        seen.append(instance)
        if key not in applied and holds(replacement, ctx, event):
            found.append((key, (replacement, ctx)))
    return found


def holds(replacement: Replacement, standing_ctx: Context, event: Event) -> bool:
    if replacement.condition is None:
        return True
    if isinstance(event, Entry) and (verdict := event.verdicts.get((replacement, standing_ctx.source.id))) is not None:
        return bool(verdict)
    ctx = standing_ctx.fork()
    ctx.events = (event,)
    return replacement.condition(ctx)
