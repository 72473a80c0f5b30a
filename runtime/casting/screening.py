"""Ruling out, from what is printed, the cards and abilities that a player with priority plainly cannot use.

This only saves time. `Screen` is tested against putting every card and ability through the full checks.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from cardc.runtime.casting.activation import Use
from cardc.runtime.casting.costs import TAP
from cardc.runtime.casting.least_costs import ALL, NONE, Least, least_for_ability, least_for_spell, relief_from
from cardc.runtime.casting.limits import LOYALTY_AS_INSTANT
from cardc.runtime.casting.permissions import OwnPermission, Permission
from cardc.runtime.casting.plain_mana import might_cover, plain_mana
from cardc.runtime.casting.solver import covers
from cardc.runtime.casting.totals import NO_MANA, AbilityCostChange
from cardc.runtime.casting.ways_to_play import (
    AlternativeCost,
    CostChange,
    Way,
    permitted_to,
    playable_cards,
    ways_to_play,
)
from cardc.runtime.model.abilities import Abilities, Activated, ManaAbility
from cardc.runtime.model.cards import Card
from cardc.runtime.model.mana import CantPay, PaysLifeFor
from cardc.runtime.model.objects import GameObject, Player
from cardc.runtime.model.prompts import Action, Activate, Cast, PlayLand
from cardc.runtime.model.state import GameState
from cardc.terms.facets import Facet
from cardc.terms.keywords import FLASH
from cardc.terms.mana import ManaCost
from cardc.terms.words import INSTANT, Zone

_ABILITIES = attrgetter("abilities")
_NONE_PERMITTED: Sequence[object] = ()
_OFF_THE_BATTLEFIELD = Facet.SPELLS | Facet.CARDS
_CHANGE_THE_COST = frozenset({CostChange, AbilityCostChange, CantPay, PaysLifeFor})


class Play(NamedTuple):
    action: Action
    way: Way
    least: Least | None
    """None for a land."""


class Activation(NamedTuple):
    action: Action
    use: Use
    price: ManaCost
    taps: bool
    is_slow: bool
    """It usually needs sorcery timing."""


class _Candidates(NamedTuple):
    """What a player's cards might let them do at one timing, mana aside. It holds while they stay as they are."""

    cards: list[object]
    plays: list[Play]
    activations: list[Activation]


