"""Turns, steps and their turn-based actions (CR 500 to 514)."""

from cardc.runtime.casting.mana import empty_pool
from cardc.runtime.combat.attackers import declare_attackers
from cardc.runtime.combat.blockers import declare_blockers
from cardc.runtime.combat.damage import deal_combat_damage, first_strikers
from cardc.runtime.combat.status import end_combat
from cardc.runtime.effects.asking import pick_many
from cardc.runtime.effects.durations import miss_turn, reach
from cardc.runtime.effects.layers import refresh
from cardc.runtime.effects.pipeline import commit, perform, perform_moves
from cardc.runtime.engine.state_based import check_state
from cardc.runtime.engine.untapping import untap_step
from cardc.runtime.mechanics.player_designations import trigger_radiation
from cardc.runtime.model.abilities import Triggered, evaluate
from cardc.runtime.model.events import CountersPut, StepBegins, ZoneChange
from cardc.runtime.model.events.narration import MomentEnds, narrate
from cardc.runtime.model.history import History
from cardc.runtime.model.mandates import Mandate, StateAction
from cardc.runtime.model.objects import Player
from cardc.runtime.model.state import GameState
from cardc.runtime.verbs.library import draw_cards
from cardc.runtime.verbs.turns import (
    SKIPS_DRAW_STEP,
    SKIPS_EXTRA_TURNS,
    SKIPS_UNTAP_STEP,
    SKIPS_UPKEEP_STEP,
    spend_skip,
)
from cardc.terms import words
from cardc.terms.facets import Facet
from cardc.terms.words import GRAVEYARD, STEPS, Step

HAND_SIZE = "has this maximum hand size"
MORE_HAND_SIZE = "has a maximum hand size increased by so many"
LESS_HAND_SIZE = "has a maximum hand size reduced by so many"
NO_MAXIMUM_HAND_SIZE = "has no maximum hand size"
_SKIPPING_RULES = {words.UNTAP: SKIPS_UNTAP_STEP, words.UPKEEP: SKIPS_UPKEEP_STEP, words.DRAW: SKIPS_DRAW_STEP}
_HAND_SIZE = 7  # CR 402.2


class AttackInterrupted(Exception):
    """A player conceded while attackers were being chosen, so the choosing starts again."""


async def advance(game: GameState) -> bool:
    """End this step, and go on to the next in which players get priority. True if only the step has changed."""
    turn, was_quiet = game.turn, True
    while not game.over:
        was_quiet &= _end_step(game)
        step = game.steps_left[0] if game.steps_left else words.UNTAP
        stop = game.settings.stop_after
        if stop and (game.turn + (not game.steps_left), STEPS.index(step)) > (stop[0], STEPS.index(stop[1])):
            game.stopped = True
            break
        if not game.steps_left:
            _begin_turn(game)
        del game.steps_left[0]
        if not _is_skipped(game, step):
            game.step = step
            if await _begin_step(game, step):
                return was_quiet and game.turn == turn and step != words.CLEANUP and not game.unchecked
    return False


def _end_step(game: GameState) -> bool:
    """CR 500.5. True if there was no mana to lose and nothing to remove from combat."""
    is_quiet = True
    if game.step == words.END_COMBAT:
        is_quiet = not game.attackers
        end_combat(game)
        reach(game, "combat ends")
        refresh(game)
    for player in game.players:
        if player.pool:
            empty_pool(game, player)
            is_quiet = False
    return is_quiet


def _next_to_play(game: GameState) -> Player:
    while True:
        if game.extra_turns:
            player = game.extra_turns.pop()  # CR 500.7
            if game.ruled(SKIPS_EXTRA_TURNS, player):
                continue
        else:
            last, players = game.last_in_rotation, game.players
            player = game.last_in_rotation = game.active if last is None else players[(last.seat + 1) % len(players)]
        if spend_skip(player, "turn"):
            continue
        if not player.lost:  # CR 800.4k
            return player
        player.has_missed_a_turn = True
        miss_turn(game, player)


def _begin_turn(game: GameState) -> None:
    game.last_active, lasting = game.active, game.lasting
    active = game.active = _next_to_play(game)
    game.turn += 1
    active.turns_taken += 1
    game.steps_left = list(STEPS)
    game.in_turn_order = [p for p in game.players[active.seat :] + game.players[: active.seat] if not p.lost]
    game.last_turn, game.history, game.uses = game.history, History(), {}
    active.lands_played = game.resolutions_in_a_row = 0
    for player in game.players:
        player.activations = 0
    for obj in (*game.battlefield, *game.phased_out):  # CR 302.6, 702.26d
        if obj.controller is active:
            obj.summoning_sick = False
    reach(game, "turn begins")
    if game.lasting is not lasting:
        refresh(game)  # for the question of which steps are skipped


