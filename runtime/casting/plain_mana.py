"""A quick look at a player's mana, which settles most questions of what can be afforded without the solver."""

from collections.abc import Sequence
from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

from cardc.runtime.casting.costs import TAP, PayMana, can_use_tap_symbol
from cardc.runtime.casting.limits import CANT_ACTIVATE, CantActivate
from cardc.runtime.casting.mana import triggered_by, ways_of
from cardc.runtime.casting.object_costs import ObjectCost
from cardc.runtime.casting.solver import ANY_TYPE, BITS, GENERIC, covers, demands, need_of
from cardc.runtime.casting.totals import AbilityCostChange
from cardc.runtime.casting.variants import is_foreseeable
from cardc.runtime.model.abilities import NO_TERMS, Mana, ManaAbility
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
_ALL_KINDS = ANY_TYPE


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


class ManaSource(NamedTuple):
    obj: GameObject
    tapping: _Tapping
    always: tuple[int, ...] | None
    """Its units, if all that matters is whether it is tapped."""


def plain_mana(game: GameState, player: Player, without: Sequence[GameObject] = ()) -> PlainMana:
    if game.plain_mana is None or (without and any(obj.abilities.mana for obj in without)):
        return _look(game, player, without)
    if (found := game.plain_mana.get(player)) is None:
        found = game.plain_mana[player] = _look(game, player, ())
    return found


@lru_cache(1 << 14)
def might_cover(mana: PlainMana, cost: ManaCost, life: int | None = None) -> bool:
    """`life` is how much could be paid for Phyrexian symbols. With no `more`, the answer is exact."""
    ways = demands(cost)
    if mana.more is None:
        return covers(mana.units, cost, ways[-1].life if life is None else life)
    most = len(mana.units) + mana.more
    return any(len(one.pips) + one.generic <= most and all(need_of(p) & mana.kinds for p in one.pips) for one in ways)


def mana_sources(permanents: Sequence[GameObject]) -> dict[Player, list[ManaSource]]:
    """Those with mana abilities, by controller."""
    sources: dict[Player, list[ManaSource]] = {}
    for obj in permanents:
        if obj.abilities.mana:
            tapping = _tapping(obj.abilities.mana, BATTLEFIELD)
            is_simple = tapping[1:4] == (None,) * 3 and CREATURE not in obj.types and SNOW not in obj.supertypes
            sources.setdefault(obj.controller, []).append(
                ManaSource(obj, tapping, tapping.units if is_simple else None)
            )
    return sources


def _look(game: GameState, player: Player, without: Sequence[GameObject]) -> PlainMana:
    standing = game.standing
    sources = game.select(mana_sources).get(player, ())
    is_usual, may_trigger = standing.keys().isdisjoint(_UNUSUAL) and not without, False
    if not is_usual:
        if ManaReplacement in standing or AbilityCostChange in standing:
            return PlainMana((), (), _UNBOUNDED, _ALL_KINDS)
        if CANT_ACTIVATE in standing:
            sources = [source for source in sources if not game.ruled(CANT_ACTIVATE, source.obj)]
        may_trigger = ManaTrigger in standing
    units: list[int] = []
    on_condition: list[tuple[tuple[int, ...], tuple[int, ...]]] = []
    more: list[tuple[int, int]] = [] if is_usual or SpendsManaAs not in standing else [(0, _ALL_KINDS)]
    for mana in player.pool:
        if mana.terms.only_for is None:
            units.append(unit_from(mana.kind, mana.source))
        else:
            more.append((1, BITS[mana.kind]))
    for card in player.hand + player.graveyard:
        if card.abilities.mana and (held := _tapping(card.abilities.mana, card.zone)).more_untapped is not None:
            more.append((held.more_untapped, held.kinds))
    for obj, tapping, always in sources:
        if always is not None and is_usual:
            if not obj.tapped:
                units += always
            continue
        plain, live, bound, more_tapped, kinds, if_allowed = tapping
        if obj.tapped or obj in without or (obj.summoning_sick and not can_use_tap_symbol(obj)):
            bound = more_tapped
        else:
            if live is not None or may_trigger:
                plain, bound = _tapped_now(Context(game, obj, player), plain, live, bound)
                kinds = _ALL_KINDS
            if SNOW in obj.supertypes:
                plain = tuple([unit | BITS["S"] for unit in plain])
            elif if_allowed and not may_trigger:
                on_condition.append((plain, _allowed_now(Context(game, obj, player), if_allowed)))
                bound = None
            units += plain
        if bound is not None:
            more.append((bound, kinds))
    units.sort()
    sure = usable = tuple(units)
    if on_condition:
        for plain, allowed in on_condition:
            for unit in plain:
                units.remove(unit)
            units += allowed
        usable = tuple(sorted(units))
    if not is_usual and (CANT_ACTIVATE in standing or CantActivate in standing):
        sure = ()
        if CantActivate in standing:
            usable, more = (), [*more, (len(usable), _ALL_KINDS)]
    if not more:
        return PlainMana(sure, usable, None, 0)
    bounds, each = zip(*more, strict=True)
    return PlainMana(sure, usable, sum(bounds), reduce(or_, (*each, *usable), BITS["S"]))


def _allowed_now(ctx: Context, abilities: Sequence[ManaAbility]) -> tuple[int, ...]:
    allowed = [one for one in abilities if one.condition is None or one.condition(ctx)]
    return _as_units(*[way for ability in allowed for way in ways_of(ctx, ability)])[0]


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
        return _Tapping((), free[0], None, None, _ALL_KINDS)
    plain = [ability for ability in free if isinstance(ability.produces, list)]
    units, unsure = _as_units(*[way for a in plain if isinstance(a.produces, list) for way in a.produces])
    tapping = [_most_gained(a) for a in usable if a not in plain and TAP in a.costs]
    others = [_most_gained(a) for a in usable if TAP not in a.costs]
    untapped = max([0, *(most - len(units) for most in tapping)]) + sum(others)
    fixed = [way for ability in usable if isinstance(ability.produces, list) for way in ability.produces]
    is_fixed = all(isinstance(ability.produces, list) and ability.forecast is None for ability in usable)
    kinds = sum({BITS[kind] for way in fixed for kind in way}) if is_fixed else _ALL_KINDS
    is_conditional = is_fixed and all(len(way) == 1 for way in fixed) and all(map(_is_free_if_allowed, usable))
    more = untapped if tapping or others else unsure, sum(others) if others else None
    return _Tapping(units, None, *more, kinds, tuple(usable) if tapping and is_conditional else ())


@lru_cache(4096)
def just_taps(abilities: tuple[ManaAbility, ...]) -> bool:
    """Whether all of them do nothing but tap for mana with no strings attached."""
    return all(_is_free(a) and a.produces is not None and a.effect is None and a.terms == NO_TERMS for a in abilities)


def _is_free(ability: ManaAbility) -> bool:
    return ability.condition is None and _is_free_if_allowed(ability)


def _is_free_if_allowed(ability: ManaAbility) -> bool:
    limits = ability.per_turn, ability.once, ability.sorcery, ability.instant, ability.terms.only_for
    return ability.costs == (TAP,) and ability.forecast is None and not any(limits)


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
