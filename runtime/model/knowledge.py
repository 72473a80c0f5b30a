"""What each player knows of the cards in hidden places.

A player either knows just where a card is, and is in its `seen_by`, or has a `Clue`: it is one of several, and they
cannot tell which. What a player comes to know or forgets goes only by what they could see, or it would tell them more.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import product
from operator import attrgetter

from cardc.runtime.model.cards import FACE_DOWN, Card
from cardc.runtime.model.forms import is_face_down
from cardc.runtime.model.marks import Clue
from cardc.runtime.model.objects import GameObject, Player
from cardc.runtime.model.state import GameState
from cardc.terms.words import EXILE, HAND, LIBRARY, OUTSIDE

TOP_CARD_REVEALED = "plays with the top card of their library revealed"
LOOKS_AT_TOP_CARD = "may look at the top card of their library"
HAND_REVEALED = "plays with their hand revealed"
HIDDEN_ZONES = (HAND, LIBRARY)  # CR 400.2


def is_hidden(game: GameState, card: GameObject, viewer: Player) -> bool:
    """Whether they see nothing of it. A face-down spell or permanent has characteristics that they do see."""
    owner, zone = card.owner, card.zone
    if viewer.seat in card.seen_by:
        return False
    if zone == HAND:
        return owner is not viewer and not game.ruled(HAND_REVEALED, owner)
    if zone == LIBRARY:
        return not (card.live and card is owner.library[-1] and _sees_top(game, owner, viewer))
    if zone == EXILE and card.is_exiled_face_down:  # CR 406.3
        return card.seen_with is None or card.seen_with.controller is not viewer
    return zone == OUTSIDE and owner is not viewer and card in owner.sideboard


def knows(game: GameState, obj: GameObject, viewer: Player) -> bool:
    """Whether they know which card it is."""
    if has_face_down_card(obj):  # CR 708.5, 708.9
        return obj.controller is viewer or viewer.seat in obj.seen_by or game.over
    return not is_hidden(game, obj, viewer)


def has_face_down_card(obj: GameObject) -> bool:
    return obj.face.form == FACE_DOWN or (bool(obj.components) and any(part.face.form == FACE_DOWN for part in obj.components))


def _sees_top(game: GameState, owner: Player, viewer: Player) -> bool:
    if not (game.ruled(TOP_CARD_REVEALED, owner) or (owner is viewer and game.ruled(LOOKS_AT_TOP_CARD, owner))):
        return False
    # The next card stays hidden until the spell has been cast (CR 401.5).
    cards = [obj.context.being_cast for obj in game.stack if obj.context]
    return not any(card and card.zone == LIBRARY and card.owner is owner for card in cards)


def show(game: GameState, objects: Sequence[GameObject], viewers: Sequence[Player]) -> None:
    """Reveal them, or let some players look at them (CR 701.20)."""
    for owner in dict.fromkeys(obj.owner for obj in objects):
        held = sorted((obj for obj in objects if obj.owner is owner and obj.zone == HAND), key=attrgetter("name"))
        others = [viewer for viewer in viewers if viewer is not owner]
        if held and others:
            for viewer in others:
                take_for_known_copies(game, held, viewer)
                learn(held, viewer)
                if len(held) < len(owner.hand):
                    point_out(game, held, viewer)
            renumber(game, held)
        if piled := [obj for obj in objects if obj.owner is owner and obj.zone == LIBRARY]:
            # The others will not see which of these goes where.
            lose_track(piled, [player for player in game.players if player not in viewers])
            renumber(game, piled)
    for viewer in viewers:
        learn([obj for obj in objects if obj.zone == LIBRARY or obj.is_exiled_face_down or is_face_down(obj)], viewer)


def show_library(game: GameState, owner: Player, searcher: Player) -> None:
    """CR 701.23a"""
    cards = sorted(owner.library, key=attrgetter("name"))
    others = [player for player in game.players if player is not searcher]
    lose_track(owner.library, others)
    # Until the shuffle, an id tells how many of the cards come before it in the alphabet.
    in_view = [top for top in owner.top(1) if any(not is_hidden(game, top, other) for other in others)]
    renumber(game, [card for card in cards if card not in in_view])
    learn(cards, searcher)
    owner.is_being_searched = True


def note_shuffle(game: GameState, owner: Player) -> None:
    forget([card for card in owner.library if card.seen_by], owner)  # their decklist tells them as much
    lose_track(owner.library, game.players)
    if owner.is_being_searched:
        del owner.is_being_searched
        renumber(game, owner.library)


def note_turned_up(game: GameState, permanent: GameObject) -> None:
    """Seeing which card it is can tell which ones stayed in the hand that it was cast from."""
    for viewer in game.players:
        set_clues(viewer, [without(clue, [permanent]) for clue in viewer.clues])
        draw_conclusions(game, viewer)


def point_out(game: GameState, cards: Sequence[GameObject], viewer: Player) -> None:
    """If what is resolving moves these cards out of a hand, the viewer sees which they are."""
    if game.resolving:
        game.resolving.pointed_out += tuple((card, viewer.seat) for card in cards)


def remember_what_is_shown(game: GameState) -> None:
    """What a static ability shows stays known after it has moved, or the ability has gone."""
    standing = game.standing
    if TOP_CARD_REVEALED in standing or LOOKS_AT_TOP_CARD in standing or HAND_REVEALED in standing:
        for owner, viewer in product(game.players, repeat=2):
            _learn_if_shown(game, [*owner.top(1), *(() if viewer is owner else owner.hand)], viewer)


def _learn_if_shown(game: GameState, cards: Sequence[GameObject], viewer: Player) -> None:
    learn([card for card in cards if not is_hidden(game, card, viewer)], viewer)


def learn(cards: Sequence[GameObject], viewer: Player) -> None:
    seat = frozenset({viewer.seat})
    for card in cards:
        card.seen_by = card.seen_by | seat if card.seen_by else seat
    if viewer.clues:
        set_clues(viewer, [without(clue, cards) for clue in viewer.clues])


def forget(cards: Iterable[GameObject], viewer: Player) -> None:
    for card in cards:
        if len(card.seen_by) > 1:
            card.seen_by -= {viewer.seat}
        elif viewer.seat in card.seen_by:
            del card.seen_by  # a card with no marks is cheap to copy


def renumber(game: GameState, cards: Iterable[GameObject]) -> None:
    """An old id would tell when a card came to be where it is, and whether it is one that was seen before."""
    for card in [card for card in cards if not card.token]:
        old, card.id = card.id, game.next_id()
        if card.zone == HAND:
            game.screens = {}  # their actions name cards by id
            game.uses = {(use, card.id if id == old else id): count for (use, id), count in game.uses.items()}


def take_for_known_copies(game: GameState, cards: Sequence[GameObject], viewer: Player) -> None:
    """These come out of one hand into view. Nobody can tell one from another copy that they knew was there."""
    rest = [other for other in cards[0].owner.hand if viewer.seat in other.seen_by and other not in cards]
    for card in cards:
        copies = [other for other in rest if other.card is card.card]
        if copies and viewer.seat not in card.seen_by:
            rest.remove(copy := copies.pop())
            forget([copy], viewer)
            card.seen_by |= {viewer.seat}
            set_clues(viewer, [moved(clue, {card: copy}) for clue in viewer.clues])
    shown = {card.card for card in cards}
    renumber(game, sorted((other for other in rest if other.card in shown), key=attrgetter("name")))


def lose_track(places: Sequence[GameObject], viewers: Iterable[Player]) -> None:
    """The viewers cannot tell which of these cards is which any more (CR 401.4, 701.20d). They have one owner."""
    seen = [card for card in places if card.seen_by]
    for viewer in viewers:
        known = [card for card in seen if viewer.seat in card.seen_by]
        if len(places) > 1 and (known or viewer.clues):
            forget(known, viewer)
            add_clue(viewer, places, [card.card for card in known])


def add_clue(viewer: Player, places: Sequence[GameObject], cards: Sequence[Card]) -> None:
    """It takes in the clues that share a place with it, so that no place is in two."""
    mine = set(places)
    apart = [clue for clue in viewer.clues if mine.isdisjoint(clue.places)]
    for clue in viewer.clues:
        if clue not in apart:
            places, cards = [*places, *clue.places], [*cards, *clue.cards]
    set_clues(viewer, [*apart, Clue(tuple(sorted(cards, key=attrgetter("name"))), tuple(dict.fromkeys(places)))])


def set_clues(viewer: Player, clues: Iterable[Clue]) -> None:
    if (telling := (*filter(_is_telling, clues),)) or viewer.clues:
        viewer.clues = telling


def follow_clues(viewer: Player, seen: Sequence[GameObject], successors: dict[GameObject, GameObject]) -> None:
    """These objects have moved, and the viewer knows which cards the `seen` ones are."""
    is_apart = successors.keys().isdisjoint
    set_clues(viewer, [one if is_apart(one.places) else moved(without(one, seen), successors) for one in viewer.clues])


def _is_telling(clue: Clue) -> bool:
    """That a card is in its owner's hand or library tells no more than the decklist does."""
    if not 0 < len(clue.cards) <= len(clue.places):  # a sample's deal can belie a clue of its past
        return False
    owner = clue.places[0].owner
    if len(clue.places) < len(owner.library) + len(owner.hand):
        return True
    return not (owner.library and owner.hand and {*clue.places} == {*owner.library, *owner.hand})


