"""What can be paid for, and with which mana."""

from itertools import permutations, product
from random import Random

import pytest
from casting.paying import CARDS, can, table, tapped
from invariants import assert_no_short_cut_shows
from table import Table

from cardc.runtime.policies import uniform


@pytest.mark.parametrize(
    ("sources", "spell", "castable"),
    [
        (["Signet"], "Azure", False),  # CR 605.3c: it cannot pay for itself
        (["Signet", "Signet"], "Azure", False),
        (["Signet", "Forest"], "Azure", True),
        (["Signet", "Forest"], "Pair", False),
        (["Signet", "Signet", "Forest"], "Pair", True),
        (["Island", "Forest"], "Either", True),  # CR 107.4e
        (["Island", "Swamp"], "Either", False),
        (["Plains", "Swamp", "Swamp"], "Either", True),
        (["Snowfield"], "Frost", True),  # CR 107.4h
        (["Forest"], "Frost", False),
        (["Snowfield"], "Void", True),  # CR 107.4c
        (["Gem"], "Void", False),
        (["Gem"], "Bargain", False),  # CR 118.10: one artifact cannot be sacrificed twice
        (["Gem", "Gem"], "Bargain", True),
        (["Altar", "Drum", "Ox", "Ox"], "Two", True),
        (["Altar", "Ox", "Ox", "Forest"], "Chorus", True),
        (["Altar", "Ox", "Forest"], "Chorus", False),  # CR 601.2g: it is gone before it could convoke
        (["Altar", "Ox", "Swamp"], "Offering", False),
        (["Workshop"], "Cup", True),  # CR 106.6
        (["Workshop"], "Two", False),
        (["Elf", "Ox"], "Chorus", False),  # CR 702.51a: the Elf taps once
        (["Elf", "Ox", "Ox"], "Chorus", True),
        (["Cup", "Cup", "Cup"], "Tinker", False),  # CR 702.126a: generic mana only
        (["Cup", "Cup", "Island"], "Tinker", True),
        (["Tax", "Rebate", "Forest"], "Two", True),  # CR 601.2f: increases first
        (["Tax", "Rebate"], "Two", False),
        (["Rebate", "Plains"], "Pair", False),  # CR 118.7a
        (["Angel"], "Oil", False),
        (["Statue"], "Oil", False),  # CR 119.8
        (["Angel", "Swamp", "Swamp", "Ox"], "Offering", False),
        (["Angel", "Hub", "Plains"], "Pair", False),
        (["Ouphe", "Gem", "Forest"], "Two", False),
    ],
)
def test_a_spell_is_offered_exactly_when_it_can_be_paid_for(sources, spell, castable):
    at = table(sources, [spell])
    assert can(at, f"cast {spell}") == castable
    if castable:
        at.do(f"cast {spell}")
        while at.prompt.purpose != "priority":
            at.game.apply(at.game.legal_actions()[0])
        assert at.names("stack") == [spell]


def test_two_sources_cannot_spend_the_same_life():
    """CR 119.4"""
    assert not can(table(["Hub", "Hub"], ["Pair"], life=3), "cast Pair")
    assert can(table(["Hub", "Hub"], ["Pair"], life=4), "cast Pair")


def test_automatic_payment_uses_a_signet_before_it_sacrifices():
    at = table(["Gem", "Signet", "Forest"], ["Two"])
    at.do("cast Two")
    assert tapped(at) == ["Forest", "Signet"]
    assert at.names("graveyard", "A") == []


def test_phyrexian_mana_is_the_payers_choice():
    """CR 107.4f"""
    at = table(["Swamp"], ["Oil"])
    at.do("cast Oil", "2 life")
    assert (at.player("A").life, tapped(at)) == (18, [])


def test_delve_exiles_for_generic_mana():
    """CR 702.66a"""
    at = table(["Island"], ["Dig"], graveyard=["Ox", "Ox"])
    at.do("cast Dig")
    assert at.names("exile", "A") == ["Ox", "Ox"]


