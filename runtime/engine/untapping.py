"""The untap step's turn-based actions (CR 502)."""

from cardc.runtime.effects.asking import confirm, pick
from cardc.runtime.effects.phasing import untap_step_phasing
from cardc.runtime.effects.pipeline import commit, perform
from cardc.runtime.mechanics.day_night import check_time_of_day
from cardc.runtime.model.abilities import evaluate
from cardc.runtime.model.events import Untapping
from cardc.runtime.model.objects import GameObject, Player
from cardc.runtime.model.state import GameState

DOESNT_UNTAP = "doesn't untap during its controller's untap step"
MAY_STAY_TAPPED = "its controller may choose not to untap it"
UNTAPS_FOR_OTHERS = "untaps during each other player's untap step"
MOST_UNTAPPED = "can't untap more than so many during their untap step"


async def untap_step(game: GameState) -> None:
    commit(game, untap_step_phasing(game))
    active = game.active
    if game.time_of_day:
        check_time_of_day(game)
    is_unhindered = DOESNT_UNTAP not in game.standing and MAY_STAY_TAPPED not in game.standing
    untapping = []
    for obj in game.battlefield.copy():
        if obj.exerted_by and _rests(obj, active):
            continue
        is_due = obj.controller is active and not (obj.skips_untap and _skips(obj, active)) and obj.tapped
        if is_due and (is_unhindered or await _untaps(game, obj)):
            untapping.append(obj)
    if MOST_UNTAPPED in game.standing:
        untapping = await _within_limits(game, untapping)
    if UNTAPS_FOR_OTHERS in game.standing:
        others = [obj for obj in game.battlefield if obj.tapped and obj.controller is not active]
        untapping += [obj for obj in others if game.ruled(UNTAPS_FOR_OTHERS, obj)]
    active.untap_steps_had += 1
    if untapping:
        await perform(game, [*map(Untapping, untapping)])


async def _within_limits(game: GameState, candidates: list[GameObject]) -> list[GameObject]:
    """The player chooses one at a time, for as long as any can still untap."""
    limits = {obj: list(game.rules_for(MOST_UNTAPPED, game.active, obj)) for obj in candidates}
    chosen = [obj for obj in candidates if not limits[obj]]

    def fits(obj: GameObject) -> bool:
        return all(sum((r, c) in limits[other] for other in chosen) < evaluate(r.amount, c) for r, c in limits[obj])

    while one := await pick(game, game.active, "Untap which?", [o for o in candidates if o not in chosen and fits(o)]):
        chosen.append(one)
    return chosen


def _rests(obj: GameObject, active: Player) -> bool:
    """Whether this is the untap step that it was exerted for (CR 701.43a, b)."""
    if active not in obj.exerted_by:
        return False
    obj.exerted_by = tuple(player for player in obj.exerted_by if player is not active)
    if obj.controller is active:
        _skips(obj, active)
    return True


def _skips(obj: GameObject, active: Player) -> bool:
    """Whether this is the one untap step that it stays tapped for, which is then used up."""
    if is_due := obj.skips_untap in (True, active):
        del obj.skips_untap
    return is_due


async def _untaps(game: GameState, obj: GameObject) -> bool:
    """CR 502.3"""
    if game.ruled(DOESNT_UNTAP, obj):
        return False
    return not game.ruled(MAY_STAY_TAPPED, obj) or await confirm(game, game.active, f"Untap {obj}?")
