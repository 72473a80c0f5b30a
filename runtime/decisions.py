"""What a policy is given in place of the prompt, which leads to every hand and library."""

from random import Random
from typing import Any, Protocol
from weakref import ref

from cardc.runtime.errors import IllegalAction
from cardc.runtime.model.prompts import Action, Prompt, Purpose
from cardc.runtime.model.state import GameState
from cardc.runtime.views import PlayerView, View, describe, see_player, view


class _Game(Protocol):
    state: GameState
    waiting_for: Prompt | None

    def sample(self, seat: int, rng: Random) -> Any: ...


class Decision:
    """The open question, as the player who must answer it sees it. It gives out nothing that they may not know.

    All but its attributes are worked out when asked for, and so only until the question has been answered.
    """

    __slots__ = ("_game", "_prompt", "_view", "actions", "purpose", "question", "seat")

    def __init__(self, game: _Game, prompt: Prompt) -> None:
        self.seat: int = prompt.player.seat
        self.purpose: Purpose = prompt.purpose
        self.question: str = prompt.question
        self.actions: tuple[Action, ...] = prompt.actions
        """The legal ones."""
        self._game, self._prompt = ref(game), ref(prompt)
        self._view: View | None = None

    @property
    def view(self) -> View:
        if self._view is None:
            game, prompt = self._open()
            self._view = view(game.state, prompt.player, prompt)
        return self._view

    @property
    def player(self) -> PlayerView:
        """The one who decides."""
        game, prompt = self._open()
        return see_player(game.state, prompt.player, prompt.player)

    @property
    def activations(self) -> int:
        """How many abilities the player has activated this turn."""
        return self._open()[1].player.activations

    @property
    def answers(self) -> dict[Action, str]:
        """Each legal action, and what it says."""
        return {action: self.describe(action) for action in self.actions}

    def describe(self, action: Action) -> str:
        game, prompt = self._open()
        return describe(game.state, prompt, action)

    def sample(self, rng: Random) -> Any:
        """A `Game` that the deciding player cannot tell from the real one."""
        return self._open()[0].sample(self.seat, rng)

    def _open(self) -> tuple[_Game, Prompt]:
        game, prompt = self._game(), self._prompt()
        if game is None or prompt is None or game.waiting_for is not prompt:
            raise IllegalAction("this decision has been made, or its game is no longer kept")
        return game, prompt
