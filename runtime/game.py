"""A game as a reducer: read `waiting_for`, pick one of `legal_actions()`, and `apply` it."""

from collections.abc import Coroutine, Sequence
from typing import Any

from cardc.runtime.errors import IllegalAction, blame_card
from cardc.runtime.model.cards import Card
from cardc.runtime.model.objects import Player
from cardc.runtime.model.prompts import Action, Prompt
from cardc.runtime.model.state import GameState, Settings
from cardc.runtime.priority import run
from cardc.runtime.verbs.library import draw_cards
from cardc.terms.words import LIBRARY

_DEFAULT_SETTINGS = Settings()


class Game:
    def __init__(self, state: GameState, flow: Coroutine[Prompt, Any, None] | None = None) -> None:
        """Play on from `state`. `flow` is the coroutine to drive, when there is set-up to do before `run`."""
        self.state = state
        self.waiting_for: Prompt | None = None
        """The question to be answered next, or None once the game has ended."""
        self._flow = flow or run(state)
        self._resume(None)

    @classmethod
    def new(cls, decks: Sequence[Sequence[Card]], seed: int = 0, settings: Settings = _DEFAULT_SETTINGS) -> "Game":
        """Shuffle, draw opening hands and begin. The first deck's player goes first."""
        state = GameState([Player(seat, "ABCD"[seat], 20) for seat in range(len(decks))], seed, settings)
        for player, deck in zip(state.players, decks, strict=True):
            for card in deck:
                state.add(state.new_object(card, card.resting_face, player, LIBRARY))
        return cls(state, _play_from_start(state))

    def legal_actions(self) -> list[Action]:
        return list(self.waiting_for.answers) if self.waiting_for else []

    def apply(self, action: Action) -> None:
        """Take one of the legal actions. Anything else raises IllegalAction and changes nothing."""
        prompt = self.waiting_for
        if prompt is None:
            raise IllegalAction("the game is over")
        if action not in prompt.answers:
            raise IllegalAction(f"{action} does not answer {prompt.player}'s prompt: {prompt.question}")
        self._resume(prompt.answers[action])

    @property
    def winner(self) -> Player | None:
        left = self.state.in_turn_order
        return left[0] if self.state.over and left else None

    def _resume(self, answer: object) -> None:
        self.waiting_for = None
        try:
            self.waiting_for = self._flow.send(answer)
        except StopIteration:
            pass
        except Exception as error:
            if blamed := blame_card(error):
                raise blamed from error
            raise


async def _play_from_start(state: GameState) -> None:
    for player in state.players:
        state.random.shuffle(player.library)
        await draw_cards(state, player, 7)
    await run(state)
