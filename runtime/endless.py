"""Proving that a game can never end, however its players choose, unless one of them casts, activates or pays.

Copies of the game are played on, one resolution at a time and with every answer to every question. If they only ever
come back to positions already seen, the game is in a loop of mandatory actions (CR 104.4b, 732.5). An amount that has
changed between two positions that are otherwise the same is replaced by a `Range` of all the values further on. What
piles up is left out, and the proof starts again with it if it turns out to matter.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from cardc.runtime.casting.activation import Use
from cardc.runtime.effects.layers import refresh
from cardc.runtime.effects.likeness import Likeness, Likenesses
from cardc.runtime.effects.loops import EFFORTS, widen
from cardc.runtime.effects.surplus import PILE, TokenPiles, bury_triggers, merge_boosts
from cardc.runtime.engine.priority import move_on, priority_actions
from cardc.runtime.model.abilities import ManaAbility
from cardc.runtime.model.events import Event
from cardc.runtime.model.examination import Examination
from cardc.runtime.model.history import History
from cardc.runtime.model.prompts import DONE, NO, PASS, Action
from cardc.runtime.model.size_limits import PastLimit
from cardc.runtime.model.state import GameState
from cardc.runtime.persistence.copying import copy_state

_WORK_OF_A_COPY = 1_000


class _NotProved(Exception):
    """There is a way out, or there may be."""


class _LeftOutTooMuch(Exception):
    """The proof has been amended, and must start again."""


def is_endless(game: GameState) -> bool:
    """Asked when a player is about to get priority. Players who could step in are given until the second time."""
    is_first_time = game.resolutions_in_a_row == min(EFFORTS)
    if is_first_time and _can_anyone_act(copy_state(game)):
        return False
    proof = _Proof(game, Examination(declines_to_pay=not is_first_time))
    while True:
        try:
            proof.complete()
        except _LeftOutTooMuch:
            continue
        except (_NotProved, PastLimit, TypeError):  # the last is from a use of a Range
            return False
        return True


def _can_anyone_act(game: GameState) -> bool:
    return any(
        action is not PASS and not (isinstance(action, Use) and isinstance(action.ability, ManaAbility))
        for player in game.in_turn_order
        for action in priority_actions(game, player).values()
    )


class _Proof:
    def __init__(self, game: GameState, examination: Examination) -> None:
        self.game, self.examination, self.likenesses = game, examination, Likenesses(game)
        self.effort = EFFORTS[game.resolutions_in_a_row]
        self.asked: set[type[Event]] = set()
        self.remembered: set[type[Event]] = set()
        """Its games remember only the kinds of event that were `asked` about, and no more of those may happen."""
        self.reach = 2
        """How far down the stack every trigger is kept."""
        self.tokens = TokenPiles(game, self.likenesses)
        self.drops_mana = any(len(player.pool) >= PILE for player in game.players)

    def complete(self) -> None:
        seen: dict[object, list[Likeness]] = {}
        start = copy_state(self.game)
        start.examination = self.examination
        left: list[tuple[GameState, int, Mapping[object, Likeness]]] = [(start, 0, {})]  # with what led to each
        while left:
            game, floor, earlier = left.pop()
            floor = self._simplify(game, floor)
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
            after.history.asked = self.asked
            untried += _play(after, untried.pop())
            if after.over or after.stopped or after.turn != game.turn:
                raise _NotProved
            yield after

    def _simplify(self, game: GameState, floor: int) -> int:
        """Returns how many objects on the stack must never come to resolve, which was `floor`."""
        self._forget_history(game)
        if (floor := bury_triggers(game, self.reach, floor)) and len(game.stack) <= floor:
            self.reach *= 2
            raise _LeftOutTooMuch
        for player in game.players if self.drops_mana else ():
            player.pool.clear()
        is_idle = not self.tokens.kept or self.tokens.thin_out(game)
        merge_boosts(game)
        refresh(game)
        if self.asked != self.remembered:
            self.remembered = set(self.asked)
            raise _LeftOutTooMuch
        noted = self.examination
        if self.tokens.kept and (not is_idle or self.asked or noted.board_was_read or noted.cost_was_priced):
            self.tokens.kept = {}
            raise _LeftOutTooMuch
        if self.drops_mana and noted.cost_was_priced:
            self.drops_mana = False
            raise _LeftOutTooMuch
        return floor

    def _forget_history(self, game: GameState) -> None:
        history, game.history = game.history, History()
        game.history.asked = self.asked
        for kind in self.remembered:
            game.history.events[kind] += history.of(kind)
            if history.count(kind) > self.game.history.count(kind):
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
