"""A save that a release wrote loads in every later one. Never write these files again: migrate them."""

import gzip
import json
from pathlib import Path
from random import Random

import pytest
from invariants import play_checked
from table import Table, compile_cards

from cardc.runtime.errors import SaveWarning
from cardc.runtime.game import Game
from cardc.runtime.persistence.definitions import follow, runtime_names
from cardc.runtime.persistence.description import fields_of

STORED = Path(__file__).with_name("stored")


@pytest.fixture(scope="module")
def cards():
    return compile_cards((STORED / "cards.rules").read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def cards_2():
    return compile_cards((STORED / "cards-2.rules").read_text(encoding="utf-8"))


@pytest.mark.filterwarnings("error")
def test_a_stored_save_in_mid_resolution_loads_and_plays_on(cards_2):
    table = Table.of(Game.load((STORED / "version-2.json").read_bytes(), cards_2))
    assert (table.names("stack"), table.prompt.purpose, table.player("B").life) == (["Far Look"], "effect", 18)
    table.do("yes")
    assert table.player("B").life == 15


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("number", range(4))
def test_a_version_2_save_opens_as_its_game_was(cards_2, number):
    stored = json.loads(gzip.decompress((STORED / "version-2-played.json.gz").read_bytes()))[number]
    game = Game.load(stored["save"], cards_2)
    state = game.state
    assert stored["was"] == {
        "turn": state.turn,
        "purpose": game.waiting_for.purpose,
        "life": [player.life for player in state.players],
        "hands": [[card.name for card in player.hand] for player in state.players],
        "battlefield": [[o.name, o.controller.seat, o.power, o.toughness, sorted(o.keywords)] for o in state.battlefield],
        "stack": len(state.stack),
        "effects": len(state.lasting),
    }
    assert play_checked(game, Random(number), 200, cards=cards_2, light=True) > 0


def test_the_runtime_still_has_what_saves_of_version_2_name():
    """Each line has one of its definitions and, for a class, the fields that a save may hold."""
    for line in (STORED / "version-2-names.txt").read_text(encoding="utf-8").splitlines():
        path, _, fields = line.partition(":")
        kind = follow(runtime_names(), path)
        assert [name for name in fields.split() if not hasattr(kind, name) and name not in fields_of(kind)] == [], path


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
