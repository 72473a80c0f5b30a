"""Priority (CR 117): the loop that a game is. It can be started afresh from any state at which a player has it."""

from typing import Any

from cardc.runtime.casting.activation import SpecialAction, Use, activate, can_activate, is_activator
from cardc.runtime.casting.prohibitions import is_frozen
from cardc.runtime.casting.screening import Screen
from cardc.runtime.casting.spells import can_cast, can_play_land_as, cast, has_land_play, play_land
from cardc.runtime.casting.ways_to_play import Way
from cardc.runtime.effects.loops import count_resolution, rounds
from cardc.runtime.effects.triggers import collect_state_triggers
from cardc.runtime.engine.stack import resolve_top, stack_triggers
from cardc.runtime.engine.state_based import check_state
from cardc.runtime.engine.turns import advance
from cardc.runtime.model.abilities import ManaAbility
from cardc.runtime.model.events.narration import PriorityUsed, narrate
from cardc.runtime.model.objects import Player
from cardc.runtime.model.prompts import PASS, Action, Prompt
from cardc.runtime.model.state import GameState

Actions = dict[Action, Any]


async def run(game: GameState) -> None:
    if game.turn == 0:
        await advance(game)
    known: dict[tuple[Player, bool], Actions] = {}  # by who has priority, and whether at sorcery timing
    while True:
        if game.unchecked or game.waiting:
            known = {}
            await _settle(game)
        if game.over or game.stopped:
            return
        player = game.priority = game.next_player(game.priority) if game.priority.lost else game.priority
        if game.offered is None:
            moment = player, game.has_sorcery_timing(player)
            game.offered, game.step_was_read = known.get(moment), False
            if game.offered is None:
                game.offered = priority_actions(game, player)
                if not game.step_was_read:
                    known[moment] = game.offered
        taken = await Prompt(player, "priority", "You have priority", game.offered)
        game.offered = None
        if game.observers:
            narrate(game, PriorityUsed(player, taken))
        if taken is not PASS:
            known, game.resolutions_in_a_row = {}, 0
        if isinstance(taken, Way):
            if taken.is_land:
                await play_land(game, player, taken)
            elif not await cast(game, player, taken):
                continue
            game.passes = 0  # CR 117.3c
        elif isinstance(taken, Use):
            if await activate(game, player, taken):
                game.passes = 0
        elif game.passes + 1 < len(game.in_turn_order):  # CR 117.3d
            game.passes += 1
            game.priority = game.next_player(player)
        elif game.stack:  # CR 117.4
            await move_on(game)
            known, game.passes, game.priority = {}, 0, game.active
            count_resolution(game)
        else:
            if not await advance(game):
                known = {}
            game.passes, game.priority = 0, game.active


async def move_on(game: GameState) -> None:
    """From when all players have passed until one next gets priority."""
    await (resolve_top(game) if game.stack else advance(game))
    if game.turn_has_ended:  # CR 724.1d
        game.turn_has_ended = False
        await advance(game)
    await _settle(game)


async def _settle(game: GameState) -> None:
    """CR 117.5"""
    for _ in rounds(game):
        if game.stopped or not (game.unchecked or game.waiting):
            return
        collect_state_triggers(game)
        await check_state(game)
        collect_state_triggers(game)
        if game.waiting and not game.over:
            await stack_triggers(game)
            game.unchecked = True


def priority_actions(game: GameState, player: Player) -> Actions:
    actions: Actions = {PASS: PASS}
    frozen, screen = is_frozen(game), Screen(game, player)
    game.plain_mana = {}
    try:
        may_play_land = None
        for (action, way, least), is_paid_for in () if frozen else screen.plays():
            if least is not None:
                if can_cast(game, player, way, is_paid_for):
                    actions[action] = way
                continue
            if may_play_land is None:
                may_play_land = screen.sorcery_timing and has_land_play(game, player)  # CR 305.1
            if may_play_land and can_play_land_as(game, player, way):
                actions[action] = way
        for action, use, _, _, _ in screen.activations():
            source, ability = use
            is_barred = frozen and not isinstance(ability, SpecialAction | ManaAbility)  # CR 702.61b
            if not is_barred and is_activator(game, player, source, ability) and can_activate(game, player, *use):
                actions[action] = use
    finally:
        game.plain_mana = None
    return actions
