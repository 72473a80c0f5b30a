"""A game as a reducer: read `waiting_for`, pick one of `legal_actions()`, and `apply` it."""

from collections.abc import Callable, Coroutine, Mapping, Sequence
from typing import Any, NamedTuple

from cardc.runtime.engine.priority import run
from cardc.runtime.errors import IllegalAction, IllegalDeck, SaveError, blame_card
from cardc.runtime.model.cards import Card
from cardc.runtime.model.objects import Player
from cardc.runtime.model.prompts import Action, Prompt
from cardc.runtime.model.size_limits import PastLimit
from cardc.runtime.model.state import GameState, Settings
from cardc.runtime.persistence import saves
from cardc.runtime.persistence.copying import copy_state
from cardc.runtime.setup import Deck, Setup, begin
from cardc.runtime.views import View, view

Flow = Callable[[GameState], Coroutine[Prompt, Any, None]]
_DEFAULT_SETTINGS = Settings()


class _Checkpoint(NamedTuple):
    """A state that is never played on, how to play on from a copy of it, and how many actions led to it."""

    state: GameState
    flow: Flow
    taken: int


class Game:
    __slots__ = ("_actions", "_checkpoint", "_last_priority", "_playing", "_setup", "state", "waiting_for")

    def __init__(self, state: GameState, flow: Flow = run) -> None:
        """Play on from `state`. Give a `flow` when there is set-up to do before `run`."""
        self._setup: Setup | None = None
        self._actions: list[Action] = []
        state.offered, state.frozen, state.selections = None, None, {}  # the caller may have changed the state
        self._checkpoint = _Checkpoint(copy_state(state), flow, 0)
        self._start(state, flow)

    @classmethod
    def new(
        cls, decks: Sequence[Deck | Sequence[Card]], seed: int = 0, settings: Settings = _DEFAULT_SETTINGS
    ) -> "Game":
        """Shuffle, draw opening hands and ask about mulligans. The first deck's player goes first."""
        whole = (deck if isinstance(deck, Deck) else Deck(deck) for deck in decks)
        setup = Setup(tuple(Deck(*map(tuple, deck)) for deck in whole), seed, settings)
        game = cls(setup.first_state(), begin)
        game._setup = setup
        return game

    def legal_actions(self) -> list[Action]:
        return list(self.waiting_for.answers) if self.waiting_for else []

    def apply(self, action: Action) -> None:
        """Take one of the legal actions. Anything else raises IllegalAction and changes nothing."""
        prompt = self.waiting_for
        if prompt is None:
            raise IllegalAction("the game is over")
        try:
            answer = prompt.answers[action]
        except (KeyError, TypeError):
            raise IllegalAction(f"{action!r} does not answer {prompt.player}'s prompt: {prompt.question}") from None
        if prompt.purpose == "priority":
            self._last_priority = len(self._actions)
        self._actions.append(action)
        self._resume(answer)

    @property
    def winner(self) -> Player | None:
        return self.state.winner

    @property
    def stop_reason(self) -> str | None:
        """The size limit at which the game stopped, if it did."""
        return self.state.stop_reason

    def copy(self) -> "Game":
        """An independent game at the same prompt. The same actions take both the same way."""
        if self.waiting_for is None or self.waiting_for.purpose == "priority":
            return self._branch(_Checkpoint(self.state, run, len(self._actions)), len(self._actions))
        # A suspended coroutine cannot be copied, so the answers since the last priority are given again.
        if self._checkpoint.taken < self._last_priority:
            at_priority = self._branch(self._checkpoint, self._last_priority)
            self._checkpoint = _Checkpoint(at_priority.state, run, self._last_priority)
        return self._branch(self._checkpoint, len(self._actions))

    def view(self, seat: int) -> View:
        """What the player in this seat may know."""
        return view(self.state, self.state.players[seat], self.waiting_for)

    def save(self) -> str:
        """The game as JSON, for `load`."""
        if self._setup is None:
            raise SaveError("only a game that began with Game.new can be saved")
        again, answers = Game.new(*self._setup), []
        for action in self._actions:
            if again.waiting_for is None or action not in again.waiting_for.answers:
                break
            answers.append(saves.name_of(action, again.waiting_for))
            again.apply(action)
        if len(answers) < len(self._actions) or saves.position(again.state) != saves.position(self.state):
            raise SaveError("the game's state was changed by something other than apply")
        return saves.write(self._setup, answers, self.state)

    @classmethod
    def load(cls, text: str | bytes, cards: Mapping[str, Card] | Callable[[str], Card]) -> "Game":
        """`cards` gives each card by its full name. Raises SaveError if one is missing or has changed."""
        setup, save = saves.read(text, cards.__getitem__ if isinstance(cards, Mapping) else cards)
        try:
            game = cls.new(*setup)
        except IllegalDeck as error:
            raise SaveError(str(error)) from error
        for number, answer in enumerate(save.answers, 1):
            if game.waiting_for is None or (action := saves.action_named(answer, game.waiting_for)) is None:
                raise SaveError(f"answer {number} of the save is not legal: {answer!r}")
            game.apply(action)
        if saves.position(game.state) != save.position:
            raise SaveError("the save's answers do not lead to the position that was saved")
        return game

    def _branch(self, start: _Checkpoint, taken: int) -> "Game":
        """A new game from `start`, played on until `taken` of this game's actions have been taken."""
        other = object.__new__(Game)
        other._setup, other._checkpoint, other._actions = self._setup, self._checkpoint, self._actions[: start.taken]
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
        except PastLimit as limit:
            state.stopped, state.stop_reason = True, str(limit)
        except Exception as error:
            if blamed := blame_card(error):
                raise blamed from error
            raise
