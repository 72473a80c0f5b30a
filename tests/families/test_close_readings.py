"""Wordings whose likeliest misreading shows only in an unusual game."""

import pytest
from table import Table, compile_cards

from cardc.compiler.compile import Compiler
from cardc.dsl.sources.rulefile import read_rule_file

CARDS = compile_cards("""
card Field Ox {0}
  Creature — Ox
  2/4
card Odd Swap {0}
  Sorcery
  Exile all creatures. For each creature exiled this way, its controller reveals cards from the top of their library until they reveal a card that shares a card type with it, puts that card onto the battlefield, then shuffles.
card Fair Trade {0}
  Sorcery
  Discard your hand, then draw that many cards. You gain that much life.
card Thin Dig {0}
  Sorcery
  You may mill three cards.
card Self Doubt {0}
  Sorcery
  Each creature deals damage to itself equal to its power.
card Kind Ox {0}
  Creature — Ox
  2/4
  Lifelink
card Vital Ox {0}
  Creature — Ox
  */30
  Vital Ox's power is equal to your life total.
card Feeble Ox {0}
  Creature — Ox
  0/4
  This creature gets -2/-0.
  {0}: You gain 1 life. This ability costs {X} less to activate, where X is this creature's power.
card Lucky Ox {0}
  Creature — Ox
  2/4
  {0}: Flip a coin. If you win the flip, exile this creature and return it to the battlefield under its owner's control at the beginning of the next end step. If you lose the flip, sacrifice it.
card Dry Well {0}
  Artifact
  Players can't draw cards.
card Slow Ox {9}
  Creature — Ox
  2/4
  Suspend 3—{9}
card Numb and Shelve {0}
  Sorcery
  Target creature loses all abilities until end of turn. Exile it and put three time counters on it. If it doesn't have suspend, it gains suspend.
card Sly Ox {0}
  Creature — Ox
  2/2
  Whenever this creature attacks and isn't blocked, defending player loses 5 life.
card Call Back {0}
  Instant
  Remove target attacking creature from combat.
card Two Roads {0}
  Sorcery
  Return target land card from your graveyard to your hand and target creature card from your graveyard to the battlefield.
card Grave Watch {0}
  Enchantment
  Whenever one or more cards leave your graveyard, you gain 1 life.
card Idle Study {0}
  Sorcery
  You may draw a card. If you do, you gain 3 life.
card Idle Rot {0}
  Sorcery
  You may blight 1. If you do, you gain 3 life.
card Smooth Stone {0}
  Artifact
  Counters can't be put on creatures.
card Echo Pen {0}
  Enchantment
  Whenever a creature you control enters, you may create a 1/1 white Ox creature token. Do this only once each turn.
card Pale Return {0}
  Sorcery
  Return target creature card from your graveyard to the battlefield. Put a flying counter on it. It's a Spirit in addition to its other types.
card Spirit Watch {0}
  Enchantment
  Whenever a Spirit you control enters, you gain 1 life.
card Three Ways {0}
  Sorcery
  Look at the top three cards of your library. Put one of those cards on top of your library, one into your graveyard, and one into your hand.
card Twin Gifts {0}
  Creature — Ox
  1/1
  {0}: Put a +1/+1 counter on another target creature and a +1/+1 counter on this creature.
card Growth Watch {0}
  Enchantment
  Whenever you put one or more +1/+1 counters on one or more creatures, you gain 1 life.
card Pale Ox {0}
  Creature — Ox
  2/4
  Hexproof from black
card Sympathetic Ox {0}
  Creature — Ox
  2/4
  This creature has flying as long as a creature card in your graveyard has flying. The same is true for hexproof.
card Black Dart {B}
  Instant
  Black Dart deals 1 damage to target creature.
card Red Dart {R}
  Instant
  Red Dart deals 1 damage to target creature.
card Tally Clerk {0}
  Sorcery
  You may remove a tally counter from a creature you control. If you do, you gain 3 life.
card Kind Gift {0}
  Sorcery
  You may have target opponent gain control of target creature you control. If you do, you gain 3 life.
card Recall Ox {0}
  Instant
  Return target creature to its owner's hand.
card Ox Marshal {0}
  Creature — Ox
  2/4
  Whenever this creature attacks a player, for each opponent, create a 1/1 white Ox creature token that's tapped and attacking that opponent.
card Hushing Ox {0}
  Creature — Ox
  2/4
  Whenever this creature attacks, defending player can't cast spells this turn.
card Proud Ox {0}
  Creature — Ox
  2/4
  Whenever this creature becomes the target of a spell or ability you control for the first time each turn, put a +1/+1 counter on it.
card Herd Tally {0}
  Enchantment
  Whenever one or more +1/+1 counters are put on creatures you control, you gain 1 life.
card Herd Feast {0}
  Sorcery
  Put a +1/+1 counter on each creature you control.
card Herd Return {0}
  Sorcery
  Shuffle all creature cards from target player's graveyard into that player's library.
card Sour Ox {0}
  Creature — Ox
  2/4
  Whenever this creature becomes the target of a spell or ability an opponent controls, that player loses 4 life.
card Spell Theft {0}
  Instant
  Gain control of target spell.
card Loud Ox {0}
  Creature — Ox
  1/1
  Amplify 1
card Herd Call {0}
  Sorcery
  Put all creature cards from your hand onto the battlefield.
card Bone Ox {0}
  Creature — Ox
  1/1
  As this creature enters, exile any number of creature cards from your graveyard.
card Herd Rising {0}
  Sorcery
  Return all creature cards from your graveyard to the battlefield.
card Joy Tally {0}
  Creature — Ox
  1/1
  Whenever you gain life, put a +1/+1 counter on this creature.
card Grave Feast {0}
  Sorcery
  Exile all cards from target player's graveyard. For each card exiled this way, that player loses 1 life and you gain 1 life.
card Land Debt {0}
  Sorcery
  Sacrifice two lands. If you can't, you lose 5 life.
card Twin Jailer {0}
  Creature — Ox
  1/1
  When this creature enters, exile up to two target creature cards from graveyards.
  When this creature leaves the battlefield, the exiled card's owner may cast that card without paying its mana cost.
card Small Cheer {0}
  Instant
  Untap target creature.
""")


