"""Which permanents phase in and out by themselves (CR 610.4, 702.26)."""

from collections.abc import Sequence

from cardc.runtime.model.events import Phasing
from cardc.runtime.model.objects import GameObject
from cardc.runtime.model.state import GameState
from cardc.terms.keywords import PHASING

CANT_PHASE_OUT = "can't phase out"


def phasing_out(game: GameState, permanents: Sequence[GameObject]) -> list[Phasing]:
    """With what is attached to them. One that phases out both ways does so indirectly (CR 702.26g, h)."""
    found = [obj for obj in permanents if not game.ruled(CANT_PHASE_OUT, obj)]
    for host in found:
        worn = [obj for obj in game.battlefield if obj.attached_to is host and obj not in found]
        found += [obj for obj in worn if not game.ruled(CANT_PHASE_OUT, obj)]
    return [Phasing(obj, out=True, indirectly=obj.attached_to in found) for obj in found]


def _phasing_in(game: GameState, permanents: Sequence[GameObject]) -> list[Phasing]:
    """What phased out along with a permanent phases in with it, and never by itself (CR 702.26g)."""
    found = [obj for obj in permanents if not obj.phased_out_indirectly]
    for host in found:
        found += [obj for obj in game.phased_out if obj.phased_out_indirectly and obj.attached_to is host]
    return [Phasing(obj, out=False) for obj in found]


def untap_step_phasing(game: GameState) -> list[Phasing]:
    """CR 702.26a, n"""
    leaving = [obj for obj in game.battlefield if PHASING in obj.keywords and obj.controller is game.active]
    if not (leaving or game.phased_out):
        return []
    due = [obj for obj in game.phased_out if obj.controller is game.active or obj.controller.has_missed_a_turn]
    return _phasing_in(game, [obj for obj in due if obj.phased_out_by is None]) + phasing_out(game, leaving)


def released(game: GameState) -> list[Phasing]:
    """Those that phased out until a permanent left phase in as soon as it has (CR 610.4)."""
    return _phasing_in(game, [obj for obj in game.phased_out if obj.phased_out_by and game.has_left(obj.phased_out_by)])
