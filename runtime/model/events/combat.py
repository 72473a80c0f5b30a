"""Attacks, blocks, fights and damage."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from cardc.runtime.model.events.base import Event
from cardc.runtime.model.objects import Entity, GameObject, Player
from cardc.runtime.model.state import GameState
from cardc.terms.facets import Facet
from cardc.terms.keywords import DEATHTOUCH, INFECT, WITHER
from cardc.terms.words import CREATURE


@dataclass(eq=False)
class Damage(Event):
    """`subject` deals it."""

    changes = Facet.UNLISTED
    remembers = ("subject", "recipient")

    subject: GameObject
    recipient: Entity
    amount: int
    combat: bool = False
    preventable: bool = True
    prevented: int = 0
    split_off: Damage | None = None
    """The part that a replacement effect has just redirected."""

    def happen(self, game: GameState) -> Sequence[Event]:
        recipient, keywords = self.recipient, self.subject.keywords
        if isinstance(recipient, GameObject) and CREATURE in recipient.types:
            if WITHER not in keywords and INFECT not in keywords:
                recipient.damage += self.amount  # CR 120.3e
            if DEATHTOUCH in keywords:
                recipient.is_deathtouched = True
            game.select_again(recipient)
        elif self.combat and isinstance(recipient, Player) and self.subject.is_commander:  # CR 903.10a
            for card in self.subject.commander_cards:
                commander = (self.subject.owner.seat, card)
                recipient.commander_damage[commander] = recipient.commander_damage.get(commander, 0) + self.amount
        return ()


@dataclass(eq=False)
class Fighting(Event):
    changes = Facet.NOTHING

    subject: GameObject


@dataclass(eq=False)
class Attack(Event):
    changes = Facet.COMBAT
    remembers = ("subject", "recipient")

    subject: GameObject
    recipient: Entity
    player: Player


@dataclass(eq=False)
class Block(Event):
    """`subject` blocks `other`."""

    changes = Facet.COMBAT
    remembers = ("subject", "other")

    subject: GameObject
    other: GameObject
    attacked: Entity | None


@dataclass(eq=False)
class BecomesBlocked(Event):
    """A block as seen from the attacker: `subject` is the attacker and `other` the blocker (CR 509.1h)."""

    changes = Facet.COMBAT
    remembers = ("subject", "other")

    subject: GameObject
    other: GameObject
    attacked: Entity | None


@dataclass(eq=False)
class Unblocked(Event):
    changes = Facet.COMBAT

    subject: GameObject
    attacked: Entity | None
    """What it was attacking, which still counts once it has been removed from combat (CR 508.5)."""
