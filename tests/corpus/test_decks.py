"""Real tournament decks compile and play."""

from pathlib import Path

import pytest

from cardc.apps.simulation import compile_decks, play
from cardc.dsl.sources.decklist import load_decklist
from cardc.runtime.policies import uniform
from cardc.terms.names import fold_name

DECKS = Path(__file__).parents[3] / "shared" / "decks"
PAUPER = sorted(DECKS.glob("pauper/*.txt"))
GAMES = 3


@pytest.fixture(scope="module")
def compiled(batch):
    """A list may name a card by its front face."""
    return {fold_name(name) for card in batch.cards if card.ok for name in (card.name, card.name.split(" // ")[0])}


@pytest.mark.parametrize(("folder", "least_share"), [("pauper", 1), ("standard", 0.85), ("modern", 0.85)])
def test_the_cards_of_a_format_compile(compiled, folder, least_share):
    decks = map(load_decklist, DECKS.glob(f"{folder}/*.txt"))
    names = {fold_name(entry.name) for deck in decks for entry in (*deck.main, *deck.sideboard)}
    assert len(names) > 100
    assert len(names & compiled) >= least_share * len(names), sorted(names - compiled)


def test_each_pauper_deck_plays_whole_games(corpus):
    assert len(PAUPER) == 10
    for deck, rival in zip(PAUPER, PAUPER[1:] + PAUPER[:1], strict=True):
        match = compile_decks([deck, rival], corpus)
        outcomes = [play(match, seed, uniform) for seed in range(GAMES)]
        assert all(outcome.finished and outcome.turns > 3 for outcome in outcomes), (deck.stem, rival.stem, outcomes)
