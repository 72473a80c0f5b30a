"""Adding phases to a turn, and skipping parts of one (CR 500.8 to 500.11, 614.10)."""

from dataclasses import replace
from typing import Final, Literal

from cardc.runtime.effects.continuous import establish
from cardc.runtime.model.abilities import Standing
from cardc.runtime.model.context import Context, Some, listed
from cardc.runtime.model.events import StepBegins
from cardc.runtime.model.objects import Player
from cardc.runtime.model.size_limits import REPEAT_LIMIT
from cardc.runtime.model.state import GameState
from cardc.terms.words import BEGIN_COMBAT, CLEANUP, COMBAT_STEPS, DRAW, END, MAIN2, UNTAP, UPKEEP, Step

Phase = tuple[Step, ...]
BEGINNING_PHASE: Final[Phase] = (UNTAP, UPKEEP, DRAW)
COMBAT_PHASE: Final[Phase] = COMBAT_STEPS
MAIN_PHASE: Final[Phase] = (MAIN2,)  # CR 505.1a
UPKEEP_ALONE: Final[Phase] = (UPKEEP,)
_ENDING_PHASE: Final[Phase] = (END, CLEANUP)

TURN_ENDED = "turn ended"
"""The note by which the game skips to the cleanup step once the resolution is over."""
SKIPS_UNTAP_STEP = "skips their untap step"
SKIPS_UPKEEP_STEP = "skips their upkeep step"
SKIPS_DRAW_STEP = "skips their draw step"
SKIPS_EXTRA_TURNS = "skips their extra turns"
Skippable = Literal["turn", "untap", "upkeep", "draw", "begin_combat"]


def _left_of_phase(game: GameState) -> int:
    phase = next(
        (steps for steps in (BEGINNING_PHASE, COMBAT_PHASE, _ENDING_PHASE) if game.step in steps), (game.step,)
    )
    rest = list(phase[phase.index(game.step) + 1 :])
    return len(rest) if game.steps_left[: len(rest)] == rest else 0


def add_phases(ctx: Context, *phases: Phase) -> None:
    """Directly after this phase, and so before any that were added earlier (CR 500.8)."""
    at = _left_of_phase(ctx.game)
    ctx.game.steps_left[at:at] = [step for phase in phases for step in phase]


def is_first_combat(ctx: Context) -> bool:
    return ctx.game.in_combat and sum(began.step == BEGIN_COMBAT for began in ctx.game.this_turn(StepBegins)) == 1


def is_second_main_phase(ctx: Context) -> bool:
    return ctx.game.step == MAIN2 and sum(began.step == MAIN2 for began in ctx.game.this_turn(StepBegins)) == 1


def turns_taken(player: Player) -> int:
    """With the one under way."""
    return int(player.notes.get("turns taken", 0))


def _turns_to_go(ctx: Context) -> int:
    """0 during the awaited turn, and less once it is over."""
    (player,) = ctx.kept_players("awaited")
    left = ctx.kept_number("awaited_turn") - turns_taken(player)
    return -1 if player.lost or (left == 0 and player is not ctx.game.active) else left


def establish_next_turn(ctx: Context, rule: Standing, players: Some[Player]) -> None:
    """The rule holds during the next turn that each of these players actually takes."""
    holds = rule.condition
    waiting = replace(rule, condition=lambda own: _turns_to_go(own) == 0 and (holds is None or holds(own)))
    for player in listed(players):
        ctx.keep(awaited=player, awaited_turn=turns_taken(player) + 1)
        establish(ctx, waiting, lambda own: _turns_to_go(own) >= 0)


def untap_steps_had(player: Player) -> int:
    return int(player.notes.get("untap steps", 0))


def establish_next_untap(ctx: Context, rule: Standing, players: Some[Player]) -> None:
    """The rule holds in the next untap step of each of these players that is not skipped (CR 614.10a)."""
    holds = rule.condition
    waiting = replace(rule, condition=lambda own: own.game.active in own.kept["awaited"] and (not holds or holds(own)))
    for player in listed(players):
        ctx.keep(awaited=player, steps_had=untap_steps_had(player))
        establish(ctx, waiting, lambda own: untap_steps_had(own.kept["awaited"][0]) == own.kept["steps_had"])


def skip_next(player: Player, what: Skippable, times: int = 1) -> None:
    player.notes["skips"] = (*player.notes.get("skips", ()), *[what] * REPEAT_LIMIT.check(times))


def spend_skip(player: Player, what: str) -> bool:
    """Whether the player skips this turn or step. Two skips take two of them (CR 614.10a)."""
    skips = player.notes.get("skips", ())
    if what not in skips:
        return False
    at = skips.index(what)
    player.notes["skips"] = skips[:at] + skips[at + 1 :]
    return True
