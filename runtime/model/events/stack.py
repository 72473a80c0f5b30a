"""Events of the stack, and of making and paying mana."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from cardc.runtime.model.abilities import Activatable, Mana
from cardc.runtime.model.events.base import Event
from cardc.runtime.model.objects import Entity, GameObject, Player
from cardc.runtime.model.state import GameState
from cardc.terms.facets import Facet
from cardc.terms.words import COMMAND


@dataclass(eq=False)
class ManaAdded(Event):
    """`subject` made it. `by_tapping` is being "tapped for mana" (CR 106.12)."""

    changes = Facet.NOTHING

    subject: GameObject
    player: Player
    mana: Mana
    by_tapping: bool = False


@dataclass(eq=False)
class ManaSpent(Event):
    """Seen only by what came with that mana (CR 106.6). `subject` is the spell."""

    changes = Facet.UNLISTED

    subject: GameObject
    player: Player


@dataclass(eq=False)
class LifePaid(Event):
    """Follows the loss of life that the payment was."""

    changes = Facet.NOTHING

    player: Player
    amount: int


@dataclass(eq=False)
class PutOnStack(Event):
    """Any spell, copy or ability, once its choices are made."""

    changes = Facet.NOTHING

    subject: GameObject


@dataclass(eq=False)
class LeftStack(Event):
    changes = Facet.UNLISTED

    subject: GameObject
    reason: Literal["resolved", "countered", "illegal targets", "removed"]
    detail: str = ""


@dataclass(eq=False)
class SpellCast(Event):
    changes = Facet.UNLISTED
    remembers = ("subject",)

    subject: GameObject
    player: Player

    def happen(self, game: GameState) -> Sequence[Event]:
        self.stacked, self.during = self.subject, game.step
        self.player.has_cast_a_spell = True
        spell, casts = self.subject, self.player.commander_casts
        if spell.cast.origin == COMMAND and spell.is_commander:  # CR 903.8
            casts[spell.card] = casts.get(spell.card, 0) + 1
        return ()


@dataclass(eq=False)
class Activation(Event):
    """`subject` is the ability's source, and `other` the ability on the stack or, for a mana ability, the source too."""

    changes = Facet.UNLISTED
    remembers = ("subject",)

    subject: GameObject
    player: Player
    ability: Activatable
    other: GameObject
    x: int = 0

    def happen(self, game: GameState) -> Sequence[Event]:
        self.stacked = self.other
        self.player.activations += self.other is not self.subject
        return ()


@dataclass(eq=False)
class Targeting(Event):
    """`other`, which `player` controls, has `recipient` as a target."""

    changes = Facet.NOTHING
    remembers = ("recipient", "other")

    recipient: Entity
    other: GameObject
    player: Player