def test_the_same_is_true_only_for_the_variant_of_hexproof():  # CR 702.1c
    table = Table(
        CARDS,
        {"hand": ["Black Dart", "Red Dart"], "battlefield": ["Swamp", "Mountain"]},
        {"battlefield": ["Sympathetic Ox"], "graveyard": ["Pale Ox"]},
    )
    assert [dart for dart in ("Black Dart", "Red Dart") if dart in str(table.offered())] == ["Red Dart"]


def test_a_counter_that_is_not_there_is_not_removed():  # CR 118.12
    table = Table(CARDS, {"hand": ["Tally Clerk"], "battlefield": ["Field Ox"]}, {})
    table.do("Tally Clerk")
    table.resolve()
    table.do("yes")
    assert table.player("A").life == 20


@pytest.mark.parametrize(("answered", "life"), [(False, 23), (True, 20)])
def test_an_illegal_target_cannot_be_given_away(answered, life):  # CR 608.2b
    table = Table(CARDS, {"hand": ["Kind Gift", "Recall Ox"], "battlefield": ["Field Ox"]}, {})
    table.do("Kind Gift", *["Recall Ox"] * answered)
    table.resolve()
    if table.prompt.purpose != "priority":
        table.do("yes")
    assert table.player("A").life == life


def attack_b(table, attacker):
    while table.prompt.purpose == "priority":
        table.do("pass")
    table.do(attacker, "B")
    table.resolve()


def test_that_opponent_is_each_in_turn():
    table = Table(CARDS, {"battlefield": ["Ox Marshal"]}, {}, {})
    attack_b(table, "Ox Marshal")
    assert sorted(obj.attacking.name for obj in table.state.battlefield if obj.token) == ["B", "C"]


def test_defending_player_is_only_the_one_attacked():  # CR 508.5
    table = Table(CARDS, {"battlefield": ["Hushing Ox"]}, {"hand": ["Small Cheer"]}, {"hand": ["Small Cheer"]})
    attack_b(table, "Hushing Ox")
    can_cast = {}
    for _ in "BC":
        table.do("pass")
        can_cast[table.prompt.player.name] = "Small Cheer" in str(table.offered())
    assert can_cast == {"B": False, "C": True}


def test_the_first_time_counts_only_your_own_spells():
    table = Table(CARDS, {"hand": ["Small Cheer"] * 2, "battlefield": ["Proud Ox"]}, {"hand": ["Small Cheer"]})
    table.do("pass", "Small Cheer")
    table.resolve()
    powers = [table.permanent("Proud Ox").power]
    for _ in range(2):
        table.do("Small Cheer")
        table.resolve()
        powers.append(table.permanent("Proud Ox").power)
    assert powers == [2, 3, 3]


def test_counters_put_on_several_at_once_trigger_once():  # CR 603.2c
    table = Table(CARDS, {"hand": ["Herd Feast"], "battlefield": ["Herd Tally", "Field Ox", "Pale Ox"]}, {})
    table.do("Herd Feast")
    table.resolve()
    assert (table.player("A").life, table.prompt.purpose) == (21, "priority")


def test_only_that_players_library_is_shuffled_even_with_nothing_to_add():  # CR 701.24d
    library = ["Plains", "Island", "Swamp", "Mountain", "Forest"] * 4
    table = Table(CARDS, {"hand": ["Herd Return"], "library": library}, {"library": library})
    table.do("Herd Return", "B")
    table.resolve()
    assert [table.names("library", name) == library[::-1] for name in "AB"] == [True, False]


