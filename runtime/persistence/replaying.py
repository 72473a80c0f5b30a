"""Playing a format-1 save again, under rules that may ask more, less or in another order than those that wrote it.

Its answers do not say what they answered. Where they no longer lead to the saved position, small departures from them are
tried, the most promising first. Only one that ends at that very position is accepted.
"""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple, Protocol, Self, TypeVar

from cardc.runtime.model.prompts import CANCEL, PASS, Action, Concede, Prompt
from cardc.runtime.model.state import GameState
from cardc.runtime.persistence.answers import SavedAnswer, action_named
from cardc.runtime.persistence.version_1 import Replay, position

_MOST_EXTRA_ANSWERS = 30_000
_COST_OF_A_TRY = 20
"""As a number of answers."""
_BETWEEN_COPIES = 8
_MOST_ALTERNATIVES = 6
_WORTH_OF_A_DEPARTURE = 40
"""How many more of the answers it must let be given, to be preferred to none."""
_PLAYS = ("Pass", "PlayLand", "Cast", "Activate")


class Playable(Protocol):
    state: GameState
    waiting_for: Prompt | None

    def apply(self, action: Action) -> None: ...

    def copy(self) -> Self: ...


G = TypeVar("G", bound=Playable)


class _Departure(NamedTuple):
    actions: Sequence[Action]
    resumes_at: int
    """The place of the saved answer that comes after them."""


def replayed(start: G, save: Replay) -> G | None:
    """A game at the saved position, or None if no way to it is found. `start` is left as it is."""
    game, answers = start.copy(), save.answers
    if sum(1 for _ in _follow(game, answers, 0, [])) > len(answers) and position(game.state) == save.position:
        return game
    order, budget = count(), _MOST_EXTRA_ANSWERS + 2 * len(answers)
    untried = [(0, 0, 0, 0, start, _Departure((), 0))]
    while untried and budget > 0:
        *_, made, origin, (actions, reached) = heappop(untried)
        game, since, forks = origin.copy(), [*actions], []
        budget -= _COST_OF_A_TRY
        if not all(_take(game, action) for action in actions):
            continue
        for reached in _follow(game, answers, reached, since):  # noqa: B020 (the iterator is made first)
            budget -= 1
            if len(since) > _BETWEEN_COPIES and game.waiting_for and game.waiting_for.purpose == "priority":
                origin, since[:] = game.copy(), []
            for more, resumes_at in _departures(game, answers, reached):
                forks.append((reached, origin, _Departure([*since, *more], resumes_at)))
        if reached == len(answers) and position(game.state) == save.position:
            return game
        for at, fork, one in forks:
            heappush(untried, (made * _WORTH_OF_A_DEPARTURE - reached, -at, next(order), made + 1, fork, one))
    return None


def _take(game: Playable, action: Action) -> bool:
    if isinstance(action, Concede) or not (game.waiting_for and action in game.waiting_for.answers):
        return False
    game.apply(action)
    return True


def _follow(game: Playable, answers: Sequence[SavedAnswer], at: int, taken: list[Action]) -> Iterator[int]:
    """Give the answers from `at` on, while they are legal. Yields each one's place before it is given, and the end."""
    yield at
    while at < len(answers) and game.waiting_for:
        if (action := action_named(answers[at], game.waiting_for)) is None or not _take(game, action):
            return
        taken.append(action)
        at += 1
        yield at


def _departures(game: Playable, answers: Sequence[SavedAnswer], at: int) -> Iterator[_Departure]:
    if (prompt := game.waiting_for) is None:
        return
    players = len(game.state.in_turn_order)
    passes = next((n for n, answer in enumerate(answers[at : at + players + 1]) if answer[0] != "Pass"), None)
    passes = min(len(answers) - at, players + 1) if passes is None else passes
    if prompt.purpose != "priority":  # it may not have been asked
        new = [action for action in prompt.answers if action != CANCEL]
        yield from (_Departure([action], at) for action in new[:_MOST_ALTERNATIVES])
    elif passes == 0:  # there may be one more round of priority than there was, or one fewer
        yield _Departure([PASS] * players, at)
    elif passes == players:
        yield _Departure((), at + players)
    if at < len(answers):
        kind, name, which = answers[at]
        if kind not in _PLAYS:  # its question may no longer be asked
            yield _Departure((), at + 1)
        for other in range(max(which - 2, 0), which + _MOST_ALTERNATIVES):  # there may be more or fewer of its name
            if other != which and (action := action_named((kind, name, other), prompt)) is not None:
                yield _Departure([action], at + 1)
