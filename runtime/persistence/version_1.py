"""Saves of format 1, which hold a game's set-up and every answer given. They open by being played again."""

from typing import Annotated

import msgspec

from cardc.runtime.model.cards import Card
from cardc.runtime.model.state import GameState, Settings
from cardc.runtime.persistence.answers import SavedAnswer
from cardc.runtime.persistence.digests import Cards, finder, of_data, of_printing
from cardc.runtime.setup import Deck


class _Deck(msgspec.Struct, forbid_unknown_fields=True):
    cards: list[str]
    commanders: list[str]
    sideboard: list[str]


class Replay(msgspec.Struct, forbid_unknown_fields=True):
    cardc_save: int
    cards: dict[str, str]
    decks: Annotated[list[_Deck], msgspec.Meta(min_length=2, max_length=4)]
    seed: int
    settings: Settings
    answers: Annotated[list[SavedAnswer], msgspec.Meta(max_length=500_000)]
    position: str

    def decks_of(self, cards: Cards) -> list[Deck]:
        find, parts = finder(cards), [(deck.cards, deck.commanders, deck.sideboard) for deck in self.decks]
        names = dict.fromkeys(name for deck in parts for part in deck for name in part)
        found = {name: find(name, self._is_unchanged) for name in names}
        return [Deck(*([found[name] for name in part] for part in deck)) for deck in parts]

    def _is_unchanged(self, card: Card) -> bool:
        return self.cards.get(card.name) == of_printing(card)


def position(state: GameState) -> str:
    """A digest of the game as it stands, by which a replay that went another way is caught."""
    zones = [state.battlefield, state.stack, *(z for p in state.players for z in (p.library, p.hand, p.graveyard))]
    objects = [[(o.card.name, o.controller.seat, o.tapped, sorted(o.counters.items())) for o in zone] for zone in zones]
    return of_data([state.turn, state.step, [player.life for player in state.players], objects])
