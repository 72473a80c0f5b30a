"""The order of casting, X, costs, modes and targets (CR 601.2)."""

import pytest
from casting.paying import can, snapshot, table, tapped

from cardc.runtime.model.prompts import CANCEL

PLAN = ["cast Grand Plan", "yes", "3", "1. ", "B", "Ox", "done", "2", "Two"]


def plan_table():
    return table(["Mountain"] * 4, ["Grand Plan", "Two", "Oil"], {"battlefield": ["Ox"]}, pay_by_hand=True)


def test_the_order_of_casting():
    """CR 601.2a to h: on the stack first, and nothing is paid until everything is chosen."""
    at, asked = plan_table(), []
    for answer in [*PLAN, *["Mountain"] * 3]:  # the last is forced
        if at.prompt.purpose != "priority":
            asked.append(at.prompt.purpose)
            assert (at.names("stack"), tapped(at), at.names("graveyard", "A")) == (["Grand Plan"], [], [])
        at.do(answer)
    assert list(dict.fromkeys(asked)) == ["cost", "number", "mode", "target", "assignment", "choice", "payment"]
    at.resolve()
    assert (at.player("B").life, at.permanent("Ox").damage, len(tapped(at))) == (18, 1, 4)


@pytest.mark.parametrize("steps", range(1, len(PLAN) + 3))
def test_cancelling_at_any_step_puts_everything_back(steps):
    """CR 733.1"""
    at = plan_table()
    before = snapshot(at)
    at.do(*[*PLAN, "Mountain", "Mountain"][:steps])
    at.game.apply(CANCEL)
    assert snapshot(at) == before
    assert can(at, "cast Grand Plan")


def test_a_cast_that_turns_out_unpayable_is_undone():
    """CR 601.2h, 733.1"""
    at = table(["Plains"], ["March", "Ox"])
    before = snapshot(at)
    at.do("cast March", "no")
    assert (snapshot(at), at.prompt.purpose, at.prompt.player.name) == (before, "priority", "A")


def test_the_total_cost_is_locked_in_before_it_is_paid():
    """CR 601.2h"""
    at = table(["Helper", "Swamp"], ["Offering"])
    at.do("cast Offering")
    assert (at.names("stack"), at.names("graveyard", "A")) == (["Offering"], ["Helper"])


def test_x_is_fixed_before_targets_and_outlasts_a_change_of_board():
    """CR 107.3a, 601.2b"""
    at = table(["Island"] * 5, ["Nap"], {"battlefield": ["Ox", "Elf"], "hand": ["End"]})
    at.do("cast Nap")
    assert at.offered() == ["0", "1", "2", "cancel"]  # no X that lacks targets
    at.do("2", "pass", "cast End", "Ox")
    at.resolve()
    assert (at.player("A").life, at.permanent("Elf").tapped) == (22, True)


def test_an_x_that_the_text_defines_is_measured_on_resolution():
    """CR 107.3c, 608.2h"""
    at = table(["Plains", "Ox", "Ox"], ["Census"], {"hand": ["End"]})
    at.do("cast Census", "pass", "cast End", "Ox")
    at.resolve()
    assert at.player("A").life == 21


def test_an_abilitys_x_is_not_the_x_that_its_source_was_cast_for():
    """CR 107.3k, 107.3m"""
    at = table(["Forest"] * 6, ["Hydra"])
    at.do("cast Hydra", "3")
    at.resolve()
    at.do("activate Hydra", "2")
    at.resolve()
    hydra = at.permanent("Hydra")
    assert (at.player("A").life, hydra.power, hydra.cast.x, hydra.mana_value) == (22, 4, 3, 1)


def test_a_trigger_caused_by_the_announcement_reads_the_same_x():
    """CR 107.3e"""
    at = table(["Watcher", *["Forest"] * 4], ["Hydra"])
    at.do("cast Hydra", "3")
    at.resolve()
    assert at.player("A").life == 23


