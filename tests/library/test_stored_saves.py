"""A save that a release wrote loads in every later one. Never write these files again: migrate them."""

import json
from pathlib import Path

import pytest
from table import Table, compile_cards

from cardc.runtime.errors import SaveWarning
from cardc.runtime.game import Game

STORED = Path(__file__).with_name("stored")


@pytest.fixture(scope="module")
def cards():
    return compile_cards((STORED / "cards.rules").read_text(encoding="utf-8"))


def test_a_version_1_save_in_mid_resolution_loads_and_plays_on(cards):
    table = Table.of(Game.load((STORED / "version-1.json").read_bytes(), cards))
    assert (table.state.turn, table.names("stack"), table.prompt.purpose) == (3, ["Far Look"], "effect")
    assert table.player("B").life == 17  # 1 from the attack, and 2 from the first sentence
    table.do("yes")
    assert table.player("B").life == 14


def test_a_version_1_save_that_passed_through_a_play_now_forbidden_opens_just_before_it(cards):
    save = json.loads((STORED / "version-1.json").read_bytes())
    assert save["answers"][6] == ["PlayLand", "Plains", 0]
    save["answers"].insert(7, save["answers"][6])  # a second land
    with pytest.warns(SaveWarning, match=r"answer 8 of \d+ \(PlayLand Plains\) is no longer legal"):
        table = Table.of(Game.load(json.dumps(save), cards))
    assert (table.state.turn, table.names("battlefield")) == (1, ["Plains"])


def test_a_version_1_save_that_now_ends_somewhere_else_says_so(cards):
    save = json.loads((STORED / "version-1.json").read_bytes()) | {"position": ""}
    with pytest.warns(SaveWarning, match="another position"):
        assert Game.load(json.dumps(save), cards).state.turn == 3
