"""Several players acting on one object."""

from table import Table, compile_cards

CARDS = compile_cards("""
    card Open Secret {0}
      Sorcery
      Reveal the top card of your library. Any opponent may have you put that card into your graveyard.
""")


def test_a_card_that_two_players_both_choose_to_move_moves_once():  # CR 400.7
    table = Table(CARDS, {"hand": ["Open Secret"], "library": ["Plains", "Island", "Swamp"]}, {}, {})
    table.do("cast Open Secret")
    table.resolve()
    table.do("yes", "yes")
    assert (table.names("graveyard", "A"), table.names("library", "A")) == (["Island", "Open Secret"], ["Swamp"])
