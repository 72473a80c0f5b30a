"""Instructions whose point is in more than two players, in what each player can see, or outside the game."""

from random import Random

import pytest
from invariants import play_checked
from table import Table, compile_cards

from cardc.runtime.game import Game
from cardc.runtime.setup import Deck

CARDS = compile_cards("""
    card Field Ox {G}
      Creature — Ox
      2/4
    card Field Mouse {W}
      Creature — Mouse
      1/1
    card Open Dare {0}
      Sorcery
      Any opponent may have Open Dare deal 4 damage to them. If a player does, you gain 1 life.
    card One Each {0}
      Sorcery
      For each opponent, destroy up to one target creature that player controls.
    card Ask a Rival {0}
      Sorcery
      An opponent may draw a card.
    card Spyglass {0}
      Sorcery
      Look at an opponent's hand.
    card Show Top {0}
      Sorcery
      Reveal the top card of your library.
    card Glance {0}
      Sorcery
      Look at the top two cards of target player's library.
    card Mix {0}
      Sorcery
      Shuffle your library.
    card Send Home {0}
      Sorcery
      You may reveal a creature card you own from outside the game and put it into your hand.
    card Paint {0}
      Sorcery
      Choose a color other than red. Destroy all creatures of the chosen color.
    card Gift Round {0}
      Sorcery
      Each player may draw two cards, then mill a card. You gain 1 life for each card milled this way.
    card Spin {0}
      Sorcery
      Scry 0. If you have 20 or more life, repeat this process.
""")


def cast(table, name, *answers):
    table.do(f"cast {name}", *answers)
    table.resolve()


def seen(table, viewer, owner, zone):
    view = table.game.view("ABCD".index(viewer)).players["ABCD".index(owner)]
    return [card and card.name for card in getattr(view, zone)]


def test_each_opponent_gets_the_offer_in_turn_order():
    """CR 101.4"""
    table = Table(CARDS, {"hand": ["Open Dare"]}, {}, {}, {})
    cast(table, "Open Dare")
    asked = []
    for answer in ("yes", "no", "yes"):
        asked.append(table.prompt.player.name)
        table.do(answer)
    assert asked == ["B", "C", "D"]
    assert [player.life for player in table.state.players] == [21, 16, 20, 16]


def test_an_opponent_is_the_one_that_you_choose():
    table = Table(CARDS, {"hand": ["Ask a Rival"]}, {}, {})
    cast(table, "Ask a Rival")
    table.do("C")
    assert table.prompt.player.name == "C"
    table.do("yes")
    assert (table.names("hand", "B"), table.names("hand", "C")) == ([], ["Plains"])


def test_a_target_for_each_opponent_is_at_most_one_of_each():
    """CR 601.2c"""
    herd = {"battlefield": ["Field Ox", "Field Ox"]}
    table = Table(CARDS, {"hand": ["One Each"], **herd}, herd, {"battlefield": ["Field Mouse"]})
    table.do("cast One Each", "Field Ox")
    assert not any("Field Ox" in answer for answer in table.offered())
    table.do("Field Mouse")
    table.resolve()
    assert [len(table.names("battlefield", player)) for player in "ABC"] == [2, 1, 0]


def test_a_player_who_declines_adds_nothing_to_a_result():
    table = Table(CARDS, {"hand": ["Gift Round"]}, {}, {})
    cast(table, "Gift Round")
    table.do("yes", "no", "no")
    assert table.player("A").life == 21


def test_a_hand_that_is_looked_at_is_shown_to_one_player():
    """CR 701.20e"""
    table = Table(CARDS, {"hand": ["Spyglass"]}, {"hand": ["Field Ox"]}, {"hand": ["Field Mouse"]})
    cast(table, "Spyglass")
    table.do("B")
    assert seen(table, "A", "B", "hand") == ["Field Ox"]
    assert seen(table, "C", "B", "hand") == seen(table, "A", "C", "hand") == [None]


def test_looking_at_a_library_does_not_show_it_to_its_owner():
    table = Table(CARDS, {"hand": ["Glance"]}, {"library": ["Swamp", "Island", "Forest"]})
    cast(table, "Glance", "B")
    assert seen(table, "A", "B", "library") == [None, "Island", "Swamp"]
    assert seen(table, "B", "B", "library") == [None] * 3


def test_a_revealed_card_is_known_to_all_until_it_is_shuffled():
    """CR 701.20a, d"""
    table = Table(CARDS, {"hand": ["Show Top", "Mix"], "library": ["Swamp", "Island"]}, {})
    cast(table, "Show Top")
    assert seen(table, "B", "A", "library") == [None, "Swamp"]
    cast(table, "Mix")
    assert seen(table, "B", "A", "library") == seen(table, "A", "A", "library") == [None, None]


def test_a_color_that_is_ruled_out_is_not_offered():
    table = Table(CARDS, {"hand": ["Paint"]}, {})
    cast(table, "Paint")
    assert table.offered() == ["white", "blue", "black", "green"]


def test_a_process_that_cannot_end_draws_the_game():
    """CR 104.4b"""
    table = Table(CARDS, {"hand": ["Spin"]}, {})
    cast(table, "Spin")
    assert (table.prompt, table.game.winner) == (None, None)


def _wishing(*sideboard):
    deck = Deck([CARDS["Send Home"]] * 20, sideboard=[CARDS[name] for name in sideboard])
    return Game.new([deck, Deck([CARDS["Plains"]] * 20, sideboard=[CARDS["Field Mouse"]])])


@pytest.mark.parametrize(("sideboard", "brought"), [(("Field Ox", "Swamp"), ["Field Ox"]), ((), [])])
def test_a_card_comes_once_from_your_own_sideboard(sideboard, brought):
    """CR 400.11a, b"""
    table = Table.of(_wishing(*sideboard))
    table.go_to("main1", 1)
    for _ in range(2):
        cast(table, "Send Home")
        table.do("yes")
    assert [name for name in table.names("hand", "A") if name != "Send Home"] == brought


def test_a_game_with_a_sideboard_copies_saves_and_logs():
    game = _wishing("Field Ox", "Field Ox")
    play_checked(game, Random(1), 450, cards=CARDS, now_and_then=0.05)
    zones = [game.state.battlefield, *game.state.players[0].zones.values()]
    assert any(card.name == "Field Ox" for zone in zones for card in zone)
