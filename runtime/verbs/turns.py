"""Adding phases to a turn, and skipping parts of one (CR 500.8 to 500.11, 614.10)."""

from dataclasses import dataclass, replace
from typing import Final

from cardc.runtime.effects.continuous import establish
from cardc.runtime.model.abilities import Check, Standing
from cardc.runtime.model.context import Context, Some, listed
from cardc.runtime.model.events import StepBegins
from cardc.runtime.model.marks import Skippable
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

SKIPS_UNTAP_STEP = "skips their untap step"
SKIPS_UPKEEP_STEP = "skips their upkeep step"
SKIPS_DRAW_STEP = "skips their draw step"
SKIPS_EXTRA_TURNS = "skips their extra turns"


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


def _turns_to_go(ctx: Context) -> int:
    """0 during the awaited turn, and less once it is over."""
    (player,) = ctx.kept_players("awaited")
    left = ctx.kept_number("awaited_turn") - player.turns_taken
    return -1 if player.lost or (left == 0 and player is not ctx.game.active) else left


@dataclass(frozen=True)
class _Both:
    timing: Check
    condition: Check | None

    def __call__(self, ctx: Context) -> bool:
        return self.timing(ctx) and (self.condition is None or self.condition(ctx))


def _is_awaited_turn(ctx: Context) -> bool:
    return _turns_to_go(ctx) == 0


def _awaits_turn(ctx: Context) -> bool:
    return _turns_to_go(ctx) >= 0


def establish_next_turn(ctx: Context, rule: Standing, players: Some[Player]) -> None:
    """The rule holds during the next turn that each of these players actually takes."""
    waiting = replace(rule, condition=_Both(_is_awaited_turn, rule.condition))
    for player in listed(players):
        ctx.keep(awaited=player, awaited_turn=player.turns_taken + 1)
        establish(ctx, waiting, _awaits_turn)


def _is_awaited_player_active(ctx: Context) -> bool:
    return ctx.game.active in ctx.kept_players("awaited")


def _awaits_untap(ctx: Context) -> bool:
    return ctx.kept_players("awaited")[0].untap_steps_had == ctx.kept_number("steps_had")


def establish_next_untap(ctx: Context, rule: Standing, players: Some[Player]) -> None:
    """The rule holds in the next untap step of each of these players that is not skipped (CR 614.10a)."""
    waiting = replace(rule, condition=_Both(_is_awaited_player_active, rule.condition))
    for player in listed(players):
        ctx.keep(awaited=player, steps_had=player.untap_steps_had)
        establish(ctx, waiting, _awaits_untap)


def skip_next(player: Player, what: Skippable, times: int = 1) -> None:
    player.skips += (what,) * REPEAT_LIMIT.check(times)


def spend_skip(player: Player, what: str) -> bool:
    """Whether the player skips this turn or step. Two skips take two of them (CR 614.10a)."""
    skips = player.skips
    if what not in skips:
        return False
    at = skips.index(what)
    player.skips = skips[:at] + skips[at + 1 :]
    return True
