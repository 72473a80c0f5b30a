"""Targets among three players, and the choices of X that targets rule out."""

import pytest
from table import Table, compile_cards

from cardc.runtime.api import CANT_BLOCK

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

    card Grave Sweep {0}
      Sorcery
      Exile two target cards from an opponent's graveyard.

    card Single Out {0}
      Sorcery
      Tap target creature an opponent controls. Other creatures that player controls can't block this turn.

    card Twin Cast {0}
      Instant
      Copy target spell. You may choose new targets for the copy.

    card Even Purge {R}
      Sorcery
      For each opponent, exile up to one target card from that player's graveyard.

    card Light Cull {R}
      Sorcery
      Destroy any number of target creatures with total power 2 or less.

    card Great Elk {1}
      Creature — Elk
      2/2

    card Thin Hail {X}{R}
      Sorcery
      Thin Hail deals 2 damage divided as you choose among X target creatures.

    card Rust Gnawer {0}
      Artifact Creature — Insect
      1/1
      Whenever this creature deals combat damage to a player, remove a counter from another target permanent or opponent.

    card Spite Flame {0}
      Instant
      Spite Flame deals 4 damage to target player or planeswalker. If that player or that planeswalker's controller would gain life this turn, that player gains no life instead.

    card Ash Walker {0}
      Planeswalker
      Loyalty: 5
      +1: You gain 1 life.

    card Walker Theft {0}
      Instant
      Gain control of target planeswalker.

    card Small Mend {0}
      Instant
      You gain 3 life.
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


@pytest.mark.parametrize(("spell", "zone"), [("Even Cull", "battlefield"), ("Even Purge", "graveyard")])
def test_a_new_target_for_one_opponent_is_that_opponents(spell, zone):  # CR 115.7d
    own = {"battlefield": ["Mountain"], "hand": [spell, "Twin Cast"]}
    table = Table(CARDS, own, {zone: ["Pond Toad", "Great Elk"]}, {zone: ["Field Hare"]})
    table.do(f"cast {spell}", "Pond Toad", "done", "cast Twin Cast")
    table.resolve()
    table.do("yes")
    assert [words.split(" #")[0] for words in table.offered()] == ["Pond Toad", "Great Elk"]
    table.do("Great Elk")
    table.resolve()
    assert (table.names(zone, "B"), table.names(zone, "C")) == ([], ["Field Hare"])


def test_new_targets_must_be_legal_together():  # CR 115.7e
    own = {"battlefield": ["Mountain"], "hand": ["Light Cull", "Twin Cast"]}
    table = Table(CARDS, own, {"battlefield": ["Pond Toad", "Field Hare", "Field Hare", "Great Elk"]})
    table.do("cast Light Cull", "Pond Toad", "Field Hare", "cast Twin Cast")
    table.resolve()
    table.do("yes", "Pond Toad")
    assert [words.split(" #")[0] for words in table.offered()] == ["Field Hare", "Field Hare"]


def test_targets_from_an_opponents_graveyard_are_all_in_one():
    graveyards = {"graveyard": ["Pond Toad", "Great Elk"]}, {"graveyard": ["Field Hare", "Mountain"]}
    table = Table(CARDS, {"hand": ["Grave Sweep"]}, *graveyards)
    table.do("cast Grave Sweep", "Pond Toad")
    table.resolve()
    assert (table.names("graveyard", "B"), table.names("graveyard", "C")) == ([], ["Field Hare", "Mountain"])


def test_one_card_in_each_opponents_graveyard_is_too_few():
    table = Table(CARDS, {"hand": ["Grave Sweep"]}, {"graveyard": ["Pond Toad"]}, {"graveyard": ["Field Hare"]})
    assert not any("Grave Sweep" in words for words in table.offered())


def test_the_only_opponents_only_cards_are_targeted_without_asking():
    table = Table(CARDS, {"hand": ["Grave Sweep"]}, {"graveyard": ["Pond Toad", "Great Elk"]})
    table.do("cast Grave Sweep")
    table.resolve()
    assert table.names("graveyard", "B") == []


def test_that_player_stays_the_same_when_the_target_changes_hands():  # CR 608.2h
    own = {"battlefield": ["Mountain", "Pond Toad"], "hand": ["Single Out", "Quick Theft"]}
    table = Table(CARDS, own, {"battlefield": ["Field Hare", "Great Elk"]})
    table.do("cast Single Out", "Field Hare")
    table.resolve()
    table.do("cast Quick Theft")
    table.resolve()
    assert "Field Hare" in table.names("battlefield", "A")
    barred = [obj.name for obj in table.state.battlefield if table.state.ruled(CANT_BLOCK, obj)]
    assert barred == ["Great Elk"]


def test_what_is_asked_as_an_ability_is_activated_limits_its_targets():  # CR 602.2b, 601.2c
    cards = compile_cards("""
        card Envious Idol {0}
          Artifact
          {T}: Choose target opponent who controls more lands than you do as you activate this ability. You gain 1 life.
        """)
    landed = {"battlefield": ["Plains"]}
    table = Table(cards, {"battlefield": ["Envious Idol"]}, landed, {}, landed)
    table.do("activate Envious Idol")
    assert [words for words in table.offered() if words != "cancel"] == ["B", "D"]


def test_another_permanent_or_opponent_leaves_out_only_the_source():
    table = Table(CARDS, {"battlefield": ["Rust Gnawer", "Mountain"]}, {}, {})
    table.do("pass", "pass", "pass", "pass", "pass", "pass", "Rust Gnawer", "B")
    while table.prompt.purpose != "target":
        table.do("pass" if table.prompt.purpose == "priority" else "done")
    assert sorted(text.split(" #")[0] for text in table.offered()) == ["B", "C", "Mountain"]


def test_that_planeswalkers_controller_stays_the_same_when_it_changes_hands():  # CR 608.2h
    table = Table(CARDS, {"hand": ["Ash Walker", "Spite Flame", "Small Mend"]}, {"hand": ["Walker Theft"]})
    for play in ["Ash Walker"], ["Spite Flame", "Ash Walker"], ["pass", "Walker Theft"], ["Small Mend"]:
        table.do(*play)
        table.resolve()
    assert (table.names("battlefield", "B"), table.player("A").life) == (["Ash Walker"], 20)