def test_that_player_is_the_one_who_controlled_the_spell_then():
    table = Table(CARDS, {"hand": ["Small Cheer"]}, {"hand": ["Spell Theft"], "battlefield": ["Sour Ox"]})
    table.do("Small Cheer", "pass", "Spell Theft")
    table.resolve()
    assert [player.life for player in table.state.players] == [16, 20]


@pytest.mark.parametrize(
    ("spell", "zone", "chooser"), [("Herd Call", "hand", "Loud Ox"), ("Herd Rising", "graveyard", "Bone Ox")]
)
def test_a_card_that_is_also_entering_cannot_be_chosen(spell, zone, chooser):  # CR 614.13a, 702.38a
    zones = {"hand": [spell], "graveyard": []}
    zones[zone] += [chooser, "Field Ox"]
    table = Table(CARDS, zones, {})
    table.do(spell)
    table.resolve()
    assert (table.prompt.purpose, sorted(table.names("battlefield"))) == ("priority", sorted([chooser, "Field Ox"]))


def test_life_for_each_of_several_is_one_gain():  # CR 608.2f
    table = Table(CARDS, {"hand": ["Grave Feast"], "battlefield": ["Joy Tally"]}, {"graveyard": ["Swamp"] * 3})
    table.do("Grave Feast", "B")
    table.resolve()
    assert [table.player("A").life, table.player("B").life, table.permanent("Joy Tally").power] == [23, 17, 2]


@pytest.mark.parametrize(("lands", "left", "life"), [(1, 1, 15), (2, 0, 20)])
def test_what_cannot_be_paid_in_full_is_not_paid(lands, left, life):  # CR 118.3, 118.12
    table = Table(CARDS, {"hand": ["Land Debt"], "battlefield": ["Swamp"] * lands}, {})
    table.do("Land Debt")
    table.resolve()
    assert (table.names("battlefield"), table.player("A").life) == (["Swamp"] * left, life)


def test_each_owner_may_cast_only_their_own_exiled_card():  # CR 607.3
    table = Table(CARDS, {"hand": ["Twin Jailer", "Recall Ox"], "graveyard": ["Field Ox"]}, {"graveyard": ["Pale Ox"]})
    table.do("Twin Jailer")
    table.resolve()
    table.do("Field Ox", "Pale Ox")
    table.resolve()
    table.do("Recall Ox")
    table.resolve()
    assert table.prompt.player.name == "A"
    assert [name for name in ("Field Ox", "Pale Ox") if name in f"{table.prompt.question} {table.offered()}"] == [
        "Field Ox"
    ]


def test_what_cannot_be_done_at_once_goes_in_turn_order_and_then_as_the_controller_likes():  # CR 608.2f
    theirs = {"battlefield": ["Field Ox", "Pale Ox"], "library": ["Pale Ox"]}
    table = Table(CARDS, {"hand": ["Odd Swap"], "library": ["Plains", "Field Ox"]}, theirs, {})
    table.state.add(
        table.state.new_object(CARDS["Pale Ox"], CARDS["Pale Ox"].resting_face, table.player("A"), "battlefield")
    )
    table.do("Odd Swap")
    table.resolve()
    assert (table.prompt.player.name, table.prompt.purpose) == ("A", "order")
    assert table.names("battlefield") == []
    table.do("Pale Ox")
    assert table.names("battlefield") == ["Field Ox", "Pale Ox"]


def test_a_second_that_many_is_the_same_number():
    table = Table(CARDS, {"hand": ["Fair Trade", "Swamp", "Swamp"], "battlefield": ["Dry Well"]}, {})
    table.do("Fair Trade")
    table.resolve()
    assert (table.names("hand", "A"), table.player("A").life) == ([], 22)


def test_milling_more_than_the_library_is_not_offered():  # CR 701.17b
    table = Table(CARDS, {"hand": ["Thin Dig"], "library": ["Swamp"] * 2}, {})
    table.do("Thin Dig")
    table.resolve()
    assert (table.prompt.purpose, table.names("graveyard", "A")) == ("priority", ["Thin Dig"])


def test_damage_from_each_creature_is_measured_before_any_is_dealt():  # CR 608.2f
    table = Table(CARDS, {"hand": ["Self Doubt"], "battlefield": ["Kind Ox", "Vital Ox"]}, {})
    table.do("Self Doubt")
    table.resolve()
    assert (table.permanent("Vital Ox").damage, table.player("A").life) == (20, 22)


