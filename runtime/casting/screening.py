"""Ruling out, from what is printed, the cards and abilities that a player with priority plainly cannot use.

This only saves time: whatever gets past it is still put through the full checks.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from cardc.runtime.casting.costs import TAP, Assisted, Discount, PayMana
from cardc.runtime.casting.granting import CardsGain, SpellsGain
from cardc.runtime.casting.permissions import OwnPermission, Permission
from cardc.runtime.casting.plain_mana import PlainMana, plain_mana
from cardc.runtime.casting.solver import covers, least_mana
from cardc.runtime.casting.totals import NO_MANA
from cardc.runtime.casting.ways import (
    AdditionalCost,
    AlternativeCost,
    CastOnlyIf,
    CostChange,
    Way,
    permitted_to,
    playable_cards,
    ways_to_play,
)
from cardc.runtime.model.abilities import Activatable, Enchant, Protection, SpellAbility
from cardc.runtime.model.cards import Card
from cardc.runtime.model.mana import PaysLifeFor
from cardc.runtime.model.objects import GameObject, Player
from cardc.runtime.model.state import GameState
from cardc.terms.keywords import CONVOKE, DELVE, FLASH, IMPROVISE
from cardc.terms.mana import ManaCost
from cardc.terms.words import HAND, INSTANT, LAND


class _Printed(NamedTuple):
    zones: frozenset[str | None]
    """Where its own abilities let it be cast from."""
    is_ever_instant: bool
    is_land: bool
    has_one_way: bool
    """From a hand it can only be played as itself, for its mana cost."""
    cost: ManaCost | None
    """What it costs at least from a hand, or None if that takes working out."""


@lru_cache(4096)
def _printed(card: Card) -> _Printed:
    abilities = [ability for face in card.faces for ability in face.printed[-1].other]
    keywords = {keyword for face in card.faces for keyword in face.printed[-1].keywords}
    permissions = [ability for ability in abilities if isinstance(ability, OwnPermission)]
    is_ever_instant = (
        FLASH in keywords
        or any(INSTANT in face.types for face in card.faces)
        or any(ability.flash for ability in abilities if isinstance(ability, OwnPermission | AlternativeCost))
    )
    is_fixed = len(card.faces) == 1 and keywords.isdisjoint((CONVOKE, DELVE, IMPROVISE))
    for ability in abilities:
        if isinstance(ability, OwnPermission):
            is_fixed &= ability.zone not in (None, HAND)
        elif isinstance(ability, AdditionalCost):
            is_fixed &= not any(getattr(cost, "discount", None) or isinstance(cost, Assisted) for cost in ability.costs)
        else:
            is_fixed &= isinstance(ability, SpellAbility | Enchant | Protection | CastOnlyIf)
    is_land = not abilities and all(LAND in face.types for face in card.playable_faces)
    cost = card.faces[0].cost if is_fixed else None
    return _Printed(
        frozenset(one.zone for one in permissions), is_ever_instant, is_land, is_fixed, cost and cost.with_x(0)
    )


@lru_cache(4096)
def _least_price(ability: Activatable) -> ManaCost:
    if any(isinstance(cost, Discount) for cost in ability.costs):
        return NO_MANA
    prices = (c.cost for c in ability.costs if isinstance(c, PayMana) and c.times == 1 and not c.waterbend)
    return next(prices, NO_MANA).with_x(0)


class Screen:
    """Serves one look at one player's options, during which nothing changes."""

    __slots__ = ("_mana", "game", "player", "sorcery_timing")

    def __init__(self, game: GameState, player: Player) -> None:
        self.game, self.player = game, player
        self.sorcery_timing = game.has_sorcery_timing(player)
        self._mana: PlainMana | None = None

    def ways(self, may_play_land: bool) -> list[tuple[GameObject, Iterable[Way]]]:
        game, player = self.game, self.player
        standing = game.standing
        permitted = permitted_to(game, player) if Permission in standing else ()
        if permitted is None or SpellsGain in standing or CardsGain in standing:
            return [(card, ways_to_play(game, player, card)) for card in playable_cards(game, player)]
        found: list[tuple[GameObject, Iterable[Way]]] = []
        for card in playable_cards(game, player):
            if (card.notes and card.zone != HAND) or card in permitted or card.abilities is not card.face.printed[-1]:
                found.append((card, ways_to_play(game, player, card)))
                continue
            zones, is_ever_instant, is_land, has_one_way, cost = _printed(card.card)
            if not (is_ever_instant or self.sorcery_timing) or (is_land and not may_play_land):
                continue
            if card.zone != HAND:
                if card.zone in zones:
                    found.append((card, ways_to_play(game, player, card)))
            elif cost is None or CostChange in game.standing or self._might_pay(cost):
                found.append((card, (Way(card, card.face),) if has_one_way else ways_to_play(game, player, card)))
        return found

    def lets_through(self, source: GameObject, ability: Activatable) -> bool:
        if ability.zone != source.zone or (source.tapped and TAP in ability.costs):
            return False
        return (self.sorcery_timing or not ability.sorcery) and self._might_pay(_least_price(ability))

    def _might_pay(self, cost: ManaCost) -> bool:
        if cost == NO_MANA or PaysLifeFor in self.game.standing:
            return True
        if self._mana is None:
            self._mana = plain_mana(self.game, self.player)
        units, more = self._mana
        if more is None:
            return covers(units, cost, 2 * len(cost.symbols))
        return len(units) + more >= least_mana(cost)
