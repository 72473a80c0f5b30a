"""Face-down spells and permanents (CR 708)."""

import pytest
from casting.paying import can, table, tapped


def face_down(*sources, card, hand=(), other=None):
    at = table(["Swamp"] * 3 + list(sources), [card, *hand], other)
    at.do(f"cast {card}")
    at.resolve()
    return at


def test_a_morph_is_a_nameless_two_two_and_turns_up_without_the_stack():
    """CR 702.37c, 702.37e, 702.37f, 107.3d"""
    at = face_down("Unmasker", card="Lurker")
    hidden = at.permanent("")
    assert (hidden.power, hidden.colors, hidden.mana_value, hidden.keywords, at.player("A").life) == (
        2,
        set(),
        0,
        set(),
        20,
    )
    at.do("turn face up", "1")
    assert (hidden.name, hidden.power, "Unmasker" in tapped(at), len(at.state.stack)) == ("Lurker", 5, True, 1)
    at.resolve()
    assert at.player("A").life == 21


def test_mana_for_turning_up_does_not_cast_the_face_down_spell():
    """CR 106.6"""
    assert not can(table(["Swamp", "Unmasker"], ["Lurker"]), "cast Lurker")


def test_a_face_down_spell_is_taxed_but_turning_up_is_not():
    """CR 118.9d, 116.2b"""
    assert not can(table(["Tax", *["Swamp"] * 4], ["Sprout"]), "cast Sprout")
    at = face_down("Tax", "Swamp", "Swamp", "Unmasker", card="Sprout")
    at.do("turn face up")
    assert at.permanent("Sprout").power == 2  # CR 702.37b


def test_megamorph_gives_no_counter_if_something_else_turns_it_up():
    """CR 702.37b"""
    at = face_down(card="Sprout", hand=["Unveil"])
    at.do("cast Unveil")
    at.resolve()
    assert at.permanent("Sprout").power == 1


def test_the_controller_turns_it_up_and_not_the_owner():
    """CR 702.37e"""
    at = face_down("Unmasker", card="Sprout", other={"battlefield": ["Forest"], "hand": ["Steal"]})
    at.do("pass", "cast Steal")
    at.resolve()
    assert not can(at, "turn face up")
    at.do("pass", "turn face up")
    assert at.names("battlefield", "B") == ["Forest", "Sprout"]


def test_a_disguise_has_ward_until_it_is_turned_up():
    """CR 702.168a, 708.11"""
    at = face_down("Unmasker", card="Spy", other={"hand": ["End"]})
    at.do("pass", "cast End")
    at.resolve()
    at.do("turn face up")
    spy = at.permanent("Spy")
    assert (spy.power, "ward" in spy.keywords, at.names("graveyard", "B")) == (5, False, ["End"])


def test_a_copy_of_a_face_down_creature_is_a_face_up_blank():
    """CR 707.2"""
    at = face_down("Unmasker", card="Sprout", hand=["Twin"])
    at.do("cast Twin")
    at.resolve()
    assert at.names("battlefield").count("") == 2
    assert sum("turn face up" in offer for offer in at.offered()) == 1


@pytest.mark.parametrize(("top", "ways"), [("Ox", 1), ("Two", 0), ("Cup", 0), ("Sprout", 2)])
def test_a_manifested_creature_card_turns_up_for_its_mana_cost(top, ways):
    """CR 701.40b, 701.40c"""
    at = table(["Forest"] * 6, ["Summons"], library=[top, "Plains"])
    at.do("cast Summons")
    at.resolve()
    assert (at.permanent("").power, sum("turn face up" in offer for offer in at.offered())) == (2, ways)


def test_a_cloaked_instant_has_ward_and_stays_face_down():
    """CR 701.58a, 701.58g"""
    at = table([], ["Shroud", "Unveil"], library=["Two", "Plains"])
    for spell in ("Shroud", "Unveil"):
        at.do(f"cast {spell}")
        at.resolve()
    assert at.permanent("").keywords == {"ward"}


def test_manifest_dread():
    """CR 701.62a"""
    at = table([], ["Dread"], library=["Two", "Ox", "Plains"])
    at.do("cast Dread")
    at.resolve()
    at.do("Ox")
    assert (at.permanent("").power, at.names("graveyard", "A")) == (3, ["Two", "Dread"])


def test_a_creature_turned_face_down_dies_as_its_card():
    """CR 708.2a, 708.9"""
    at = table(["Elf"], ["Veil", "End"])
    at.do("cast Veil")
    at.resolve()
    assert not can(at, "Add {G}")
    at.do("cast End")
    at.resolve()
    assert at.names("graveyard", "A") == ["Veil", "Elf", "End"]


def test_only_its_controller_sees_what_a_face_down_creature_is():
    """CR 708.5"""
    at = face_down(card="Sprout")
    own, theirs = (at.game.view(seat).battlefield[-1] for seat in (0, 1))
    assert (own.card, theirs.card, theirs.text) == ("Sprout", None, ())
