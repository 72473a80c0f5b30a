"""The page's board equals the engine's at every line."""

from random import Random

import pytest
from log.witness import Witness
from table import Table, compile_cards

from cardc.runtime.model.prompts import CANCEL, PASS

CARDS = compile_cards("""
    card Ox {0}
      Creature — Ox
      2/2
    card Lurker {9}
      Creature — Beast
      4/4
      Morph {0}
    card Mimic {0}
      Creature — Shapeshifter
      1/1
      You may have this creature enter as a copy of any creature on the battlefield.
    card Shifter {0}
      Creature — Shapeshifter
      1/3
      {T}: This creature becomes a copy of target creature until end of turn.
    card Flicker Moth {0}
      Creature — Insect
      2/1
      Phasing
    card Drover {0}
      Creature — Human
      2/3
      Whenever this creature attacks, create a 1/1 white Goat creature token that's tapped and attacking.
    card Yoke {0}
      Enchantment — Aura
      Enchant creature
      You control enchanted creature.
    card Cudgel {0}
      Artifact — Equipment
      Equipped creature gets +2/+1.
      Equip {1}
    card Snatch {0}
      Instant
      Gain control of target creature.
    card Borrow {0}
      Instant
      Gain control of target creature until end of turn. Untap it.
    card Fade {0}
      Instant
      Target creature phases out.
    card Veil {0}
      Instant
      Turn target creature face down.
    card Unearthing {0}
      Sorcery
      Put target creature card from a graveyard onto the battlefield under your control.
    card Cinder {0}
      Instant
      Cinder deals 2 damage to any target.
      Flashback {1}
    card Blight {0}
      Instant
      Put a -1/-1 counter on target creature. Each opponent gets a poison counter.
    card Doom {0}
      Instant
      Target player loses the game.
    card Triumph {0}
      Instant
      You win the game.
    card Pup {0}
      Creature — Wolf
      1/1
      {1}: Transform this creature.
      // Howler
      Creature — Wolf
      3/3
      {1}: Transform this creature.
""")
PUP = next(name for name in CARDS if name.startswith("Pup"))


class Watched(Table):
    def __init__(self, *seats, life=20, **options):
        super().__init__(CARDS, *seats, life=life, ask_targets=True, offer_mana_abilities=False)
        self.witness = Witness(self.state, **options)

    def play(self, *texts):
        self.do(*texts)
        self.resolve()

    def drawn(self, show):
        """For each line, the objects in each player's zones, without their ids."""
        self.witness.finish()
        return self.witness.assert_is_drawn(show)


def board(drawn, player, zone="battlefield"):
    chips = drawn["players"]["ABCD".index(player)]["zones"].get(zone, [])
    return [" ".join(word for word in chip.split() if not word.startswith("#")) for chip in chips]


def test_departed_players_permanents_stay_gone_when_the_game_ends(show):
    table = Watched({"hand": ["Doom"] * 3}, *[{"battlefield": ["Ox"]}] * 3)
    for player in "BCD":
        table.play("Doom", player)
    last = table.drawn(show)[-1]
    assert [board(last, player) for player in "BCD"] == [[], [], ["Ox · 2/2"]]  # CR 800.4a; D's loss ends the game


def test_a_win_leaves_the_last_board_as_it_was(show):
    table = Watched({"hand": ["Triumph"]}, *[{"battlefield": ["Ox"]}] * 3)
    table.play("Triumph")
    last = table.drawn(show)[-1]
    assert [board(last, player) for player in "BCD"] == [["Ox · 2/2"]] * 3


def test_what_was_stolen_leaves_with_its_owner(show):
    thief = {"hand": ["Snatch", "Unearthing", "Fade", "Doom"]}
    table = Watched(thief, {"battlefield": ["Ox"], "graveyard": ["Drover"]}, {}, {})
    table.play("Snatch", "Ox")
    table.play("Unearthing", "Drover")
    table.play("Fade", "Drover")
    table.play("Doom", "B")
    drawings = table.drawn(show)
    assert ["Ox · 2/2 · owned by B", "Drover · 2/3 · owned by B"] in [board(drawn, "A") for drawn in drawings]
    assert list(drawings[-1]["players"][0]["zones"]) == ["graveyard"]  # CR 800.4a, 702.26k


def test_what_a_departed_player_stole_goes_back_or_is_exiled(show):
    thief = {"hand": ["Yoke", "Unearthing", "Doom"]}
    table = Watched(thief, {"battlefield": ["Ox"], "graveyard": ["Drover"]}, {}, {})
    table.play("Yoke", "Ox")
    table.play("Unearthing", "Drover")
    table.play("Doom", "A")
    last = table.drawn(show)[-1]
    assert (board(last, "B"), board(last, "B", "exile")) == (["Ox · 2/2"], ["Drover"])  # CR 800.4a


