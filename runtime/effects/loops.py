"""Watching for a loop of mandatory actions, which is a draw (CR 104.4b, 732.4).

Now and then a run that has grown long is examined. It is a draw only if it is proved endless, and is otherwise played
on until it ends or is past a size limit. `runtime/endless.py` examines the runs in which players get priority.
"""

from collections.abc import Iterator
from typing import Any

from cardc.runtime.effects.layers import refresh
from cardc.runtime.effects.likeness import Likeness, Likenesses
from cardc.runtime.model.ranges import Range, Undecided
from cardc.runtime.model.size_limits import EFFECT_LIMIT, EVENT_LIMIT, RESOLUTION_LIMIT
from cardc.runtime.model.state import GameState
from cardc.terms.facets import Facet

EFFORTS = {64: 200_000, 512: 1_000_000, 4_096: 1_000_000}
"""The lengths at which a run is examined, and the `Likenesses.work` that may go into it."""
_LONG = min(EFFORTS)


class LongRun(Exception):
    """Hands the game to `endless.py`, when a player is about to get priority."""


def count_resolution(game: GameState) -> None:
    game.resolutions_in_a_row += 1
    if game.resolutions_in_a_row == 1 or len(game.stack) < game.lowest_stack[0]:
        game.lowest_stack = len(game.stack), game.resolutions_in_a_row
    if game.resolutions_in_a_row >= _LONG and not (game.over or game.stopped):
        RESOLUTION_LIMIT.check(game.resolutions_in_a_row)
        EFFECT_LIMIT.check(len(game.lasting))
        is_draining = game.resolutions_in_a_row - game.lowest_stack[1] < _LONG // 2  # a deep stack is no loop
        if game.resolutions_in_a_row in EFFORTS and not is_draining:
            raise LongRun


def rounds(game: GameState) -> Iterator[None]:
    """Drives a loop that runs without priority, and draws the game if it comes back to a position."""
    length = 0
    while not game.over:
        yield
        if (length := length + 1) >= _LONG:
            game.has_run_long = True
            game.events_since_decision = EVENT_LIMIT.check(game.events_since_decision + 1)  # a round may have none
            EFFECT_LIMIT.check(len(game.lasting))
            if length in EFFORTS:
                yield from _watched_rounds(game, EFFORTS[length])


def _watched_rounds(game: GameState, effort: int) -> Iterator[None]:
    """Up to the first in which a player has a choice, or the history gives an answer that may change."""
    likenesses, history, choices = Likenesses(game), game.history, game.choices_made
    before = {kind: history.count(kind) for kind in history.kinds()}
    seen: dict[object, list[Likeness]] = {}
    asked = history.asked = set() if history.asked is None else history.asked
    while not game.over and likenesses.work < effort and game.choices_made == choices:
        if any(history.count(kind) > before.get(kind, 0) for kind in [*asked]):
            break
        now = likenesses.of(game)
        alike = seen.setdefault(now.shape, [])
        if any(earlier.covers(now) for earlier in alike):
            game.over = True
            return
        if game.is_trial and alike and widen(game, alike[-1], now):
            now = likenesses.of(game)
        alike.append(now)
        yield
    if game.is_trial:
        raise Undecided


def widen(game: GameState, earlier: Likeness, now: Likeness) -> bool:
    """Let each amount that has changed stand for all that it could go on to. False if none has."""
    has_changed = False
    for (old, *_), (new, holder, name, is_counter) in zip(earlier.amounts, now.amounts, strict=True):
        if holder is None or isinstance(old, Range) or isinstance(new, Range) or old == new:
            continue
        wide: Any = Range(low=new) if new > old else Range(high=new)
        if is_counter:
            holder.counters[name] = wide
        else:
            setattr(holder, name, wide)
        has_changed = True
    if has_changed:
        game.note_change(Facet.EVERYTHING)
        refresh(game)
    return has_changed
