"""Whole games between the example decks."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from typer.testing import CliRunner

from cardc.apps.cli.common import read_sources
from cardc.apps.cli.main import app
from cardc.apps.simulation import compile_decks, play, play_games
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


def test_an_executor_that_like_dasks_needs_a_list_gives_the_same_games() -> None:
    class NeedsLength(ThreadPoolExecutor):
        def map(self, task, seeds):
            return super().map(task, [seeds[n] for n in range(len(seeds))])

    decks = compile_decks([EXAMPLES / "dawn.txt", EXAMPLES / "dusk.txt"], read_sources([EXAMPLES]))
    with NeedsLength(2) as executor:
        spread = list(play_games(decks, iter(range(3)), POLICIES["random"], executor=executor))
    assert spread == list(play_games(decks, range(3), POLICIES["random"]))


def test_an_unknown_card_is_reported_with_its_line(tmp_path: Path) -> None:
    (deck := tmp_path / "deck.txt").write_text("4 Unwritten Card\n")
    with pytest.raises(InputError, match=r"deck\.txt:1: no card named"):
        compile_decks([deck], read_sources([EXAMPLES]))


def test_a_game_past_a_size_limit_is_listed_with_the_reason(tmp_path: Path) -> None:
    (tmp_path / "swarm.rules").write_text(
        "card Swarm {0}\n  Instant\n  Create 6000 1/1 green Insect creature tokens.\n"
    )
    (deck := tmp_path / "deck.txt").write_text("20 Swarm\n")
    arguments = ["sim", deck, deck, "--cards", tmp_path / "swarm.rules", "--games", 1, "--seed", 4, "--logs", tmp_path]
    result = CliRunner().invoke(app, [*map(str, arguments), "--policy", "greedy"])
    reason = "past the limit of 5,000 permanents"
    assert result.stdout.splitlines()[-2:] == ["0 drawn, 1 stopped", f"seed 4: {reason}"]
    assert (tmp_path / "game-4.log").read_text().splitlines()[-1] == f'Game stopped: "{reason}"'


COMMANDER_CARDS = """
card Queen Fern {G}
  Legendary Creature — Elf
  2/2
card Moss Hare {G}
  Creature — Rabbit
  1/1
card Endless Ants {G}
  Creature — Insect
  A deck can have any number of cards named Endless Ants.
  1/1
card Three Toads {G}
  Creature — Frog
  A deck can have up to three cards named Three Toads.
  1/1
"""


@pytest.mark.parametrize(
    ("main", "fault"),
    [
        ("1 Moss Hare\n98 Forest", None),
        ("50 Endless Ants\n3 Three Toads\n46 Forest", None),  # CR 113.6n
        ("98 Forest", "100 cards with its commander, not 99"),  # CR 903.5a
        ("100 Forest", "100 cards with its commander, not 101"),
        ("1 Moss Hare\n97 Forest\n1 Moss Hare", "'Moss Hare' is in the deck 2 times"),  # CR 903.5b
        ("4 Three Toads\n95 Forest", "4 times, and a Commander deck can have 3"),
    ],
)
def test_a_commander_deck_must_be_legal_unless_the_game_is_casual(tmp_path: Path, main: str, fault: str | None) -> None:
    (cards := tmp_path / "cards.rules").write_text(COMMANDER_CARDS)
    (legal := tmp_path / "legal.txt").write_text("Commander\n1 Queen Fern\n\nDeck\n99 Forest\n")
    (deck := tmp_path / "deck.txt").write_text(f"Commander\n1 Queen Fern\n\nDeck\n{main}\n")
    if fault is None:
        assert len(compile_decks([legal, deck], read_sources([cards])).decks) == 2
        return
    with pytest.raises(InputError, match=rf"deck\.txt: .*{fault}"):
        compile_decks([legal, deck], read_sources([cards]))
    arguments = ["sim", legal, deck, "--cards", cards, "--policy", "greedy", "--casual"]
    assert CliRunner().invoke(app, [*map(str, arguments)]).stdout.splitlines()[-1] == "0 drawn, 0 stopped"
