"""Dungeons (CR 309), and venturing into them (CR 701.49)."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardc.runtime.effects.asking import pick_option
from cardc.runtime.effects.pipeline import commit
from cardc.runtime.effects.triggers import has_trigger_pending, trigger
from cardc.runtime.model.abilities import Triggered
from cardc.runtime.model.cards import Face
from cardc.runtime.model.context import Context
from cardc.runtime.model.dungeons import Dungeon, Venture
from cardc.runtime.model.events import Event, PlayerAction, ZoneChange
from cardc.runtime.model.mandates import StateAction
from cardc.runtime.model.objects import Player
from cardc.runtime.model.state import GameState
from cardc.terms.words import COMMAND, OUTSIDE


@dataclass(eq=False)
class DungeonCompleted(Event):
    """CR 309.7"""

    player: Player

    def happen(self, game: GameState) -> Sequence[Event]:
        at, self.player.venture = self.player.venture, None
        assert at is not None
        game.remove(at.card)
        self.player.dungeons_completed += 1
        return [PlayerAction(self.player, "complete a dungeon")]


def _is_finished(ctx: Context) -> bool:
    """CR 309.6"""
    at = ctx.you.venture
    return at is not None and not at.leads_to and not has_trigger_pending(ctx.game, at.card)


async def _complete(ctx: Context) -> None:
    commit(ctx.game, [DungeonCompleted(ctx.you)])


_COMPLETION = StateAction(zones=(COMMAND,), condition=_is_finished, take=_complete)


async def venture(ctx: Context, player: Player, *dungeons: Dungeon) -> None:
    """`dungeons` are those that the player may enter, if they are in none."""
    game = ctx.game
    at = player.venture
    if at is not None and at.leads_to:
        rooms = [(room.name, number) for number, room in enumerate(at.dungeon.rooms) if room.name in at.leads_to]
        at = player.venture = at._replace(room=await pick_option(game, player, "Which room?", rooms, "word"))
    else:
        commit(game, [DungeonCompleted(player)] if at else [])
        dungeon = await pick_option(game, player, "Which dungeon?", [(one.name, one) for one in dungeons], "word")
        face = Face(name=dungeon.name, types=(), abilities=(_COMPLETION,))
        move = ZoneChange(game.new_object(face.as_card(), face, player, OUTSIDE), COMMAND, player)
        commit(game, [move])
        assert move.arrived is not None
        at = player.venture = Venture(dungeon, move.arrived, 0)
    room = at.dungeon.rooms[at.room]
    trigger(Triggered(text=room.name, effect=room.effect), Context(game, at.card, player))  # CR 309.4c
    commit(game, [PlayerAction(player, "venture")])
