"""Targets among three players, and the choices of X that targets rule out."""

from table import Table, compile_cards

CARDS = compile_cards("""
    card Field Hare {1}
      Creature — Rabbit
      1/1

    card Pond Toad {1}
      Creature — Frog
      1/1

    card Even Cull {R}
      Sorcery
      For each opponent, destroy up to one target creature that player controls.

    card Quick Theft {R}
      Instant
      Gain control of target Rabbit.

    card Thin Hail {X}{R}
      Sorcery
      Thin Hail deals 2 damage divided as you choose among X target creatures.
""")


def test_a_target_for_one_opponent_is_illegal_once_another_controls_it():  # CR 608.2b
    table = Table(
        CARDS,
        {"battlefield": ["Mountain"], "hand": ["Even Cull"]},
        {"battlefield": ["Mountain", "Pond Toad"], "hand": ["Quick Theft"]},
        {"battlefield": ["Field Hare"]},
    )
    table.do("cast Even Cull", "Pond Toad", "Field Hare", "pass", "cast Quick Theft")
    table.resolve()
    assert table.names("battlefield", "B") == ["Mountain", "Field Hare"]


def test_there_cannot_be_more_targets_than_damage_to_divide():  # CR 601.2d
    table = Table(CARDS, {"battlefield": ["Mountain"] * 5 + ["Field Hare"] * 4, "hand": ["Thin Hail"]}, {})
    table.do("cast Thin Hail")
    assert [words for words in table.offered() if words.isdigit()] == ["0", "1", "2"]