def test_a_name_follows_turning_up_transforming_and_copying(show):
    table = Watched({"hand": ["Lurker", "Cinder"], "battlefield": [PUP, "Shifter", *["Plains"] * 4]}, {})
    table.play("Lurker")
    table.play("Shifter", f"#{table.state.battlefield[-1].id}")
    table.play("turn face up")
    table.play("Transform")
    table.go_to("upkeep", 2)
    boards = [[chip for chip in board(drawn, "A") if "Plains" not in chip] for drawn in table.drawn(show)]
    # A copy of a face-down creature is a face-up 2/2 with no name (CR 707.2, 708.2).
    assert ["Pup · 1/1", "Nameless Shifter · 2/2 · tapped", "Face-down Lurker · 2/2 · face down"] in boards
    assert boards[-1] == ["Howler · 3/3", "Shifter · 1/3 · tapped", "Lurker · 4/4"]


def test_a_copy_is_its_own_card_in_the_graveyard(show):
    table = Watched({"hand": ["Mimic", "Cinder"]}, {"battlefield": ["Ox"]})
    table.play("Mimic")
    while table.prompt.purpose != "priority":
        table.do("yes" if "yes" in table.offered() else "Ox")
    table.play("Cinder", f"#{table.state.battlefield[-1].id}")
    drawings = table.drawn(show)
    assert ["Ox · 2/2"] in [board(drawn, "A") for drawn in drawings]
    assert board(drawings[-1], "A", "graveyard") == ["Cinder", "Mimic"]  # CR 400.7


def test_a_permanent_phases_out_with_what_it_wears(show):
    table = Watched({"hand": ["Fade"], "battlefield": ["Ox", "Cudgel", "Plains"]}, {})
    table.play("Equip", "Ox")
    table.play("Fade", "Ox")
    table.go_to("upkeep", 3)
    drawings = table.drawn(show)
    phased = [board(drawn, "A", "battlefield: phased out") for drawn in drawings]
    assert ["Ox · 4/3 · phased out", "Cudgel · phased out · attached to Ox"] in phased  # CR 702.26g
    assert board(drawings[-1], "A") == ["Ox · 4/3", "Cudgel · attached to Ox", "Plains"]


def test_attackers_and_blockers_are_drawn_until_combat_ends(show):
    table = Watched({"battlefield": ["Drover"]}, {"battlefield": ["Shifter"]})
    while table.prompt.purpose == "priority":
        table.do("pass")
    table.play("Drover")
    while table.prompt.purpose == "priority":
        table.do("pass")
    table.do("Drover", "Shifter")
    table.go_to("main2")
    boards = [board(drawn, "A") + board(drawn, "B") for drawn in table.drawn(show)]
    attackers = ["Drover · 2/3 · tapped · attacking B", "Goat Token · 1/1 · tapped · attacking B"]  # CR 508.4
    assert [*attackers, "Shifter · 1/3 · blocking Drover"] in boards
    assert boards[-1] == ["Drover · 2/3 · tapped", "Goat Token · 1/1 · tapped", "Shifter · 1/3"]  # CR 511.3


def test_a_card_leaves_the_graveyard_before_its_cost_is_paid(show):
    table = Watched({"graveyard": ["Cinder"], "battlefield": ["Plains"]}, {})
    table.play("Cinder", "B")
    paying = next(drawn for drawn in table.drawn(show) if board(drawn, "A") == ["Plains · tapped"])
    assert board(paying, "A", "graveyard") == []  # CR 601.2a


def random_game(seed, **options):
    """Four players, who act more often than they pass, until all but one have lost."""
    random = Random(seed)
    spells = [name for name in CARDS if name not in ("Doom", "Triumph") and CARDS[name].faces[0].cost]
    creatures = ["Ox", "Shifter", "Flicker Moth", "Drover", PUP]

    def seat():
        hand = ["Lurker", *random.sample(spells, 6)]
        permanents = [*random.sample(creatures, 2), *["Plains"] * 3]
        return {"hand": hand, "battlefield": permanents, "library": random.choices([*spells, "Doom"], k=6)}

    table = Watched(seat(), seat(), seat(), seat(), life=6, **options)
    while prompt := table.prompt:
        actions = [action for action in prompt.answers if action is not CANCEL]
        is_idle = prompt.purpose == "priority" and prompt.player is not table.state.active and random.random() < 0.9
        table.game.apply(PASS if is_idle else random.choice(actions))
    return table


@pytest.mark.parametrize("seed", [0, 2, 3])
def test_random_games_of_four(show, seed):
    table = random_game(seed, all_priority=seed == 0)
    drawn = str(table.drawn(show))
    for fact in ("Face-down", "phased out", "owned by", "attached to", "attacking", "left the game"):
        assert fact in drawn


def test_the_comparison_notices_a_fact_that_is_not_stated(show):
    table = Watched({"hand": ["Fade"], "battlefield": ["Ox"]}, {})
    table.play("Fade", "Ox")
    table.witness.recorder.log.lines[:] = [
        line.replace(", phased out", "") for line in table.witness.recorder.log.lines
    ]
    with pytest.raises(AssertionError, match="at line"):
        table.drawn(show)
