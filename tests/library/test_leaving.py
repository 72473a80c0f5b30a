"""A player leaves, or the game ends, while something is resolving (CR 104.1, 800.4)."""

from table import Table, compile_cards

from cardc.runtime.log.checker import check_text
from cardc.runtime.recorder import Recorder

CARDS = compile_cards("""
    card Last Word {0}
      Instant
      Target player loses the game. That player may draw a card.
    card Twice Told {0}
      Instant
      Target player loses the game. That player loses the game.
    card Wake {0}
      Instant
      Target player loses the game. That player creates a 1/1 white Spirit creature token.
    card Death Duty {0}
      Instant
      Target player loses the game. You gain 3 life unless that player pays 1 life.
    card Hollow Crown {0}
      Instant
      Target player loses the game. You lose the game.
    card Tally {0}
      Instant
      Target player loses the game. You gain 1 life for each creature on the battlefield.
    card Mule {0}
      Creature — Horse
      2/2
    card Watcher {0}
      Enchantment
      Whenever a creature enters, you gain 1 life.
""")


def aim_at_b(spell, players):
    table = Table(CARDS, {"hand": [spell], "battlefield": ["Watcher"]}, *[{}] * (players - 1))
    recorder = Recorder(table.state)
    table.do(f"cast {spell}", "B")
    table.resolve()
    return table, recorder


def test_nothing_is_asked_once_the_game_is_over():  # CR 104.1
    table, recorder = aim_at_b("Last Word", 2)
    assert (table.prompt, table.game.winner.name, check_text(recorder.finish(""))) == (None, "A", None)


def test_the_winner_cannot_lose_later_in_the_resolution():  # CR 104.1, 104.2a
    table, recorder = aim_at_b("Hollow Crown", 2)
    assert (table.game.winner, check_text(recorder.finish(""))) == (table.player("A"), None)


def test_the_controller_picks_an_opponent_to_choose_for_one_who_has_left():  # CR 800.4g
    table, recorder = aim_at_b("Last Word", 4)
    assert (table.prompt.player.name, table.offered()) == ("A", ["C", "D"])
    table.do("D")
    assert (table.prompt.player.name, table.offered()) == ("D", ["yes", "no"])
    table.do("yes")
    assert check_text(recorder.finish("done")) is None


def test_a_player_leaves_only_once():
    _, recorder = aim_at_b("Twice Told", 3)
    log = recorder.finish("done")
    assert (log.count("B leaves the game"), check_text(log)) == (1, None)


def test_no_token_is_created_for_a_player_who_has_left():  # CR 800.4b
    assert aim_at_b("Wake", 3)[0].player("A").life == 20


def test_a_player_who_has_left_pays_nothing():  # CR 800.4f
    table, _ = aim_at_b("Death Duty", 3)
    assert (table.prompt.purpose, table.player("A").life) == ("priority", 23)


def test_what_they_own_is_gone_for_the_rest_of_the_resolution():  # CR 800.4a
    table = Table(CARDS, {"hand": ["Tally"]}, {"battlefield": ["Mule"] * 3}, {"battlefield": ["Mule"]})
    table.do("cast Tally", "B")
    table.resolve()
    assert table.player("A").life == 21
