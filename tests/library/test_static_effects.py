"""Replacement and static effects that need several players, a look at the prompt, or the start of a game."""

import pytest
from table import Table, compile_cards

from cardc.runtime.game import Game
from cardc.runtime.setup import Deck

CARDS = compile_cards("""
    card Dart {0}
      Instant
      Dart deals 3 damage to any target.

    card Red Dart {R}
      Instant
      Red Dart deals 3 damage to any target.

    card Pinger {R}
      Creature — Wizard
      1/1
      {0}: This creature deals 1 damage to any target.

    card Big Ox {0}
      Creature — Ox
      4/4

    card Ashen Knight {0}
      Creature — Knight
      2/2
      Hexproof from red

    card Dull Mirror {0}
      Creature — Wall
      0/4
      This creature can't be the target of spells.

    card Herald {0}
      Creature — Flagbearer
      1/1
      While an opponent is choosing targets as part of casting a spell they control or activating an ability they \
control, that player must choose at least one Flagbearer on the battlefield if able.

    card Many Blades {0}
      Creature — Soldier
      2/2
      Myriad

    card Homing Owl {0}
      Creature — Bird
      1/1
      If this creature would die, you may return it to its owner's hand instead.

    card Grave Seal {0}
      Enchantment
      If a creature would die, exile it instead.

    card Snatch {0}
      Instant
      Gain control of target creature.

    card Sweep {0}
      Sorcery
      Destroy all creatures.

    card Altar {0}
      Artifact
      Sacrifice a creature: You gain 1 life.

    card Echo Call {0}
      Creature — Wizard
      1/1
      When this creature enters, it deals 1 damage to any target.

    card Salve {0}
      Instant
      Prevent the next 2 damage that would be dealt to you this turn.

    card Leech {0}
      Creature — Leech
      2/2
      Lifelink

    card Still Heart {0}
      Artifact
      Your life total can't change.
      Pay 1 life: Draw a card.

    card First Light {4}
      Enchantment
      If this card is in your opening hand, you may begin the game with it on the battlefield.

    card Omen Bird {4}
      Creature — Bird
      1/1
      You may reveal this card from your opening hand. If you do, at the beginning of the first upkeep, you gain 1 life.
    card Wary Bird {4}
      Creature — Bird
      1/1
      You may reveal this card from your opening hand. If you do, at the beginning of the first upkeep, if you have 20 or less life, you gain 1 life.
    card Proud Bird {4}
      Creature — Bird
      1/1
      You may reveal this card from your opening hand. If you do, at the beginning of the first upkeep, if you have 21 or more life, you gain 1 life.
""")


def targets_offered(table, action):
    table.do(action)
    return {text.split(" #")[0] for text in table.offered()} - {"cancel"}


@pytest.mark.parametrize(
    ("action", "creatures"),
    [("cast Dart", {"Pinger", "Ashen Knight"}), ("cast Red Dart", {"Pinger"}), ("Pinger", {"Pinger", "Dull Mirror"})],
)
def test_what_can_be_targeted_depends_on_the_source_and_on_its_being_a_spell(action, creatures):
    """CR 702.11d"""
    own = {"battlefield": ["Pinger", "Mountain"], "hand": ["Dart", "Red Dart"]}
    table = Table(CARDS, own, {"battlefield": ["Ashen Knight", "Dull Mirror"]})
    assert targets_offered(table, action) == {"A", "B", *creatures}


def test_an_opponent_must_target_the_required_creature():
    """CR 601.2c"""
    table = Table(CARDS, {"hand": ["Dart"]}, {"battlefield": ["Big Ox", "Herald"]}, ask_targets=True)
    assert targets_offered(table, "cast Dart") == {"Herald"}


def test_a_triggered_ability_need_not():
    table = Table(CARDS, {"hand": ["Echo Call"]}, {"battlefield": ["Herald"]})
    table.do("cast Echo Call", "pass")
    assert targets_offered(table, "pass") == {"A", "B", "Herald", "Echo Call"}


def test_a_spell_with_nothing_that_it_can_target_is_not_offered():
    assert Table(CARDS, {"hand": ["Snatch"]}, {"battlefield": ["Dull Mirror"]}).offered() == ["pass"]


def test_a_cost_whose_event_is_replaced_is_paid_and_cannot_be_taken_back():
    """CR 118.11"""
    table = Table(CARDS, {"battlefield": ["Altar", "Homing Owl"]}, {})
    table.do("Altar")
    assert table.offered() == ["yes", "no"]
    table.do("yes")
    table.resolve()
    assert (table.names("hand", "A"), table.player("A").life, table.state.paused) == (["Homing Owl"], 21, [])


