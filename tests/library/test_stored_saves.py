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


@pytest.mark.filterwarnings("error")
def test_a_version_1_save_opens_where_it_was_though_more_is_asked_on_the_way():
    """Priority in a cleanup step that unattached an Equipment (CR 514.3a), and whether to make mana (CR 118.3c)."""
    cards = compile_cards((STORED / "cards-asked.rules").read_text(encoding="utf-8"))
    table = Table.of(Game.load((STORED / "version-1-asked.json").read_bytes(), cards))
    assert (table.state.turn, table.state.step, table.names("stack")) == (3, "main1", ["Loose Strap"])
    assert (table.player("A").life, table.permanent("Plains").tapped) == (20, True)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("extra", [[["Answer", "", 0]], [["Pass", "", 0]] * 2])
def test_so_does_one_that_answers_what_is_no_longer_asked(cards, extra):
    save = json.loads((STORED / "version-1.json").read_bytes())
    save["answers"][6:6] = extra
    table = Table.of(Game.load(json.dumps(save), cards))
    assert (table.state.turn, table.names("stack"), table.player("B").life) == (3, ["Far Look"], 17)