class Screen:
    """Serves one look at one player's options, during which nothing changes."""

    __slots__ = ("_candidates", "game", "player", "sorcery_timing")

    def __init__(self, game: GameState, player: Player) -> None:
        self.game, self.player = game, player
        self.sorcery_timing = timing = game.has_sorcery_timing(player)
        held = player.hand + player.graveyard + player.exile
        cards: list[object] = [*held, *map(_ABILITIES, held)]
        is_settled, permitted = True, _NONE_PERMITTED
        if Permission in game.standing or game.layers_read & _OFF_THE_BATTLEFIELD:
            is_settled, permitted = self._find_permitted()
            cards += permitted
        known: _Candidates | None = game.candidates.get((player, timing))
        if known is None or known.cards != cards or not is_settled:
            with_mana = game.settings.offer_mana_abilities
            known = _Candidates(cards, [], _activations((*player.hand, *player.graveyard), with_mana))
            if not self._add_plays(known.plays, is_settled, permitted):
                cards.append(None)  # so that it is never found again
            game.candidates[player, timing] = known
        self._candidates = known

    def _find_permitted(self) -> tuple[bool, Sequence[object]]:
        """Whether only permissions that name their cards are in force, and each of those with its cards."""
        game = self.game
        permitted = permitted_to(game, self.player) if Permission in game.standing else []
        return permitted is not None and not game.layers_read & _OFF_THE_BATTLEFIELD, permitted or ()

    def _add_plays(self, plays: list[Play], is_settled: bool, permitted: Sequence[object]) -> bool:
        """False if they depend on more than which cards and permissions there are."""
        game, player, timing = self.game, self.player, self.sorcery_timing
        is_lasting, may_gain = is_settled, game.layers_read & _OFF_THE_BATTLEFIELD
        may_be_given_flash = not is_settled or any(isinstance(one, Permission) and one.flash for one in permitted)
        for card in playable_cards(game, player):
            printed = _printed(card.card)
            is_as_printed = card.abilities is printed.abilities
            if not (timing or printed.is_ever_instant or may_be_given_flash) and is_as_printed:
                continue
            is_lasting = is_lasting and is_as_printed and not printed.has_offers
            if is_settled and is_as_printed and not (printed.has_offers or card.on_adventure_for or card in permitted):
                if (ways := printed.ways.get(card.zone)) is None:
                    ways = printed.ways[card.zone] = [(way[1:], least) for way, least in self._ways_of(card)]
            else:
                ways = [(way[1:], least) for way, least in self._ways_of(card)]
            for number, (terms, least) in enumerate(ways):
                if timing or (least is not None and (least.is_instant or may_gain or not is_as_printed)):
                    action = Cast(card.id, number) if least else PlayLand(card.id, number)
                    plays.append(Play(action, tuple.__new__(Way, (card, *terms)), least))
        return is_lasting

    def _ways_of(self, card: GameObject) -> list[tuple[Way, Least | None]]:
        ways = ways_to_play(self.game, self.player, card)
        return [
            (way, None if way.is_land else least_for_spell(way.face, way.alternative, way.terms, card.abilities))
            for way in ways
        ]

    def plays(self) -> Iterable[tuple[Play, bool]]:
        """Each with whether it is sure to be paid for."""
        if not (plays := self._candidates.plays):
            return ()
        standing, relief, mana, found = self.game.standing, NONE, None, []
        may_gain = self.game.layers_read & Facet.SPELLS
        if not (is_usual := not may_gain and standing.keys().isdisjoint(_CHANGE_THE_COST)):
            changes = [relief_from(change) for change, _ in standing.get(CostChange, ())]
            relief = ALL if may_gain or PaysLifeFor in standing else max(changes, default=NONE)
        for play in plays:
            if (least := play.least) is None:
                found.append((play, False))
                continue
            if mana is None:
                mana = plain_mana(self.game, self.player)
            if might_cover(mana, price := least.prices[relief]):
                found.append((play, is_usual and least.is_all and covers(mana.units, price, 0)))
        return found

    def activations(self) -> list[Activation]:
        game, player, found = self.game, self.player, []
        any_time = self.sorcery_timing or LOYALTY_AS_INSTANT in game.standing
        of_permanents = game.select(_all_activations if game.settings.offer_mana_abilities else _activations)
        for each in of_permanents + self._candidates.activations:
            _, (source, ability), price, taps, is_slow = each
            if (taps and source.tapped) or (is_slow and not any_time):
                continue
            if (source.controller is player or ability.activators) and (
                price is NO_MANA or PaysLifeFor in game.standing or might_cover(plain_mana(game, player), price)
            ):
                found.append(each)
        return found


class _Printed(NamedTuple):
    abilities: object
    is_ever_instant: bool
    has_offers: bool
    """It adds terms of its own to any permission, and whether they apply depends on the game."""
    ways: dict[Zone, list[tuple[tuple[object, ...], Least | None]]]
    """Those that it has with no help from any effect, less the card itself, as they are found."""


@lru_cache(4096)
def _printed(card: Card) -> _Printed:
    abilities = [ability for face in card.faces for ability in face.printed[-1].other]
    is_ever_instant = any(INSTANT in face.types or FLASH in face.printed[-1].keywords for face in card.faces) or any(
        ability.flash for ability in abilities if isinstance(ability, OwnPermission | AlternativeCost)
    )
    has_offers = any(isinstance(ability, OwnPermission) and ability.zone is None for ability in abilities)
    return _Printed(card.resting_face.printed[-1], is_ever_instant, has_offers, {})


def _activations(sources: Sequence[GameObject], with_mana: bool = False) -> list[Activation]:
    return [
        Activation(Activate(source.id, place), Use(source, ability), price, taps, is_slow)
        for source in sources
        if source.abilities.activated or (with_mana and source.abilities.mana)
        for place, ability, price, taps, is_slow in _usable(source.abilities, source.zone, with_mana)
    ]


def _all_activations(sources: Sequence[GameObject]) -> list[Activation]:
    return _activations(sources, with_mana=True)


@lru_cache(4096)
def _usable(
    abilities: Abilities, zone: Zone, with_mana: bool
) -> list[tuple[int, Activated | ManaAbility, ManaCost, bool, bool]]:
    return [
        (abilities.all.index(one), one, least_for_ability(one), TAP in one.costs, one.sorcery or one.loyalty)
        for one in abilities.activated + (abilities.mana if with_mana else ())
        if one.zone == zone
    ]
