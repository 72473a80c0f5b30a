"""The order of casting, X, costs, modes and face-down cards, in the cases that need a look at what is offered."""

from itertools import permutations, product
from random import Random

import pytest

from cardc.runtime.casting.screening import Screen
from cardc.runtime.casting.ways import playable_cards, ways_to_play
from cardc.runtime.model.prompts import CANCEL
from cardc.runtime.policies import uniform
from cardc.runtime.priority import priority_actions
from tests.table import Table, compile_cards

CARDS = compile_cards("""
    card Ox {1}
      Creature — Ox
      2/2
    card Elf {G}
      Creature — Elf
      1/1
      {T}: Add {G}.
    card Snowfield
      Snow Land
      {T}: Add {C}.
    card Signet {2}
      Artifact
      {1}, {T}: Add {W}{U}.
    card Gem {0}
      Artifact
      {T}, Sacrifice this artifact: Add one mana of any color.
    card Altar {3}
      Artifact
      Sacrifice a creature: Add {C}.
    card Drum {1}
      Artifact
      {T}, Tap an untapped creature you control: Add {C}.
    card Hub
      Land
      {T}, Pay 2 life: Add {W}.
    card Workshop
      Land
      {T}: Add {C}{C}. Spend this mana only to cast artifact spells or activate abilities of artifacts.
    card Unmasker
      Land
      {T}: Add {G}{G}. Spend this mana only to turn permanents face up.
    card Vault
      Land
      {T}, Pay X life: Add X {W}.
    card Cup {2}
      Artifact
      {2}: You gain 1 life.
    card Two {2}
      Instant
      You gain 2 life.
    card Pair {W}{W}
      Instant
      You gain 2 life.
    card Azure {W}{U}
      Instant
      You gain 2 life.
    card Either {W/U}{2/G}
      Instant
      You gain 2 life.
    card Oil {B/P}
      Instant
      You gain 5 life.
    card Frost {S}
      Instant
      You gain 2 life.
    card Void {C}
      Instant
      You gain 2 life.
    card Bargain {1}
      Instant
      As an additional cost to cast this spell, sacrifice an artifact.
      You gain 2 life.
    card Grand Plan {X}{R}
      Sorcery
      Kicker—Discard a card.
      Choose one —
      • Grand Plan deals X damage divided as you choose among any number of targets.
      • You gain X life.
    card Nap {X}{U}
      Instant
      Tap X target creatures. You gain X life.
    card Census {W}
      Instant
      You gain X life, where X is the number of creatures you control.
    card Drain {X}{B}
      Sorcery
      Spend only black mana on X.
      You gain X life.
    card End {0}
      Instant
      Destroy target creature.
    card Steal {0}
      Instant
      Gain control of target creature.
    card Hydra {X}{G}
      Creature — Hydra
      1/1
      This creature enters with X +1/+1 counters on it.
      {X}: You gain X life.
    card Watcher {1}
      Enchantment
      Whenever you cast a spell with {X} in its mana cost, you gain X life.
    card Tax {1}
      Enchantment
      Spells cost {2} more to cast.
    card Rebate {1}
      Enchantment
      Spells you cast cost {3} less to cast.
    card Helper {1}
      Creature — Wizard
      1/1
      Spells you cast cost {1} less to cast.
    card Offering {1}{B}
      Instant
      As an additional cost to cast this spell, sacrifice a creature.
      You gain 2 life.
    card Angel {1}
      Enchantment
      Players can't pay life or sacrifice creatures to cast spells or activate abilities.
    card Statue {1}
      Enchantment
      Your life total can't change.
    card Smith {1}
      Creature — Dwarf
      1/1
      Activated abilities of Equipment you control that target this creature cost {2} less to activate.
    card Sword {1}
      Artifact — Equipment
      Equip {2}
    card Ouphe {1}
      Enchantment
      Activated abilities of artifacts can't be activated.
    card Cycler {9}
      Artifact
      Cycling {0}
    card Engine {1}
      Artifact
      {T}, Pay 2 life, Discard a card, Exile a card from your graveyard, Sacrifice a creature: You get {E}{E}.
      {Q}, Pay {E}{E}: You gain 7 life.
    card Sage {2}
      Legendary Planeswalker — Sage
      Loyalty: 3
      +1: You gain 1 life.
      −X: You gain X life.
    card Chorus {2}{G}
      Instant
      Convoke
      You gain 2 life.
    card Dig {2}{U}
      Instant
      Delve
      You gain 2 life.
    card Tinker {2}{U}
      Instant
      Improvise
      You gain 2 life.
    card Charm {0}
      Instant
      Choose two —
      • Destroy target artifact.
      • Tap target creature.
      • You gain 1 life.
    card March {2}{W}
      Instant
      As an additional cost to cast this spell, you may exile any number of cards from your hand. This spell costs {2} less to cast for each card exiled this way.
      You gain 2 life.
    card Herald {0}
      Creature — Human
      1/1
      When this creature enters, choose one —
      • Destroy target artifact.
      • Destroy target enchantment.
    card Judge {0}
      Creature — Human
      1/1
      When this creature enters, choose one or more. Each mode must target a different player.
      • Target player gains 1 life.
      • Target player gains 2 life.
      • Target player gains 4 life.
    card Sweep {0}
      Instant
      Exile up to two target cards from a single graveyard.
    card Duel {0}
      Instant
      Tap two target creatures with different controllers.
    card Lurker {5}{G}
      Creature — Beast
      5/5
      Morph {X}{G}
      When this creature enters, you gain 100 life.
      When this creature is turned face up, you gain X life.
    card Sprout {5}{G}
      Creature — Plant
      1/1
      Megamorph {G}
    card Spy {5}{G}
      Creature — Rogue
      3/3
      Disguise {G}
      As this creature is turned face up, put two +1/+1 counters on it.
    card Summons {0}
      Sorcery
      Manifest the top card of your library.
    card Shroud {0}
      Sorcery
      Cloak the top card of your library.
    card Dread {0}
      Sorcery
      Manifest dread, then put a +1/+1 counter on that creature.
    card Unveil {0}
      Instant
      Turn target face-down creature face up.
    card Veil {0}
      Instant
      Turn target creature face down.
    card Twin {0}
      Instant
      Create a token that's a copy of target creature.
""")


def table(battlefield=(), hand=(), other=None, **more):
    zones = {zone: more.pop(zone) for zone in ("graveyard", "library") if zone in more}
    return Table(CARDS, {"battlefield": battlefield, "hand": hand, **zones}, other or {}, **more)


def can(at, text):
    return any(text in offer for offer in at.offered())


def tapped(at):
    return sorted(obj.name for obj in at.state.battlefield if obj.tapped)


def snapshot(at):
    state = at.state
    zones = [[obj.id for obj in zone] for player in state.players for zone in player.zones.values()]
    return zones, tapped(at), at.names("battlefield"), at.names("stack"), [(p.life, len(p.pool)) for p in state.players]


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


def every_way(screen, lands):
    game, player = screen.game, screen.player
    return [(card, ways_to_play(game, player, card)) for card in playable_cards(game, player)]


@pytest.mark.parametrize("seed", range(8))
def test_screening_hides_no_legal_action(seed, monkeypatch):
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
            with monkeypatch.context() as unscreened:
                unscreened.setattr(Screen, "ways", every_way)
                unscreened.setattr(Screen, "lets_through", lambda self, source, ability: ability.zone == source.zone)
                assert list(priority_actions(at.state, at.prompt.player)) == at.game.legal_actions()
        at.game.apply(uniform(at.prompt, random))
