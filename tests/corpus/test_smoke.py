"""Real cards that compile are put on a generic board and played at random, with no exception and no lost card."""

import random

import pytest

from cardc.apps.loading import load_card
from cardc.compiler.compile import Compiler
from cardc.runtime.game import Game
from cardc.runtime.model.objects import Player
from cardc.runtime.model.prompts import CANCEL
from cardc.runtime.model.state import GameState, Settings

EVERY = 3
"""One card in this many is played."""
AT_ONCE = 10
DECISIONS = 600
LANDS = ("Plains", "Island", "Swamp", "Mountain", "Forest")


def play(cards, lands, seed):
    settings = Settings(offer_mana_abilities=False, stop_after=(6, "end"))
    state = GameState([Player(0, "A", 40), Player(1, "B", 40)], seed, settings)
    for player, own in zip(state.players, (cards[::2], cards[1::2]), strict=True):
        for zone, held in (("battlefield", lands * 3), ("hand", own), ("graveyard", own), ("library", own * 3 + lands)):
            for card in held:
                state.add(state.new_object(card, card.resting_face, player, zone))

    def card_count():
        zones = [state.battlefield, state.stack, *(zone for player in state.players for zone in player.zones.values())]
        return sum(not obj.token and obj.name != "Emblem" for zone in zones for obj in zone)

    before, game, chance = card_count(), Game(state), random.Random(seed)
    for _ in range(DECISIONS):
        if game.waiting_for is None or len(state.battlefield) > 200:
            break
        if game.waiting_for.purpose == "priority":
            assert card_count() == before
        game.apply(chance.choice([action for action in game.legal_actions() if action != CANCEL]))


@pytest.fixture(scope="module")
def playable(corpus):
    compiler = Compiler(corpus)
    compiled = map(compiler.compile, corpus.cards[::EVERY])
    lands = [load_card(compiler.compile(card)) for card in corpus.cards if card.name in LANDS]
    return [load_card(card) for card in compiled if card.ok], lands


def test_random_play_raises_nothing(playable):
    cards, lands = playable
    cards = random.Random(0).sample(cards, len(cards))
    failures = []
    for start in range(0, len(cards), AT_ONCE):
        group = cards[start : start + AT_ONCE]
        try:
            play(group, lands, start)
        except Exception as error:  # noqa: BLE001 (every failure is listed, not just the first)
            failures.append(f"{error!r} with {', '.join(card.name for card in group)}")
    assert not failures, "\n".join(failures)
