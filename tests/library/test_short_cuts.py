"""Asking again only what reads a change comes to the same as a whole pass through the layers, and is far less work."""

from random import Random
from unittest.mock import patch

import pytest
from invariants import assert_no_short_cut_shows, picture
from table import Table, compile_cards

from cardc.runtime.effects.layer_pass import Pass
from cardc.runtime.effects.layers import rebuild
from cardc.runtime.model.abilities import Static
from cardc.runtime.policies import uniform
from cardc.terms.facets import Facet, facets_named

PLAIN = {
    "Banner": "Creatures you control get +1/+1.",
    "Wings": 'Soldier creatures you control have flying and "{T}: Add {W}."',
    "Blight": "Creatures your opponents control get -1/-1.",
}
SETTLED = {
    "Census": "Creatures you control get +X/+0, where X is the number of Soldiers you control.",
    "Quorum": "Creatures you control get +0/+2 as long as you control three or more creatures.",
    "Heights": "Creatures with flying get +2/+0.",
    "Vigil": "Untapped creatures you control get +0/+2.",
    "Charge": "Attacking creatures you control get +1/+0 and have trample.",
    "Daylight": "Creatures you control have first strike as long as it's your turn.",
    "Vigor": "Creatures you control get +1/+1 as long as your life total is greater than your starting life total.",
    "Mourning": "Creatures you control get +1/+0 for each creature card in your graveyard.",
    "Riches": "Creatures you control get +0/+1 for each card in your hand.",
    "Medals": "Creatures you control with a +1/+1 counter on them have menace.",
    "Arrival": "Creatures you control have haste as long as you gained life this turn.",
}
"""Each reads only what an earlier layer settles."""
ENTANGLED = {
    "Draft": "Creatures you control are Soldiers in addition to their other types.",
    "Lesson": 'Creatures you control have "Other creatures you control get +0/+1."',
    "Perch": "Creatures you control with flying have reach.",
    "Mercy": "Creatures with power 2 or less get +1/+1.",
    "Hush": "Soldier creatures lose all abilities.",
    "Waking": "Artifacts you control are creatures with base power and toughness 3/3 in addition to their other types.",
    "Late": 'Oxen you control have "As long as this creature is untapped, it\'s blue and gets +2/+2."',
}
CREATURES = {
    "Ox": "Vigilance",
    "Chief": "Other Oxen you control get +1/+1.",
    "Herder": "This creature has reach as long as you control a Soldier.",
    "Veteran": "This creature has trample as long as it has a +1/+1 counter on it.",
}
TOOLS = {
    "Horn": "Create a 1/1 white Soldier creature token.",
    "Feed": "Put a +1/+1 counter on target creature.",
    "Rot": "Put a -1/-1 counter on target creature.",
    "Kite": "Put a flying counter on target creature.",
    "Drum": "Target creature gets +2/-1 and gains vigilance until end of turn.",
    "Axe": "Destroy target creature.",
    "Mirror": "Create a token that's a copy of target creature.",
    "Balm": "You gain 1 life.",
}
UPSETTING_TOOLS = {
    "Leash": "Gain control of target creature for as long as this artifact remains tapped.",
    "Gag": "Target creature loses all abilities until end of turn.",
    "Mask": "Target creature becomes a Soldier.",
}
CARDS = compile_cards(
    "".join(f"card {name} {{0}}\n  Enchantment\n  {text}\n" for name, text in (PLAIN | SETTLED | ENTANGLED).items())
    + "".join(f"card {name} {{0}}\n  Artifact\n  {{T}}: {text}\n" for name, text in (TOOLS | UPSETTING_TOOLS).items())
    + "".join(f"card {name} {{0}}\n  Creature — Ox\n  2/3\n  {text}\n" for name, text in CREATURES.items())
    + """
card Blade {0}
  Artifact — Equipment
  Equipped creature gets +2/+0 and has flying.
  {T}: Attach this Equipment to target creature you control.
card Shifter {0}
  Artifact
  {0}: This permanent becomes an Ox artifact creature with base power and toughness 1/1.
  {0}: This permanent becomes a Bird.
"""
)


def crowded(*others):
    board = {"battlefield": [*PLAIN, *others, *TOOLS, "Blade", "Horn", *CREATURES, *CREATURES]}
    return Table(CARDS, board, board, life=500, offer_mana_abilities=False)


def play(table, decisions, check=lambda game: None):
    random = Random(0)
    for _ in range(decisions):
        if table.prompt.purpose == "priority":
            check(table.game)
        table.game.apply(uniform(table.prompt, random))


@pytest.mark.parametrize("other", [*SETTLED, *ENTANGLED, *UPSETTING_TOOLS])
def test_at_every_priority_of_a_random_game(other):
    play(crowded(other, other), 200, assert_no_short_cut_shows)


@pytest.mark.parametrize("other", SETTLED)
def test_no_whole_pass_is_made_for_abilities_that_read_only_earlier_layers(other):
    table = crowded(other)
    with patch.object(Pass, "run", autospec=True, side_effect=Pass.run) as whole:
        play(table, 300)
    assert [call for call in whole.call_args_list if call.args[0].guest is None] == []


def test_a_read_that_is_not_declared_shows():
    without_tapped = property(lambda static: facets_named(static.reads) & ~Facet.TAPPED)
    with patch.object(Static, "facets", without_tapped), pytest.raises(AssertionError, match="whole pass"):
        play(crowded("Vigil"), 300, assert_no_short_cut_shows)


def test_like_abilities_of_one_player_are_asked_once():
    table = Table(CARDS, {"battlefield": ["Horn", *["Herder"] * 30]}, {})
    (static,) = table.permanent("Herder").abilities.statics
    with patch.object(static, "condition", side_effect=static.condition) as asked:
        table.do("Horn")
        table.resolve()
    assert sum("reach" in obj.keywords for obj in table.state.battlefield) == 30
    assert asked.call_count == 1


def test_rebuilding_the_caches_leaves_the_position_as_it_is():
    table = crowded("Leash", "Lesson")
    play(table, 150)
    table.go_to("main2")
    before = picture(table.game), [obj.summoning_sick for obj in table.state.battlefield]
    table.state.touched, table.state.standing, table.state.layering = {}, {}, None
    rebuild(table.state)
    assert (picture(table.game), [obj.summoning_sick for obj in table.state.battlefield]) == before


def test_effects_that_say_the_same_again_do_not_pile_up():
    table, random = Table(CARDS, {"battlefield": ["Shifter"]}, {}), Random(0)
    for kind in ["Ox", *random.choices(["Ox", "Bird"], k=200)]:
        table.do(kind)
        table.resolve()
        assert table.permanent("Shifter").subtypes == {kind}
        assert len(table.state.lasting) <= 6
