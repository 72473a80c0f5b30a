"""A cast that is offered from another zone than the hand can be gone through with."""

from table import Table, compile_cards

CARDS = compile_cards("""
    card Slow Fuse {0}
      Sorcery
      Exile the top card of your library. During your next turn, you may play that card.
    card Old Refrain {5}
      Sorcery
      You gain 1 life.
      Harmonize {2}
    card Small Ox {1}
      Creature — Ox
      1/1
    card Large Ox {2}
      Creature — Ox
      2/2
    card Thin Tonic {0}
      Instant
      You gain 1 life.
""")


def test_a_card_exiled_for_the_next_turn_is_cast_once_from_exile():  # CR 400.7
    table = Table(CARDS, {"hand": ["Slow Fuse"], "library": ["Thin Tonic", *["Plains"] * 5]}, {})
    table.do("cast Slow Fuse")
    table.resolve()
    assert table.offered() == ["pass"]
    table.go_to("upkeep", 3)
    table.do("cast Thin Tonic")
    table.resolve()
    assert (table.player("A").life, table.names("exile", "A"), table.offered()) == (21, [], ["pass"])


def test_one_creature_at_most_reduces_a_harmonize_cost():  # CR 702.180a
    assert Table(CARDS, {"graveyard": ["Old Refrain"], "battlefield": ["Small Ox"] * 2}, {}).offered() == ["pass"]


def test_tapping_for_harmonize_is_optional_when_the_cost_can_be_paid_without():
    table = Table(CARDS, {"graveyard": ["Old Refrain"], "battlefield": ["Small Ox", "Plains", "Plains"]}, {})
    table.do("cast Old Refrain", "done")
    assert [obj.tapped for obj in table.state.battlefield] == [False, True, True]


def test_only_a_creature_that_makes_the_harmonize_cost_payable_is_offered():
    table = Table(CARDS, {"graveyard": ["Old Refrain"], "battlefield": ["Small Ox", "Large Ox"]}, {})
    table.do("cast Old Refrain")
    assert (table.names("stack"), [obj.tapped for obj in table.state.battlefield]) == (["Old Refrain"], [False, True])
