"""Events of players and their turns."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from cardc.runtime.model.events.base import Event
from cardc.runtime.model.objects import GameObject, Player
from cardc.runtime.model.state import GameState
from cardc.terms.facets import Facet
from cardc.terms.words import UPKEEP, Step


@dataclass(eq=False)
class LifeGain(Event):
    changes = Facet.LIFE

    player: Player
    amount: int

    def happen(self, game: GameState) -> Sequence[Event]:
        self.player.life += self.amount
        return ()


@dataclass(eq=False)
class LifeLoss(Event):
    changes = Facet.LIFE

    player: Player
    amount: int
    by_damage: bool = False

    def happen(self, game: GameState) -> Sequence[Event]:
        self.player.life -= self.amount
        return ()


@dataclass(eq=False)
class StepBegins(Event):
    """`player` is the active player."""

    changes = Facet.TURN

    player: Player
    step: Step

    def happen(self, game: GameState) -> Sequence[Event]:
        if self.step == UPKEEP:
            self.player.upkeeps_began_at = self.player.upkeeps_began_at[1], game.last_id
        return ()


@dataclass(eq=False)
class Reveal(Event):
    changes = Facet.NOTHING

    subject: GameObject
    player: Player


@dataclass(eq=False)
class Look(Event):
    """`subject` is shown to `player` alone (CR 701.20e)."""

    changes = Facet.NOTHING

    subject: GameObject
    player: Player


@dataclass(eq=False)
class PlayerAction(Event):
    """A keyword action that abilities can watch for: scry, shuffle, search, and the ones that rule files declare."""

    changes = Facet.UNLISTED

    player: Player
    name: str


@dataclass(eq=False)
class Defeat(Event):
    player: Player
    by_a_win: bool = False
    """Another player has won, which nothing that replaces losing can undo (CR 104.1)."""
    conceded: bool = False

    def happen(self, game: GameState) -> Sequence[Event]:
        self.player.lost = True
        game.in_turn_order = [player for player in game.in_turn_order if not player.lost]
        game.over = len(game.in_turn_order) < 2  # CR 104.2a, 104.4a
        if not game.over:
            self._note_last_known(game)
            game.note_change(Facet.EVERYTHING)  # effects that gave them control end (CR 800.4a)
        return ()

    def _note_last_known(self, game: GameState) -> None:
        player = self.player
        player.last_known = *(obj for obj in game.battlefield if obj.controller is player), *player.graveyard
        player.last_hand_size, player.last_library_size = len(player.hand), len(player.library)
