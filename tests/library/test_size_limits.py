"""Games that grow without bound stop, and large ones do not."""

from collections import Counter
from random import Random

import pytest
from table import Table, compile_cards

from cardc.runtime.errors import IllegalAction
from cardc.runtime.log.checker import check_text
from cardc.runtime.model.prompts import PASS
from cardc.runtime.policies import uniform
from cardc.runtime.recorder import Recorder

SPELLS = {
    "Muster": "Create X 1/1 white Soldier creature tokens, where X is your life total.",
    "Swell": "Double your life total.",
    "Surge": "Add an amount of {G} equal to your life total.",
    "Prism": "Add X mana in any combination of colors, where X is your life total.",
    "Tithe": "Pay any amount of life. You gain that much life.",
    "Gamble": "Flip X coins, where X is your life total. You gain 1 life for each flip you won.",
    "Heap": "Put X +1/+1 counters on each creature, where X is your life total.",
    "Bulge": "Each creature gets +X/+X until end of turn, where X is your life total.",
    "Drip": "You gain 1 life. You may repeat this process any number of times.",
    "Flood": "You gain 1 life. Repeat this process.",
    "Ebb": "You lose 1 life. If you have 1 or more life, repeat this process.",
    "Ponder On": "Draw X cards, where X is your life total.",
}
CARDS = compile_cards(
    "".join(f"card {name} {{0}}\n  Instant\n  {text}\n" for name, text in SPELLS.items())
    + """
card Twin Banner {0}
  Enchantment
  If an effect would create one or more tokens under your control, it creates twice that many of those tokens instead.
card Echo Imp {0}
  Creature — Imp
  When you cast this spell, copy it X times, where X is your life total.
  1/1
card Prayer Wheel {0}
  Artifact
  {0}: You gain 1 life.
card Green Tonic {X}{G}
  Instant
  You gain X life.
card Prism Stone {0}
  Artifact
  {T}: Add X mana in any combination of colors, where X is your life total.
card Mana Mirror {0}
  Enchantment
  If you tap a permanent for mana, it produces twice as much of that mana instead.
card Rainbow Feast {20}{W}{W}{U}{U}{B}{B}{R}{R}{G}{G}
  Instant
  You gain 1 life.
card Green Feast {G}{G}{G}{G}{G}{G}{G}{G}{G}{G}{G}{G}{U}
  Instant
  You gain 1 life.
card Field Mouse {0}
  Creature — Mouse
  1/1
"""
)


def cast(name, life, *battlefield):
    table = Table(CARDS, {"hand": [name], "battlefield": battlefield}, {}, life=life)
    recorder = Recorder(table.state)
    table.do(f"cast {name}")
    table.resolve()
    return table, recorder


@pytest.mark.parametrize(
    ("spell", "life", "battlefield", "limit"),
    [
        ("Muster", 5_001, [], "5,000 permanents"),
        ("Muster", 10**12, [], "5,000 permanents"),
        ("Echo Imp", 2_500, [], "2,500 objects on the stack"),
        ("Echo Imp", 10**12, [], "2,500 objects on the stack"),
        ("Gamble", 10**12, [], "10,000 repeats of one instruction"),
        ("Surge", 10**12, [], "10,000 mana in a pool"),
        ("Prism", 10**12, [], "10,000 mana in a pool"),
        ("Ebb", 10**9, [], "200,000 events between two decisions"),
        ("Swell", 10**15 + 1, [], "1,000,000,000,000,000 for one amount"),
        ("Heap", 10**15 + 1, ["Field Mouse"], "1,000,000,000,000,000 for one amount"),
        ("Bulge", 10**15 + 1, ["Field Mouse"], "1,000,000,000,000,000 for one amount"),
    ],
)
def test_a_game_stops_past_a_limit(spell, life, battlefield, limit):
    table, recorder = cast(spell, life, *battlefield)
    reason, log = f"past the limit of {limit}", recorder.finish("another reason")
    for game in table.game, table.game.copy():
        assert (game.waiting_for, game.state.over, game.winner, game.stop_reason) == (None, False, None, reason)
    assert f'Game stopped: "{reason}"' in log.splitlines()[-1]
    assert check_text(log) is None
    with pytest.raises(IllegalAction):
        table.game.apply(PASS)


