"""Turns, steps and their turn-based actions (CR 500 to 514)."""

from collections.abc import Awaitable, Callable
from operator import attrgetter

from cardc.runtime.casting.mana import empty_pool
from cardc.runtime.combat.attackers import declare_attackers
from cardc.runtime.combat.blockers import declare_blockers
from cardc.runtime.combat.damage import deal_combat_damage, first_strikers
from cardc.runtime.combat.status import end_combat
from cardc.runtime.effects.asking import pick_many
from cardc.runtime.effects.durations import miss_turn, reach
from cardc.runtime.effects.layers import refresh
from cardc.runtime.effects.pipeline import commit, perform, perform_moves
from cardc.runtime.engine.state_based import check_state, is_plainly_in_order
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
_NEED_ATTACKERS = frozenset({words.DECLARE_BLOCKERS, words.FIRST_STRIKE_DAMAGE, words.COMBAT_DAMAGE})
_SKIPPABLE = frozenset({*_SKIPPING_RULES, *_NEED_ATTACKERS, words.BEGIN_COMBAT})
_MAIN_PHASES = words.MAIN1, words.MAIN2
_HAND_SIZE_RULES = (NO_MAXIMUM_HAND_SIZE, HAND_SIZE, MORE_HAND_SIZE, LESS_HAND_SIZE)
_HAND_SIZE = 7  # CR 402.2
_OF_A_STEP = Facet.TURN | Facet.HISTORY | Facet.UNLISTED


class AttackInterrupted(Exception):
    """A player conceded while attackers were being chosen, so the choosing starts again."""


async def advance(game: GameState, *, is_idle: bool = False) -> bool:
    """End this step, and go on to the next in which players get priority. True if only the step has changed.

    `is_idle` if they can all only pass outside a main phase, and need not be given priority until that may be otherwise.
    """
    turn, was_quiet, stop = game.turn, _end_step(game), game.settings.stop_after
    while not game.over:
        step = game.steps_left[0] if game.steps_left else words.UNTAP
        if stop and (game.turn + (not game.steps_left), STEPS.index(step)) > (stop[0], STEPS.index(stop[1])):
            game.stopped = True
            break
        if not game.steps_left:
            _begin_turn(game)
        del game.steps_left[0]
        if step in _SKIPPABLE and _is_skipped(game, step):
            continue
        _begin_step(game, step)
        if step in _TURN_BASED_ACTIONS:
            await _TURN_BASED_ACTIONS[step](game)
        if step != words.UNTAP and (step != words.CLEANUP or await _clean_up(game)):  # CR 502.4, 514.3
            was_quiet = was_quiet and game.turn == turn and step != words.CLEANUP and not game.unchecked
            if not (is_idle and was_quiet) or game.waiting or step in _MAIN_PHASES:
                return was_quiet
        was_quiet = _end_step(game) and was_quiet
    return False


def _end_step(game: GameState) -> bool:
    """CR 500.5. True if there was no mana to lose and nothing to remove from combat."""
    is_quiet = True
    if game.step == words.END_COMBAT:
        is_quiet = not game.attackers
        if game.attackers or game.lasting:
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
    for obj in game.battlefield + game.phased_out:  # CR 302.6, 702.26d
        if obj.controller is active:
            obj.summoning_sick = False
    reach(game, "turn begins")
    if game.lasting is not lasting:
        refresh(game)  # for the question of which steps are skipped


def _is_skipped(game: GameState, step: Step) -> bool:
    if step in _NEED_ATTACKERS:  # CR 508.8, 510.4
        return not game.attackers or (step == words.FIRST_STRIKE_DAMAGE and not first_strikers(game))
    if step == words.BEGIN_COMBAT:
        if is_skipped := spend_skip(game.active, step):
            del game.steps_left[: game.steps_left.index(words.END_COMBAT) + 1]
        return is_skipped
    first_draw = step == words.DRAW and game.turn == 1 and len(game.players) == 2  # CR 103.8a
    return first_draw or game.ruled(_SKIPPING_RULES[step], game.active) or spend_skip(game.active, step)


def _ignores_steps(game: GameState) -> bool:
    """Whether state-based actions are sure to find nothing new merely because a step has begun."""
    if game.watched & (game.stale | _OF_A_STEP) or game.changed:
        return False
    if StateAction in game.standing or Mandate in game.standing:
        return False
    return str not in map(type, game.standing)  # a changed rule, which might hold only at certain times


def _begin_step(game: GameState, step: Step) -> None:
    game.step = step
    if game.lasting and step in (words.UPKEEP, words.END):
        reach(game, "upkeep begins" if step == words.UPKEEP else "end step begins")
    settled, lasting = not game.unchecked and _ignores_steps(game), len(game.lasting)
    commit(game, (StepBegins(game.active, step),))
    game.unchecked = not settled or len(game.lasting) != lasting


async def _begin_main_phase(game: GameState) -> None:
    active = game.active
    if sagas := [obj for obj in game.battlefield if "Saga" in obj.subtypes and obj.controller is active]:  # CR 714.3c
        sagas = [s for s in sagas if any(isinstance(a, Triggered) and a.chapters for a in s.abilities.standing)]
        await perform(game, [CountersPut(saga, active, "lore", 1, by_effect=False) for saga in sagas])
    if "rad" in active.counters:
        trigger_radiation(game)


async def _declare_attackers(game: GameState) -> None:
    try:
        await declare_attackers(game)
    except AttackInterrupted:
        await _declare_attackers(game)


_TURN_BASED_ACTIONS: dict[Step, Callable[[GameState], Awaitable[object]]] = {
    words.UNTAP: untap_step,
    words.DRAW: lambda game: draw_cards(game, game.active, 1),
    words.MAIN1: _begin_main_phase,
    words.DECLARE_ATTACKERS: _declare_attackers,
    words.DECLARE_BLOCKERS: declare_blockers,
    words.FIRST_STRIKE_DAMAGE: lambda game: deal_combat_damage(game, True),
    words.COMBAT_DAMAGE: lambda game: deal_combat_damage(game, False),
}


def _excess_cards(game: GameState, player: Player) -> int:
    """Effects on the maximum hand size apply in timestamp order (CR 613.11)."""
    if game.standing.keys().isdisjoint(_HAND_SIZE_RULES):
        return len(player.hand) - _HAND_SIZE
    rules = [found for kind in _HAND_SIZE_RULES for found in game.rules_for(kind, player)]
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
    for obj in filter(attrgetter("damage"), game.battlefield + game.phased_out):  # CR 514.2
        obj.damage = 0
        game.select_again(obj)
    reach(game, "turn ends")
    has_acted = not is_plainly_in_order(game) and await check_state(game)
    if game.observers:
        narrate(game, MomentEnds())
    if game.waiting or has_acted:  # CR 514.3a
        game.steps_left.insert(0, words.CLEANUP)
        return True
    return False
