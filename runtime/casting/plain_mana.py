"""A quick look at a player's mana, which settles most questions of what can be afforded without the solver."""

from collections.abc import Sequence
from functools import lru_cache, reduce
from operator import attrgetter, or_
from typing import NamedTuple

from msgspec import Struct

from cardc.runtime.casting.costs import TAP, PayMana, can_use_tap_symbol
from cardc.runtime.casting.limits import CANT_ACTIVATE, CantActivate
from cardc.runtime.casting.mana import triggered_by, ways_of
from cardc.runtime.casting.object_costs import ObjectCost, SacrificeCost
from cardc.runtime.casting.solver import ANY_TYPE, BITS, GENERIC, Provider, covers, demands, need_of
from cardc.runtime.casting.totals import AbilityCostChange
from cardc.runtime.casting.variants import is_foreseeable
from cardc.runtime.model.abilities import Mana, ManaAbility
from cardc.runtime.model.context import Context
from cardc.runtime.model.events import ManaAdded
from cardc.runtime.model.mana import ManaReplacement, ManaTrigger, PlainMana, SpendsManaAs
from cardc.runtime.model.objects import GameObject, Player
from cardc.runtime.model.state import GameState
from cardc.terms.mana import ManaCost
from cardc.terms.words import BATTLEFIELD, CREATURE, SNOW

UPSETTING = frozenset({ManaReplacement, CANT_ACTIVATE, CantActivate, AbilityCostChange})
_UNUSUAL = UPSETTING | {ManaTrigger, SpendsManaAs}
_UNBOUNDED = 10_000
_SNOW = BITS["S"]
_MANA_ABILITIES = attrgetter("abilities.mana")


class _Tapping(NamedTuple):
    """What can be told of a permanent's mana abilities without looking at the game."""

    units: tuple[int, ...]
    live: ManaAbility | None
    """Its one ability, if that just taps, but for mana that depends on the game."""
    more_untapped: int | None
    more_tapped: int | None
    kinds: int
    """All that it could ever add."""
    if_allowed: tuple[ManaAbility, ...] = ()
    """Its abilities, if each just taps for one fixed mana and some have a condition."""


class ManaSource(Struct):
    obj: GameObject
    tapping: _Tapping
    untapped: PlainMana | None
    """None if that depends on the game."""
    tapped: PlainMana | None
    """None if it has nothing to add."""
    supplies: Provider | None = None
    """A purse keeps here what it offers the solver, if nothing but a change to the permanent could alter that."""


def mana_source(obj: GameObject) -> ManaSource | None:
    if not obj.abilities.mana:
        return None
    return ManaSource(obj, *_as_source(obj.abilities.mana, SNOW in obj.supertypes, CREATURE in obj.types))


def plain_mana(game: GameState, player: Player, without: Sequence[GameObject] = ()) -> PlainMana:
    if without and any(map(_MANA_ABILITIES, without)):
        return _look(game, player, without)
    if (kept := game.plain_mana) is None:
        return _look(game, player, ())
    if (found := kept.get(player)) is None:
        found = kept[player] = _look(game, player, ())
    return found


@lru_cache(1 << 14)
def might_cover(mana: PlainMana, cost: ManaCost, life: int | None = None) -> bool:
    """`life` is how much could be paid for Phyrexian symbols. With no `more`, the answer is exact."""
    ways = demands(cost)
    if mana.more is None:
        return covers(mana.units, cost, ways[-1].life if life is None else life)
    most = len(mana.units) + mana.more
    return any(len(one.pips) + one.generic <= most and all(need_of(p) & mana.kinds for p in one.pips) for one in ways)


def _look(game: GameState, player: Player, without: Sequence[GameObject]) -> PlainMana:
    standing, sources = game.standing, game.select(mana_source).of(player)
    parts: list[PlainMana] = []
    is_usual = not without and standing.keys().isdisjoint(_UNUSUAL)
    if not is_usual:
        if ManaReplacement in standing or AbilityCostChange in standing:
            return _part((), (), _UNBOUNDED, ANY_TYPE)
        if CANT_ACTIVATE in standing:
            sources = _not_stopped(game, sources)
        if SpendsManaAs in standing:
            parts.append(_part((), (), 0, ANY_TYPE))
    for source in sources:
        if source.obj.tapped or (without and source.obj in without):
            part = source.tapped
        else:
            part = (is_usual and source.untapped) or _untapped_now(game, source)
        if part is not None:
            parts.append(part)
    for mana in player.pool:
        units = (unit_from(mana.kind, mana.source),) if mana.terms.only_for is None else ()
        parts.append(_part(units, units, None if units else 1, BITS[mana.kind]))
    for card in game.elsewhere:
        if card.abilities.mana and card.owner is player:
            held = _tapping(card.abilities.mana, card.zone)
            parts.append(_part((), (), held.more_untapped, held.kinds))
    whole = _together(*parts)
    if is_usual or not (CANT_ACTIVATE in standing or CantActivate in standing):
        return whole
    if CantActivate in standing:
        return _part((), (), (whole.more or 0) + len(whole.units), ANY_TYPE | _SNOW | GENERIC)
    return _part((), whole.units, whole.more, whole.kinds)


