"""The cards that represent a permanent. A merged one has several, each with its own face up (CR 730.2)."""

from collections.abc import Sequence
from dataclasses import replace

from cardc.runtime.model.cards import FACE_DOWN, Component, Face
from cardc.runtime.model.objects import GameObject
from cardc.terms.words import PERMANENT_TYPES


def components(obj: GameObject) -> Sequence[Component]:
    """The topmost first."""
    return obj.components or (Component(obj.card, obj.face),)


def represent(obj: GameObject, parts: Sequence[Component]) -> None:
    """It has the topmost's characteristics, and the abilities of them all (CR 702.140e, 730.2a)."""
    face, *under = (part.face for part in parts)
    if under:
        obj.components = tuple(parts)
        if face.conceal is None:
            face = _merged(face, under)
        else:  # being face down comes after merging (CR 613.2b)
            face = face.conceal(_merged(face.face_up or face, [one.face_up or one for one in under]))
    obj.face = face
    obj.wear(face)


def _merged(top: Face, under: Sequence[Face]) -> Face:
    more = [ability for one in under for ability in (one.beneath or one).abilities]
    copied = top.beneath and replace(top.beneath, abilities=(*top.beneath.abilities, *more))
    return replace(top, abilities=(*top.abilities, *more), beneath=copied)


def turned_over(part: Component) -> Component:
    """With its other face up, if it can transform (CR 701.27c, d, 712.15a)."""
    if not part.card.double_faced or part.face.form == FACE_DOWN:
        return part
    front, back = part.card.faces
    other = back if part.face is front else front
    return part if PERMANENT_TYPES.isdisjoint(other.types) else Component(part.card, other)
