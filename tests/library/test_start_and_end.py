"""Mulligans, and games that end in a loop."""

import pytest
from table import Table, compile_cards

from cardc.runtime.errors import IllegalDeck
from cardc.runtime.game import Game

CARDS = compile_cards("""
    card Warm Spring {0}
      Instant
      You gain 1 life.
    card Echoing Well {0}
      Enchantment
      Whenever you gain life, you gain 1 life.
    card Willing Well {0}
      Enchantment
      Whenever you gain life, you may gain 1 life.
    card Draining Well {0}
      Enchantment
      Whenever you gain life, each opponent loses 1 life and you gain 1 life.
    card Aimed Well {0}
      Enchantment
      Whenever you gain life, target player gains 1 life.
    card Marking Well {0}
      Enchantment
      Whenever you gain life, put a charge counter on target permanent and you gain 1 life.
    card Restless Idol {0}
      Artifact
      When you control no creatures, destroy target land.
""")


def start(players):
    return Table.of(Game.new([[CARDS["Plains"]] * 30] * players))


def hands(table):
    return [len(player.hand) for player in table.state.players]


def test_players_declare_in_turn_order_and_bottom_one_card_for_each_mulligan():  # CR 103.5
    table = start(2)
    table.do("yes")
    assert (table.prompt.player.name, hands(table)) == ("B", [7, 7])
    table.do("no", "Plains", "yes")  # B has kept, and is not asked again
    assert hands(table) == [7, 7]
    table.do("Plains", "Plains", "no")
    assert (table.state.turn, hands(table), len(table.player("A").library)) == (1, [5, 7], 25)


def test_the_first_mulligan_is_free_with_more_than_two_players():  # CR 103.5c
    table = start(3)
    table.do("yes", "yes", "no", "no", "yes", "Plains", "no")
    assert (table.state.turn, hands(table)) == (1, [7, 6, 7])


def test_mulligans_stop_at_an_empty_hand():  # CR 103.5
    table = start(2)
    while table.state.turn == 0:
        table.do("yes" if table.prompt.purpose == "mulligan" else "Plains")
    assert hands(table) == [0, 0]


@pytest.mark.parametrize("players", [0, 1, 5])
def test_a_game_has_two_to_four_players(players):
    with pytest.raises(IllegalDeck, match="two to four"):
        start(players)


def start_loop(*permanents, life=20):
    table = Table(CARDS, {"battlefield": permanents, "hand": ["Warm Spring"]}, {}, life=life)
    table.do("cast Warm Spring")
    table.resolve()
    return table


def test_a_loop_of_mandatory_triggers_is_a_draw():  # CR 104.4b
    game = start_loop("Echoing Well").game
    assert (game.waiting_for, game.state.over, game.winner) == (None, True, None)


def test_a_loop_with_an_optional_action_is_not():  # CR 104.4b
    table = start_loop("Willing Well")
    for _ in range(700):
        table.do("yes")
        table.resolve()
    table.do("no")
    assert (table.state.over, table.player("A").life) == (False, 721)


def test_a_loop_that_no_answer_gets_out_of_is_a_draw():  # CR 104.4b
    table = start_loop("Marking Well", "Plains")
    for turn in range(600):
        if table.prompt:
            table.do(("Plains", "Marking Well")[turn % 2])
            table.resolve()
    assert (table.prompt, table.state.over, table.game.winner) == (None, True, None)


def test_a_loop_with_an_untried_answer_goes_on():
    table = start_loop("Aimed Well")
    for _ in range(700):
        table.do("A")
        table.resolve()
    table.do("B")
    table.resolve()
    assert (table.state.over, table.player("A").life, table.player("B").life) == (False, 721, 21)


def test_a_long_chain_that_leads_somewhere_is_played_out():
    assert start_loop("Draining Well", life=1200).game.winner.name == "A"


def test_a_loop_in_which_nobody_gets_priority_is_a_draw():  # CR 603.3d, 603.8, 104.4b
    table = Table(CARDS, {"hand": ["Restless Idol"]}, {})
    table.do("cast Restless Idol")
    table.resolve()
    assert (table.prompt, table.state.over, table.game.winner) == (None, True, None)
