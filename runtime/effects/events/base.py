"""What every event has."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from cardc.runtime.model.objects import Entity, GameObject, Player
from cardc.runtime.model.state import GameState
from cardc.terms.words import Step


class Event:
    """Each kind has those of the roles below that make sense for it, and pronouns in card text refer to them."""

    looks_back = False
    """Triggers see the game as it was just before (CR 603.10)."""
    inert: ClassVar[bool] = False
    """It changes nothing that continuous effects or state-based actions read."""

    subject: GameObject
    other: GameObject
    stacked: GameObject
    """The spell that was cast, or the ability that was activated."""
    player: Player
    recipient: Entity
    amount: int
    cancelled = False
    culprits: tuple[Player, ...] = ()
    """Who controls the spell or ability that moved or tapped the subject, if one did."""
    x = 0
    """The X of the ability that was activated, or that made the subject monstrous."""
    during: Step
    """The step in which it happened."""
    batch: Event
    """The first of the events that happened together with it."""

    def happen(self, game: GameState) -> Sequence[Event]:
        """Change the state, and return any other events that this one also is."""
        return ()

    def affected(self) -> Player:
        """Who orders the replacement effects (CR 616.1)."""
        affected = getattr(self, "recipient", None) or getattr(self, "subject", None) or self.player
        return affected.controller if isinstance(affected, GameObject) else affected

    def cancel(self) -> None:
        self.cancelled = True
