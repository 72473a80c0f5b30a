"""Dungeons (CR 309), and venturing into them (CR 701.49)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from cardc.runtime.effects.asking import pick_option
from cardc.runtime.effects.pipeline import commit
from cardc.runtime.effects.triggers import has_trigger_pending, trigger
from cardc.runtime.model.abilities import Instructions, Modes, Triggered
from cardc.runtime.model.cards import Card, Face
from cardc.runtime.model.context import Context
from cardc.runtime.model.events import Event, PlayerAction, ZoneChange
from cardc.runtime.model.mandates import StateAction
from cardc.runtime.model.objects import GameObject, Player
from cardc.runtime.model.state import GameState
from cardc.terms.words import COMMAND, OUTSIDE


class DungeonRoom(NamedTuple):
    name: str
    effect: Instructions | Modes
    leads_to: tuple[str, ...] = ()


@dataclass(eq=False)
class Dungeon:
    name: str
    rooms: tuple[DungeonRoom, ...]
    """The topmost is first."""

    @cached_property
    def card(self) -> Card:
        completion = StateAction(zones=(COMMAND,), condition=_is_finished, take=_complete)
        return Card(self.name, (Face(name=self.name, types=(), abilities=(completion,)),))


class _Venture(NamedTuple):
    """Where a player's venture marker is."""

    dungeon: Dungeon
    card: GameObject
    room: int

    @property
    def leads_to(self) -> tuple[str, ...]:
        return self.dungeon.rooms[self.room].leads_to


@dataclass(eq=False)
class DungeonCompleted(Event):
    """CR 309.7"""

    player: Player

    def happen(self, game: GameState) -> Sequence[Event]:
        at: _Venture = self.player.notes.pop("venture")
        game.remove(at.card)
        self.player.notes["dungeons completed"] = dungeons_completed(self.player) + 1
        return [PlayerAction(self.player, "complete a dungeon")]


def dungeons_completed(player: Player) -> int:
    return int(player.notes.get("dungeons completed", 0))


def _is_finished(ctx: Context) -> bool:
    """CR 309.6"""
    at: _Venture | None = ctx.you.notes.get("venture")
    return at is not None and not at.leads_to and not has_trigger_pending(ctx.game, at.card)


async def _complete(ctx: Context) -> None:
    commit(ctx.game, [DungeonCompleted(ctx.you)])


async def venture(ctx: Context, player: Player, *dungeons: Dungeon) -> None:
    """`dungeons` are those that the player may enter, if they are in none."""
    game = ctx.game
    at: _Venture | None = player.notes.get("venture")
    if at is not None and at.leads_to:
        rooms = [(room.name, number) for number, room in enumerate(at.dungeon.rooms) if room.name in at.leads_to]
        at = player.notes["venture"] = at._replace(room=await pick_option(game, player, "Which room?", rooms, "word"))
    else:
        commit(game, [DungeonCompleted(player)] if at else [])
        dungeon = await pick_option(game, player, "Which dungeon?", [(one.name, one) for one in dungeons], "word")
        move = ZoneChange(game.new_object(dungeon.card, dungeon.card.faces[0], player, OUTSIDE), COMMAND, player)
        commit(game, [move])
        assert move.arrived is not None
        at = player.notes["venture"] = _Venture(dungeon, move.arrived, 0)
    room = at.dungeon.rooms[at.room]
    trigger(Triggered(text=room.name, effect=room.effect), Context(game, at.card, player))  # CR 309.4c
    commit(game, [PlayerAction(player, "venture")])
