"""Starting a game, and mulligans."""

import pytest
from table import Table, compile_cards

from cardc.runtime.errors import IllegalDeck
from cardc.runtime.game import Game

CARDS = compile_cards("")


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
