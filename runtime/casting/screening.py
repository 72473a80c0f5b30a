"""Ruling out, from what is printed, the cards and abilities that a player with priority plainly cannot use.

This only saves time. `Screen` is tested against putting every card and ability through the full checks.
"""

from collections.abc import Sequence
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from msgspec import Struct

from cardc.runtime.casting.activation import Use, can_activate, is_activator
from cardc.runtime.casting.costs import TAP, can_use_tap_symbol
from cardc.runtime.casting.least_costs import ALL, NONE, Least, least_for_ability, least_for_spell, relief_from
from cardc.runtime.casting.limits import LOYALTY_AS_INSTANT
from cardc.runtime.casting.permissions import OwnPermission, Permission
from cardc.runtime.casting.plain_mana import UPSETTING, just_taps, might_cover, plain_mana
from cardc.runtime.casting.prohibitions import BANS
from cardc.runtime.casting.proposal import Proposal
from cardc.runtime.casting.solver import covers
from cardc.runtime.casting.totals import NO_MANA, AbilityCostChange
from cardc.runtime.casting.ways_to_play import (
    CostChange,
    Way,
    permitted_to,
    playable_cards,
    ways_to_play,
)
from cardc.runtime.model.abilities import Abilities, Activated, ManaAbility
from cardc.runtime.model.cards import Card
from cardc.runtime.model.mana import CantPay, PaysLifeFor, PlainMana
from cardc.runtime.model.objects import GameObject, Player
from cardc.runtime.model.prompts import Action, Activate, Cast, PlayLand
from cardc.runtime.model.state import GameState
from cardc.terms.facets import Facet
from cardc.terms.mana import ManaCost
from cardc.terms.words import Zone

_Ways = list[tuple[tuple[object, ...], Least | None]]
"""Each way to play a card, less the card itself, and the least that it costs."""
_NONE_PERMITTED: dict[GameObject, object] = {}
_IS_INSTANT, _ACTIVATED_FROM = attrgetter("is_instant"), attrgetter("abilities.activated_from")
_OFF_THE_BATTLEFIELD = Facet.SPELLS | Facet.CARDS
_CHANGE_THE_COST = frozenset({CostChange, AbilityCostChange, CantPay, PaysLifeFor})


class Play(Struct):
    action: Action
    way: Way
    least: Least | None
    """None for a land."""
    is_instant: bool
    """It might do without sorcery timing."""
    proposal: Proposal | None = None
    """Kept from one look to the next, as a play is itself kept only while no effect could change the spell."""

    def can_be_cast(self, game: GameState, player: Player, sorcery_timing: bool, is_paid_for: bool) -> bool:
        least = self.least
        if is_paid_for and least and least.needs_only_mana and game.standing.keys().isdisjoint(BANS):
            return sorcery_timing or least.is_instant
        if (proposal := self.proposal) is None or proposal.spell.abilities.changes_as_spell:
            proposal = self.proposal = Proposal(game, player, self.way)
        return (sorcery_timing or proposal.is_timely()) and proposal.is_allowed() and proposal.is_possible(is_paid_for)


class Activation(Struct):
    action: Action
    source: GameObject
    use: Use
    price: ManaCost
    taps: bool
    is_slow: bool
    """It usually needs sorcery timing."""
    is_plain: bool
    """It is a mana ability that only taps, with no condition or limit of its own."""

    def can_be_used(self, game: GameState, player: Player) -> bool:
        if self.is_plain and game.standing.keys().isdisjoint(UPSETTING):
            return self.source.controller is player and can_use_tap_symbol(self.source)
        return is_activator(game, player, *self.use) and can_activate(game, player, *self.use)


