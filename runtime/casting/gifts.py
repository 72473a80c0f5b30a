"""Abilities that static abilities give to spells, and which of them a spell keeps when its giver has gone."""

from collections.abc import Callable
from dataclasses import dataclass

from cardc.runtime.casting.ways_to_play import AdditionalCost, AlternativeCost, OwnCostChange
from cardc.runtime.effects.changes import Gain
from cardc.runtime.effects.continuous import modify
from cardc.runtime.effects.layers import refresh
from cardc.runtime.model.abilities import Ability, Standing, Static
from cardc.runtime.model.changes import Layer
from cardc.runtime.model.context import Context
from cardc.runtime.model.objects import GameObject
from cardc.runtime.model.state import GameState
from cardc.terms.facets import Facet
from cardc.terms.keywords import CONVOKE, DELVE, FLASH, IMPROVISE, SPLIT_SECOND
from cardc.terms.words import BATTLEFIELD, PERMANENT_TYPES

_FOR_SPELLS = frozenset({CONVOKE, DELVE, FLASH, IMPROVISE, SPLIT_SECOND})


@dataclass(eq=False, kw_only=True)
class GivenAsCast(Static):
    """It makes a one-shot effect for each spell (CR 610.5)."""


def spells_open_to_gains(ctx: Context, *, as_cast: bool = False) -> list[GameObject]:
    """One that has kept this source's gift is not given it a second time."""
    spells = [obj for obj in ctx.stack if obj.context and obj.context.being_cast] if as_cast else ctx.stack
    return [obj for obj in spells if ctx.source not in obj.givers]


def is_around(ctx: Context) -> bool:
    return not all(map(ctx.game.has_left, ctx.modified))


def keep_gifts_as_cast(game: GameState, spell: GameObject) -> None:
    """Those that are given once, and those that a permanent spell is cast by (CR 610.5, 611.3d)."""
    paid = () if spell.types.isdisjoint(PERMANENT_TYPES) else spell.cast.paid
    _keep(game, spell, lambda static, one: isinstance(static, GivenAsCast) or one.keyword in paid)


def keep_gifts_as_it_resolves(game: GameState, spell: GameObject) -> None:
    """CR 400.7b"""
    if not spell.types.isdisjoint(PERMANENT_TYPES):
        _keep(game, spell, lambda static, one: _works_on_the_battlefield(one))


def _works_on_the_battlefield(ability: Ability) -> bool:
    if isinstance(ability, Standing):
        return BATTLEFIELD in ability.zones
    is_about_cost = isinstance(ability, AdditionalCost | AlternativeCost | OwnCostChange)
    return not is_about_cost and ability.keyword not in _FOR_SPELLS


def _keep(game: GameState, spell: GameObject, is_kept: Callable[[Static, Ability], bool]) -> None:
    game.note_change(Facet.STACK)
    refresh(game)
    gifts = [
        (effect, gain)
        for effect in (game.layering.by_layer[Layer.ABILITY] if game.layering else ())
        for gain in effect.outcome(Layer.ABILITY).get(spell, ())
        if effect.reading.facets & Facet.SPELLS and isinstance(gain, Gain)
    ]
    givers = [one.source for one, gain in gifts if any(is_kept(one.reading.static, it) for it in gain.abilities)]
    if not givers:
        return
    spell.givers += tuple(givers)
    game.note_change(Facet.STACK)
    kept: list[Gain] = []
    for effect, gain in gifts:
        if effect.source in givers and not (gain in kept and _is_alternative_cost(gain)):
            kept.append(gain)
            modify(Context(game, effect.source, effect.reading.ctx.you), spell, gain, until=is_around)


def _is_alternative_cost(gain: Gain) -> bool:
    """A second instance of one could do nothing (CR 118.9a, 702.152b)."""
    costs = [one for one in gain.abilities if isinstance(one, AlternativeCost)]
    return {one.keyword for one in gain.abilities} == {one.keyword for one in costs}
