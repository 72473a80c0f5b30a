"""Prompts, and the actions that answer them. A prompt's `answers` are both its enumeration and its validation."""

from __future__ import annotations

from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, Literal

from msgspec import Struct

from cardc.runtime.model.objects import Entity, GameObject, Player
from cardc.terms.words import HAND, LIBRARY


# A prompt makes and hashes an action for each answer, which a struct does several times as fast as a dataclass.
class Pass(Struct, frozen=True):
    """Pass priority."""


class PlayLand(Struct, frozen=True):
    card: int
    way: int = 0


class Cast(Struct, frozen=True):
    card: int
    way: int = 0


class Activate(Struct, frozen=True):
    source: int
    ability: int


class Pick(Struct, frozen=True):
    """Choose the object or player with this id."""

    id: int


class Option(Struct, frozen=True):
    index: int


class Number(Struct, frozen=True):
    value: int


class Answer(Struct, frozen=True):
    yes: bool


class Done(Struct, frozen=True):
    """Choose no more."""


class Cancel(Struct, frozen=True):
    """Abandon the spell or ability being announced, which puts everything back."""


class Concede(Struct, frozen=True):
    """The player in this seat leaves the game (CR 104.3a). It is legal at any prompt, and among the answers of none."""

    seat: int


Action = Concede | Pass | PlayLand | Cast | Activate | Pick | Option | Number | Answer | Done | Cancel
PASS, DONE, CANCEL, YES, NO = Pass(), Done(), Cancel(), Answer(True), Answer(False)

Purpose = Literal[
    "priority", "target", "choice", "attacker", "defender", "blocked", "blocker", "assignment", "order", "mode",
    "color", "word", "number", "effect", "cost", "way", "payment", "mulligan",
]  # fmt: skip


@dataclass(eq=False, slots=True, weakref_slot=True)
class Prompt:
    """A question for one player. `answers` maps each legal action to what it stands for."""

    player: Player
    purpose: Purpose
    question: str
    answers: Mapping[Action, Any]
    about: Entity | None = None
    labels: Sequence[str] = ()
    """For `Option` answers, what each says."""

    @property
    def actions(self) -> tuple[Action, ...]:
        """The keys of `answers`, in an order that does not tell that of a library or of another player's hand."""
        return self._without_hidden_order() if self.purpose == "choice" else (*self.answers,)

    def _without_hidden_order(self) -> tuple[Action, ...]:
        actions = (*self.answers,)
        if not (hidden := [*filter(self._is_in_hidden_order, actions)]):
            return actions
        by_id, moved = iter(sorted(hidden, key=attrgetter("id"))), {*hidden}
        return tuple(next(by_id) if action in moved else action for action in actions)

    def _is_in_hidden_order(self, action: Action) -> bool:
        card = self.answers[action]
        if not (isinstance(action, Pick) and isinstance(card, GameObject)):
            return False
        return (
            card.owner.is_being_searched
            if card.zone == LIBRARY
            else card.zone == HAND and card.owner is not self.player
        )

    @property
    def activations(self) -> int:
        """How many abilities the player has activated this turn."""
        return self.player.activations

    def describe(self, action: Action) -> str:
        match action:
            case Option(index):
                return self.labels[index]
            case Answer(yes):
                return "yes" if yes else "no"
            case Pass() | Done() | Cancel():
                return type(action).__name__.lower()
            case _:
                return str(self.answers[action])

    def __await__(self) -> Generator[Prompt, Any, Any]:
        return (yield self)
