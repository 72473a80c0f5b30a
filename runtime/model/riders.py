"""Abilities that add to what the rules do with combat damage."""

from dataclasses import dataclass

from cardc.runtime.model.abilities import Ability, Count


@dataclass(eq=False, kw_only=True)
class Poisons(Ability):
    """Poison counters are one more result of its combat damage to a player (CR 702.164c)."""

    amount: Count
