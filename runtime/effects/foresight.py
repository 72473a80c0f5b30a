"""What an object would be, worked out by a whole pass through the layers that leaves the game as it was."""

from copy import copy

from cardc.runtime.effects.layer_pass import Pass
from cardc.runtime.model.cards import Face
from cardc.runtime.model.objects import GameObject, characteristics_of, restore_characteristics
from cardc.runtime.model.state import GameState


def foresee_permanent(game: GameState, permanent: GameObject) -> None:
    """Give it the characteristics that it would have on the battlefield, where it is not yet (CR 614.12)."""
    _work_out(Pass(game, guest=permanent), permanent)


def foresee_spell(game: GameState, spell: GameObject, card: GameObject) -> None:
    """Give it the characteristics that it would have once the card had moved to the stack (CR 601.2a)."""
    zone = game.zone_of(card)
    del zone[place := zone.index(card)]
    game.stack.append(spell)
    card.live, spell.timestamp = False, game.last_id + 1
    restored = {card: characteristics_of(card)}
    try:
        _work_out(Pass(game), spell)
    finally:
        game.stack.pop()
        zone.insert(place, card)
        card.live = True
        restore_characteristics(restored)


def with_face(game: GameState, obj: GameObject, face: Face) -> GameObject:
    """A stand-in for the object as it would be, where it is, with this face up (CR 601.3e, 702.37e)."""
    own, timestamp, restored = obj.face, obj.timestamp, {obj: characteristics_of(obj)}
    obj.face, obj.timestamp = face, game.last_id + 1  # CR 613.7f
    try:
        _work_out(Pass(game), obj)
        return copy(obj)
    finally:
        obj.face, obj.timestamp = own, timestamp
        restore_characteristics(restored)


def _work_out(trial: Pass, subject: GameObject) -> None:
    saved = {obj: characteristics_of(obj) for obj in trial.game.touched if obj.live and obj is not subject}
    trial.run((*saved, subject), subject)
    for obj in trial.touched:
        if obj is not subject and obj not in saved:
            obj.wear(obj.face)
            obj.controller = obj.base_controller
    restore_characteristics(saved)