def double(banners):
    table, _ = cast("Muster", 1, *["Twin Banner"] * banners)
    while table.prompt and table.prompt.purpose != "priority":
        table.game.apply(table.game.legal_actions()[0])
    return table


def test_nine_doublings_are_played_and_sixty_are_not():
    assert len(double(9).state.battlefield) == 9 + 512
    assert double(60).game.stop_reason == "past the limit of 5,000 permanents"


def test_a_stack_of_a_thousand_resolves():
    table = Table(CARDS, {"battlefield": ["Prayer Wheel"]}, {})
    table.do(*["activate Prayer Wheel"] * 1_000)
    table.resolve()
    assert (table.player("A").life, table.game.stop_reason) == (1_020, None)


def test_the_random_player_gets_out_of_free_activations():
    table, random = Table(CARDS, {"battlefield": ["Prayer Wheel"] * 9}, {}), Random(0)
    for _ in range(1_000):
        table.game.apply(uniform(table.prompt, random))
    assert table.state.turn > 2


def test_drawing_more_than_any_library_holds_loses_the_game():  # CR 704.5b
    assert cast("Ponder On", 10**12)[0].game.winner.name == "B"


def test_all_of_a_life_total_may_be_paid_and_no_more():  # CR 119.4
    assert cast("Tithe", 37)[0].offered() == [str(amount) for amount in range(38)]


@pytest.mark.parametrize("life", [100_000, 10**12])
@pytest.mark.parametrize("end", [0, -1])
def test_a_wide_number_is_narrowed_down_in_ranges(life, end):
    table, _ = cast("Tithe", life)
    while " to " in table.offered()[0]:
        table.game.apply(table.game.legal_actions()[end])
    assert table.offered()[end] == str(-end * life)


@pytest.mark.parametrize(("pool", "most"), [(21, 20), (22, 21), (300, 299), (9_000, 1_000)])
def test_every_x_that_a_large_pool_can_pay_is_offered(pool, most):
    table = Table(CARDS, {"hand": ["Surge", "Green Tonic"]}, {}, life=pool)
    table.do("cast Surge")
    table.resolve()
    table.do("cast Green Tonic")
    assert table.offered() == [*map(str, range(most + 1)), "cancel"]
    table.do(str(most))
    table.resolve()
    assert table.player("A").life == pool + most


def pool_of(table):
    return Counter(unit.kind for unit in table.player("A").pool)


def test_a_wide_combination_is_chosen_colour_by_colour():
    table, _ = cast("Prism", 1_000)
    table.do("1", "0")
    assert table.offered() == [str(amount) for amount in range(1_000)]
    table.do("900", "9")
    assert pool_of(table) == {"W": 1, "B": 900, "R": 9, "G": 90}


def test_a_narrow_combination_is_one_question():  # which stored saves count on
    assert len(cast("Prism", 36)[0].game.legal_actions()) == 91_390


def test_a_wide_combination_is_doubled_as_chosen():  # CR 106.12b
    table = Table(CARDS, {"battlefield": ["Prism Stone", "Mana Mirror"]}, {}, life=37)
    table.do("Prism Stone", "1", "36")
    assert pool_of(table) == {"W": 2, "U": 72}


@pytest.mark.parametrize(("spell", "left"), [("Rainbow Feast", 7), ("Green Feast", 24)])
def test_a_wide_combination_pays_for_a_spell(spell, left):
    table = Table(CARDS, {"hand": [spell], "battlefield": ["Prism Stone"]}, {}, life=37)
    table.do(f"cast {spell}")
    assert (table.names("stack"), pool_of(table).total()) == ([spell], left)


def test_an_optional_process_is_no_draw():  # CR 104.4b
    table, _ = cast("Drip", 20)
    table.do(*["yes"] * 1_500, "no")
    assert (table.state.over, table.player("A").life) == (False, 20 + 1_501)


def test_a_mandatory_process_is_a_draw():  # CR 104.4b
    table, recorder = cast("Flood", 20)
    assert (table.prompt, table.state.over, table.game.winner) == (None, True, None)
    assert check_text(recorder.finish("")) is None