def test_x_can_be_limited_to_one_colour():
    at = table(["Swamp", "Swamp", "Forest", "Forest"], ["Drain"])
    at.do("cast Drain")
    assert at.offered() == ["0", "1", "cancel"]


def test_every_part_of_a_composite_cost_is_paid():
    """CR 602.2b"""
    at = table(["Engine", "Ox"], ["Two"], graveyard=["Cup"])
    at.do("activate Engine")
    a = at.player("A")
    assert (tapped(at), a.life, at.names("graveyard", "A"), at.names("exile", "A")) == (
        ["Engine"],
        18,
        ["Two", "Ox"],
        ["Cup"],
    )
    at.resolve()
    at.do("{Q}")
    assert (tapped(at), a.counters) == ([], {})


def test_only_what_the_payer_controls_is_sacrificed_and_it_goes_to_its_owner():
    """CR 701.21a"""
    at = table(["Swamp", "Swamp"], ["Offering", "Steal"], {"battlefield": ["Ox"]})
    assert not can(at, "cast Offering")
    at.do("cast Steal")
    at.resolve()
    at.do("cast Offering")
    assert at.names("graveyard", "B") == ["Ox"]


def test_loyalty_is_paid_once_a_turn_and_bounds_x():
    """CR 606.3, 606.6"""
    at = table(["Forest", "Forest"], ["Sage"])
    at.do("cast Sage")
    at.resolve()
    at.do("X: You gain")
    assert at.offered() == ["0", "1", "2", "3", "cancel"]
    at.do("2")
    at.resolve()
    assert (at.permanent("Sage").counters, at.player("A").life, can(at, "activate Sage")) == ({"loyalty": 1}, 22, False)


def test_a_mode_with_no_target_cannot_be_chosen_and_the_minimum_must_be_met():
    """CR 700.2a"""
    assert not can(table([], ["Charm"]), "cast Charm")
    at = table(["Ox"], ["Charm"])
    at.do("cast Charm")
    assert at.offered() == ["2. Tap target creature", "3. You gain 1 life", "cancel"]


def test_the_other_mode_is_followed_when_one_modes_target_is_gone():
    """CR 608.2b"""
    at = table(["Ox", "Cup"], ["Charm"], {"hand": ["End"]})
    at.do("cast Charm", "2. ", "1. ", "pass", "cast End")
    at.resolve()
    assert at.names("battlefield") == []


def test_a_trigger_with_no_legal_mode_is_removed():
    """CR 603.3c"""
    at = table([], ["Herald"])
    at.do("cast Herald", "pass", "pass")
    assert (at.names("battlefield"), at.state.stack, at.prompt.purpose) == (["Herald"], [], "priority")


def test_no_more_modes_are_offered_than_there_are_players_to_target():
    """CR 700.2b"""
    at = table([], ["Judge"])
    at.do("cast Judge", "pass", "pass", "1. ", "3. ")
    assert (at.prompt.purpose, at.offered()) == ("target", ["A", "B"])
    at.do("B")
    at.resolve()
    assert [player.life for player in at.state.players] == [24, 21]


def test_targets_from_a_single_graveyard():
    """CR 601.2c"""
    at = table([], ["Sweep"], {"graveyard": ["Cup"]}, graveyard=["Ox", "Elf"])
    at.do("cast Sweep", "Ox")
    assert can(at, "Elf")
    assert not can(at, "Cup")


def test_targets_with_different_controllers():
    """CR 601.2c"""
    assert not can(table(["Ox", "Elf"], ["Duel"]), "cast Duel")
    at = table(["Ox", "Elf"], ["Duel"], {"battlefield": ["Helper"]})
    at.do("cast Duel", "Ox")
    at.resolve()
    assert tapped(at) == ["Helper", "Ox"]


def test_a_spell_follows_every_spell_ability_wherever_it_is_printed():
    """CR 113.3a"""
    at = table(["Forest"], ["Late Word"])
    at.do("cast Late Word")
    at.resolve()
    assert ([player.life for player in at.state.players], at.names("hand", "A")) == ([22, 17], [])
