"""Prompts, and the actions that answer them. A prompt's `answers` are both its enumeration and its validation."""

from __future__ import annotations

from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from cardc.runtime.model.objects import Entity, Player


@dataclass(frozen=True, slots=True)
class Pass:
    """Pass priority."""


@dataclass(frozen=True, slots=True)
class PlayLand:
    card: int
    way: int = 0


@dataclass(frozen=True, slots=True)
class Cast:
    card: int
    way: int = 0


@dataclass(frozen=True, slots=True)
class Activate:
    source: int
    ability: int


@dataclass(frozen=True, slots=True)
class Pick:
    """Choose the object or player with this id."""

    id: int


@dataclass(frozen=True, slots=True)
class Option:
    index: int


@dataclass(frozen=True, slots=True)
class Number:
    value: int


@dataclass(frozen=True, slots=True)
class Answer:
    yes: bool


@dataclass(frozen=True, slots=True)
class Done:
    """Choose no more."""


@dataclass(frozen=True, slots=True)
class Cancel:
    """Abandon the spell or ability being announced, which puts everything back."""


Action = Pass | PlayLand | Cast | Activate | Pick | Option | Number | Answer | Done | Cancel
PASS, DONE, CANCEL, YES, NO = Pass(), Done(), Cancel(), Answer(True), Answer(False)

Purpose = Literal[
    "priority", "target", "choice", "attacker", "defender", "blocked", "blocker", "assignment", "order", "mode",
    "color", "word", "number", "effect", "cost", "way", "payment", "mulligan",
]  # fmt: skip


@dataclass(eq=False, slots=True)
class Prompt:
    """A question for one player. `answers` maps each legal action to what it stands for."""

    player: Player
    purpose: Purpose
    question: str
    answers: Mapping[Action, Any]
    about: Entity | None = None
    labels: Sequence[str] = ()
    """For `Option` answers, what each says."""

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