def test_restricted_mana_pays_for_an_ability_that_it_names():
    """CR 106.6"""
    at = table(["Workshop", "Cup", "Hydra"])
    at.do("activate Hydra")
    assert tapped(at) == []  # X could only be 0
    at.do("activate Cup")
    assert tapped(at) == ["Workshop"]


def test_a_ban_on_artifacts_abilities_is_about_permanents():
    """CR 109.2"""
    at = table(["Ouphe", "Cup", "Forest", "Forest"], ["Cycler"])
    assert not can(at, "activate Cup")
    assert can(at, "activate Cycler")


def test_paying_by_hand_uses_the_sources_named():
    """CR 601.2g"""
    at = table(["Forest", "Island", "Gem"], ["Two"], pay_by_hand=True)
    at.do("cast Two", "Gem for R", "Island")
    assert (tapped(at), at.names("graveyard", "A")) == (["Island"], ["Gem"])


def test_a_mana_ability_with_x_can_be_activated_while_casting():
    """CR 605.3a"""
    at = table(["Vault", "Plains", "Plains"], ["Pair"], pay_by_hand=True)
    at.do("cast Pair", "activate Vault", "2", "W in the pool", "W in the pool")
    assert (at.names("stack"), tapped(at), at.player("A").life) == (["Pair"], ["Vault"], 18)


def test_a_mana_ability_is_offered_at_priority_and_skips_the_stack():
    """CR 605.3b"""
    at = table(["Elf"])
    at.do("activate Elf")
    assert ([unit.kind for unit in at.player("A").pool], at.names("stack"), at.prompt.player.name) == (["G"], [], "A")
    at.go_to("main2")
    assert at.player("A").pool == []  # CR 106.4


def test_an_ability_is_cheaper_only_for_the_target_that_the_reduction_names():
    """CR 602.2b"""
    at = table(["Sword", "Ox", "Smith"])
    at.do("activate Sword")
    at.resolve()
    assert at.permanent("Sword").attached_to is at.permanent("Smith")


YIELDS = {"Plains": ["W"], "Island": ["U"], "Forest": ["G"], "Gem": list("WUBRG"), "Signet": ["WU"]}


def could_pay(sources, pips):
    """Tries every order of activation, every yield and every way to pay a Signet."""
    for order in set(permutations(sources)):
        for made in product(*(YIELDS[name] for name in order)):
            pools = {""}
            for name, mana in zip(order, made, strict=True):
                paid = {p[:n] + p[n + 1 :] for p in pools for n in range(len(p))} if name == "Signet" else pools
                pools = pools | {pool + mana for pool in paid}
            if any(
                all(pool.count(kind) >= pips.count(kind) for kind in "WU") and len(pool) >= len(pips) for pool in pools
            ):
                return True
    return False


@pytest.mark.parametrize("seed", range(30))
def test_the_solver_agrees_with_trying_everything(seed):
    random = Random(seed)
    sources = random.choices(list(YIELDS), k=random.randint(1, 4))
    for spell, pips in {"Two": "11", "Pair": "WW", "Azure": "WU"}.items():
        at = table(sources, [spell])
        assert can(at, f"cast {spell}") == could_pay(sources, pips), (sources, spell)
        if can(at, f"cast {spell}"):
            at.do(f"cast {spell}")
            assert at.names("stack") == [spell]


@pytest.mark.parametrize("seed", range(8))
def test_screening_hides_no_legal_action(seed):
    random = Random(seed)
    permanents = [
        name for name, card in CARDS.items() if {"Land", "Artifact", "Enchantment"} & set(card.faces[0].types)
    ]
    seats = [{"battlefield": random.choices(permanents, k=6), "hand": random.choices(list(CARDS), k=12)} for _ in "AB"]
    at = Table(CARDS, *seats)
    for _ in range(150):
        if at.prompt is None:
            break
        if at.prompt.purpose == "priority":
            assert_no_short_cut_shows(at.game)
        at.game.apply(uniform(at.prompt, random))
