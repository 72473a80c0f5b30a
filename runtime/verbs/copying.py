"""Copy effects on permanents (CR 707)."""

from collections.abc import Sequence
from dataclasses import replace

from cardc.runtime.effects.changes import AddColors, Gain, SetColors, SetSize, SetTypes
from cardc.runtime.model.abilities import Ability, Static
from cardc.runtime.model.cards import Card, Face
from cardc.runtime.model.changes import Change, Layer
from cardc.runtime.model.context import Context, Some, listed
from cardc.runtime.model.objects import GameObject
from cardc.terms.keywords import CHANGELING, DEVOID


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
    )


def _overrides(exception: Change, ability: Ability) -> bool:
    """An ability that defines a characteristic is not copied when an exception sets that one (CR 707.9d)."""
    if isinstance(exception, SetSize):
        return isinstance(ability, Static) and ability.defining and isinstance(ability.changes[0], SetSize)
    if isinstance(exception, SetTypes):
        return bool(exception.subtypes) and ability.keyword == CHANGELING
    return isinstance(exception, SetColors | AddColors) and ability.keyword == DEVOID


def copiable_face(original: GameObject) -> Face:
    """What a permanent that copies it takes. Which doors are unlocked is no part of that (CR 709.5c, d)."""
    face = original.copiable
    if face.room is not None:
        return face.room.with_doors(())
    return original.card.entering_face(None) if "Room" in face.subtypes and original.card.layout == "split" else face


def copiable_values(ctx: Context, original: Some[GameObject], *exceptions: Change) -> Face | None:
    """None when there is nothing to copy. An original that has gone is copied as it last was (CR 608.2h)."""
    face = next(map(copiable_face, listed(original)), None)
    if face is not None and face.mana_value is not None:
        face = replace(face, mana_value=None)  # a copy of a back face has no front face's mana value (CR 712.8e)
    return face and altered(ctx, face, exceptions)


def enter_as(ctx: Context, face: Face | None) -> bool:
    """The permanent that is about to enter does so with these copiable values (CR 707.5)."""
    if face is not None:
        permanent = ctx.event.subject
        permanent.face = face
        permanent.wear(face)
    return face is not None


def resolving_ability(ctx: Context) -> Ability:
    return next(obj.ability for obj in reversed(ctx.stack) if obj.context is ctx and obj.ability is not None)