class Screen:
    """What one player's cards might let them do. The game keeps it, and says when those cards have changed."""

    __slots__ = ("_activations", "_instants", "_of_cards", "_permitted", "_plays", "game", "is_current", "player")

    def __init__(self, game: GameState, player: Player) -> None:
        self.game, self.player, self.is_current = game, player, False
        self._of_cards: dict[GameObject, list[Play]] = {}
        self._permitted: dict[GameObject, object] | None = None

    def plays(self, sorcery_timing: bool) -> Sequence[tuple[Play, bool]]:
        """Each with whether it is sure to be paid for. Ask for these before the activations."""
        game, standing = self.game, self.game.standing
        permitted = permitted_to(game, self.player) if Permission in standing else _NONE_PERMITTED
        if game.layers_read & _OFF_THE_BATTLEFIELD:
            permitted = None
        if permitted is not self._permitted and permitted != self._permitted:
            self._take_permissions(permitted)
        if not self.is_current:
            self._take_stock()
        if not (plays := self._plays if sorcery_timing else self._instants):
            return ()
        relief, mana, found = NONE, None, []
        may_gain = game.layers_read & Facet.SPELLS
        if not (is_usual := not may_gain and standing.keys().isdisjoint(_CHANGE_THE_COST)):
            relief = ALL if may_gain or PaysLifeFor in standing else _relief_from_effects(game)
        for play in plays:
            if play.least is None:
                found.append((play, False))
                continue
            mana = mana or plain_mana(game, self.player)
            if (is_paid_for := _is_paid_for(mana, play.least, relief)) is not None:
                found.append((play, is_usual and is_paid_for))
        return found

    def activations(self, sorcery_timing: bool) -> list[Activation]:
        game, player, found = self.game, self.player, []
        of_permanents = game.select(_all_activations if game.settings.offer_mana_abilities else _activations)
        for group in [*of_permanents.found.values(), *self._activations]:
            if (source := group[0].source).controller is not player and not source.abilities.shared:
                continue
            for each in group:
                if each.taps and source.tapped:
                    continue
                if each.is_slow and not (sorcery_timing or LOYALTY_AS_INSTANT in game.standing):
                    continue
                if (
                    each.price is NO_MANA
                    or might_cover(plain_mana(game, player), each.price)
                    or PaysLifeFor in game.standing
                ):
                    found.append(each)
        return found

    def _take_permissions(self, permitted: dict[GameObject, object] | None) -> None:
        before, self._permitted, self.is_current = self._permitted, permitted, False
        if before is None or permitted is None:
            self._of_cards = {}
            return
        for card, _ in before.items() ^ permitted.items():
            self._of_cards.pop(card, None)

    def _take_stock(self) -> None:
        game, player, known = self.game, self.player, self._of_cards
        self.is_current = self._permitted is not None
        plays: list[Play] = []
        for card in playable_cards(game, player):
            plays += known[card] if card in known else self._plays_of(card)
        self._plays, self._instants = plays, [*filter(_IS_INSTANT, plays)]
        self._activations: list[list[Activation]] = []
        for card in filter(_ACTIVATED_FROM, player.hand + player.graveyard):
            if card.zone in card.abilities.activated_from and (
                found := _activations(card, game.settings.offer_mana_abilities)
            ):
                self._activations.append(found)

    def _plays_of(self, card: GameObject) -> list[Play]:
        """They are remembered, unless they depend on more than which cards and permissions there are."""
        printed, permitted = _printed(card.card), self._permitted
        is_as_printed = card.abilities is printed.abilities
        if permitted is None or printed.has_offers or not is_as_printed:
            self.is_current = False
            may_gain = bool(self.game.layers_read & _OFF_THE_BATTLEFIELD) or not is_as_printed
            return _as_plays(card, self._ways_of(card), may_gain)
        if card.on_adventure_for or card in permitted:
            ways = self._ways_of(card)
        elif card.zone in printed.ways:
            ways = printed.ways[card.zone]
        else:
            ways = printed.ways[card.zone] = self._ways_of(card)
        plays = self._of_cards[card] = _as_plays(card, ways, False)
        return plays

    def _ways_of(self, card: GameObject) -> _Ways:
        return [
            (way[1:], None if way.is_land else least_for_spell(way.face, way.alternative, way.terms, card.abilities))
            for way in ways_to_play(self.game, self.player, card)
        ]


def _relief_from_effects(game: GameState) -> int:
    return max([_relief_from_effect(change) for change, _ in game.standing.get(CostChange, ())], default=NONE)


_relief_from_effect = lru_cache(1024)(relief_from)


def _as_plays(card: GameObject, ways: _Ways, may_gain_flash: bool) -> list[Play]:
    plays = []
    for number, (terms, least) in enumerate(ways):
        way = tuple.__new__(Way, (card, *terms))
        if least is None:
            plays.append(Play(PlayLand(card.id, number), way, None, False))
        else:
            plays.append(Play(Cast(card.id, number), way, least, least.is_instant or may_gain_flash))
    return plays


@lru_cache(1 << 15)
def _is_paid_for(mana: PlainMana, least: Least, relief: int) -> bool | None:
    """None if it cannot be."""
    price = least.prices[relief]
    return least.is_all and covers(mana.units, price, 0) if might_cover(mana, price) else None


class _Printed(NamedTuple):
    abilities: object
    has_offers: bool
    """It adds terms of its own to any permission, and whether they apply depends on the game."""
    ways: dict[Zone, _Ways]
    """Those that it has with no help from any effect, as they are found."""


@lru_cache(4096)
def _printed(card: Card) -> _Printed:
    abilities = [ability for face in card.faces for ability in face.printed[-1].other]
    has_offers = any(isinstance(ability, OwnPermission) and ability.zone is None for ability in abilities)
    return _Printed(card.resting_face.printed[-1], has_offers, {})


def _activations(source: GameObject, with_mana: bool = False) -> list[Activation] | None:
    if not (source.abilities.activated or with_mana):
        return None
    return [
        Activation(Activate(source.id, place), source, Use(source, ability), price, taps, is_slow, is_plain)
        for place, ability, price, taps, is_slow, is_plain in _usable(source.abilities, source.zone, with_mana)
    ]


def _all_activations(source: GameObject) -> list[Activation] | None:
    return _activations(source, with_mana=True)


@lru_cache(4096)
def _usable(
    abilities: Abilities, zone: Zone, with_mana: bool
) -> list[tuple[int, Activated | ManaAbility, ManaCost, bool, bool, bool]]:
    return [
        (
            abilities.all.index(one),
            one,
            least_for_ability(one),
            TAP in one.costs,
            one.sorcery or one.loyalty,
            isinstance(one, ManaAbility) and just_taps((one,)) and not (one.condition or one.activators),
        )
        for one in abilities.activated + (abilities.mana if with_mana else ())
        if one.zone == zone
    ]
