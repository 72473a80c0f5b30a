"""Activated abilities that an object has only at a level, with enough charge counters, or the like.

The rules have a static ability grant them (CR 702.178a, 711.2a, 716.2a, 721.2a). They stay on the object here, so that
the layers have nothing to do, and whatever asks which abilities it has looks past those that are not granted.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TypeVar

from cardc.runtime.model.abilities import Ability, Activatable, Check, ManaAbility
from cardc.runtime.model.context import Context
from cardc.runtime.model.objects import GameObject

A = TypeVar("A", bound=Activatable)


def had_while(condition: Check, ability: A) -> A:
    own = ability.condition
    both = condition if own is None else lambda ctx: condition(ctx) and own(ctx)
    return replace(ability, condition=both, grant=(condition, ability))


def _had(ctx: Context, obj: GameObject, abilities: Iterable[Ability]) -> Iterator[Activatable]:
    for ability in abilities:
        if isinstance(ability, Activatable) and not ability.from_rules:
            if ability.grant is None:
                yield ability
            elif obj.zone == ability.zone and ability.grant[0](Context(ctx.game, obj, obj.controller)):  # CR 702.178b
                yield ability.grant[1]


def activated_abilities(ctx: Context, objects: Iterable[GameObject]) -> tuple[Ability, ...]:
    return tuple(ability for obj in objects for ability in _had(ctx, obj, obj.abilities.all))


def mana_abilities(ctx: Context, obj: GameObject) -> list[ManaAbility]:
    return [ability for ability in _had(ctx, obj, obj.abilities.mana) if isinstance(ability, ManaAbility)]
