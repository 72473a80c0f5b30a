"""Whom each prohibition binds, and for which spells (CR 101.2, 601.3)."""

import pytest
from table import Table, compile_cards

SPELLS = """
    card Calm Word {0}
      Instant
      You gain 3 life.

    card Quick Ox {0}
      Creature — Ox
      2/2
      Flash

    card Twice Told {0}
      Instant
      You gain 2 life.
      Flashback {0}

    card Sudden Recall {0}
      Instant
      You may cast target instant card from your graveyard without paying its mana cost.

    card Still Moment {0}
      Instant
      Split second
      You gain 1 life.

    card Read Omen {4}
      Instant
      You gain 1 life.
      Foretell {1}

    card Tin Cup {0}
      Artifact
      {0}: You gain 1 life.

    card Take Over {0}
      Instant
      Gain control of target enchantment.
"""
HAND = {"Calm Word", "Quick Ox"}
ALL = {*HAND, "Twice Told"}


def under(rule, kind="Enchantment", hand=("Calm Word", "Quick Ox")):
    """Three players with the same cards. A has the card with the rule: on the battlefield, or just resolved."""
    cards = compile_cards(f"{SPELLS}\n    card The Rule {{0}}\n      {kind}\n      {rule}\n")
    seats = [{"hand": list(hand), "graveyard": ["Twice Told"], "battlefield": ["Tin Cup"]} for _ in range(3)]
    seats[0]["battlefield" if kind == "Enchantment" else "hand"].append("The Rule")
    table = Table(cards, *seats)
    if kind != "Enchantment":
        table.do("The Rule")
        table.resolve()
    return table


def castable(table):
    return {text.split(" #")[0].removeprefix("cast ") for text in table.offered() if text.startswith("cast ")}


def round_of_priority(table, question=castable):
    """Each player gets priority, whatever they may not do with it (CR 117.3d)."""
    found = []
    for name in "ABC":
        assert (table.prompt.player.name, table.prompt.purpose) == (name, "priority")
        found.append(question(table))
        table.do("pass")
    return found


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("You can't cast spells.", [set(), ALL, ALL]),
        ("Your opponents can't cast creature spells.", [ALL, ALL - {"Quick Ox"}, ALL - {"Quick Ox"}]),
        ("Noncreature spells can't be cast.", [{"Quick Ox"}] * 3),
        ("Players can't cast spells from graveyards or libraries.", [HAND] * 3),
        ("You can't cast instant spells from your hand.", [ALL - {"Calm Word"}, ALL, ALL]),
        ("Your opponents can't cast spells from anywhere other than their hands.", [ALL, HAND, HAND]),
        ("Your opponents can't cast spells during your turn.", [ALL, set(), set()]),
        ("Players can't cast spells during combat.", [ALL] * 3),
        ("Each opponent can cast spells only any time they could cast a sorcery.", [ALL, set(), set()]),
        ("Players can cast instant spells only during their own turns.", [ALL, {"Quick Ox"}, {"Quick Ox"}]),
    ],
)
def test_whom_and_what_a_prohibition_stops(rule, expected):
    assert round_of_priority(under(rule)) == expected


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("Each player can't cast more than one spell each turn.", [set(), set()]),
        ("You can't cast more than one spell each turn.", [set(), ALL - {"Calm Word"}]),
        ("Each opponent can't cast more than one noncreature spell each turn.", [ALL - {"Calm Word"}, {"Quick Ox"}]),
    ],
)
def test_a_limit_for_each_turn_counts_each_players_own_spells(rule, expected):
    table = under(rule)
    table.do("Calm Word", "pass", "Calm Word")
    table.resolve()
    assert round_of_priority(table) == [*expected, ALL]
    table.go_to("upkeep", 2)
    assert castable(table) == ALL - {"Calm Word"}


def test_only_one_more_spell_does_not_count_earlier_ones():
    table = under("You can cast only one more spell this turn.", "Sorcery")
    assert castable(table) == ALL
    table.do("Calm Word")
    assert castable(table) == set()


def test_a_temporary_only_from_limit_ends():
    table = under("Your opponents can cast spells only from graveyards this turn.", "Sorcery")
    assert round_of_priority(table) == [ALL, {"Twice Told"}, {"Twice Told"}]
    table.go_to("upkeep", 2)
    assert castable(table) == ALL


def test_a_prohibition_follows_its_controller():
    """CR 109.5"""
    table = under("Your opponents can't cast creature spells.", hand=["Quick Ox", "Take Over"])
    table.do("pass", "Take Over")
    table.resolve()
    assert round_of_priority(table, lambda table: "Quick Ox" in castable(table)) == [False, True, False]


@pytest.mark.parametrize(
    "rule",
    ["Players can't cast spells from graveyards.", "You can cast spells only any time you could cast a sorcery."],
)
def test_a_prohibition_beats_casting_during_a_resolution(rule):
    """CR 101.2, 608.2g"""
    table = under(rule, hand=["Sudden Recall"])
    table.do("Sudden Recall")
    table.resolve()
    assert (table.prompt.purpose, table.player("A").life) == ("priority", 20)


def test_players_can_be_kept_from_activating_abilities():
    """CR 602.5"""
    table = under("During your turn, your opponents can't cast spells or activate abilities of artifacts.")
    assert round_of_priority(table, lambda table: (castable(table), "Tin Cup" in str(table.offered()))) == [
        (ALL, True),
        (set(), False),
        (set(), False),
    ]


def test_split_second_leaves_priority_mana_abilities_and_special_actions():
    """CR 702.61a, b"""
    cards = compile_cards(SPELLS)
    seat = {"hand": ["Still Moment", "Calm Word", "Read Omen"], "battlefield": ["Tin Cup", "Plains", "Plains"]}
    table = Table(cards, seat, seat, seat)
    table.do("Still Moment")
    verbs = round_of_priority(table, lambda table: {" ".join(text.split()[:2]) for text in table.offered()})
    assert verbs == [{"pass", "activate Plains", "foretell Read"}, *[{"pass", "activate Plains"}] * 2]
    assert "Calm Word" in castable(table)


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("You can't activate abilities of artifacts.", [False, True, True]),
        ("Your opponents can't activate abilities that aren't mana abilities.", [True, False, False]),
        ("Activated abilities of artifacts can't be activated.", [False] * 3),
        ("Players can't activate abilities of creatures.", [True] * 3),
        ("Players can cast spells and activate abilities only during their own turns.", [True, False, False]),
    ],
)
def test_whom_and_what_a_ban_on_activating_stops(rule, expected):
    """CR 602.5"""
    assert round_of_priority(under(rule), lambda table: "Tin Cup" in str(table.offered())) == expected


def test_a_place_written_once_limits_both_lands_and_spells():
    """CR 305.1, 601.3"""
    table = under("You can't play lands or cast spells from your hand.", hand=["Calm Word", "Plains"])
    assert [text.split(" #")[0] for text in table.offered()] == ["pass", "cast Twice Told", "activate Tin Cup"]