def test_a_negative_reduction_adds_nothing_to_a_cost():  # CR 107.1b
    table = Table(CARDS, {"battlefield": ["Feeble Ox"]}, {})
    table.do("Feeble Ox")
    table.resolve()
    assert table.player("A").life == 21


def test_the_other_side_of_a_flip_is_not_delayed():
    places = set()
    for seed in range(8):
        table = Table(CARDS, {"battlefield": ["Lucky Ox"]}, {})
        table.state.random.seed(seed)
        table.do("Lucky Ox")
        table.resolve()
        if table.prompt.purpose != "priority":
            table.game.apply(table.game.legal_actions()[0])
        assert table.names("battlefield") == []
        places.add("graveyard" if table.names("graveyard", "A") else "exile")
    assert places == {"graveyard", "exile"}


def test_an_exiled_card_is_asked_what_it_has_now():  # CR 400.7
    table = Table(CARDS, {"hand": ["Numb and Shelve"]}, {"battlefield": ["Slow Ox"]})
    table.do("Numb and Shelve")
    table.resolve()
    table.go_to("upkeep", turn=2)
    assert len(table.state.stack) == 1


def test_the_defending_player_stays_the_same_after_removal_from_combat():  # CR 508.5
    table = Table(CARDS, {"battlefield": ["Sly Ox"], "hand": ["Call Back"]}, {}, {})
    while table.prompt.purpose == "priority":
        table.do("pass")
    table.do("Sly Ox", "C")
    table.go_to("declare_blockers")
    table.do("Call Back")
    table.resolve()
    assert [player.life for player in table.state.players] == [20, 20, 15]


def test_one_verb_with_two_destinations_is_one_event():  # CR 608.2f
    table = Table(
        CARDS, {"hand": ["Two Roads"], "battlefield": ["Grave Watch"], "graveyard": ["Swamp", "Field Ox"]}, {}
    )
    table.do("Two Roads")
    table.resolve()
    assert (table.names("hand", "A"), table.player("A").life) == (["Swamp"], 21)


@pytest.mark.parametrize(("spell", "forbidder"), [("Idle Study", "Dry Well"), ("Idle Rot", "Smooth Stone")])
def test_what_is_forbidden_is_not_offered(spell, forbidder):  # CR 121.3, 701.68b
    table = Table(CARDS, {"hand": [spell], "battlefield": [forbidder, "Field Ox"]}, {})
    table.do(spell)
    table.resolve()
    assert (table.prompt.purpose, table.player("A").life) == ("priority", 20)


def test_an_action_done_once_each_turn_does_not_trigger_itself():  # CR 603.2h
    table = Table(CARDS, {"hand": ["Field Ox"], "battlefield": ["Echo Pen"]}, {})
    table.do("Field Ox")
    table.resolve()
    table.do("yes")
    assert (len(table.names("battlefield")), table.names("stack")) == (3, [])


def test_what_it_is_applies_as_it_enters_despite_a_sentence_between():  # CR 611.2e
    table = Table(CARDS, {"hand": ["Pale Return"], "battlefield": ["Spirit Watch"], "graveyard": ["Field Ox"]}, {})
    table.do("Pale Return")
    table.resolve()
    assert (table.player("A").life, table.permanent("Field Ox").counter_count("flying")) == (21, 1)


def test_no_card_is_picked_for_two_places():
    table = Table(CARDS, {"hand": ["Three Ways"], "library": ["Swamp", "Island", "Forest"]}, {})
    table.do("Three Ways")
    table.resolve()
    table.do("Swamp")
    assert sorted(text.split()[0] for text in table.offered()) == ["Forest", "Island"]


def test_one_verb_puts_counters_on_two_creatures_at_once():  # CR 608.2f
    table = Table(CARDS, {"battlefield": ["Twin Gifts", "Field Ox", "Growth Watch"]}, {})
    table.do("Twin Gifts")
    table.resolve()
    assert (table.permanent("Field Ox").power, table.player("A").life) == (3, 21)


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("You may exile this artifact and collect evidence 4. If you do, draw a card.", "may use up"),
        ("You may search your library for a card and exile it. Then shuffle.", "optional search"),
        (
            "Mill a card. If an Ox card was milled this way, you gain life equal to its mana value.",
            "more than one thing",
        ),
        ("For each creature, its controller sacrifices a land unless they pay 2 life.", "for each of several objects"),
        ("If you have 8 or more life, sacrifice this artifact and you gain that much life.", "no earlier amount"),
        ("Reveal target face-down permanent. If it's a creature card, you may turn it face up.", "beneath a face-down"),
    ],
)
def test_what_cannot_be_played_exactly_is_refused(text, refusal):
    sources = read_rule_file(f"card Odd One {{0}}\n  Artifact\n  {{0}}: {text}\n", "odd.rules")
    (problem,) = Compiler(sources).compile(sources.cards[0]).diagnostics
    assert refusal in problem.message
