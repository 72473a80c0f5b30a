"""Which permission a spell was cast by decides what goes with it, and what is not permitted is not offered."""

import re

import pytest
from table import Table, compile_cards

from cardc.runtime.model.knowledge import is_hidden

CARDS = compile_cards("""
    card Cinder Dart {R}
      Instant
      Cinder Dart deals 2 damage to any target.

    card Moor Ox {1}{G}
      Creature — Ox
      2/2

    card Wide Blaze {X}{R}
      Sorcery
      Wide Blaze deals X damage to each opponent.

    card Grave Tutor {2}
      Artifact
      Once during each of your turns, you may cast an instant spell from your graveyard. If a spell cast this way would be put into your graveyard, exile it instead.

    card Open Crypt {2}
      Artifact
      You may cast spells from your graveyard.

    card Blood Crypt Key {2}
      Artifact
      You may cast spells from your graveyard by paying 3 life in addition to paying their other costs.

    card Small Crypt {2}
      Artifact
      You may cast spells with mana value 2 or less from your graveyard.

    card Open Hand {2}
      Artifact
      You may cast spells from your hand without paying their mana costs.

    card Twice Told {3}{W}
      Sorcery
      You gain 2 life.
      Flashback {W}

    card Cheap Trick {3}{U}
      Instant
      You may pay 1 life rather than pay this spell's mana cost.
      You gain 5 life.

    card Take Over {U}
      Sorcery
      Gain control of target artifact.

    card Shatter Pot {R}
      Instant
      Destroy target artifact.

    card Far Lens {2}
      Artifact
      You may look at the top card of your library any time.
      You may cast spells from the top of your library.

    card Glass Roof {2}
      Artifact
      Play with the top card of your library revealed.

    card Glimpse {R}
      Sorcery
      Exile the top card of your library. You may play that card this turn.

    card Laid Plan {4}{W}
      Instant
      You gain 5 life.
      Plot {W}

    card Read Omen {4}{W}
      Instant
      You gain 1 life.
      Foretell {W}

    card Late Ram {5}{G}
      Creature — Sheep
      3/3
      Suspend 2—{G}

    card Riot Rat {3}{B}
      Creature — Rat
      2/2
      Mayhem {B}

    card Rise {W}
      Instant
      You gain 1 life.
      // Rest {W}
      Instant
      Aftermath
      You gain 10 life.

    card Hill Cook {W}
      Creature — Human
      1/1
      // Quick Meal {W}
      Instant — Adventure
      You gain 2 life.

    card Old Library {2}
      Artifact
      Each instant card in your graveyard has flashback. The flashback cost is equal to its mana cost.

    card Secret Cellar {0}
      Artifact
      Hideaway 2

    card Open Palms {2}
      Artifact
      Your opponents play with their hands revealed.

    card Field Trip {0}
      Instant
      Exile the top card of your library. You may play that card.
""")


def casts(table):
    return [re.sub(r" #\d+", "", text) for text in table.offered() if text.startswith("cast ")]


def at_table(battlefield, other=None, **zones):
    return Table(CARDS, {"battlefield": battlefield, **zones}, other or {})


@pytest.mark.parametrize(("giver", "zone"), [("Grave Tutor", "exile"), ("Open Crypt", "graveyard")])
def test_only_the_chosen_permissions_rider_applies(giver, zone):
    """CR 601.3"""
    table = at_table(["Grave Tutor", "Open Crypt", "Mountain"], graveyard=["Cinder Dart"])
    table.do(f"by {giver}", "B")
    table.resolve()
    assert table.names(zone, "A") == ["Cinder Dart"]


@pytest.mark.parametrize(("giver", "life"), [("Blood Crypt Key", 17), ("Open Crypt", 20)])
def test_only_the_chosen_permissions_cost_is_paid(giver, life):
    """CR 601.2f"""
    table = at_table(["Blood Crypt Key", "Open Crypt", "Mountain"], graveyard=["Cinder Dart"])
    table.do(f"by {giver}", "B")
    assert table.player("A").life == life


