"""Which players know a card in a hand or library. They forget it when it changes zones or is shuffled."""

from collections.abc import Iterable

from cardc.runtime.model.objects import GameObject, Player
from cardc.terms.words import HAND, LIBRARY

SEEN_BY = "seen by"
"""The note with the seats of the players who have seen a card."""
SIDEBOARD = "sideboard"
"""A player's note with the cards that they began with outside the game."""


def show(cards: Iterable[GameObject], players: Iterable[Player]) -> None:
    seats = {player.seat for player in players}
    for card in cards:
        card.notes[SEEN_BY] = tuple(sorted(seats.union(card.notes.get(SEEN_BY, ()))))


def conceal(cards: Iterable[GameObject], but_from: Player | None = None) -> None:
    """They have been put in an order that nobody knows, except perhaps one player (CR 701.20d)."""
    for card in cards:
        if but_from is not None and but_from.seat in card.notes.get(SEEN_BY, ()):
            card.notes[SEEN_BY] = (but_from.seat,)
        else:
            card.notes.pop(SEEN_BY, None)


def is_hidden(card: GameObject, viewer: Player) -> bool:
    in_secret = card.zone == LIBRARY or (card.zone == HAND and card.owner is not viewer)
    return in_secret and viewer.seat not in card.notes.get(SEEN_BY, ())
