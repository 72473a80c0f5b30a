"""Printed cards and faces."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Protocol

from cardc.runtime.model.abilities import Abilities, Ability
from cardc.terms.keywords import CHANGELING, DEVOID
from cardc.terms.mana import ManaCost
from cardc.terms.subtypes import CREATURE_TYPES
from cardc.terms.words import CardType, Color, Supertype


class Room(Protocol):
    """The two halves of a Room (CR 709.5)."""

    faces: tuple[Face, ...]

    def with_doors(self, unlocked: tuple[int, ...]) -> Face:
        """Its face when these halves are unlocked."""

    def altered(self, change: Callable[[Face], Face]) -> Room:
        """A copy with an exception, which holds whichever doors are unlocked (CR 707.9b)."""


@dataclass(eq=False, kw_only=True)
class Face:
    """A set of copiable values (CR 707.2). `cost` is None for no mana cost, which cannot be paid (CR 118.6)."""

    name: str
    cost: ManaCost | None = None
    colors: Collection[Color] | None = None
    supertypes: Collection[Supertype] = ()
    types: Collection[CardType]
    subtypes: Collection[str] = ()
    power: int = 0
    toughness: int = 0
    loyalty: int = 0
    defense: int = 0
    abilities: Sequence[Ability] = ()
    mana_value: int | None = None
    """Given where it is not that of `cost`: a back face has its front's (CR 712.8e)."""
    inset: Face | None = None
    """Its prepare spell (CR 722.2b)."""
    has_adventure: bool = False
    """CR 715.2b"""
    flipped: Face | None = None
    """Its lower half, for the upper half of a flip card (CR 710.1)."""
    unflipped: Face | None = None
    counts_colors: bool = False
    """It asks how many colours were spent on it, so automatic payment spends as many as it can."""
    form: str = ""
    """Set where these are not a card's ordinary characteristics: it is face down, bestowed or prototyped."""
    beneath: Face | None = None
    """What a copy takes, where that is not all of this."""
    face_up: Face | None = None
    """For one that is face down: what it would be if it were turned up (CR 708.8)."""
    conceal: Callable[[Face], Face] | None = None
    """For one that is face down: what it is with other values beneath (CR 708.10)."""
    room: Room | None = None
    """The Room that this is a face of, with some of its doors unlocked. Both halves are copiable (CR 709.5b)."""
    doors: tuple[int, ...] = ()
    """Which of the Room's faces those are."""
    printed: Printed = field(init=False, repr=False)

    def __post_init__(self) -> None:
        abilities = Abilities(self.abilities)
        colors = self.colors if self.colors is not None else self.cost.colors if self.cost else ()
        # Devoid and changeling define characteristics in every zone, and apply before any ability can be lost.
        self.printed = (
            frozenset(() if DEVOID in abilities.keywords else colors),
            frozenset(self.supertypes),
            frozenset(self.types),
            frozenset(self.subtypes) | (CREATURE_TYPES if CHANGELING in abilities.keywords else frozenset()),
            abilities,
        )

    def as_card(self, *, colors_in_text: Collection[Color] = (), declarations: str = "") -> Card:
        """The card that has only this face."""
        return Card(self.name, (self,), colors_in_text=colors_in_text, declarations=declarations)

    def sized(self, power: int, toughness: int) -> Face:
        return replace(self, power=power, toughness=toughness)


Printed = tuple[frozenset[Color], frozenset[Supertype], frozenset[CardType], frozenset[str], Abilities]
FACE_DOWN = "face down"
BLANK_FACE = Face(name="", types=())


@dataclass(eq=False)
class Card:
    name: str
    faces: tuple[Face, ...]
    layout: str = "normal"
    colors_in_text: Collection[Color] = ()
    """Those of the mana symbols in its text that its costs lack, for its colour identity (CR 903.4)."""
    declarations: str = ""
    """A digest of the author's own keywords and the like that its text uses, for a saved game to compare."""

    def __post_init__(self) -> None:
        if self.layout == "prepare":
            self.faces[0].inset = self.faces[1]
        elif self.layout == "flip":
            self.faces[0].flipped, self.faces[1].unflipped = self.faces[1], self.faces[0]
        elif self.layout == "adventure":
            self.faces[0].has_adventure = "Adventure" in self.faces[1].subtypes

    def entering_face(self, face: Face | None) -> Face:
        """The face that it enters the battlefield with, if it was cast or played with this one."""
        return face or self.faces[0]

    @cached_property
    def resting_face(self) -> Face:
        """Its characteristics off the stack and the battlefield: a split card has both halves' (CR 709.4)."""
        if self.layout != "split":
            return self.faces[0]
        left, right = self.faces
        return Face(
            name=self.name,
            cost=(left.cost or ManaCost()).plus(right.cost or ManaCost()),
            types={*left.types, *right.types},
            subtypes={*left.subtypes, *right.subtypes},
            abilities=(*left.abilities, *right.abilities),
        )

    @cached_property
    def playable_faces(self) -> tuple[Face, ...]:
        """The faces that a player may choose between to cast or play it (CR 709.3, 712.11b, 715.3)."""
        return self.faces if self.layout in ("split", "adventure", "modal_dfc") else self.faces[:1]

    @cached_property
    def has_casting_abilities(self) -> bool:
        return any(face.printed[-1].other for face in self.faces)

    @property
    def double_faced(self) -> bool:
        return self.layout in ("transform", "modal_dfc")


class Component(NamedTuple):
    card: Card
    face: Face
