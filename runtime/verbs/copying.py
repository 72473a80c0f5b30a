"""Copy effects on permanents (CR 707)."""

from collections.abc import Sequence
from dataclasses import replace

from cardc.runtime.effects.changes import Gain, SetColors, SetSize, SetTypes
from cardc.runtime.model.abilities import Ability, Static
from cardc.runtime.model.cards import Card, Component, Face
from cardc.runtime.model.changes import Change, Layer
from cardc.runtime.model.context import Context, Some, listed
from cardc.runtime.model.events import Entry
from cardc.runtime.model.forms import is_face_down
from cardc.runtime.model.objects import GameObject
from cardc.terms.keywords import CHANGELING, DEVOID
from cardc.terms.words import STACK


class LoseManaCost(Change):
    """Only ever an exception to a copy effect, which reads it."""

    layer = Layer.COPY

    def apply(self, ctx: Context, obj: GameObject) -> None:
        obj.copiable = replace(obj.copiable, cost=None, mana_value=None)


def altered(ctx: Context, face: Face, exceptions: Sequence[Change]) -> Face:
    """The copiable values with the exceptions made part of them (CR 707.9a, b)."""
    if not exceptions:
        return face
    if face.room is not None:
        return face.room.altered(lambda one: altered(ctx, replace(one, room=None), exceptions)).with_doors(face.doors)
    model = GameObject(0, Card(face.name, (face,)), face, ctx.you, ctx.source.zone)
    for change in sorted(exceptions, key=lambda change: change.layer):
        change.apply(ctx, model)
    given = [ability for change in exceptions if isinstance(change, Gain) for ability in change.abilities]
    return replace(
        model.copiable,
        name=model.name,
        colors=model.colors,
        supertypes=model.supertypes,
        types=model.types,
        subtypes=model.subtypes,
        power=model.power,
        toughness=model.toughness,
        abilities=[a for a in model.abilities.all if a in given or not any(_overrides(c, a) for c in exceptions)],
        flipped=face.flipped and altered(ctx, replace(face.flipped, unflipped=None), exceptions),
    )


def _overrides(exception: Change, ability: Ability) -> bool:
    """An ability that defines a characteristic is not copied when an exception sets that one (CR 707.9d)."""
    defines = [change.layer for change in ability.changes] if isinstance(ability, Static) and ability.defining else []
    if isinstance(exception, SetSize):
        return Layer.BASE_SIZE in defines
    if isinstance(exception, SetTypes):
        return bool(exception.subtypes) and (ability.keyword == CHANGELING or Layer.TYPE in defines)
    return isinstance(exception, SetColors) and (ability.keyword == DEVOID or Layer.COLOR in defines)


def _as_copied(face: Face) -> Face:
    """A copy is not flipped, and a copy of a back face has no front face's mana value (CR 202.3b, 707.2)."""
    face = face.unflipped or face
    return face if face.mana_value is None else replace(face, mana_value=None)


def _copiable_face(original: GameObject) -> Face:
    """What a permanent that copies it takes. Which doors are unlocked is no part of that (CR 709.5c, d)."""
    face = original.copiable
    if face.room is not None:
        return face.room.with_doors(())
    is_room_card = "Room" in face.subtypes and original.card.layout == "split"
    return original.card.entering_face(None) if is_room_card else _as_copied(face)


def copiable_values(ctx: Context, original: Some[GameObject], *exceptions: Change) -> Face | None:
    """None when there is nothing to copy. An original that has gone is copied as it last was (CR 608.2h)."""
    face = next(map(_copiable_face, listed(original)), None)
    return face and altered(ctx, face, exceptions)


def copy_as_token(ctx: Context, original: GameObject, exceptions: Sequence[Change]) -> Component:
    """What represents a token or a spell that copies it, and the face that is up (CR 707.8a, 707.10g)."""
    card, own = original.card, original.face.beneath or original.face
    if card.double_faced and own in card.faces:
        is_a_copy = original.copiable is not own  # a copy effect covers both faces
        faces = [_copiable_face(original) if is_a_copy else _as_copied(face) for face in card.faces]
        front, back = (replace(altered(ctx, face, exceptions)) for face in faces)
        return Component(Card(card.name, (front, back), card.layout), front if own is card.faces[0] else back)
    if original.zone == STACK and not is_face_down(original):
        return Component(card, altered(ctx, original.copiable, exceptions))
    face = altered(ctx, _copiable_face(original), exceptions)
    return Component(Card(face.name, (face,)), face)


def enter_as(ctx: Context, face: Face | None) -> bool:
    """The permanent that is about to enter does so as a copy, with these copiable values (CR 707.5)."""
    if face is None:
        return False
    entry, waiting = ctx.event_as(Entry), ctx.game.waiting
    if entry.before_copying is None:
        entry.before_copying = entry.counters.copy(), len(waiting)
    else:  # what came with the earlier copy effect does not happen (CR 707.9e, g)
        counters, triggered = entry.before_copying
        entry.counters = counters.copy()
        waiting[triggered:] = [one for one in waiting[triggered:] if one.ctx.source is not entry.subject]
    _give_values(entry.subject, face)
    return True


def enter_sized(ctx: Context, *changes: Change) -> None:
    """What an "as it enters" ability sets along with power and toughness is copiable (CR 707.2)."""
    _give_values(ctx.event.subject, altered(ctx, ctx.event.subject.face, changes))


def _give_values(permanent: GameObject, face: Face) -> None:
    permanent.face = face if permanent.face.conceal is None else permanent.face.conceal(face)  # CR 708.10
    permanent.wear(permanent.face)


def resolving_ability(ctx: Context) -> Ability:
    return next(obj.ability for obj in reversed(ctx.stack) if obj.context is ctx and obj.ability is not None)
