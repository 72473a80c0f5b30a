"""What the players learn, and lose track of, as they watch cards change zones."""

from collections.abc import Collection, Iterable, Sequence
from operator import attrgetter
from typing import NamedTuple

from cardc.runtime.model.events import ZoneChange
from cardc.runtime.model.forms import is_face_down
from cardc.runtime.model.knowledge import (
    HIDDEN_ZONES,
    add_clue,
    draw_conclusions,
    follow_clues,
    forget,
    has_face_down_card,
    is_hidden,
    knows,
    learn,
    take_for_known_copies,
)
from cardc.runtime.model.marks import Clue
from cardc.runtime.model.objects import GameObject, Player
from cardc.runtime.model.state import GameState
from cardc.terms.words import BATTLEFIELD, EXILE, HAND, LIBRARY, STACK

_SEEN_BY, _CLUES, _CARD, _PLACES = map(attrgetter, ("seen_by", "clues", "card", "places"))


def watch_moves(game: GameState, moves: Sequence[ZoneChange]) -> None:
    """They have just happened, all at once."""
    is_news = False
    for move in moves:
        if (new := move.arrived) is not None:
            if move.face_down and new.zone == EXILE:
                new.is_exiled_face_down = True
            is_news = is_news or not _is_routine(game, move.subject, new)
    if is_news:
        _watch_all(game, {move.subject: move.arrived for move in moves if move.arrived})


def _watch_all(game: GameState, successors: dict[GameObject, GameObject]) -> None:
    for old, new in successors.items():
        if has_face_down_card(old) and (old.zone, new.zone) != (STACK, BATTLEFIELD):  # CR 708.9
            old.seen_by = frozenset(range(len(game.players)))
        for part in old.merged:
            if part.successor is not None and part.successor.zone in HIDDEN_ZONES:
                part.successor.seen_by = frozenset(range(len(game.players)))
    for viewer in game.players:
        _watch(game, successors, viewer)
        if viewer.clues:
            draw_conclusions(game, viewer)


def _is_routine(game: GameState, old: GameObject, new: GameObject) -> bool:
    """Nearly every move is an unseen draw, or is made in the open and leaves behind no known copy of the card."""
    origin, zone = old.zone, new.zone
    if origin == LIBRARY and zone == HAND:
        if old.seen_by:
            return False
    elif zone in HIDDEN_ZONES or new.is_exiled_face_down or is_face_down(new) or has_face_down_card(old):
        return False
    if origin == HAND and old.card in map(_CARD, filter(_SEEN_BY, old.owner.hand)):
        return False
    # A clue is about cards that are hidden or face down, so a move in the open is nothing to it.
    return not ((origin in HIDDEN_ZONES or old.is_exiled_face_down) and any(map(_CLUES, game.players)))


def _watch(game: GameState, successors: dict[GameObject, GameObject], viewer: Player) -> None:
    pointed_out = game.resolving.pointed_out if game.resolving else ()
    in_view: list[GameObject] = []
    hands: dict[Player, None] = {}
    for old, new in successors.items():
        if knows(game, new, viewer) or ((old, viewer.seat) in pointed_out and viewer.seat in old.seen_by):
            in_view.append(old)
        if old.zone == HAND and old.owner is not viewer:
            hands[old.owner] = None
    if hands:
        _watch_hands(game, [*hands], successors, in_view, viewer)
    followed, remembered = [], []
    for old, new in successors.items():
        if old in in_view or knows(game, old, viewer):
            followed.append(old)
            if _needs_remembering(new, viewer):
                remembered.append(new)
    if viewer.clues:
        follow_clues(viewer, followed, successors)
    if remembered:
        learn(remembered, viewer)
    if viewer.clues:
        _mix_into_hands(game, successors.values(), viewer)


def _watch_hands(
    game: GameState, hands: list[Player], successors: Collection[GameObject], in_view: list[GameObject], viewer: Player
) -> None:
    """Those of other players, which cards have left."""
    for owner in hands:
        if shown := [old for old in in_view if old.zone == HAND and old.owner is owner]:
            take_for_known_copies(game, shown, viewer)
    for owner in hands:
        if secret := [old for old in successors if old.zone == HAND and old.owner is owner and old not in in_view]:
            places = [*owner.hand, *secret]
            known = [card for card in places if not is_hidden(game, card, viewer)]
            if known and not all(card.card is known[0].card and card in known for card in places):
                forget(known, viewer)
                add_clue(viewer, places, [card.card for card in known])


def _mix_into_hands(game: GameState, arrived: Iterable[GameObject], viewer: Player) -> None:
    """An unknown card that joins a hand cannot be told from the other unknown ones there."""
    for owner in {new.owner: None for new in arrived if new.zone == HAND}:
        if any(map(set(owner.hand).intersection, map(_PLACES, viewer.clues))):
            add_clue(viewer, [card for card in owner.hand if is_hidden(game, card, viewer)], ())


def _needs_remembering(obj: GameObject, viewer: Player) -> bool:
    if obj.zone == HAND:
        return obj.owner is not viewer
    return obj.zone == LIBRARY or obj.is_exiled_face_down or is_face_down(obj)


class Recollection(NamedTuple):
    """What was known before a card was moved, for if the move is taken back (CR 733.1)."""

    clues: Sequence[tuple[Player, tuple[Clue, ...]]]
    cards: Sequence[tuple[GameObject, int, frozenset[int]]]

    def restore(self, game: GameState) -> None:
        game.screens = {}
        for player, clues in self.clues:
            player.clues = clues
        for card, id, seen_by in self.cards:
            if card.live:
                card.id = id
                card.seen_by = seen_by


def watch_casting(game: GameState, card: GameObject, spell: GameObject) -> Recollection | None:
    """The card has just been put on the stack (CR 601.2a)."""
    if _is_routine(game, card, spell):
        return None
    places = [card, *card.owner.hand, *(place for one in game.players for clue in one.clues for place in clue.places)]
    before = Recollection(
        [(player, player.clues) for player in game.players],
        [(place, place.id, place.seen_by) for place in places if place.zone in HIDDEN_ZONES],
    )
    _watch_all(game, {card: spell})
    return before
