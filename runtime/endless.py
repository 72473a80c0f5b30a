"""Proving that a game can never end, however its players choose, unless one of them casts or activates something.

Copies of the game are played on, one resolution at a time and with every answer to every question. If they only ever
come back to positions already seen, the game is in a loop of mandatory actions (CR 104.4b, 732.5). An amount that has
changed between two positions that are otherwise the same is replaced by a `Range` of all the values further on.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from cardc.runtime.effects.likeness import Likeness, Likenesses
from cardc.runtime.effects.loops import EFFORTS, widen
from cardc.runtime.engine.priority import move_on
from cardc.runtime.model.abilities import Triggered
from cardc.runtime.model.events import Event
from cardc.runtime.model.history import History
from cardc.runtime.model.prompts import DONE, NO, Action
from cardc.runtime.model.size_limits import PastLimit
from cardc.runtime.model.state import GameState
from cardc.runtime.persistence.copying import copy_state

_WORK_OF_A_COPY = 1_000
_WITHIN_REACH = 6


class _NotProved(Exception):
    """There is a way out, or there may be."""


class _HistoryAsked(Exception):
    def __init__(self, kinds: set[type[Event]]) -> None:
        self.kinds = kinds


def is_endless(game: GameState) -> bool:
    """Asked when a player is about to get priority."""
    likenesses, asked = Likenesses(game), set[type[Event]]()
    while True:
        try:
            _Proof(game, likenesses, asked).complete()
        except _HistoryAsked as more:
            asked |= more.kinds
        except (_NotProved, PastLimit, TypeError):  # the last is from a use of a Range
            return False
        else:
            return True


class _Proof:
    """Its games remember only the kinds of event that are `asked` about, and no more of those may happen."""

    def __init__(self, game: GameState, likenesses: Likenesses, asked: set[type[Event]]) -> None:
        self.game, self.likenesses, self.asked = game, likenesses, asked
        self.effort = EFFORTS[game.resolutions_in_a_row]
        self.counts = {kind: len(game.history.of(kind)) for kind in asked}

    def complete(self) -> None:
        seen: dict[object, list[Likeness]] = {}
        start = copy_state(self.game)
        self._forget(start)
        left: list[tuple[GameState, int, Mapping[object, Likeness]]] = [(start, 0, {})]  # with what led to each
        while left:
            game, floor, earlier = left.pop()
            if (floor := _bury(game, floor)) and len(game.stack) <= floor:
                raise _NotProved
            now = self.likenesses.of(game)
            alike = seen.setdefault((now.shape, floor), [])
            if any(other.covers(now) for other in alike):
                continue
            if now.shape in earlier and widen(game, earlier[now.shape], now):
                now = self.likenesses.of(game)
            alike.append(now)
            way_here = {**earlier, now.shape: now}
            left += [(after, floor, way_here) for after in self._outcomes(game)]

    def _outcomes(self, game: GameState) -> Iterator[GameState]:
        """Of all players passing."""
        untried: list[tuple[Action, ...]] = [()]
        while untried:
            self.likenesses.work += _WORK_OF_A_COPY
            if self.likenesses.work > self.effort:
                raise _NotProved
            after = copy_state(game)
            asked = after.history.asked = set()
            untried += _play(after, untried.pop())
            if after.over or after.stopped or after.turn != game.turn:
                raise _NotProved
            if not asked <= self.asked:
                raise _HistoryAsked(asked)
            self._forget(after)
            yield after

    def _forget(self, game: GameState) -> None:
        history, game.history = game.history, History()
        for kind, count in self.counts.items():
            game.history.events[kind] += history.of(kind)
            if len(history.of(kind)) > count:
                raise _NotProved


def _play(game: GameState, answers: tuple[Action, ...]) -> list[tuple[Action, ...]]:
    """With these answers, and after them the first to each question. Returns the other ways that it could have gone."""
    playing, others, given = move_on(game), list[tuple[Action, ...]](), list[Action]()
    answer: Any = None
    while True:
        game.events_since_decision = 0
        try:
            prompt = playing.send(answer)
        except StopIteration:
            return others
        first, *rest = prompt.answers
        if rest and (NO in prompt.answers or DONE in prompt.answers):  # an optional action
            raise _NotProved
        if len(given) >= len(answers):
            others += [(*given, other) for other in rest]
        given.append(answers[len(given)] if len(given) < len(answers) else first)
        answer = prompt.answers[given[-1]]


def _bury(game: GameState, floor: int) -> int:
    """Forget the third and later of like triggers that are piling up deep in the stack.

    Returns how many objects must then never come to resolve, which was `floor`.
    """
    seen: Counter[object] = Counter()
    for obj in game.stack[:-_WITHIN_REACH]:
        if isinstance(obj.ability, Triggered) and obj.context is not None:
            seen[obj.ability, obj.context.source, obj.controller] += 1
            if seen[obj.ability, obj.context.source, obj.controller] > 2:
                place = game.stack.index(obj)
                floor = max(place, floor - 1)
                game.remove(obj)
    return floor
