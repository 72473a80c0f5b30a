"""A game as a reducer: read `waiting_for`, pick one of `legal_actions()`, and `apply` it."""

from collections.abc import Callable, Coroutine, Sequence
from random import Random
from typing import Any, NamedTuple
from warnings import warn

from cardc.runtime.boards import Board, lay_out
from cardc.runtime.decisions import Decision
from cardc.runtime.effects.loops import LongRun
from cardc.runtime.endless import is_endless
from cardc.runtime.engine.conceding import concede
from cardc.runtime.engine.priority import run
from cardc.runtime.errors import CardError, IllegalAction, IllegalDeck, SaveError, SaveWarning, blame_card
from cardc.runtime.model.cards import Card
from cardc.runtime.model.objects import Player
from cardc.runtime.model.prompts import Action, Concede, Prompt
from cardc.runtime.model.size_limits import PastLimit
from cardc.runtime.model.state import GameState, Settings
from cardc.runtime.persistence import saves
from cardc.runtime.persistence.answers import SavedAnswer, action_named, name_of
from cardc.runtime.persistence.copying import copy_state
from cardc.runtime.persistence.digests import Cards
from cardc.runtime.persistence.replaying import replayed
from cardc.runtime.persistence.version_1 import Replay, position
from cardc.runtime.sampling.samples import sample
from cardc.runtime.setup import Deck, Setup, begin
from cardc.runtime.views import View, view
from cardc.terms.words import MAIN1, Step

Flow = Callable[[GameState], Coroutine[Prompt, Any, None]]
_DEFAULT_SETTINGS = Settings()


class _Checkpoint(NamedTuple):
    """A state that is never played on, how to play on from a copy of it, and how many actions led to it."""

    state: GameState
    flow: Flow
    taken: int


