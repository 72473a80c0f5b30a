"""Which permanents phase in and out by themselves (CR 610.4, 702.26)."""

from collections.abc import Sequence

from cardc.runtime.model.events import Phasing
from cardc.runtime.model.objects import GameObject
from cardc.runtime.model.state import GameState
from cardc.terms.keywords import PHASING

CANT_PHASE_OUT = "can't phase out"


def _with_attachments(permanents: Sequence[GameObject], among: Sequence[GameObject]) -> list[GameObject]:
    """CR 702.26g"""
    found = list(permanents)
    for host in found:
        found += [obj for obj in among if obj.attached_to is host and obj not in found]
    return found


def phasing_out(game: GameState, permanents: Sequence[GameObject]) -> list[Phasing]:
    able = [obj for obj in permanents if not game.ruled(CANT_PHASE_OUT, obj)]
    return [Phasing(obj, out=True) for obj in _with_attachments(able, game.battlefield)]


def _direct(game: GameState) -> list[GameObject]:
    """Those that phase in by themselves, and not along with what they are attached to (CR 702.26g, h)."""
    return [obj for obj in game.phased_out if obj.attached_to not in game.phased_out]


def _returning(game: GameState, permanents: Sequence[GameObject]) -> list[Phasing]:
    return [Phasing(obj, out=False) for obj in _with_attachments(permanents, game.phased_out) if not obj.owner.lost]


def untap_step_phasing(game: GameState) -> list[Phasing]:
    """CR 702.26a, n"""
    leaving = [obj for obj in game.battlefield if PHASING in obj.keywords and obj.controller is game.active]
    theirs = [obj for obj in _direct(game) if obj.controller is game.active or obj.controller.lost]
    returning = _returning(game, [obj for obj in theirs if obj.phased_out_by is None])
    return returning + phasing_out(game, leaving)


def released(game: GameState) -> list[Phasing]:
    """Those that phased out until a permanent left phase in as soon as it has (CR 610.4)."""
    return _returning(game, [obj for obj in _direct(game) if obj.phased_out_by and game.has_left(obj.phased_out_by)])