@pytest.mark.parametrize(("giver", "left"), [("Grave Tutor", False), ("Open Crypt", True)])
def test_only_the_chosen_permissions_limit_is_used_up(giver, left):
    table = at_table(["Grave Tutor", "Open Crypt", "Mountain", "Mountain"], graveyard=["Cinder Dart"] * 2)
    table.do(f"by {giver}", "B")
    assert any("by Grave Tutor" in text for text in casts(table)) == left


def test_a_cancelled_cast_uses_nothing_up():
    """CR 733.1"""
    table = at_table(["Grave Tutor", "Mountain"], graveyard=["Cinder Dart"])
    table.do("by Grave Tutor", "cancel")
    assert (casts(table), table.names("graveyard", "A")) == (["cast Cinder Dart (by Grave Tutor)"], ["Cinder Dart"])


def test_once_during_each_of_your_turns_comes_back_only_on_your_turn():
    table = at_table(["Grave Tutor", "Mountain", "Mountain"], graveyard=["Cinder Dart"] * 2)
    table.do("by Grave Tutor", "B")
    table.go_to("main1", 2)
    table.do("pass")
    assert (table.prompt.player.name, casts(table)) == ("A", [])
    table.go_to("main1", 3)
    assert casts(table) == ["cast Cinder Dart (by Grave Tutor)"]


@pytest.mark.parametrize(("way", "zone"), [("flashback", "exile"), ("by Open Crypt", "graveyard")])
def test_a_flashback_card_cast_by_another_permission_is_not_exiled(way, zone):
    """CR 702.34a"""
    table = at_table(["Open Crypt", *["Plains"] * 4], graveyard=["Twice Told"])
    table.do(way)
    table.resolve()
    assert table.names(zone, "A") == ["Twice Told"]


def test_a_rider_holds_after_the_permissions_source_has_gone():
    other = {"battlefield": ["Mountain"], "hand": ["Shatter Pot"]}
    table = at_table(["Grave Tutor", "Mountain"], other, graveyard=["Cinder Dart"])
    table.do("by Grave Tutor", "B", "pass", "Shatter Pot")
    table.resolve()
    assert (table.names("graveyard", "A"), table.names("exile", "A")) == (["Grave Tutor"], ["Cinder Dart"])


def test_a_permission_is_its_controllers_and_not_its_owners():
    """CR 109.5"""
    other = {"battlefield": ["Open Crypt", "Mountain"], "graveyard": ["Cinder Dart"]}
    table = at_table(["Island", "Forest", "Forest"], other, hand=["Take Over"], graveyard=["Moor Ox"])
    table.do("Take Over")
    table.resolve()
    assert casts(table) == ["cast Moor Ox (by Open Crypt)"]
    table.do("pass")
    assert (table.prompt.player.name, casts(table)) == ("B", [])


def test_one_alternative_cost_at_most():
    """CR 118.9a"""
    table = at_table(["Open Hand"], hand=["Cheap Trick"])
    assert casts(table) == ["cast Cheap Trick (alternative)", "cast Cheap Trick (free, by Open Hand)"]


def test_x_is_limited_by_what_the_permission_covers():
    """CR 601.2e, 202.3e"""
    table = at_table(["Small Crypt", *["Mountain"] * 5], graveyard=["Wide Blaze"])
    table.do("Wide Blaze")
    assert table.offered() == ["0", "1", "cancel"]


def test_a_permission_ends_with_its_duration_and_keeps_to_timing():
    """CR 601.3, 611.2a"""
    table = at_table(["Mountain", "Forest", "Forest"], hand=["Glimpse"], library=["Moor Ox", *["Plains"] * 5])
    table.do("Glimpse")
    table.resolve()
    assert casts(table) == ["cast Moor Ox (by Glimpse)"]
    table.go_to("end")
    assert casts(table) == []
    table.go_to("main1", 3)
    assert casts(table) == []


def test_a_plotted_card_waits_for_a_later_turn_and_a_main_phase():
    """CR 702.170d"""
    table = at_table(["Plains"], hand=["Laid Plan"])
    table.do("plot Laid Plan")
    assert (casts(table), table.names("stack")) == ([], [])
    table.go_to("upkeep", 3)
    assert casts(table) == []
    table.go_to("main1")
    assert casts(table) == ["cast Laid Plan (plot)"]


