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

    card Dull Fog {1}
      Enchantment
      Creatures lose all abilities.
      Rooms lose all abilities.

    card Veil Up {R}
      Sorcery
      Manifest the top card of your library.

    card Shy Hound {R}
      Creature — Dog
      3/3
      Morph {0}

    card Cellar {R}
      Enchantment — Room
      Creatures you control get +1/+0.
      // Loft {R}
      Enchantment — Room
      Creatures you control get +0/+1.

    card Old Oath {R}
      Legendary Sorcery
      You gain 1 life.

    card Old King {R}
      Legendary Creature — Human
      1/1

    card Moon Cub {R}
      Creature — Wolf
      1/1
      // Moon Beast
      Creature — Wolf
      5/5

    card Moonrise {R}
      Sorcery
      Transform target creature.

    card Annex {R}
      Sorcery
      Create a token that's a copy of target enchantment.
""")


def test_flashback_and_jump_start_cast_only_instants_and_sorceries():  # CR 702.34a, 702.133a
    table = Table(CARDS, {"battlefield": ["Mountain"], "hand": ["Plains"], "graveyard": ["Old Tune", "Old Hound"]}, {})
    casts = [words for words in table.offered() if words.startswith("cast")]
    assert len(casts) == 1
    assert "Old Tune" in casts[0]


def test_without_abilities_a_manifested_card_turns_up_only_for_its_mana_cost():  # CR 701.40b, 702.37e
    seat = {"battlefield": ["Mountain"] * 2 + ["Dull Fog"], "hand": ["Veil Up"], "library": ["Shy Hound"] * 9}
    table = Table(CARDS, seat, {})
    table.do("cast Veil Up")
    table.resolve()
    assert len([words for words in table.offered() if "face up" in words]) == 1
    table.do("its mana cost")
    assert table.permanent("Shy Hound").power == 3


def test_a_room_without_abilities_can_be_unlocked():  # CR 709.5e
    table = Table(CARDS, {"battlefield": ["Mountain"] * 2 + ["Dull Fog"], "hand": ["Cellar // Loft"]}, {})
    table.do("cast Cellar")
    table.resolve()
    table.do("Unlock Loft")
    assert "Cellar // Loft" in table.names("battlefield")


def test_a_copy_of_a_room_enters_with_both_doors_locked():  # CR 709.5d
    table = Table(CARDS, {"battlefield": ["Mountain"] * 3 + ["Old Hound"], "hand": ["Cellar // Loft", "Annex"]}, {})
    hound = table.permanent("Old Hound")
    table.do("cast Cellar")
    table.resolve()
    table.do("cast Annex")
    table.resolve()
    assert (hound.power, hound.toughness) == (4, 3)
    table.do("Unlock Cellar")
    assert (hound.power, hound.toughness) == (5, 3)


def test_a_legendary_sorcery_needs_its_casters_legend():  # CR 205.4e
    table = Table(
        CARDS, {"battlefield": ["Mountain"] * 2, "hand": ["Old Oath", "Old King"]}, {"battlefield": ["Old King"]}
    )
    assert not any("Old Oath" in words for words in table.offered())
    table.do("cast Old King")
    table.resolve()
    table.do("cast Old Oath")
    assert table.names("stack") == ["Old Oath"]


def test_a_face_down_permanent_cannot_transform():  # CR 712.15a
    seat = {"battlefield": ["Mountain"] * 2, "hand": ["Veil Up", "Moonrise"], "library": ["Moon Cub // Moon Beast"] * 9}
    table = Table(CARDS, seat, {})
    table.do("cast Veil Up")
    table.resolve()
    table.do("cast Moonrise")
    table.resolve()
    assert table.permanent("").power == 2
