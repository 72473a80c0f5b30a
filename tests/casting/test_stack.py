"""The stack with up to four players, and boards that change before something resolves."""

import pytest
from table import Table, compile_cards

CARDS = compile_cards("""
    card Bell {1}
      Artifact
      Whenever a player casts a spell, you gain 1 life.

    card Gong {1}
      Artifact
      Whenever a player casts a spell, you gain 2 life.

    card Calm Word {0}
      Instant
      You gain 3 life.

    card Sharp Word {0}
      Instant
      Target player loses 3 life.

    card Moor Ox {0}
      Creature — Ox
      2/2

    card Proud Banner {1}
      Artifact
      Whenever you cast an instant spell, if you have 20 or more life, draw a card.

    card Fragile Truce {1}
      Enchantment
      When you have 17 or less life, sacrifice this enchantment and you gain 1 life.

    card Flat Veto {0}
      Instant
      Counter target triggered ability.

    card Blood Price {0}
      Instant
      You may pay 2 life. When you do, target player loses 5 life.

    card Slow Gift {0}
      Instant
      At the beginning of the next end step, you gain 4 life.

    card Mourner {0}
      Creature — Human
      1/1
      Whenever this creature or another creature dies, you gain 1 life.

    card Flood {0}
      Sorcery
      Destroy all creatures.

    card Take Over {0}
      Instant
      Gain control of target permanent.

    card Own Growth {0}
      Instant
      Target creature you control gets +3/+3 until end of turn. You gain 1 life.

    card Echo Spell {0}
      Instant
      Copy target spell. You may choose new targets for the copy.

    card Spread Fire {0}
      Instant
      Spread Fire deals 3 damage divided as you choose among one or two targets.

    card Two Ways {0}
      Instant
      Choose one —
      • You gain 1 life.
      • You gain 10 life.

    card Fling Far {0}
      Instant
      As an additional cost to cast this spell, sacrifice a creature.
      You gain life equal to the sacrificed creature's power.

    card Thorn Toad {0}
      Creature — Frog
      1/1
      Ward {2}
""")


def lives(table):
    return [player.life for player in table.state.players]


@pytest.mark.parametrize(("count", "order"), [(3, "BCA"), (4, "BCDA")])
def test_triggers_go_on_the_stack_in_apnap_order(count, order):
    """CR 603.3b, 101.4. It is B's turn, and C casts the spell."""
    table = Table(CARDS, *[{"battlefield": ["Bell"], "hand": ["Calm Word"]}] * count)
    table.go_to("upkeep", 2)
    table.do("pass", "Calm Word")
    assert "".join(obj.controller.name for obj in table.state.stack[1:]) == order


def test_each_player_orders_their_own_triggers():
    """CR 603.3b"""
    both = {"battlefield": ["Bell", "Gong"]}
    table = Table(CARDS, {"hand": ["Calm Word"]}, both, {}, both)
    table.do("Calm Word")
    asked = [table.prompt.player.name]
    table.do("Gong")
    asked.append(table.prompt.player.name)
    table.do("Bell")
    assert asked == ["B", "D"]
    assert [obj.context.source.name for obj in table.state.stack[1:]] == ["Gong", "Bell", "Bell", "Gong"]


def test_the_top_resolves_only_when_all_four_pass_in_succession():
    """CR 117.4"""
    table = Table(CARDS, {"hand": ["Calm Word"]}, {}, {}, {"hand": ["Calm Word"]})
    table.do("Calm Word", "pass", "pass", "pass", "Calm Word", "pass", "pass", "pass")
    assert lives(table) == [20] * 4
    table.do("pass")
    assert (lives(table), table.prompt.player.name) == ([20, 20, 20, 23], "A")


@pytest.mark.parametrize(
    ("life", "response", "triggers", "drawn"), [(20, False, 1, 1), (19, False, 0, 0), (20, True, 1, 0)]
)
def test_an_intervening_if_is_checked_on_triggering_and_on_resolution(life, response, triggers, drawn):
    """CR 603.4. At 19 life the spell would make it true, but too late."""
    table = Table(CARDS, {"battlefield": ["Proud Banner"], "hand": ["Calm Word"]}, {"hand": ["Sharp Word"]}, life=life)
    table.do("Calm Word")
    assert len(table.state.stack) - 1 == triggers
    if response:
        table.do("pass", "Sharp Word", "A")
    table.resolve()
    assert len(table.player("A").hand) == drawn


