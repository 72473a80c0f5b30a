"""Ruling out, from what is printed, the cards and abilities that a player with priority plainly cannot use.

This only saves time: whatever gets past it is still put through the full checks.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from cardc.runtime.casting.costs import TAP, Assisted, Discount, Either, PayMana, Repeated
from cardc.runtime.casting.granting import CardsGain, SpellsGain
from cardc.runtime.casting.permissions import OwnPermission, Permission
from cardc.runtime.casting.plain_mana import plain_mana
from cardc.runtime.casting.solver import covers, demands, least_mana
from cardc.runtime.casting.totals import NO_MANA
from cardc.runtime.casting.ways_to_play import (
    AdditionalCost,
    AlternativeCost,
    CastOnlyIf,
    CostChange,
    OwnCostChange,
    Way,
    permitted_to,
    playable_cards,
    ways_to_play,
)
from cardc.runtime.model.abilities import Ability, Activatable, Enchant, Protection, SpellAbility
from cardc.runtime.model.cards import Card
from cardc.runtime.model.costs import Cost
from cardc.runtime.model.mana import PaysLifeFor
from cardc.runtime.model.objects import GameObject, Player
from cardc.runtime.model.state import GameState
from cardc.terms.keywords import CONVOKE, DELVE, FLASH, IMPROVISE
from cardc.terms.mana import ManaCost, has_generic_half
from cardc.terms.words import HAND, INSTANT, LAND

# The parts of a spell's mana cost that might be reduced, or paid with something other than mana.
_NONE, _GENERIC, _ALL = 0, 1, 3
_NO_RELIEF = SpellAbility | Enchant | Protection | CastOnlyIf


class _Printed(NamedTuple):
    zones: frozenset[str | None]
    """Where its own abilities let it be cast from."""
    is_ever_instant: bool
    is_land: bool
    has_one_way: bool
    """From a hand it can only be played as itself, for its mana cost."""
    relief: int


@lru_cache(4096)
def _printed(card: Card) -> _Printed:
    abilities = [ability for face in card.faces for ability in face.printed[-1].other]
    keywords = {keyword for face in card.faces for keyword in face.printed[-1].keywords}
    zones = frozenset(ability.zone for ability in abilities if isinstance(ability, OwnPermission))
    is_ever_instant = (
        FLASH in keywords
        or any(INSTANT in face.types for face in card.faces)
        or any(ability.flash for ability in abilities if isinstance(ability, OwnPermission | AlternativeCost))
    )
    is_land = not abilities and all(LAND in face.types for face in card.playable_faces)
    has_one_way = len(card.faces) == 1 and zones.isdisjoint((None, HAND)) and all(map(_adds_no_way, abilities))
    by_keyword = _ALL if CONVOKE in keywords else _NONE if keywords.isdisjoint((DELVE, IMPROVISE)) else _GENERIC
    return _Printed(zones, is_ever_instant, is_land, has_one_way, max([by_keyword, *map(_relief, abilities)]))


def _adds_no_way(ability: Ability) -> bool:
    return isinstance(ability, _NO_RELIEF | OwnPermission | AdditionalCost | OwnCostChange)


def _relief(ability: Ability) -> int:
    if isinstance(ability, OwnCostChange | CostChange):
        is_plain = not ability.mana.symbols and all(map(_only_adds, getattr(ability, "extra", ())))
        return _GENERIC if is_plain else _ALL
    if isinstance(ability, OwnPermission):
        costs = (*ability.additional, *(ability.instead or ()))
        is_plain = not (ability.discount or ability.any_mana) and all(map(_only_adds, costs))
    elif isinstance(ability, AdditionalCost | AlternativeCost):
        is_plain = all(map(_only_adds, ability.costs))
    else:
        is_plain = isinstance(ability, _NO_RELIEF)
    return _NONE if is_plain else _ALL


def _only_adds(cost: Cost) -> bool:
    if isinstance(cost, Either):
        return all(_only_adds(one) for _, costs in cost.options for one in costs)
    return not (getattr(cost, "discount", None) or isinstance(cost, Assisted | Discount | Repeated))


def _least_of(costs: Sequence[Cost]) -> ManaCost:
    if any(isinstance(cost, Discount) for cost in costs):
        return NO_MANA
    prices = (c.cost for c in costs if isinstance(c, PayMana) and c.times == 1 and not c.waterbend)
    return next(prices, NO_MANA).with_x(0)


@lru_cache(4096)
def _least_price(ability: Activatable) -> ManaCost:
    return _least_of(ability.costs)


@lru_cache(1024)
def _without_generic(cost: ManaCost) -> ManaCost:
    return ManaCost(0, tuple(symbol for symbol in cost.symbols if not has_generic_half(symbol)))


class Screen:
    """Serves one look at one player's options, during which nothing changes."""

    __slots__ = ("game", "player", "sorcery_timing")

    def __init__(self, game: GameState, player: Player) -> None:
        self.game, self.player = game, player
        self.sorcery_timing = game.has_sorcery_timing(player)

    def ways(self, may_play_land: bool) -> list[tuple[int, Way]]:
        """Each with its place among all the ways of its card."""
        game, player = self.game, self.player
        standing = game.standing
        permitted = permitted_to(game, player) if Permission in standing else ()
        if permitted is None or SpellsGain in standing or CardsGain in standing:
            return [way for card in playable_cards(game, player) for way in enumerate(ways_to_play(game, player, card))]
        changes = max(_relief(change) for change, _ in standing[CostChange]) if standing.get(CostChange) else 0
        found: list[tuple[int, Way]] = []
        for card in playable_cards(game, player):
            in_hand = card.zone == HAND
            if card in permitted or card.abilities is not card.face.printed[-1] or card.on_adventure_for:
                found += enumerate(ways_to_play(game, player, card))
                continue
            zones, is_ever_instant, is_land, has_one_way, relief = _printed(card.card)
            if not (is_ever_instant or self.sorcery_timing) or (is_land and not may_play_land):
                continue
            if in_hand and has_one_way:
                if self._might_cast(card.face.cost, relief | changes):
                    found.append((0, Way(card, card.face)))
            elif in_hand or card.zone in zones:
                for number, way in enumerate(ways_to_play(game, player, card)):
                    instead = way.instead
                    if self._might_cast(way.face.cost if instead is None else _least_of(instead), relief | changes):
                        found.append((number, way))
        return found

    def lets_through(self, source: GameObject, ability: Activatable) -> bool:
        if ability.zone != source.zone or (source.tapped and TAP in ability.costs):
            return False
        return (self.sorcery_timing or not ability.sorcery) and self._might_pay(_least_price(ability))

    def _might_cast(self, cost: ManaCost | None, relief: int) -> bool:
        if cost is None or relief == _ALL:
            return True
        return self._might_pay(_without_generic(cost) if relief else cost.with_x(0))

    def _might_pay(self, cost: ManaCost) -> bool:
        if cost == NO_MANA or PaysLifeFor in self.game.standing:
            return True
        units, more = plain_mana(self.game, self.player)
        if more is None:
            return len(units) >= cost.generic and covers(units, cost, demands(cost)[-1].life)
        return len(units) + more >= least_mana(cost)
