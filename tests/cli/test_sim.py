"""Whole games between the example decks."""

from pathlib import Path

import pytest

from cardc.apps.cli.common import read_sources
from cardc.apps.simulation import compile_decks, play
from cardc.dsl.diagnostics import InputError
from cardc.runtime.policies import POLICIES

EXAMPLES = Path(__file__).parents[2] / "rules" / "examples"


@pytest.mark.parametrize("policy", POLICIES)
def test_a_seed_decides_the_game(policy: str) -> None:
    decks = compile_decks([EXAMPLES / "dawn.txt", EXAMPLES / "dusk.txt"], read_sources([EXAMPLES]))
    first, second = ([play(decks, seed, POLICIES[policy]) for seed in range(3)] for _ in range(2))
    assert first == second
    assert all(game.finished for game in first)
    assert len({game.decisions for game in first}) > 1
    assert not play(decks, 0, POLICIES[policy], cap=5).finished


def test_an_unknown_card_is_reported_with_its_line(tmp_path: Path) -> None:
    (deck := tmp_path / "deck.txt").write_text("4 Unwritten Card\n")
    with pytest.raises(InputError, match=r"deck\.txt:1: no card named"):
        compile_decks([deck], read_sources([EXAMPLES]))
