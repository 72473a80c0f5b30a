"""What the rules, and not abilities, let a player do with a card."""

from table import Table, compile_cards

CARDS = compile_cards("""
    card Old Tune {R}
      Sorcery
      You gain 1 life.
      Flashback {R}

    card Old Hound {R}
      Creature — Dog
      3/3
      Flashback {R}
      Jump-start
""")


def test_flashback_and_jump_start_cast_only_instants_and_sorceries():  # CR 702.34a, 702.133a
    table = Table(CARDS, {"battlefield": ["Mountain"], "hand": ["Plains"], "graveyard": ["Old Tune", "Old Hound"]}, {})
    casts = [words for words in table.offered() if words.startswith("cast")]
    assert len(casts) == 1
    assert "Old Tune" in casts[0]
