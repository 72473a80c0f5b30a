"""What one spell, ability or effect remembers, by topic. Like a mark, each costs nothing until it is set."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, TypeAlias

from cardc.runtime.model.marks import NOTHING, Choices

if TYPE_CHECKING:
    from cardc.runtime.model.abilities import Check, Mana
    from cardc.runtime.model.events.combat import Damage
    from cardc.runtime.model.events.stack import ManaAdded
    from cardc.runtime.model.objects import Entity, GameObject, ManaUnit, Player

Variable: TypeAlias = "int | tuple[Entity, ...]"


class OfAbility:
    variables: Mapping[str, Variable] = NOTHING
    """What one of its functions has left for those that run later."""
    link: str = ""
    acquired_from: str | None = None
    """The name of what its source copied or gained it from, or "" for its own. It is settled as the ability is used."""
    instance: int = 0
    """Which of its source's instances of the ability this is."""
    stacked_at: int = 0
    lapsed: tuple[Check, ...] = ()
    """Each "for as long as" that has ended since it triggered or was put on the stack (CR 611.2b)."""


class OfEffect:
    since: int = 0
    """The timestamp of a lasting effect. An object's own ability has none."""
    works_once: bool = False
    is_spent: bool = False
    modified: tuple[GameObject, ...] = ()
    entered_as_required: bool | None = None
    shield_used: int = 0


class OfAnnouncing:
    being_cast: GameObject | None = None
    """The card that the spell was, until it has been cast."""
    takes_all_modes: bool = False
    """A cost such as entwine's was paid."""
    modes_chosen: int = 0
    target_seats: Mapping[int, int] = NOTHING
    """With one "target" for each player: the seat that each was chosen for, by its id."""
    chosen_opponent: Player | None = None


class OfPaying:
    owed: tuple[int, ...] = ()
    """The amounts that are settled and not yet paid, in the order of their costs."""
    counters_owed: tuple[tuple[GameObject, str], ...] = ()
    amounts_paid: Mapping[str, int] = NOTHING
    mana_spent: tuple[ManaUnit, ...] = ()
    life_for_mana: int = 0


class OfMakingMana:
    wanted_mana: Mana | None = None
    tapped_for_mana: tuple[ManaAdded, ...] | None = None
    asked_for_mana: tuple[GameObject, ...] = ()
    """The permanents that are already being asked what they could produce."""


class OfResolving:
    held_damage: list[Damage] | None = None
    """To be dealt at once. The list is shared with whoever else is following the instruction."""
    is_unpreventable: bool = False
    damaged: tuple[Entity, ...] = ()
    excess_damage: int = 0
    excess_damage_to_creatures: int = 0
    searched_by: frozenset[int] = frozenset()
    found: tuple[GameObject, ...] = ()
    """In its searches."""
    set_aside: tuple[tuple[GameObject, frozenset[int]], ...] = ()
    """What was found and was still in the library as that was shuffled, with who had seen it (CR 701.24b)."""
    votes: tuple[str | GameObject | None, ...] = ()


class Memory(Choices, OfAbility, OfEffect, OfAnnouncing, OfPaying, OfMakingMana, OfResolving):
    """All of it is in the instance's `__dict__`, so it can be copied, shared or set aside as a whole."""
