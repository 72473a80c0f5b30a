"""Which players know a card in a hidden place. They forget it when it changes zones or is shuffled."""

from collections.abc import Iterable

from cardc.runtime.model.objects import GameObject, Player
from cardc.runtime.model.state import GameState
from cardc.terms.words import EXILE, HAND, LIBRARY

TOP_CARD_REVEALED = "plays with the top card of their library revealed"
LOOKS_AT_TOP_CARD = "may look at the top card of their library"
HAND_REVEALED = "plays with their hand revealed"


def show(cards: Iterable[GameObject], players: Iterable[Player]) -> None:
    seats = {player.seat for player in players}
    for card in cards:
        card.seen_by |= seats


def conceal(cards: Iterable[GameObject], but_from: Player | None = None) -> None:
    """They have been put in an order that nobody knows, except perhaps one player (CR 701.20d)."""
    for card in cards:
        if but_from is not None and but_from.seat in card.seen_by:
            card.seen_by = frozenset({but_from.seat})
        elif card.seen_by:
            del card.seen_by


def is_hidden(game: GameState, card: GameObject, viewer: Player) -> bool:
    owner = card.owner
    if viewer.seat in card.seen_by:
        return False
    if card.zone == HAND:
        return owner is not viewer and not game.ruled(HAND_REVEALED, owner)
    if card.zone == LIBRARY:
        shown = game.ruled(TOP_CARD_REVEALED, owner) or (owner is viewer and game.ruled(LOOKS_AT_TOP_CARD, owner))
        return not shown or card is not owner.library[-1] or _is_top_being_cast(game, owner)
    if card.zone == EXILE and card.is_exiled_face_down:  # CR 406.3
        return card.seen_with is None or card.seen_with.controller is not viewer
    return False


def _is_top_being_cast(game: GameState, owner: Player) -> bool:
    """The next card stays hidden until the spell has been cast (CR 401.5)."""
    cards = [obj.context.being_cast for obj in game.stack if obj.context]
    return any(card and card.zone == LIBRARY and card.owner is owner for card in cards)
