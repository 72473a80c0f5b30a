"""The abilities that bear on casting a spell, sorted once for each set of abilities."""

from dataclasses import dataclass
from functools import lru_cache

from cardc.runtime.casting.permissions import OwnPermission
from cardc.runtime.casting.ways_to_play import AdditionalCost, CastOnlyIf, OwnCostChange
from cardc.runtime.model.abilities import Abilities, Check, Enchant, Instructions, Modes, SpellAbility
from cardc.runtime.model.context import Context
from cardc.runtime.model.mana import SpendsOnly


@dataclass(frozen=True, slots=True)
class SpellText:
    versions: list[SpellAbility]
    as_aura: list[Instructions | Modes]
    fixed_effects: list[Instructions | Modes] | None
    """None if they depend on how it is cast."""
    conditions: list[Check]
    exclusive: tuple[OwnPermission, ...]
    additional: list[AdditionalCost]
    cost_changes: list[OwnCostChange]
    spends_only: SpendsOnly | None
    has_modes: bool
    has_dearer_choices: bool
    """Its modes have costs, or its own cost goes by its targets."""

    def effects(self, ctx: Context) -> list[Instructions | Modes]:
        """In the order that they are followed. A fused spell has one for each half (CR 702.102d)."""
        return self._effects_now(ctx) if self.fixed_effects is None else self.fixed_effects

    def _effects_now(self, ctx: Context) -> list[Instructions | Modes]:
        return [one.effect for one in self.versions if not one.only_if or one.only_if(ctx)] or self.as_aura


async def _do_nothing(ctx: Context) -> None:
    """An Aura spell has a target and no instructions (CR 303.4a)."""


@lru_cache(4096)
def spell_text(abilities: Abilities) -> SpellText:
    other = abilities.other
    versions = [one for one in other if isinstance(one, SpellAbility)]
    modal = [one.effect for one in versions if isinstance(one.effect, Modes)]
    changes = [one for one in other if isinstance(one, OwnCostChange)]
    enchants = [one for one in other if isinstance(one, Enchant)]
    as_aura: list[Instructions | Modes] = [Instructions(_do_nothing, (enchant.target,)) for enchant in enchants[:1]]
    return SpellText(
        versions=versions,
        as_aura=as_aura,
        fixed_effects=None if any(one.only_if for one in versions) else [one.effect for one in versions] or as_aura,
        conditions=[one.condition for one in other if isinstance(one, CastOnlyIf)],
        exclusive=tuple(one for one in other if isinstance(one, OwnPermission) and one.exclusive),
        additional=[one for one in other if isinstance(one, AdditionalCost)],
        cost_changes=changes,
        spends_only=next((one for one in reversed(other) if isinstance(one, SpendsOnly)), None),
        has_modes=bool(modal),
        has_dearer_choices=any(one.modes[0].costs for one in modal) or any(one.reads_targets for one in changes),
    )