def test_its_controller_need_not():
    table = Table(CARDS, {"hand": ["Dart"], "battlefield": ["Big Ox", "Herald"]}, {})
    assert targets_offered(table, "cast Dart") == {"A", "B", "Big Ox", "Herald"}


def test_the_controller_orders_replacements_and_not_the_owner_or_the_source_s_controller():
    """CR 616.1"""
    table = Table(CARDS, {"hand": ["Snatch", "Dart"]}, {"battlefield": ["Homing Owl"]}, {"battlefield": ["Grave Seal"]})
    table.do("cast Snatch")
    table.resolve()
    table.do("cast Dart", "Homing Owl")
    table.resolve()
    assert (table.prompt.player.name, table.prompt.purpose) == ("A", "order")
    twin = Table.of(table.game.copy())
    table.do("exile")
    twin.do("hand", "yes")
    assert table.names("exile", "B") == twin.names("hand", "B") == ["Homing Owl"]


def test_players_decide_about_simultaneous_events_in_turn_order():
    """CR 616.1"""
    table = Table(CARDS, {"hand": ["Homing Owl", "Sweep"]}, {"battlefield": ["Homing Owl"]})
    table.do("cast Homing Owl")
    table.resolve()
    table.do("cast Sweep")
    table.resolve()
    assert table.prompt.player.name == "A"
    table.do("no", "yes")
    assert (table.names("graveyard", "A"), table.names("hand", "B")) == (["Homing Owl", "Sweep"], ["Homing Owl"])


@pytest.mark.parametrize(("first", "gained"), [("Leech", 0), ("Big Ox", 2)])
def test_the_shielded_player_chooses_which_simultaneous_damage_is_prevented(first, gained):
    """CR 615.7"""
    table = Table(CARDS, {"battlefield": ["Leech", "Big Ox"]}, {"hand": ["Salve"]})
    table.do("pass", "cast Salve")
    table.resolve()
    table.go_to("begin_combat")
    table.do("pass", "pass", "Leech", "Big Ox")
    while table.prompt.purpose != "order":
        table.do("pass")
    assert table.prompt.player.name == "B"
    table.do(first)
    assert (table.player("A").life, table.player("B").life) == (20 + gained, 16)


def test_myriad_attacks_each_other_opponent_with_a_token_until_end_of_combat():
    """CR 702.116a"""
    table = Table(CARDS, {"battlefield": ["Many Blades"]}, {}, {}, {})
    table.go_to("begin_combat")
    table.do(*["pass"] * 4, "Many Blades", "B")
    table.resolve()
    table.do("yes", "no")
    table.go_to("main2")
    assert [player.life for player in table.state.players] == [20, 18, 18, 20]
    assert table.names("battlefield") == ["Many Blades"]


def test_life_cannot_be_paid_while_it_cannot_change():
    """CR 119.8"""
    assert Table(CARDS, {"battlefield": ["Still Heart"]}, {}).offered() == ["pass"]


def test_opening_hand_actions_follow_the_mulligans():
    """CR 103.6"""
    table = Table.of(Game.new([Deck([CARDS["First Light"]] * 9), Deck([CARDS["Omen Bird"]] * 9)], seed=1))
    table.do("no", "no")
    table.do("yes", "yes", *["no"] * 5)
    table.do("yes", *["no"] * 6)
    table.resolve()
    assert table.names("battlefield", "A") == ["First Light"] * 2
    assert (table.state.step, table.player("B").life) == ("upkeep", 21)


@pytest.mark.parametrize(("bird", "triggers", "life"), [("Wary Bird", 2, 21), ("Proud Bird", 0, 20)])
def test_a_card_revealed_at_the_start_has_an_intervening_if(bird, triggers, life):
    """CR 603.4: of two that trigger at 20 life, the second finds 21 as it resolves."""
    table = Table.of(Game.new([Deck([CARDS["First Light"]] * 9), Deck([CARDS[bird]] * 9)], seed=1))
    table.do("no", "no", *["no"] * 7)
    table.do("yes", "yes", *["no"] * 5)
    if triggers:
        table.do(table.offered()[0])  # which of the two goes on the stack first
    assert len(table.state.stack) == triggers
    table.resolve()
    assert table.player("B").life == life