def test_a_foretold_card_is_hidden_and_waits_for_a_later_turn():
    """CR 702.143a"""
    table = at_table(["Plains"] * 3, hand=["Read Omen"])
    table.do("foretell Read Omen")
    (card,) = table.player("A").exile
    assert [is_hidden(table.state, card, player) for player in table.state.players] == [False, True]
    assert casts(table) == []
    table.go_to("upkeep", 2)
    table.do("pass")
    assert casts(table) == ["cast Read Omen (foretell)"]


def test_suspend_keeps_to_the_cards_timing():
    """CR 116.2f"""
    table = at_table(["Forest"], hand=["Late Ram"])
    assert any(text.startswith("suspend") for text in table.offered())
    table.go_to("end")
    assert not any(text.startswith("suspend") for text in table.offered())


def test_mayhem_needs_a_discard():
    """CR 702.187b"""
    assert casts(at_table(["Swamp"], graveyard=["Riot Rat"])) == []


@pytest.mark.parametrize(("source", "hidden"), [("Far Lens", [False, True]), ("Glass Roof", [False, False])])
def test_who_may_see_the_top_card(source, hidden):
    """CR 401.5"""
    table = at_table([source])
    *_, second, top = table.player("A").library
    assert [is_hidden(table.state, top, player) for player in table.state.players] == hidden
    assert is_hidden(table.state, second, table.player("A"))


def test_the_next_card_is_hidden_while_the_top_one_is_being_cast():
    """CR 401.5"""
    table = at_table(["Far Lens", "Mountain"], library=["Cinder Dart", "Plains"])
    you = table.player("A")
    table.do("Cinder Dart")
    assert is_hidden(table.state, you.library[-1], you)
    table.do("B")
    assert not is_hidden(table.state, you.library[-1], you)


def test_an_aftermath_half_is_cast_only_from_a_graveyard_and_is_exiled_by_any_permission():
    """CR 702.127a"""
    assert casts(at_table(["Open Hand"], hand=["Rise // Rest"])) == ["cast Rise (free, by Open Hand)"]
    table = at_table(["Open Crypt", "Plains"], graveyard=["Rise // Rest"])
    table.do(next(text for text in table.offered() if "Rest" in text and "Open Crypt" in text))
    table.resolve()
    assert table.names("exile", "A") == ["Rise // Rest"]


def test_a_given_keyword_goes_by_the_face_to_be_cast():
    """CR 601.3e"""
    table = at_table(["Old Library", "Plains"], graveyard=["Hill Cook // Quick Meal"])
    assert casts(table) == ["cast Quick Meal (flashback)"]


def test_a_hidden_away_card_is_seen_by_whoever_controls_the_permanent():
    """CR 702.75a, 406.3"""
    table = at_table([], {"battlefield": ["Island"], "hand": ["Take Over"]}, hand=["Secret Cellar"])
    table.do("Secret Cellar")
    table.resolve()
    table.do("Plains")
    (card,) = table.player("A").exile
    assert [is_hidden(table.state, card, player) for player in table.state.players] == [False, True]
    table.go_to("main1", 2)
    table.do("Take Over")
    table.resolve()
    assert [is_hidden(table.state, card, player) for player in table.state.players] == [False, False]


def test_only_the_hands_that_are_named_are_revealed():
    table = at_table(["Open Palms"], {"hand": ["Moor Ox"]}, hand=["Moor Ox"])
    you, other = table.state.players
    assert (is_hidden(table.state, other.hand[0], you), is_hidden(table.state, you.hand[0], other)) == (False, True)


@pytest.mark.parametrize(("turn", "played", "asked"), [(1, False, True), (1, True, False), (2, False, False)])
def test_a_land_played_during_a_resolution_needs_your_turn_and_a_land_play(turn, played, asked):
    """CR 305.2b, 305.3"""
    table = at_table([], hand=["Field Trip", "Forest"])
    if played:
        table.do("play Forest")
    if turn == 2:
        table.go_to("main1", 2)
        table.do("pass")
    table.do("Field Trip")
    table.resolve()
    assert (table.prompt.purpose == "effect") == asked