def _not_stopped(game: GameState, sources: list[ManaSource]) -> list[ManaSource]:
    return [source for source in sources if not game.ruled(CANT_ACTIVATE, source.obj)]


_part = lru_cache(1 << 14)(PlainMana)


@lru_cache(1 << 14)
def _together(*parts: PlainMana) -> PlainMana:
    sure = sorted([unit for part in parts for unit in part.sure])
    units = sorted([unit for part in parts for unit in part.units])
    if not (unsure := [part for part in parts if part.more is not None]):
        return _part(tuple(sure), tuple(units), None, 0)
    kinds = reduce(or_, [*units, *(part.kinds for part in unsure)], _SNOW)
    return _part(tuple(sure), tuple(units), sum([part.more or 0 for part in unsure]), kinds)


@lru_cache(4096)
def _as_source(
    abilities: tuple[ManaAbility, ...], is_snow: bool, is_creature: bool
) -> tuple[_Tapping, PlainMana | None, PlainMana | None]:
    tapping = _tapping(abilities, BATTLEFIELD)
    untapped = _part(tapping.units, tapping.units, tapping.more_untapped, tapping.kinds)
    if len(abilities) == 1 and _takes_only_itself(abilities[0]) and isinstance(abilities[0].produces, list):
        untapped = _part((), *_as_units(*abilities[0].produces), tapping.kinds)
    is_fixed = not (is_snow or is_creature or tapping.live or tapping.if_allowed)
    tapped = None if tapping.more_tapped is None else _part((), (), tapping.more_tapped, tapping.kinds)
    return tapping, untapped if is_fixed else None, tapped


def _untapped_now(game: GameState, source: ManaSource) -> PlainMana | None:
    obj, (sure, live, more, _, kinds, if_allowed) = source.obj, source.tapping
    if obj.summoning_sick and not can_use_tap_symbol(obj):
        return source.tapped
    may_trigger = ManaTrigger in game.standing
    if live is not None or may_trigger:
        (sure, more), kinds = _tapped_now(Context(game, obj, obj.controller), sure, live, more), ANY_TYPE
    if SNOW in obj.supertypes:
        sure = tuple([unit | _SNOW for unit in sure])
    elif if_allowed and not may_trigger:
        return _part(sure, _allowed_now(Context(game, obj, obj.controller), if_allowed), None, kinds)
    return _part(sure, sure, more, kinds)


def _allowed_now(ctx: Context, abilities: Sequence[ManaAbility]) -> tuple[int, ...]:
    ways: list[Mana] = []
    for ability in abilities:
        if ability.condition is None or ability.condition(ctx):
            ways += ways_of(ctx, ability)
    return _as_units(*ways)[0]


def _tapped_now(
    ctx: Context, units: tuple[int, ...], live: ManaAbility | None, more: int | None
) -> tuple[tuple[int, ...], int | None]:
    """Adds what depends on the game: the ability's own mana, and that of the abilities which it would trigger."""
    abilities = ctx.source.abilities.mana
    if live is not None:
        units, more = _as_units(*ways_of(ctx, live))
    if ManaTrigger not in ctx.game.standing:
        return units, more
    ways = [way for ability in abilities for way in ways_of(ctx, ability)]
    events = [ManaAdded(ctx.source, ctx.you, way, by_tapping=True) for way in ways]
    if not (triggers := [found for event in events for found in triggered_by(ctx.game, event)]):
        return units, more
    if more is not None or len(ways) != 1 or not units or SNOW in ctx.source.supertypes:
        bonuses = [ability.produces(own) for ability, own in triggers if ability.produces is not None]
        return units, (more or 0) + sum(max(map(len, bonus), default=0) for bonus in bonuses)
    for ability, own in triggers:
        if ability.produces is not None and ability.recipients is not None and ctx.you in ability.recipients(own):
            extra, other = _as_units(*ability.produces(own))
            units, more = units + extra, more if other is None and SNOW not in own.source.supertypes else 0
    return units, more


