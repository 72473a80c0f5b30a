"""The parts of an object's or a player's state that most of them never get, by topic.

Each has its usual value on the class, so it costs nothing until it is set. A value is replaced, never changed in place.
"""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Final, Literal, NamedTuple

from cardc.terms.words import Color

if TYPE_CHECKING:
    from cardc.runtime.model.abilities import Activatable, AsItResolves, Instructions, Measure
    from cardc.runtime.model.cards import Card, Component
    from cardc.runtime.model.context import Context
    from cardc.runtime.model.dungeons import Venture
    from cardc.runtime.model.objects import Entity, GameObject, Player

NOTHING: Final[Mapping[Any, Any]] = MappingProxyType({})
Skippable = Literal["turn", "untap", "upkeep", "draw", "begin_combat"]


class Clue(NamedTuple):
    """These cards are among these hidden objects, and the player cannot tell which is which."""

    cards: tuple[Card, ...]
    places: tuple[GameObject, ...]


class Choices:
    """A choice belongs to the resolution that made it, and to the source's linked abilities (CR 607.2d)."""

    chosen_color: Color | None = None
    chosen_type: str | None = None
    chosen_name: str | None = None
    chosen_number: int | None = None
    chosen_things: tuple[Entity, ...] | None = None
    anchor_word: str | None = None
    """CR 614.12c"""
    chosen_through: Mapping[str, str] = NOTHING
    """For each kind of choice that was made for a copied or gained ability: that ability's link (CR 607.5)."""

    def take_choices(self, other: Choices) -> None:
        vars(self).update({name: made for name, made in vars(other).items() if name in Choices.__annotations__})


class Designations:
    """Markers that are neither abilities nor copiable values."""

    designations: frozenset[str] = frozenset()
    """Monstrous, suspected, plotted, a Class's levels and the like."""
    saddled_on_turn: int | None = None
    read_ahead_on_turn: int | None = None
    unlocked: tuple[int, ...] | None = None
    """Which halves of a Room, once that has changed since it entered (CR 709.5c)."""
    protector: Player | None = None
    """CR 310.9"""
    prepared_copy: GameObject | None = None


class Links:
    """The other objects that its abilities can find."""

    exiled: Mapping[str, tuple[GameObject, ...]] = NOTHING
    """By the `link` of the ability that exiled them (CR 607.2a)."""
    encoded: tuple[GameObject, ...] = ()
    haunting: tuple[GameObject, ...] = ()
    created_by: GameObject | None = None
    last_worn: tuple[GameObject, ...] = ()
    """What was attached to it as it left the battlefield."""


class OnBattlefield:
    components: tuple[Component, ...] = ()
    """For a merged permanent: each card and its face, the topmost first (CR 730.2)."""
    merged: tuple[GameObject, ...] = ()
    """The cards beneath the topmost."""
    is_flipped: bool = False
    """CR 110.5"""
    band: tuple[GameObject, ...] = ()
    is_deathtouched: bool = False
    """Since state-based actions were last checked (CR 704.5h)."""
    exerted_by: tuple[Player, ...] = ()
    skips_untap: Player | bool = False
    """It stays tapped in the next untap step of this player or, for True, of its controller."""
    phased_out_by: GameObject | None = None
    """It phases in when that leaves the battlefield (CR 610.4)."""
    phased_out_indirectly: bool = False
    """Along with what it is attached to (CR 702.26g)."""
    transformed_at: int = 0
    control_changed_at: int = 0
    used_once: tuple[Activatable, ...] = ()
    modes_used: tuple[tuple[Instructions, int], ...] = ()
    """Each with the turn in which it was chosen."""


class OnStack:
    givers: tuple[GameObject, ...] = ()
    """The sources of static abilities whose gifts the spell now has for good."""
    first_targets: tuple[Entity, ...] = ()
    measured: Mapping[Measure, int] = NOTHING
    """The amounts that were found "as you cast this spell"."""
    copy_of: int | None = None
    has_resolved: bool = False
    """It is leaving the stack as the last part of resolving (CR 608.2n)."""
    diversions: tuple[tuple[AsItResolves, Context], ...] = ()
    pointed_out: tuple[tuple[GameObject, int], ...] = ()
    """Cards in hands that it has singled out, each with the seat of a player who saw that."""


class Elsewhere:
    seen_by: frozenset[int] = frozenset()
    """The seats of the players who have seen it where it is."""
    is_exiled_face_down: bool = False
    seen_with: GameObject | None = None
    """That permanent's controller may look at it (CR 702.75a)."""
    on_adventure_for: Player | None = None
    """CR 715.3d"""
    is_traceable: bool = False
    """Whatever refers to it can still find where it has gone (CR 702.35c)."""
    lingers: bool = False
    """It is a copy in exile that does not cease to exist there (CR 722.3c)."""
    was_offered_command_zone: bool = False


class ObjectMarks(Choices, Designations, Links, OnBattlefield, OnStack, Elsewhere):
    counter_timestamps: Mapping[str, int] = NOTHING
    """For each kind of keyword counter, the game's latest timestamp as one was last put on (CR 613.7c)."""

    def designate(self, designation: str) -> None:
        self.designations |= {designation}


class PlayerMarks:
    sideboard: tuple[GameObject, ...] = ()
    """The cards that they began with outside the game."""
    clues: tuple[Clue, ...] = ()
    is_being_searched: bool = False
    """Their library has been searched, and not yet shuffled."""
    skips: tuple[Skippable, ...] = ()
    designations: frozenset[str] = frozenset()
    """The city's blessing and the like, which last for the rest of the game."""
    speed: int = 0
    ring_bearer: GameObject | None = None
    times_tempted: int = 0
    venture: Venture | None = None
    last_known: tuple[GameObject, ...] = ()
    """Their permanents and graveyard as they left the game (CR 800.4i)."""
    last_hand_size: int = 0
    last_library_size: int = 0
    dungeons_completed: int = 0
    has_missed_a_turn: bool = False
    """They have left the game, and their next turn would have begun (CR 702.26n)."""
