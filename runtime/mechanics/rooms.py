"""Rooms and their doors (CR 709.5)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from cardc.runtime.casting.activation import SpecialAction
from cardc.runtime.casting.costs import PayMana
from cardc.runtime.effects.asking import pick_option
from cardc.runtime.effects.pipeline import commit
from cardc.runtime.model.abilities import Instructions
from cardc.runtime.model.cards import FACE_DOWN, Card, Component, Face
from cardc.runtime.model.components import components, represent
from cardc.runtime.model.context import Context, Some
from cardc.runtime.model.events import Event, ObjectAction
from cardc.runtime.model.objects import GameObject
from cardc.runtime.model.state import GameState
from cardc.terms.facets import Facet

_LEFT, _RIGHT = _SIDES = (0, 1)


@dataclass(eq=False)
class RoomCard(Card):
    """A Room on the battlefield has the face that goes with which of its doors are unlocked."""

    by_doors: tuple[Face, ...] = field(default=(), repr=False)

    def __post_init__(self) -> None:
        self.by_doors = self.by_doors or self._faces_by_doors()

    def entering_face(self, face: Face | None) -> Face:
        if face is not None and face.form == FACE_DOWN:  # CR 708.3
            return face
        return self.with_doors((self.faces.index(face),) if face in self.faces else ())

    def with_doors(self, unlocked: tuple[int, ...]) -> Face:
        return self.by_doors[sum(1 << side for side in unlocked)]

    def altered(self, change: Callable[[Face], Face]) -> "RoomCard":
        other = replace(self)
        other.by_doors = tuple(replace(change(face), room=other) for face in self.by_doors)
        return other

    def _faces_by_doors(self) -> tuple[Face, ...]:
        left, right = self.faces
        shut = Face(name="", supertypes=left.supertypes, types=left.types, subtypes=left.subtypes)
        keys = _key(left, _LEFT), _key(right, _RIGHT)
        faces: dict[tuple[int, ...], Face] = {
            (): replace(shut, abilities=keys),
            (_LEFT,): replace(left, abilities=(*left.abilities, keys[_RIGHT])),
            (_RIGHT,): replace(right, abilities=(*right.abilities, keys[_LEFT])),
            _SIDES: replace(self.resting_face, supertypes=left.supertypes),
        }
        return tuple(replace(face, room=self, doors=doors) for doors, face in faces.items())


def _key(door: Face, side: int) -> SpecialAction:
    """CR 709.5e"""

    async def unlock(ctx: Context) -> None:
        _turn_key(ctx, ctx.source, side)

    def is_its_own(ctx: Context) -> bool:
        room = ctx.source.copiable.room
        return room is not None and room.faces[side] is door

    return SpecialAction(
        text=f"Unlock {door.name}",
        costs=(PayMana(door.cost),) if door.cost else (),
        condition=lambda ctx: door.cost is not None and is_its_own(ctx),  # CR 118.6
        sorcery=True,
        from_rules=True,
        effect=Instructions(unlock),
    )


@dataclass(eq=False)
class DoorsChange(Event):
    """The designations are the permanent's own, whichever Room it is or copies (CR 709.5c)."""

    subject: GameObject
    unlocked: tuple[int, ...]

    def happen(self, game: GameState) -> Sequence[Event]:
        self.subject.unlocked = self.unlocked
        (card, face), *under = components(self.subject)
        if face.room is not None:
            represent(self.subject, (Component(card, face.room.with_doors(self.unlocked)), *under))
        game.note_change(Facet.EVERYTHING)
        return ()


def _turn_key(ctx: Context, room: GameObject, side: int) -> None:
    """Unlock a locked door, or lock an unlocked one (CR 709.5f to i)."""
    card, before = room.copiable.room, room.copiable.doors
    assert card is not None
    after = tuple(one for one in _SIDES if (one in before) != (one == side))
    actions = [] if side in before else [f"unlock {card.faces[side].name}", *["fully unlock"] * len(before)]
    commit(ctx.game, [DoorsChange(room, after), *(ObjectAction.of(room, ctx.you, name) for name in actions)])


def unlocked_doors(obj: GameObject) -> int:
    return len(obj.copiable.doors)


def has_locked_door(room: GameObject) -> bool:
    return room.copiable.room is not None and room.copiable.doors != _SIDES


async def turn_key(ctx: Context, rooms: Some[GameObject], *, may_lock: bool = False) -> None:
    for room in ctx.permanents(rooms):
        halves = enumerate(card.faces if (card := room.copiable.room) else ())
        if doors := [(door.name, side) for side, door in halves if may_lock or side not in room.copiable.doors]:
            _turn_key(ctx, room, await pick_option(ctx.game, ctx.you, "Which door?", doors, "word"))
