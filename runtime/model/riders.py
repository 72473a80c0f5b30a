"""Abilities that add to what the rules do with a resolving spell or with combat damage."""

from dataclasses import dataclass

from cardc.runtime.model.abilities import Ability, Check, Count


@dataclass(eq=False, kw_only=True)
class ReturnsOnResolving(Ability):
    """The resolved spell goes to its owner's hand and not to the graveyard (CR 702.27a)."""

    condition: Check


@dataclass(eq=False, kw_only=True)
class Poisons(Ability):
    """Poison counters are one more result of its combat damage to a player (CR 702.164c)."""

    amount: Count