class Game:
    __slots__ = ("__weakref__", "_actions", "_checkpoint", "_last_priority", "_playing", "state", "waiting_for")

    _playing: Coroutine[Prompt, Any, None]

    def __init__(self, state: GameState, flow: Flow = run) -> None:
        """Play on from `state`. Give a `flow` when there is set-up to do before `run`."""
        self._actions: list[Action] = []
        state.offered = state.frozen = None  # the caller may have changed the state
        state.selections, state.screens = {}, {}
        self._checkpoint = _Checkpoint(copy_state(state), flow, 0)
        self._start(state, flow)

    @classmethod
    def new(
        cls, decks: Sequence[Deck | Sequence[Card]], seed: int = 0, settings: Settings = _DEFAULT_SETTINGS
    ) -> "Game":
        """Shuffle, draw opening hands and ask about mulligans. The first deck's player goes first."""
        whole = (deck if isinstance(deck, Deck) else Deck(deck) for deck in decks)
        setup = Setup(tuple(Deck(*map(tuple, deck)) for deck in whole), seed, settings)
        return cls(setup.first_state(), begin)

    @classmethod
    def from_boards(
        cls,
        boards: Sequence[Board],
        seed: int = 0,
        settings: Settings = _DEFAULT_SETTINGS,
        *,
        active: int = 0,
        step: Step = MAIN1,
    ) -> "Game":
        """Start from one board for each player. The `active` seat has priority in that step of the first turn."""
        return cls(lay_out(boards, seed, settings, active, step))

    def legal_actions(self) -> list[Action]:
        return list(self.waiting_for.actions) if self.waiting_for else []

    def apply(self, action: Action) -> None:
        """Take one of the legal actions. Anything else raises IllegalAction and changes nothing."""
        prompt = self.waiting_for
        if prompt is None:
            raise IllegalAction("the game is over")
        try:
            answer = prompt.answers[action]
        except (KeyError, TypeError):
            if not isinstance(action, Concede):
                raise IllegalAction(f"{action!r} does not answer {prompt.player}'s prompt: {prompt.question}") from None
            if not self._can_concede(action):
                raise IllegalAction(f"nobody in seat {action.seat!r} is in the game") from None
            answer, self._playing = None, concede(self.state, self.state.players[action.seat], prompt, self._playing)
        if prompt.purpose == "priority":
            self._last_priority = len(self._actions)
        self._actions.append(action)
        self._resume(answer)

    def concede(self, seat: int) -> None:
        """The player in this seat loses and leaves, whoever is being asked (CR 104.3a)."""
        self.apply(Concede(seat))

    @property
    def winner(self) -> Player | None:
        return self.state.winner

    @property
    def stop_reason(self) -> str | None:
        """The size limit at which the game stopped, if it did."""
        return self.state.stop_reason

    def copy(self) -> "Game":
        """An independent game at the same prompt. The same actions take both the same way."""
        return self._branch(self._at_last_priority(), len(self._actions))

    def view(self, seat: int) -> View:
        """What the player in this seat may know."""
        return view(self.state, self.state.players[seat], self.waiting_for)

    def decision(self) -> Decision:
        """The open question, for a player who is not to see what is hidden from them."""
        if self.waiting_for is None:
            raise IllegalAction("the game is over")
        return Decision(self, self.waiting_for)

    def sample(self, seat: int, rng: Random) -> "Game":
        """A game that this seat cannot tell from this one, with all that it does not know dealt afresh."""
        start = self._at_last_priority()
        return sample(self, start.state, self._actions[start.taken :], lambda state: Game(state, start.flow), seat, rng)

    def save(self) -> str:
        """The game as JSON, for `load`."""
        start = self._at_last_priority()
        if start.flow not in (run, begin):
            raise SaveError("a game with set-up of its own can be saved once a player has had priority")
        answers: list[tuple[str, SavedAnswer]] = []
        if start.state is not self.state:
            again = self._branch(start, start.taken)
            for action in self._actions[start.taken :]:
                if again.waiting_for is None or not (action in again.waiting_for.answers or again._can_concede(action)):
                    break
                answers.append((again.waiting_for.purpose, name_of(action, again.waiting_for)))
                again.apply(action)
            if len(again._actions) < len(self._actions) or position(again.state) != position(self.state):
                raise SaveError("the game's state was changed by something other than apply")
        return saves.write(start.state, start.flow is run, answers)

    @classmethod
    def load(cls, text: str | bytes, cards: Cards) -> "Game":
        """`cards` has each card, or gives it by its full name. Raises SaveError if one is missing or has changed.

        If a corrected rule forbids a play that the save depends on, it warns, and opens just before that play.
        """
        save = saves.read(text)
        if isinstance(save, Replay):
            try:
                game = cls.new(save.decks_of(cards), save.seed, save.settings)
            except IllegalDeck as error:
                raise SaveError(str(error)) from error
            if (found := replayed(game, save)) is not None:
                return found
            if game._give_again([(None, answer) for answer in save.answers]) and position(game.state) != save.position:
                warn("the save's answers now lead to another position than the one that was saved", SaveWarning, 2)
        else:
            game = cls(save.state(cards), run if save.has_begun else begin)
            game._give_again(save.answers)
        return game

    def _give_again(self, answers: Sequence[tuple[str | None, SavedAnswer]]) -> bool:
        """Each with the purpose of its prompt, if that is known. It stops at one that is no longer legal."""
        for number, (purpose, answer) in enumerate(answers, 1):
            prompt = self.waiting_for
            action = action_named(answer, prompt) if prompt and purpose in (None, prompt.purpose) else None
            if action is None or (isinstance(action, Concede) and not self._can_concede(action)):
                place = f"answer {number} of {len(answers)} ({' '.join(answer[:2]).strip()})"
                warn(f"the save's {place} is no longer legal, so the game opens just before it", SaveWarning, 3)
                return False
            self.apply(action)
        return True

    def _can_concede(self, action: Action) -> bool:
        seats = [player.seat for player in self.state.in_turn_order]
        return isinstance(action, Concede) and isinstance(action.seat, int) and action.seat in seats

    def _is_drawn_in_a_trial(self) -> bool:
        """A loop in the middle of a resolution cannot be copied, so the game is played to it again."""
        trial = copy_state(self._checkpoint.state)
        trial.is_trial = True
        try:
            return self._branch(self._checkpoint._replace(state=trial), len(self._actions)).state.is_drawn
        except (TypeError, CardError):  # from a use of a Range
            return False

    def _at_last_priority(self) -> _Checkpoint:
        """A suspended coroutine can be neither copied nor saved, so the answers since then are given again."""
        if self.waiting_for is None or self.waiting_for.purpose == "priority":
            return _Checkpoint(self.state, run, len(self._actions))
        if self._checkpoint.taken < self._last_priority:
            at_priority = self._branch(self._checkpoint, self._last_priority)
            self._checkpoint = _Checkpoint(at_priority.state, run, self._last_priority)
        return self._checkpoint

    def _branch(self, start: _Checkpoint, taken: int) -> "Game":
        """A new game from `start`, played on until `taken` of this game's actions have been taken."""
        other = object.__new__(Game)
        other._checkpoint, other._actions = self._checkpoint, self._actions[: start.taken]
        other._start(copy_state(start.state), start.flow)
        for action in self._actions[start.taken : taken]:
            other.apply(action)
        return other

    def _start(self, state: GameState, flow: Flow) -> None:
        self.state = state
        self.waiting_for: Prompt | None = None
        """The question to be answered next, or None once the game has ended."""
        self._last_priority = 0
        self._playing = flow(state)
        self._resume(None)

    def _resume(self, answer: object) -> None:
        state, self.waiting_for = self.state, None
        state.events_since_decision = 0
        try:
            prompt = self._playing.send(answer)
            self.waiting_for = None if state.over else prompt  # even in the middle of a resolution (CR 104.1)
        except StopIteration:
            pass
        except LongRun:
            state.over, self._playing = is_endless(state), run(state)
            self._resume(None)
        except PastLimit as limit:
            if state.has_run_long and not state.is_trial and self._is_drawn_in_a_trial():
                state.over = True
            else:
                state.stopped, state.stop_reason = True, str(limit)
        except Exception as error:
            if blamed := blame_card(error):
                raise blamed from error
            raise
