"""What scenarios cannot say: which choices are not offered, and comparisons among more than two players."""

import pytest
from table import Table, compile_cards

CARDS = compile_cards("""
    card Grey Cub {G}
      Creature — Bear
      2/2

    card Brown Cub {G}
      Creature — Bear
      2/2

    card Tall Elk {2}{G}
      Creature — Elk
      3/4

    card Sweep the Plot {G}
      Instant
      Exile up to two target cards from a single graveyard.

    card Rake the Plot {G}
      Instant
      Exile up to two target cards from a player's graveyard.

    card Kin Return {G}
      Instant
      Return two target creature cards that share a creature type from your graveyard to your hand.

    card Measure Up {G}
      Instant
      If you control more lands than an opponent, you gain 1 life. If you control more lands than each opponent, you gain 10 life. Each opponent who controls fewer lands than you loses 2 life.
""")


def names_offered(table):
    return sorted(name for name in ("Grey Cub", "Brown Cub", "Tall Elk") if any(name in o for o in table.offered()))


@pytest.mark.parametrize("spell", ["Sweep the Plot", "Rake the Plot"])
def test_a_second_target_must_be_in_the_same_graveyard(spell):
    own = {"battlefield": ["Forest"], "hand": [spell], "graveyard": ["Grey Cub", "Tall Elk"]}
    table = Table(CARDS, own, {"graveyard": ["Brown Cub"]})
    table.do(f"cast {spell}")
    assert names_offered(table) == ["Brown Cub", "Grey Cub", "Tall Elk"]
    table.do("Grey Cub")
    assert names_offered(table) == ["Tall Elk"]


def test_a_target_that_no_other_could_go_with_is_not_offered():
    own = {"battlefield": ["Forest"], "hand": ["Kin Return"], "graveyard": ["Grey Cub", "Tall Elk", "Brown Cub"]}
    table = Table(CARDS, own, {})
    table.do("cast Kin Return")
    assert names_offered(table) == ["Brown Cub", "Grey Cub"]


def test_a_spell_cannot_be_cast_without_targets_that_fit_together():  # CR 601.2c
    table = Table(CARDS, {"battlefield": ["Forest"], "hand": ["Kin Return"], "graveyard": ["Grey Cub", "Tall Elk"]}, {})
    assert not any("Kin Return" in action for action in table.offered())


def test_an_opponent_is_any_one_and_each_opponent_is_all():
    own = {"battlefield": ["Forest"] * 2, "hand": ["Measure Up"]}
    table = Table(CARDS, own, {"battlefield": ["Forest"]}, {"battlefield": ["Forest"] * 3})
    table.do("cast Measure Up")
    table.resolve()
    assert [player.life for player in table.state.players] == [21, 18, 20]


def test_a_player_losing_the_game_is_an_event():
    cards = compile_cards("""
        card Last Toll {G}
          Enchantment
          Whenever another player loses the game, you gain 5 life.
          {0}: Target player loses the game.
    """)
    table = Table(cards, {"battlefield": ["Last Toll"]}, {}, {})
    table.do("activate Last Toll", "B")
    table.resolve()
    assert table.player("A").life == 25


def test_your_opponents_lose_life_together():
    cards = compile_cards("""
        card Shared Toll {G}
          Enchantment
          {0}: Each opponent loses 1 life. If your opponents have lost 2 or more life this turn, you gain 5 life.
    """)
    table = Table(cards, {"battlefield": ["Shared Toll"]}, {}, {})
    table.do("activate Shared Toll")
    table.resolve()
    assert table.player("A").life == 25
