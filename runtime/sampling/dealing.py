"""Which card to put in each place whose card a player does not know.

Only what the player knows decides it. The unknown cards of a deck are known as a whole, from the decklist.
"""

from collections.abc import Mapping
from operator import attrgetter
from random import Random

from cardc.runtime.model.cards import Card
from cardc.runtime.model.knowledge import clues_of, knows
from cardc.runtime.model.objects import GameObject, Player
from cardc.runtime.model.state import GameState
from cardc.runtime.sampling.swapping import has_come_by_its_own_ability, is_able_to_be
from cardc.runtime.views import hand_as_seen, library_as_seen

Deal = dict[GameObject, Card]


def zones_as_seen(game: GameState, viewer: Player) -> list[list[GameObject]]:
    """Every object, in an order that depends on nothing that the viewer does not know."""
    zones = [game.battlefield, game.phased_out, game.stack]
    for owner in game.players:
        zones += [
            hand_as_seen(game, viewer, owner),
            library_as_seen(viewer, owner),
            owner.graveyard,
            owner.exile,
            owner.command,
        ]
    return zones


class Dealer:
    def __init__(self, game: GameState, viewer: Player) -> None:
        objects = [obj for zone in zones_as_seen(game, viewer) for obj in zone]
        self.places = [obj for obj in objects if not (knows(game, obj, viewer) or obj.token or obj.components)]
        self._cards = {owner: [obj.card for obj in self.places if obj.owner is owner] for owner in game.players}
        for cards in self._cards.values():
            cards.sort(key=attrgetter("name"))
        order = {place: number for number, place in enumerate(self.places)}
        clues = [(sorted(order[p] for p in clue.places if p in order), clue.cards) for clue in clues_of(game, viewer)]
        self._clues = [
            ([self.places[n] for n in numbers], cards) for numbers, cards in sorted(clues, key=lambda c: c[0])
        ]
        self._fitting = {
            place: {card for card in set(self._cards[place.owner]) if is_able_to_be(game, place, card)}
            for place in self.places
            if has_come_by_its_own_ability(game, place)
        }

    def deal(self, rng: Random, settled: Mapping[GameObject, Card]) -> Deal | None:
        """None if this try has come to a place that none of the cards left can be in."""
        left = {owner: [*cards] for owner, cards in self._cards.items()}
        dealt: Deal = {}

        def put(place: GameObject, card: Card) -> None:
            if card in left[place.owner]:
                left[place.owner].remove(card)
                dealt[place] = card

        for place, card in settled.items():
            put(place, card)
        for places, cards in self._clues:
            free, due = [place for place in places if place not in dealt], [*cards]
            for card in (dealt[place] for place in places if place in dealt):
                if card in due:
                    due.remove(card)
            if len(due) > len(free):
                return None
            for place, card in zip(rng.sample(free, len(due)), due, strict=True):
                put(place, card)
        for place, fitting in self._fitting.items():
            if place not in dealt and (options := [card for card in left[place.owner] if card in fitting]):
                put(place, rng.choice(options))
            if dealt.get(place) not in fitting:
                return None
        for cards_left in left.values():
            rng.shuffle(cards_left)
        return {place: dealt.get(place) or left[place.owner].pop() for place in self.places}
