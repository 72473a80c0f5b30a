"""A permission follows a card only as far as its own effect moved it (CR 400.7)."""

from table import Table, compile_cards

CARDS = compile_cards("""
    card Slow Fuse {0}
      Sorcery
      Exile the top card of your library. During your next turn, you may play that card.
    card Thin Tonic {0}
      Instant
      You gain 1 life.
""")


def test_a_card_exiled_for_the_next_turn_is_cast_once_from_exile():
    table = Table(CARDS, {"hand": ["Slow Fuse"], "library": ["Thin Tonic", *["Plains"] * 5]}, {})
    table.do("cast Slow Fuse")
    table.resolve()
    assert table.offered() == ["pass"]
    table.go_to("upkeep", 3)
    table.do("cast Thin Tonic")
    table.resolve()
    assert (table.player("A").life, table.names("exile", "A"), table.offered()) == (21, [], ["pass"])