def _is_skipped(game: GameState, step: Step) -> bool:
    match step:
        case words.UNTAP | words.UPKEEP | words.DRAW:
            first_draw = step == words.DRAW and game.turn == 1 and len(game.players) == 2  # CR 103.8a
            return first_draw or game.ruled(_SKIPPING_RULES[step], game.active) or spend_skip(game.active, step)
        case words.BEGIN_COMBAT if spend_skip(game.active, step):
            del game.steps_left[: game.steps_left.index(words.END_COMBAT) + 1]
            return True
        case words.DECLARE_BLOCKERS | words.COMBAT_DAMAGE:  # CR 508.8
            return not game.attackers
        case words.FIRST_STRIKE_DAMAGE:  # CR 510.4
            return not game.attackers or not first_strikers(game)
        case _:
            return False


def _ignores_steps(game: GameState) -> bool:
    """Whether state-based actions are sure to find nothing new merely because a step has begun."""
    if game.watched & (game.stale | Facet.TURN | Facet.HISTORY | Facet.UNLISTED) or game.changed:
        return False
    if StateAction in game.standing or Mandate in game.standing:
        return False
    return str not in map(type, game.standing)  # a changed rule, which might hold only at certain times


async def _begin_step(game: GameState, step: Step) -> bool:
    """Returns whether players get priority in it."""
    active = game.active
    if step == words.UPKEEP:
        reach(game, "upkeep begins")
    if step == words.END:
        reach(game, "end step begins")
    settled, lasting = not game.unchecked and _ignores_steps(game), len(game.lasting)
    commit(game, [StepBegins(active, step)])
    game.unchecked = not settled or len(game.lasting) != lasting
    match step:
        case words.UNTAP:
            await untap_step(game)
            return False
        case words.DRAW:
            await draw_cards(game, active, 1)
        case words.MAIN1:  # CR 714.3c
            sagas = [obj for obj in game.battlefield if "Saga" in obj.subtypes and obj.controller is active]
            sagas = [s for s in sagas if any(isinstance(a, Triggered) and a.chapters for a in s.abilities.standing)]
            await perform(game, [CountersPut(saga, active, "lore", 1, by_effect=False) for saga in sagas])
            if "rad" in active.counters:
                trigger_radiation(game)
        case words.DECLARE_ATTACKERS:
            await _declare_attackers(game)
        case words.DECLARE_BLOCKERS:
            await declare_blockers(game)
        case words.FIRST_STRIKE_DAMAGE | words.COMBAT_DAMAGE:
            await deal_combat_damage(game, step == words.FIRST_STRIKE_DAMAGE)
        case words.CLEANUP:
            return await _clean_up(game)
        case _:
            pass
    return True


async def _declare_attackers(game: GameState) -> None:
    try:
        await declare_attackers(game)
    except AttackInterrupted:
        await _declare_attackers(game)


def _excess_cards(game: GameState, player: Player) -> int:
    """Effects on the maximum hand size apply in timestamp order (CR 613.11)."""
    kinds = (NO_MAXIMUM_HAND_SIZE, HAND_SIZE, MORE_HAND_SIZE, LESS_HAND_SIZE)
    rules = [found for kind in kinds if kind in game.standing for found in game.rules_for(kind, player)]
    most: int | None = _HAND_SIZE
    for rule, ctx in sorted(rules, key=lambda found: found[1].since or found[1].source.timestamp):
        amount = evaluate(rule.amount, ctx)
        if rule.kind in (NO_MAXIMUM_HAND_SIZE, HAND_SIZE):
            most = amount if rule.kind == HAND_SIZE else None
        elif most is not None:
            most += amount if rule.kind == MORE_HAND_SIZE else -amount
    return 0 if most is None else len(player.hand) - max(most, 0)


async def _clean_up(game: GameState) -> bool:
    """CR 514"""
    active = game.active
    if (excess := _excess_cards(game, active)) > 0:
        cards = await pick_many(game, active, "Discard which card?", active.hand, excess, excess)
        await perform_moves(game, [ZoneChange(card, GRAVEYARD, active, "discard") for card in cards])
    for obj in (*game.battlefield, *game.phased_out):  # CR 514.2
        obj.damage = 0
    reach(game, "turn ends")
    has_acted = await check_state(game)
    if game.observers:
        narrate(game, MomentEnds())
    if game.waiting or has_acted:  # CR 514.3a
        game.steps_left.insert(0, words.CLEANUP)
        return True
    return False
