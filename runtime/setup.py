"""Starting a game (CR 103): decks, opening hands and mulligans."""

from collections.abc import Sequence
from typing import NamedTuple

from cardc.runtime.effects.asking import confirm, pick_many
from cardc.runtime.effects.pipeline import commit
from cardc.runtime.engine.priority import run
from cardc.runtime.errors import IllegalDeck
from cardc.runtime.mechanics.commander import deck_fault, seat_commanders
from cardc.runtime.model.abilities import OpeningHandAction
from cardc.runtime.model.cards import Card
from cardc.runtime.model.context import Context
from cardc.runtime.model.events import PlayerAction, ZoneChange
from cardc.runtime.model.history import History
from cardc.runtime.model.knowledge import forget, learn
from cardc.runtime.model.objects import Player
from cardc.runtime.model.state import GameState, Settings
from cardc.terms.words import HAND, LIBRARY, OUTSIDE

_NAMES = "ABCD"
_HAND_SIZE = 7  # CR 103.5
_MOST_CARDS = 100_000
"""Four such decks still fit in a save."""


class Deck(NamedTuple):
    """`cards` leaves out the commanders. If one deck has any, it is a Commander game."""

    cards: Sequence[Card]
    commanders: Sequence[Card] = ()
    sideboard: Sequence[Card] = ()


class Setup(NamedTuple):
    """All that decides a game but the players' answers."""

    decks: tuple[Deck, ...]
    seed: int
    settings: Settings

    def first_state(self) -> GameState:
        check_decks(self.decks)
        state = GameState([Player(seat, _NAMES[seat], 20) for seat in range(len(self.decks))], self.seed, self.settings)
        for player, deck in zip(state.players, self.decks, strict=True):
            # Shuffled before they are given ids, so that an id says nothing about its card.
            for card in state.random.sample(deck.cards, len(deck.cards)):
                player.library.append(state.new_object(card, card.resting_face, player, LIBRARY))
            state.elsewhere += [card for card in player.library if LIBRARY in card.abilities.elsewhere]
            if deck.sideboard:
                player.sideboard = tuple(state.new_object(c, c.resting_face, player, OUTSIDE) for c in deck.sideboard)
            if deck.commanders:
                seat_commanders(state, player, deck.commanders)
        return state


def check_decks(decks: Sequence[Deck]) -> None:
    if not 2 <= len(decks) <= len(_NAMES):
        raise IllegalDeck(f"a game needs two to four decks, not {len(decks)}")
    for seat, deck in enumerate(decks):
        if sum(map(len, deck)) > _MOST_CARDS:
            raise IllegalDeck(f"the deck has more than the limit of {_MOST_CARDS:,} cards", seat)
    for seat, deck in enumerate(decks) if any(deck.commanders for deck in decks) else ():
        if fault := deck_fault(deck.cards, deck.commanders):
            raise IllegalDeck(fault, seat)


async def begin(game: GameState) -> None:
    for player in game.players:
        _draw_hand(game, player)
    await _take_mulligans(game)
    await act_from_opening_hands(game)
    game.history, game.waiting = History(), []  # nothing so far happened in any turn
    await run(game)


async def _take_mulligans(game: GameState) -> None:
    """CR 103.5"""
    deciding, counted = game.players, -1 if len(game.players) > 2 else 0  # CR 103.5c
    while deciding:
        deciding = [p for p in deciding if p.hand and await confirm(game, p, "Take a mulligan?", "mulligan")]
        counted += 1
        for player in deciding:
            commit(game, [PlayerAction(player, "mulligan"), *(ZoneChange(c, LIBRARY, player) for c in player.hand)])
            game.random.shuffle(player.library)
            forget(player.library, player)
            _draw_hand(game, player)
            bottom = await pick_many(game, player, "Put which card on the bottom?", player.hand, counted, counted)
            commit(game, [ZoneChange(card, LIBRARY, player, depth=None) for card in bottom if not player.lost])
            learn(player.library[: len(bottom)], player)


async def act_from_opening_hands(game: GameState) -> None:
    """CR 103.6"""
    for player in game.players:
        for card in list(player.hand):
            for ability in card.abilities.other:
                if isinstance(ability, OpeningHandAction):
                    await ability.effect.resolve(Context(game, card, player))


def _draw_hand(game: GameState, player: Player) -> None:
    player.drew_from_empty = len(player.library) < _HAND_SIZE  # CR 704.5b
    commit(game, [ZoneChange(card, HAND, player, "draw") for card in player.top(_HAND_SIZE)])