def moved(clue: Clue, successors: dict[GameObject, GameObject]) -> Clue:
    return Clue(clue.cards, tuple(successors.get(place, place) for place in clue.places))


def without(clue: Clue, seen: Iterable[GameObject]) -> Clue:
    """What is left of it once these have been seen. Any of them might be a card that it is about."""
    if not (gone := {*seen}.intersection(clue.places)):
        return clue
    left = Counter(clue.cards) - Counter(place.card for place in gone)
    return Clue(tuple(left.elements()), tuple(place for place in clue.places if place not in gone))


def clues_of(game: GameState, viewer: Player) -> list[Clue]:
    """Less the places that have come into view, or left the game, with no move."""
    return [
        without(clue, [obj for obj in clue.places if game.has_left(obj) or knows(game, obj, viewer)])
        for clue in viewer.clues
    ]


def draw_conclusions(game: GameState, viewer: Player) -> None:
    """A clue whose places need not be told apart says where its cards are."""
    for clue in viewer.clues:
        if clue.places[0].zone == HAND and all(place.zone == HAND and place.live for place in clue.places):
            left, found = list(clue.places), []
            for card in clue.cards:
                found += [place for place in left if place.card is card][:1]
                left = [place for place in left if place not in found]
            learn(found, viewer)
            renumber(game, found)
        elif len(clue.cards) == len(clue.places) and len({*clue.cards}) == 1:
            learn(clue.places, viewer)
            renumber(game, [place for place in clue.places if place.zone == HAND])
