"""The least mana that a spell or ability could cost, as far as its own abilities tell."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from cardc.runtime.casting.costs import Assisted, Discount, Either, PayMana, Repeated
from cardc.runtime.casting.spell_text import SpellText, spell_text
from cardc.runtime.casting.totals import NO_MANA
from cardc.runtime.casting.ways_to_play import AdditionalCost, AlternativeCost, CastOnlyIf, CostChange, OwnCostChange
from cardc.runtime.model.abilities import (
    Abilities,
    Ability,
    Activatable,
    Enchant,
    Instructions,
    Modes,
    Protection,
    SpellAbility,
)
from cardc.runtime.model.cards import Face
from cardc.runtime.model.casting_terms import Terms
from cardc.runtime.model.costs import Cost
from cardc.terms.keywords import CONVOKE, DELVE, FLASH, IMPROVISE
from cardc.terms.mana import ManaCost, has_generic_half
from cardc.terms.words import INSTANT

# Relief: the parts of a spell's mana cost that might be reduced, or paid with something other than mana.
NONE, GENERIC, ALL = range(3)


@dataclass(frozen=True, slots=True, eq=False)
class Least:
    """For one way to cast a spell."""

    prices: tuple[ManaCost, ManaCost, ManaCost]
    """For each relief that other effects might give."""
    is_all: bool
    """With no such effect, whoever has that mana can pay the whole cost."""
    is_instant: bool
    needs_only_mana: bool
    """Nothing of its own, such as a target or a condition, can keep it from being cast."""


@lru_cache(4096)
def least_for_spell(face: Face, alternative: AlternativeCost | None, terms: tuple[Terms, ...], had: Abilities) -> Least:
    """`had` are the card's abilities where it is."""
    own = face.printed[-1]
    chosen: list[Ability] = [*terms, *filter(None, [alternative])]
    abilities = [*chosen, *(one for one in (*own.other, *had.other) if _always_counts(one))]
    keywords = own.keywords | had.keywords
    by_keyword = ALL if CONVOKE in keywords else NONE if keywords.isdisjoint((DELVE, IMPROVISE)) else GENERIC
    relief = max([by_keyword, *map(relief_from, abilities)])
    instead = alternative.costs if alternative else next((t.instead for t in terms if t.instead is not None), None)
    costs = (
        [
            *([PayMana(face.cost)] if face.cost else ()),
        ]
        if instead is None
        else instead
    )
    price = _least_of(costs)
    prices = price, ManaCost(0, tuple(one for one in price.symbols if not has_generic_half(one))), NO_MANA
    is_all = relief == NONE and costs in ([PayMana(price)], (PayMana(price),)) and all(map(_adds_nothing, abilities))
    has_flash = FLASH in keywords or any(one.flash for one in chosen if isinstance(one, Terms | AlternativeCost))
    needs_only_mana = had is own and not chosen and not own.changes_as_spell and _asks_nothing(spell_text(own))
    by_relief = prices[relief], prices[max(relief, GENERIC)], NO_MANA
    return Least(by_relief, is_all, INSTANT in face.types or has_flash, needs_only_mana)


def _asks_nothing(text: SpellText) -> bool:
    has_targets = any(not isinstance(one.effect, Instructions) or one.effect.targets for one in text.versions)
    return not (has_targets or text.as_aura or text.conditions or text.exclusive)


def _always_counts(ability: Ability) -> bool:
    """The others count only when they are the way that it is cast."""
    return not isinstance(ability, Terms | AlternativeCost) or getattr(ability, "exclusive", False)


def relief_from(ability: Ability) -> int:
    if isinstance(ability, OwnCostChange | CostChange):
        is_plain = not ability.mana.symbols and all(map(_only_adds, getattr(ability, "extra", ())))
        return GENERIC if is_plain else ALL
    if isinstance(ability, Terms):
        costs = (*ability.additional, *(ability.instead or ()))
        is_plain = not (ability.discount or ability.any_mana) and all(map(_only_adds, costs))
    elif isinstance(ability, AdditionalCost | AlternativeCost):
        is_plain = all(map(_only_adds, ability.costs))
    else:
        is_plain = isinstance(ability, SpellAbility | Enchant | Protection | CastOnlyIf)
    return NONE if is_plain else ALL


def _adds_nothing(ability: Ability) -> bool:
    if isinstance(ability, SpellAbility):
        effect = ability.effect
        return not any(mode.costs for mode in (effect.modes if isinstance(effect, Modes) else (effect,)))
    if isinstance(ability, Terms):
        return not ability.additional
    return ability.optional if isinstance(ability, AdditionalCost) else True


def _only_adds(cost: Cost) -> bool:
    if isinstance(cost, Either):
        return all(_only_adds(one) for _, costs in cost.options for one in costs)
    return not (getattr(cost, "discount", None) or isinstance(cost, Assisted | Discount | Repeated))


def _least_of(costs: Sequence[Cost]) -> ManaCost:
    if any(isinstance(cost, Discount) for cost in costs):
        return NO_MANA
    prices = (c.cost for c in costs if isinstance(c, PayMana) and c.times == 1 and not c.waterbend)
    price = next(prices, NO_MANA).with_x(0)
    return NO_MANA if price == NO_MANA else price


def least_for_ability(ability: Activatable) -> ManaCost:
    return _least_of(ability.costs)
