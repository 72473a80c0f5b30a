"""Several players follow an instruction in step (CR 101.4, 608.2e).

With three players, A has drawn a Plains for the turn (CR 103.8c).
"""

import pytest
from table import Table, compile_cards

from cardc.runtime.log.checker import check_text
from cardc.runtime.recorder import Recorder

RULES = """
card Field Ox {0}
  Creature — Ox
  2/4
card Mimic Ox {0}
  Creature — Ox
  1/1
  You may have this creature enter as a copy of any creature on the battlefield.
card Clean Slate {0}
  Sorcery
  Each player discards all the cards in their hand, then draws that many cards.
card Ash Warden {0}
  Enchantment
  Whenever one or more players discard one or more cards, you gain 1 life.
card Heavy Toll {0}
  Sorcery
  Each opponent loses 3 life unless that player sacrifices a creature.
card Blood Toll {0}
  Sorcery
  Each opponent sacrifices a creature unless they pay 2 life.
card Open House {0}
  Sorcery
  Each player may put a creature card from their hand onto the battlefield.
card Open Books {0}
  Sorcery
  Each player may draw a card.
card Grave Tally {0}
  Enchantment
  Whenever one or more creatures die, you gain 1 life.
card Even End {0}
  Sorcery
  Each player with exactly 20 life loses the game, then each player gains 1 life.
card Last Toll {0}
  Sorcery
  Each player loses the game unless they pay 2 life.
card Ox Theft {0}
  Sorcery
  Gain control of target Ox.
card Home Toll {0}
  Sorcery
  For each creature, return it to its owner's hand unless that player pays 1 life.
card Herd Toll {0}
  Sorcery
  For each creature, its controller sacrifices it unless they pay 12 life.
card Name Day {0}
  Sorcery
  Choose a card name. Target player reveals their hand and discards all cards with that name.
card Hard Choice {0}
  Sorcery
  Each opponent loses 3 life unless that player sacrifices a creature or discards a card.
card Herd Warden {0}
  Enchantment
  Spells and abilities your opponents control can't cause you to sacrifice permanents.
card Land Rush {0}
  Sorcery
  Each player may search their library for a land card and put it onto the battlefield. Then each player who searched their library this way gains 2 life.
"""
CARDS = compile_cards(RULES)
OXEN = {"battlefield": ["Field Ox", "Field Ox"]}


def cast(name, own, *others):
    table = Table(CARDS, {**own, "hand": [name, *own.get("hand", ())]}, *others)
    table.do(name)
    table.resolve()
    return table


def lives(table):
    return [player.life for player in table.state.players]


def test_all_discard_at_once_and_each_draws_their_own_number():
    table = cast("Clean Slate", {"hand": ["Field Ox"], "battlefield": ["Ash Warden"]}, {"hand": ["Field Ox"] * 3}, {})
    assert [table.names("hand", name) for name in "ABC"] == [["Plains"] * 2, ["Plains"] * 3, []]
    assert lives(table) == [21, 20, 20]


def test_nobody_suffers_before_all_have_chosen():
    table = cast("Heavy Toll", {}, OXEN, OXEN)
    table.do("no")
    assert (table.prompt.player.name, lives(table)) == ("C", [20, 20, 20])
    table.do("yes", "Field Ox")
    assert (lives(table), table.names("graveyard", "C")) == ([20, 17, 20], ["Field Ox"])


def test_what_is_given_up_instead_goes_at_once():
    table = cast("Heavy Toll", {"battlefield": ["Grave Tally"]}, OXEN, OXEN)
    table.do("yes", "Field Ox")
    assert (table.prompt.player.name, table.names("graveyard", "B")) == ("C", [])
    table.do("yes", "Field Ox")
    table.resolve()
    assert lives(table) == [21, 20, 20]


def test_nobody_pays_before_all_have_chosen():
    table = cast("Blood Toll", {}, OXEN, OXEN)
    table.do("yes")
    assert (table.prompt.player.name, lives(table)) == ("C", [20, 20, 20])
    table.do("no", "Field Ox")
    assert (lives(table), table.names("battlefield", "C")) == ([20, 18, 20], ["Field Ox"])


def test_cards_enter_together_so_neither_can_copy_the_other():
    table = cast("Open House", {"hand": ["Field Ox"]}, {"hand": ["Mimic Ox"]})
    table.do("yes")
    assert table.names("battlefield") == []
    while table.prompt.purpose != "priority":
        table.do("yes")
    assert table.names("battlefield") == ["Field Ox", "Mimic Ox"]


@pytest.mark.parametrize("copied", [False, True])
def test_nobody_draws_before_all_have_chosen(copied):
    table = cast("Open Books", {}, {}, {})
    table.do("yes", "no")
    table = Table.of(table.game.copy()) if copied else table
    assert table.names("hand", "A") == ["Plains"]
    table.do("yes")
    assert [len(table.names("hand", name)) for name in "ABC"] == [2, 0, 1]


def test_what_each_did_is_known_afterwards():
    table = cast("Land Rush", {}, {}, {})
    table.do("yes", "Plains", "no", "yes", "Plains")
    assert lives(table) == [22, 20, 22]


def test_each_object_is_paid_for_in_turn_order_and_the_rest_go_at_once():
    table = cast("Herd Toll", {"battlefield": ["Grave Tally", "Field Ox"]}, OXEN)
    table.do("no")
    assert (table.prompt.player.name, table.names("graveyard", "A")) == ("B", [])
    table.do("yes")  # too little life is left to be asked about the second (CR 119.4)
    table.resolve()
    assert (lives(table), table.names("battlefield")) == ([21, 8], ["Grave Tally", "Field Ox"])


def test_a_hidden_card_is_not_listed_but_can_be_named():  # CR 201.4, 402.3
    table = Table(CARDS, {"hand": ["Name Day"]}, {"hand": ["Field Ox", "Mimic Ox"]})
    table.do("Name Day", "B")
    table.resolve()
    assert table.offered() == ["Name Day", "Plains", "another name, spelled out"]
    table.do("another name", *"fieldox", "end of name")
    assert table.names("hand", "B") == ["Mimic Ox"]


def test_a_sacrifice_that_cannot_happen_is_no_way_out():  # CR 608.2d
    table = cast("Hard Choice", {}, {"battlefield": ["Herd Warden", "Field Ox"]})
    assert (lives(table), table.prompt.purpose) == ([20, 17], "priority")


@pytest.mark.parametrize(("spell", "answers"), [("Even End", ()), ("Last Toll", ("no", "no"))])
def test_players_who_lose_together_draw(spell, answers):  # CR 104.4a
    table = Table(CARDS, {"hand": [spell]}, {})
    recorder = Recorder(table.state)
    table.do(spell)
    table.resolve()
    table.do(*answers)
    assert (table.state.over, table.game.winner, table.prompt) == (True, None, None)
    assert check_text(recorder.finish("")) is None


def test_owners_pay_in_turn_order_whoever_controls_their_creatures():  # CR 101.4
    table = cast("Ox Theft", {"hand": ["Home Toll"]}, {"battlefield": ["Mimic Ox"]}, {"battlefield": ["Field Ox"]})
    table.do("Field Ox")
    table.resolve()
    table.do("Home Toll")
    table.resolve()
    assert (table.names("battlefield", "A"), table.prompt.player.name) == (["Field Ox"], "B")