@lru_cache(256)
def _as_units(*ways: Mana) -> tuple[tuple[int, ...], int | None]:
    """The most mana that one of the ways gives, and 0 if another way might suit better."""
    if all(len(way) == 1 for way in ways):
        return (GENERIC | sum({BITS[kind] for (kind,) in ways}),) if ways else (), None
    return tuple(GENERIC | BITS[kind] for kind in max(ways, key=len)), 0 if len(ways) > 1 else None


@lru_cache(4096)
def _tapping(abilities: tuple[ManaAbility, ...], zone: str) -> _Tapping:
    usable = [ability for ability in abilities if ability.zone == zone and is_foreseeable(ability)]
    free = [ability for ability in usable if _is_free(ability)]
    if len(usable) == len(free) == 1 and callable(free[0].produces):
        return _Tapping((), free[0], None, None, ANY_TYPE)
    plain = [ability for ability in free if isinstance(ability.produces, list)]
    units, unsure = _as_units(*[way for a in plain if isinstance(a.produces, list) for way in a.produces])
    tapping = [_most_gained(a) for a in usable if a not in plain and TAP in a.costs]
    others = [_most_gained(a) for a in usable if TAP not in a.costs]
    untapped = max([0, *(most - len(units) for most in tapping)]) + sum(others)
    fixed = [way for ability in usable if isinstance(ability.produces, list) for way in ability.produces]
    is_fixed = all(isinstance(ability.produces, list) and ability.forecast is None for ability in usable)
    kinds = sum({BITS[kind] for way in fixed for kind in way}) if is_fixed else ANY_TYPE
    is_conditional = is_fixed and all(len(way) == 1 for way in fixed) and all(map(_is_free_if_allowed, usable))
    more = untapped if tapping or others else unsure, sum(others) if others else None
    return _Tapping(units, None, *more, kinds, tuple(usable) if tapping and is_conditional else ())


@lru_cache(4096)
def just_taps(abilities: tuple[ManaAbility, ...]) -> bool:
    """Whether tapping is all that any of them costs, and a condition all that can keep one from being activated."""
    return all(one.costs == (TAP,) and one.produces is not None and _is_unlimited(one) for one in abilities)


def _is_free(ability: ManaAbility) -> bool:
    return ability.condition is None and _is_free_if_allowed(ability)


def _is_free_if_allowed(ability: ManaAbility) -> bool:
    return ability.costs == (TAP,) and ability.terms.only_for is None and _is_unlimited(ability)


def _takes_only_itself(ability: ManaAbility) -> bool:
    """As a Treasure's does."""
    costs = [cost for cost in ability.costs if cost is not TAP]
    is_sacrifice = len(costs) == 1 and isinstance(costs[0], SacrificeCost) and costs[0].automatic
    is_open = ability.condition is None and ability.terms.only_for is None and _is_unlimited(ability)
    return is_sacrifice and is_open and ability.zone == BATTLEFIELD


def _is_unlimited(ability: ManaAbility) -> bool:
    return ability.forecast is None and not any((ability.per_turn, ability.once, ability.sorcery, ability.instant))


def _most_gained(ability: ManaAbility) -> int:
    """A bound on the mana that all its activations together come to."""
    if not isinstance(ability.produces, list) or ability.forecast is not None:
        return _UNBOUNDED
    prices = [cost.cost.value for cost in ability.costs if isinstance(cost, PayMana) and cost.times == 1]
    gain = max(max(map(len, ability.produces), default=0) - sum(prices), 0)
    is_single = ability.per_turn == 1 or any(
        c is TAP or (isinstance(c, ObjectCost) and c.automatic) for c in ability.costs
    )
    return gain if is_single or not gain else _UNBOUNDED


def unit_from(kind: str, source: GameObject) -> int:
    return GENERIC | BITS[kind] | (BITS["S"] if SNOW in source.supertypes else 0)


@lru_cache(4096)
def is_plannable(ability: ManaAbility) -> bool:
    """Whether the solver knows what it adds and what it takes, with no choices to try."""
    return (
        ability.produces is not None
        and not ability.instant
        and all(cost.plannable and not cost.has_x for cost in ability.costs)
    )