def test_a_state_trigger_waits_while_it_is_on_the_stack_and_returns_if_countered():
    """CR 603.8"""
    table = Table(CARDS, {"battlefield": ["Fragile Truce"], "hand": ["Sharp Word", "Flat Veto"]}, {})
    table.do("Sharp Word", "A", "pass", "pass")
    (first,) = table.state.stack
    table.do("Flat Veto", "pass", "pass")
    (second,) = table.state.stack
    table.resolve()
    assert (first is not second, lives(table)) == (True, [18, 20])


def test_a_reflexive_trigger_targets_later_and_uses_the_stack():
    """CR 603.12"""
    table = Table(CARDS, {"hand": ["Blood Price"]}, {}, {})
    table.do("Blood Price", "pass", "pass", "pass", "yes", "C")
    assert (lives(table), len(table.state.stack)) == ([18, 20, 20], 1)
    table.resolve()
    assert lives(table) == [18, 20, 15]


def test_a_delayed_trigger_is_its_creators_and_triggers_once():
    """CR 603.7b, d"""
    table = Table(CARDS, {}, {"hand": ["Slow Gift"]})
    table.do("pass", "Slow Gift")
    table.go_to("upkeep", 3)
    assert lives(table) == [20, 24]


def test_a_creature_sees_those_that_die_with_it_for_its_last_controller():
    """CR 603.10a, 603.3a"""
    table = Table(CARDS, {"hand": ["Take Over", "Flood"]}, {"battlefield": ["Mourner", "Moor Ox"]})
    table.do("Take Over", "Mourner")
    table.resolve()
    table.do("Flood", "pass", "pass", "Mourner")
    table.resolve()
    assert lives(table) == [22, 20]


def test_a_spell_whose_only_target_changed_sides_does_nothing():
    """CR 608.2b"""
    table = Table(CARDS, {"battlefield": ["Moor Ox"], "hand": ["Own Growth"]}, {"hand": ["Take Over"]})
    table.do("Own Growth", "pass", "Take Over")
    table.resolve()
    assert (table.permanent("Moor Ox").power, lives(table)) == (2, [20, 20])


def test_a_copy_may_keep_a_target_that_is_illegal_for_its_controller():
    """CR 707.10c, 608.2b"""
    table = Table(CARDS, {"battlefield": ["Moor Ox"], "hand": ["Own Growth"]}, {"hand": ["Echo Spell"]})
    table.do("Own Growth", "pass", "Echo Spell")
    table.resolve()
    assert (table.permanent("Moor Ox").power, lives(table)) == (5, [21, 20])


def test_a_copy_keeps_the_division_when_its_targets_swap():
    """CR 115.7e, f"""
    table = Table(CARDS, {"hand": ["Spread Fire", "Echo Spell"]}, {}, {})
    table.do("Spread Fire", "B", "C", "2", "Echo Spell")
    table.resolve()
    table.do("yes", "C", "B", "pass", "pass", "pass")
    assert lives(table) == [20, 19, 18]


def test_the_mode_and_what_was_sacrificed_reach_the_stack_and_a_copy():
    """CR 707.10"""
    hand = ["Two Ways", "Fling Far"]
    table = Table(CARDS, {"battlefield": ["Moor Ox"], "hand": hand}, {"hand": ["Echo Spell"] * 2})
    table.do("Two Ways", "2. ", "pass", "Echo Spell")
    table.resolve()
    table.do("Fling Far", "pass", "Echo Spell")
    table.resolve()
    assert lives(table) == [32, 32]


def test_ward_goes_by_who_controls_the_permanent():
    """CR 702.21a"""
    table = Table(
        CARDS, {"battlefield": ["Plains"] * 2, "hand": ["Take Over", "Own Growth"]}, {"battlefield": ["Thorn Toad"]}
    )
    table.do("Take Over", "Thorn Toad")
    table.resolve()
    table.do("yes")
    table.resolve()
    table.do("Own Growth")
    assert len(table.state.stack) == 1
