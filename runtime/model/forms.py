"""The other characteristics that a card can be cast with: bestowed, prototyped or face down."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from cardc.runtime.model.abilities import Ability, Enchant, Target
from cardc.runtime.model.cards import FACE_DOWN, Face
from cardc.runtime.model.context import Context
from cardc.runtime.model.objects import GameObject
from cardc.runtime.model.state import GameState
from cardc.terms.facets import Facet
from cardc.terms.mana import ManaCost
from cardc.terms.words import CREATURE, ENCHANTMENT, CardType

BESTOWED, MUTATING, PROTOTYPED = "bestowed", "mutating", "prototype"


_ENCHANTMENT: tuple[CardType, ...] = (ENCHANTMENT,)


def _creatures(ctx: Context) -> Sequence[GameObject]:
    return [obj for obj in ctx.battlefield if CREATURE in obj.types]


_ENCHANT_CREATURE = Enchant(text="Enchant creature", keyword="enchant", target=Target("a creature", _creatures))


@lru_cache(1024)
def bestowed(face: Face) -> Face:
    """CR 702.103b"""
    abilities = (*face.abilities, _ENCHANT_CREATURE)
    return replace(face, types=_ENCHANTMENT, subtypes=("Aura",), abilities=abilities, form=BESTOWED, beneath=face)


def stop_being_bestowed(game: GameState, obj: GameObject) -> bool:
    """CR 702.103e, f, 702.140b. False if it is neither bestowed nor mutating."""
    if obj.face.form not in (BESTOWED, MUTATING) or obj.face.beneath is None:
        return False
    obj.face, obj.attached_to = obj.face.beneath, None
    obj.wear(obj.face)
    game.note_change(Facet.EVERYTHING)
    return True


@dataclass(eq=False, kw_only=True)
class Prototype(Ability):
    """CR 702.160a. It is no alternative cost, so it goes with any."""

    cost: ManaCost
    power: int
    toughness: int


@lru_cache(1024)
def prototyped(face: Face) -> tuple[Face, ...]:
    """CR 718.3b"""
    return tuple(
        replace(face, cost=one.cost, colors=None, power=one.power, toughness=one.toughness, form=PROTOTYPED)
        for one in face.abilities
        if isinstance(one, Prototype)
    )


def is_face_down(obj: GameObject) -> bool:
    return obj.face.form == FACE_DOWN


@lru_cache(1024)
def flipped(face: Face) -> Face:
    """CR 710.2. A face with no lower half stays as it is."""
    if face.face_up is not None and face.conceal is not None:
        return face.conceal(flipped(face.face_up))
    if face.flipped is None:
        return face
    return face.flipped if face.flipped.unflipped is face else replace(face.flipped, unflipped=face)


def with_status(obj: GameObject, copied: Face) -> Face:
    """What a permanent is when it copies these values: it stays flipped or face down, and keeps its doors (CR 707.3)."""
    if copied.room is not None:  # CR 709.5c
        copied = copied.room.with_doors(obj.face.doors if obj.unlocked is None else obj.unlocked)
    if obj.is_flipped or obj.face.unflipped is not None:
        copied = flipped(copied)
    return copied if obj.face.conceal is None else obj.face.conceal(copied)
