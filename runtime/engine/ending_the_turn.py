"""Ending the turn in the middle of a resolution (CR 724)."""

from cardc.runtime.combat.status import end_combat
from cardc.runtime.effects.pipeline import commit, perform_moves
from cardc.runtime.engine.state_based import check_state
from cardc.runtime.model.context import Context
from cardc.runtime.model.events import LeftStack, ZoneChange
from cardc.terms.words import CLEANUP, EXILE


async def end_turn(ctx: Context) -> None:
    """CR 724.1"""
    game = ctx.game
    game.waiting.clear()
    resolving, abilities = game.resolving, [obj for obj in game.stack if obj.ability is not None]
    for obj in abilities:
        game.remove(obj)
    spells = [ZoneChange(obj, EXILE, ctx.you, "resolve") for obj in game.stack]
    leaving = [*abilities, *(move.subject for move in await perform_moves(game, spells))]
    commit(game, [LeftStack(obj, "removed", "the turn ended") for obj in leaving if obj is not resolving])
    commit(game, [LeftStack(obj, "resolved") for obj in leaving if obj is resolving])
    await check_state(game)
    end_combat(game)
    game.steps_left, game.turn_has_ended = [CLEANUP], True
