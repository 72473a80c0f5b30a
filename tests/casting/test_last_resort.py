"""Payments through mana abilities that leave choices open, and through restricted mana (CR 601.2g)."""

import pytest
from casting.paying import can, tapped
from table import Table, compile_cards

SOURCES = {
    "Silo": "{T}, Remove any number of storage counters from this artifact: Add {G} for each storage counter removed this way.",
    "Cistern": "{1}, Remove X storage counters from this artifact: Add X mana in any combination of {W} and/or {G}.",
    "Cell": "{T}, Remove any number of storage counters from this artifact: Add {G}, then add an additional {G} for each storage counter removed this way.",
    "Prism": "{T}: Choose a color. Add one mana of that color for each storage counter on this artifact.",
    "Pyre": "Sacrifice a creature: Add an amount of {G} equal to the sacrificed creature's mana value.",
    "Altar": "Sacrifice a creature: Add {G}{G}.",
    "Lamp": "{T}: Choose a player. That player adds {G}{G}.",
    "Easel": "{T}: Reveal any number of creature cards from your hand. Add {G} for each card revealed this way.",
    "Vein": "{T}, Pay X life: Add X {G}.",
    "Gear": "{T}: Add {C}. Spend this mana only to activate abilities.",
    "Anvil": "{T}: Add {C}. Spend this mana only to cast artifact spells.",
    "Seal": "{1}, {T}: Add {G}{G}.",
}
SPELLS = {"One": "{G}", "Two": "{G}{G}", "Three": "{2}{G}", "Four": "{3}{G}", "Five": "{4}{G}", "Gold": "{W}{G}{G}"}
CARDS = compile_cards(
    "".join(f"card {name} {{0}}\n  Artifact\n  {text}\n" for name, text in SOURCES.items())
    + "".join(f"card {name} {cost}\n  Instant\n  You gain 1 life.\n" for name, cost in SPELLS.items())
    + "card Mouse {1}\n  Creature — Mouse\n  1/1\n"
    + "card Bull {3}\n  Creature — Ox\n  3/3\n"
    + "card Elf {1}\n  Creature — Elf\n  1/1\n  {T}: Add {G}.\n"
    + "card Sprite {9}\n  Creature — Faerie\n  1/1\n  Exile this card from your hand: Add {G}.\n"
    + "card Stock {0}\n  Instant\n  Put three storage counters on each artifact you control.\n"
    + "card Toll {0}\n  Instant\n  You lose 5 life unless you pay {3}.\n"
)


def stocked(battlefield, hand=()):
    at = Table(CARDS, {"battlefield": battlefield, "hand": ["Stock", *SPELLS, *hand]}, {})
    at.do("cast Stock")
    at.resolve()
    return at


@pytest.mark.parametrize(
    ("battlefield", "hand", "paid", "too_dear", "answers"),
    [
        (["Silo"], [], "Three", "Four", []),
        (["Silo", "Silo"], [], "Five", "Gold", []),
        (["Cistern", "Swamp"], [], "Gold", "Four", []),
        (["Cell"], [], "Four", "Five", []),
        (["Prism"], [], "Three", "Gold", []),
        (["Pyre", "Mouse", "Bull"], [], "Four", "Five", []),
        (["Altar", "Elf"], [], "Three", "Four", []),
        (["Lamp"], [], "Two", "Three", ["A"]),
        (["Easel"], ["Mouse", "Bull"], "Two", "Three", ["Mouse", "Bull"]),
        (["Vein"], [], "Five", "Gold", []),
        (["Gear", "Seal"], [], "Two", "Three", []),
        (["Forest"], ["Sprite"], "Two", "Three", []),
    ],
)
def test_what_they_could_pay_for_is_offered_and_is_paid(battlefield, hand, paid, too_dear, answers):
    at = stocked(battlefield, hand)
    assert (can(at, f"cast {paid}"), can(at, f"cast {too_dear}")) == (True, False)
    at.do(f"cast {paid}", *answers)
    assert (at.names("stack"), at.prompt.purpose, at.player("A").pool) == ([paid], "priority", [])


def test_restricted_mana_pays_only_for_a_mana_ability_that_it_may():
    """CR 106.6"""
    assert not can(stocked(["Anvil", "Seal"]), "cast One")


@pytest.mark.parametrize(("spell", "left", "used"), [("One", 3, ["Forest"]), ("Three", 1, ["Forest", "Silo"])])
def test_no_more_counters_are_removed_than_are_needed(spell, left, used):
    at = stocked(["Silo", "Forest"])
    at.do(f"cast {spell}")
    assert (at.permanent("Silo").counters, tapped(at)) == ({"storage": left}, used)


def test_they_pay_during_a_resolution():
    """CR 605.3a"""
    at = stocked(["Silo"], ["Toll"])
    at.do("cast Toll")
    at.resolve()
    at.do("yes")
    assert (at.player("A").life, at.permanent("Silo").counter_count()) == (20, 0)
