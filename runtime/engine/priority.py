"""Priority (CR 117): the loop that a game is. It can be started afresh from any state at which a player has it."""

from typing import Any

from cardc.runtime.casting.activation import SpecialAction, Use, activate
from cardc.runtime.casting.prohibitions import is_frozen
from cardc.runtime.casting.screening import Screen
from cardc.runtime.casting.spells import can_play_land_as, cast, has_land_play, play_land
from cardc.runtime.casting.ways_to_play import Way
from cardc.runtime.effects.loops import count_resolution, rounds
from cardc.runtime.effects.triggers import collect_state_triggers
from cardc.runtime.engine.stack import resolve_top, stack_triggers
from cardc.runtime.engine.state_based import check_state, is_plainly_in_order
from cardc.runtime.engine.turns import advance
from cardc.runtime.model.abilities import ManaAbility
from cardc.runtime.model.events.narration import PriorityUsed, narrate
from cardc.runtime.model.objects import Player
from cardc.runtime.model.prompts import PASS, Action, Prompt
from cardc.runtime.model.state import GameState

Actions = dict[Action, Any]
_ASKING_TURN = 50
"""No pass is skipped in one turn of so many, so that a game in which nobody can act or lose comes back to its caller."""


async def run(game: GameState) -> None:
    if game.turn == 0:
        await advance(game)
    known: dict[Player | None, Actions] = {}  # by who has priority, or None for the active player at sorcery timing
    skips = False  # a game goes on from the prompt at which it was copied or saved
    while True:
        if game.unchecked or game.waiting:
            known = {}
            if not is_plainly_in_order(game):
                await _settle(game)
        if game.over or game.stopped:
            return
        if (player := game.priority).lost:
            player = game.priority = game.next_player(player)
        moment = None if player is game.active and not game.stack and game.has_sorcery_timing(player) else player
        if (offered := game.offered or known.get(moment)) is None:
            game.step_was_read = False
            offered = priority_actions(game, player)
            if not game.step_was_read:
                known[moment] = offered
        if (may_skip := skips and game.turn % _ASKING_TURN != 0) and len(offered) == 1:
            taken, game.events_since_decision = PASS, 0
        else:
            game.offered = offered
            taken = await Prompt(player, "priority", "You have priority", offered)
            game.offered, skips = None, game.settings.skip_forced_passes
        if game.observers:
            narrate(game, PriorityUsed(player, taken))
        if taken is not PASS:
            known, game.resolutions_in_a_row = {}, 0
            if await _take(game, player, taken):
                game.passes = 0  # CR 117.3c
        elif game.passes + 1 < len(game.in_turn_order):  # CR 117.3d
            game.passes += 1
            game.priority = game.next_player(player)
        elif game.stack:  # CR 117.4
            await move_on(game)
            known, game.passes, game.priority = {}, 0, game.active
            count_resolution(game)
        else:
            is_idle = may_skip and not game.observers and _can_only_pass(game, known)
            if not await advance(game, is_idle=is_idle):
                known = {}
            game.passes, game.priority = 0, game.active


def _can_only_pass(game: GameState, known: dict[Player | None, Actions]) -> bool:
    for player in game.in_turn_order:
        if player not in known or len(known[player]) > 1:
            return False
    return True


async def _take(game: GameState, player: Player, taken: object) -> bool:
    """False if it was abandoned."""
    if isinstance(taken, Use):
        return await activate(game, player, taken)
    assert isinstance(taken, Way)
    if taken.is_land:
        await play_land(game, player, taken)
        return True
    return await cast(game, player, taken) is not None


async def move_on(game: GameState) -> None:
    """From when all players have passed until one next gets priority."""
    await (resolve_top(game) if game.stack else advance(game))
    if game.turn_has_ended:  # CR 724.1d
        game.turn_has_ended = False
        await advance(game)
    if not is_plainly_in_order(game):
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
    if (screen := game.screens.get(player)) is None:
        screen = game.screens[player] = Screen(game, player)
    sorcery_timing = player is game.active and not game.stack and game.has_sorcery_timing(player)
    frozen = game.spells and is_frozen(game)
    game.plain_mana = {}
    try:
        may_play_land = sorcery_timing and has_land_play(game, player)  # CR 305.1
        for play, is_paid_for in screen.plays(sorcery_timing):
            if play.least is None:
                if may_play_land and can_play_land_as(game, player, play.way):
                    actions[play.action] = play.way
            elif not frozen and play.can_be_cast(game, player, sorcery_timing, is_paid_for):
                actions[play.action] = play.way
        for activation in screen.activations(sorcery_timing):
            is_barred = frozen and not isinstance(activation.use.ability, SpecialAction | ManaAbility)  # CR 702.61b
            if not is_barred and activation.can_be_used(game, player):
                actions[activation.action] = activation.use
    finally:
        game.plain_mana = None
    return actions
