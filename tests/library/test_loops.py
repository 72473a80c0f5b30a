"""Only a loop that really repeats is a draw (CR 104.4b, 732)."""

import pytest
from table import Table, compile_cards

from cardc.runtime.effects import loops
from cardc.runtime.game import Game
from cardc.runtime.model.size_limits import SizeLimit

CARDS = compile_cards("""
    card Warm Spring {0}
      Instant
      You gain 1 life.
    card Echoing Well {0}
      Enchantment
      Whenever you gain life, you gain 1 life.
    card Willing Well {0}
      Enchantment
      Whenever you gain life, you may gain 1 life.
    card Draining Well {0}
      Enchantment
      Whenever you gain life, each opponent loses 1 life and you gain 1 life.
    card Aimed Well {0}
      Enchantment
      Whenever you gain life, target player gains 1 life.
    card Marking Well {0}
      Enchantment
      Whenever you gain life, put a charge counter on target permanent and you gain 1 life.
    card Restless Idol {0}
      Artifact
      When you control no creatures, destroy target land.
    card Shallow Well {0}
      Enchantment
      Whenever you gain life, if you have 700 or less life, you gain 1 life.
    card Counted Well {0}
      Enchantment
      Whenever you gain life, you lose 1 life. If you gained 700 or more life this turn, sacrifice this enchantment. You gain 1 life.
    card Brimming Jar {0}
      Artifact
      When there are 700 or more charge counters on this artifact, you win the game.
      Whenever you gain life, put a charge counter on this artifact.
    card Swelling Ox {0}
      Creature — Ox
      1/1
      Whenever you gain life, put a +1/+1 counter on this creature.
    card Stoic Ox {0}
      Creature — Ox
      1/1
      Indestructible
      Whenever you gain life, this creature deals 1 damage to itself and you gain 1 life.
    card Guardian {0}
      Artifact
      Your opponents can't lose the game.
    card Stirred Well {0}
      Enchantment
      Whenever you gain life, shuffle your library and you gain 1 life.
    card Deep Mill {0}
      Enchantment
      Whenever you gain life, draw a card and you gain 1 life.
    card Flicker Imp {0}
      Creature — Imp
      1/1
      When this creature enters, exile it, then return it to the battlefield under its owner's control.
    card Cell {0}
      Enchantment
      When this enchantment enters, exile another target nonland permanent until this enchantment leaves the battlefield.
    card Frail Nest {0}
      Enchantment
      Whenever a creature dies, create a 0/0 white Spirit creature token.
    card Husk {0}
      Creature — Spirit
      0/0
    card Pebble {0}
      Artifact
    card Shatter {0}
      Instant
      Destroy target enchantment.
    card Idle Lever {0}
      Artifact
      {0}: Untap this artifact.
    card Treadmill {0}
      Sorcery
      Untap each land. If you control a land, repeat this process.
    card Long Climb {0}
      Sorcery
      You gain 1 life. If you have 700 or less life, repeat this process.
    card Short Fuse {0}
      Enchantment
      Whenever you gain life, if you have 100 or less life, you gain 1 life.
    card Bulging Ox {0}
      Creature — Ox
      1/1
      Whenever you gain life, this creature gets +1/+1 until end of turn and you gain 1 life.
    card Whelp {0}
      Creature — Dog
      1/1
    card Teeming Nest {0}
      Enchantment
      Whenever a creature you control enters, create a 1/1 white Spirit creature token.
    card Splitting Ox {0}
      Creature — Ox
      4/4
      Whenever this creature is dealt damage, create a token that's a copy of this creature.
    card Goad Post {0}
      Artifact
      Whenever a creature you control enters, this artifact deals 1 damage to it.
    card Minting Well {0}
      Enchantment
      Whenever you gain life, create a Treasure token and you gain 1 life.
    card Sap Well {0}
      Enchantment
      Whenever you gain life, add {G} and you gain 1 life.
    card Hive Well {0}
      Enchantment
      Whenever you gain life, create a Midge token and you gain 1 life.
    token Midge
      Artifact
      Whenever you gain life, if you have exactly 90 life, each opponent loses 1 life.
    card Leafing Well {0}
      Enchantment
      Whenever you gain life, draw a card, then put a card from your hand on top of your library. You gain 1 life.
    card Census {0}
      Enchantment
      When you control 100 or more creatures, you win the game.
    card Crowd Crown {0}
      Enchantment
      As long as you control 100 or more creatures, this enchantment has "Whenever a creature enters, you win the game."
    card Weighbridge {0}
      Artifact
      When you control a creature with power 100 or greater, you win the game.
    card Tollgate {0}
      Artifact
      Whenever you gain life, you may pay {70}. If you do, you win the game.
    card Tithed Well {0}
      Enchantment
      Whenever you gain life, you gain 1 life unless you pay 2 life.
    card Paid Well {0}
      Enchantment
      Whenever you gain life, you may pay 1 life. You gain 1 life.
    card Bulging Herd {0}
      Enchantment
      Whenever you gain life, creatures you control get +1/+1 and gain flying until end of turn and you gain 1 life.
    card Stirred Climb {0}
      Sorcery
      Shuffle your library. You gain 1 life. If you control a land, repeat this process.
""")


def is_drawn(table):
    return (table.prompt, table.state.over, table.game.winner, table.game.stop_reason) == (None, True, None, None)


def cast(*names, battlefield=(), library=20):
    table = Table(CARDS, {"battlefield": battlefield, "hand": names, "library": ["Plains"] * library}, {})
    for name in names:
        table.do(f"cast {name}")
        table.resolve()
    return table


def play_out(table):
    """Pass, say yes, and put the trigger of the first permanent that was laid out beneath the others."""
    while table.prompt and (table.state.stack or table.prompt.purpose != "priority"):
        table.game.apply(table.game.legal_actions()[0])


def start_loop(*permanents, life=20):
    table = Table(CARDS, {"battlefield": permanents, "hand": ["Warm Spring"]}, {}, life=life)
    table.do("cast Warm Spring")
    table.resolve()
    return table


def test_a_loop_of_mandatory_triggers_is_a_draw():  # CR 104.4b
    game = start_loop("Echoing Well").game
    assert (game.waiting_for, game.state.over, game.winner) == (None, True, None)


def test_a_loop_with_an_optional_action_is_not():  # CR 104.4b
    table = start_loop("Willing Well")
    for _ in range(700):
        table.do("yes")
        table.resolve()
    table.do("no")
    assert (table.state.over, table.player("A").life) == (False, 721)


def test_a_loop_that_no_answer_gets_out_of_is_a_draw():  # CR 104.4b
    table = start_loop("Marking Well", "Plains")
    for turn in range(600):
        if table.prompt:
            table.do(("Plains", "Marking Well")[turn % 2])
            table.resolve()
    assert (table.prompt, table.state.over, table.game.winner) == (None, True, None)


def test_a_loop_with_an_untried_answer_goes_on():
    table = start_loop("Aimed Well")
    for _ in range(700):
        table.do("A")
        table.resolve()
    table.do("B")
    table.resolve()
    assert (table.state.over, table.player("A").life, table.player("B").life) == (False, 721, 21)


def test_a_long_chain_that_leads_somewhere_is_played_out():
    assert start_loop("Draining Well", life=1200).game.winner.name == "A"


def test_a_loop_in_which_nobody_gets_priority_is_a_draw():  # CR 603.3d, 603.8, 104.4b
    table = Table(CARDS, {"hand": ["Restless Idol"]}, {})
    table.do("cast Restless Idol")
    table.resolve()
    assert (table.prompt, table.state.over, table.game.winner) == (None, True, None)


@pytest.mark.parametrize(
    ("spells", "board"),
    [
        (["Flicker Imp"], []),
        (["Cell", "Cell", "Cell"], []),
        (["Husk"], ["Frail Nest"]),
        (["Treadmill"], ["Plains"]),
        (["Warm Spring"], ["Echoing Well", "Swelling Ox"]),
        (["Warm Spring"], ["Stoic Ox"]),
        (["Warm Spring"], ["Leafing Well"]),
        (["Warm Spring"], ["Draining Well", "Guardian"]),
    ],
)
def test_new_objects_and_amounts_that_nothing_reads_do_not_hide_a_loop(spells, board):
    table = cast(*spells, battlefield=board)
    while table.prompt:  # where there is a choice, the other trigger piles up beneath the well's
        table.game.apply(table.game.legal_actions()[0 if table.prompt.purpose == "priority" else -1])
    assert is_drawn(table)


@pytest.mark.parametrize(
    ("spell", "board", "life"),
    [("Warm Spring", ["Shallow Well"], 701), ("Warm Spring", ["Counted Well"], 21), ("Long Climb", [], 701)],
)
def test_a_loop_that_ends_is_played_out(spell, board, life):
    table = cast(spell, battlefield=board)
    assert (table.state.over, table.state.stack, table.player("A").life) == (False, [], life)


def test_counters_that_something_waits_for_are_played_out():
    table = cast("Warm Spring", battlefield=["Echoing Well", "Brimming Jar"])
    while table.prompt:
        table.do("pass" if table.prompt.purpose == "priority" else "Well")
    assert table.game.winner is table.player("A")


def test_a_loop_that_empties_a_library_loses_the_game():
    table = cast("Warm Spring", battlefield=["Deep Mill"], library=200)
    assert table.game.winner is table.player("B")


def test_a_loop_that_another_target_would_end_is_no_draw():
    table = Table(CARDS, {"hand": ["Cell", "Cell", "Pebble", "Cell"]}, {})
    for name in ("Cell", "Cell", "Pebble", "Cell"):
        table.do(f"cast {name}")
        table.resolve()
    for _ in range(100):
        table.do("Cell")
        table.resolve()
    table.do("Pebble")
    table.resolve()
    assert (table.state.over, table.names("exile", "A").count("Pebble")) == (False, 1)


def test_a_player_can_break_a_loop_but_need_not():  # CR 732.5
    table = Table(CARDS, {"battlefield": ["Echoing Well"], "hand": ["Warm Spring", "Shatter"]}, {})
    table.do("cast Warm Spring", *["pass"] * 100)
    passive = Table.of(table.game.copy())
    passive.resolve()
    table.do("cast Shatter")
    table.resolve()
    assert (is_drawn(passive), table.state.over, table.player("A").life) == (True, False, 71)


def test_a_position_that_a_player_keeps_bringing_back_is_no_draw():
    table = Table(CARDS, {"battlefield": ["Idle Lever"]}, {})
    for _ in range(100):
        table.do("Idle Lever", "pass", "pass")
    assert not table.state.over


def test_a_loaded_game_draws_when_the_saved_one_does():
    table = Table(CARDS, {"battlefield": ["Echoing Well"], "hand": ["Warm Spring"]}, {})
    table.do("cast Warm Spring", *["pass"] * 50)
    loaded = Table.of(Game.load(table.game.save(), CARDS))
    table.resolve()
    loaded.resolve()
    assert (is_drawn(loaded), loaded.player("A").life) == (True, table.player("A").life)


def test_a_run_that_is_not_proved_endless_stops_at_a_limit(monkeypatch):
    monkeypatch.setattr(loops, "RESOLUTION_LIMIT", SizeLimit(100, "resolutions in a row"))
    table = cast("Warm Spring", battlefield=["Stirred Well"])
    assert (table.state.over, table.game.stop_reason) == (False, "past the limit of 100 resolutions in a row")


def test_so_does_a_process(monkeypatch):
    monkeypatch.setattr(loops, "EVENT_LIMIT", SizeLimit(2_000, "events"))
    table = cast("Stirred Climb", battlefield=["Plains"])
    assert (table.state.over, table.game.stop_reason) == (False, "past the limit of 2,000 events")


def test_so_do_effects_that_pile_up(monkeypatch):
    monkeypatch.setattr(loops, "EFFECT_LIMIT", SizeLimit(100, "effects"))
    table = cast("Warm Spring", battlefield=["Bulging Herd", "Whelp"])
    assert (table.state.over, table.game.stop_reason) == (False, "past the limit of 100 effects")


def test_a_trigger_that_is_buried_for_a_long_time_still_resolves():
    table = cast("Warm Spring", battlefield=["Short Fuse", "Swelling Ox"])
    while table.state.stack or table.prompt.purpose != "priority":
        table.do("pass" if table.prompt.purpose == "priority" else "Swelling Ox")
    assert (table.state.over, table.permanent("Swelling Ox").power) == (False, 1 + 81)


@pytest.mark.parametrize(
    ("spell", "board"),
    [
        ("Whelp", ["Teeming Nest"]),
        ("Splitting Ox", ["Goad Post"]),
        ("Warm Spring", ["Minting Well"]),
        ("Warm Spring", ["Sap Well"]),
        ("Warm Spring", ["Bulging Ox"]),
        ("Warm Spring", ["Echoing Well", "Echoing Well"]),
    ],
)
def test_what_piles_up_unnoticed_does_not_hide_a_loop(spell, board):
    table = cast(spell, battlefield=board)
    play_out(table)
    assert is_drawn(table)


@pytest.mark.parametrize(
    ("spell", "board"),
    [
        ("Whelp", ["Teeming Nest", "Census"]),
        ("Whelp", ["Teeming Nest", "Crowd Crown"]),
        ("Warm Spring", ["Bulging Ox", "Weighbridge"]),
        ("Warm Spring", ["Sap Well", "Tollgate"]),
        ("Warm Spring", ["Minting Well", "Tollgate"]),
    ],
)
def test_a_pile_that_something_waits_for_is_played_out(spell, board):
    table = cast(spell, battlefield=board)
    play_out(table)
    assert table.game.winner is table.player("A")


def test_tokens_that_act_are_all_counted():
    table = Table(CARDS, {"battlefield": ["Hive Well"], "hand": ["Warm Spring"]}, {})
    table.do("cast Warm Spring")
    play_out(table)
    assert table.game.winner is table.player("A")


@pytest.mark.parametrize(("well", "answer", "drawn"), [("Tithed Well", "no", True), ("Paid Well", "yes", False)])
def test_nobody_has_to_pay_their_way_out(well, answer, drawn):  # CR 732.6
    table = start_loop(well)
    for _ in range(600):
        if table.prompt:
            table.do(answer)
            table.resolve()
    assert is_drawn(table) == drawn


def test_a_player_who_could_step_in_is_given_longer():
    table = Table(CARDS, {"battlefield": ["Echoing Well"], "hand": ["Warm Spring"]}, {"hand": ["Shatter"]})
    table.do("cast Warm Spring", *["pass"] * 1001, "cast Shatter")
    table.resolve()
    assert (table.state.over, table.player("A").life) == (False, 521)


def test_a_deep_stack_that_is_being_worked_down_is_not_examined(monkeypatch):
    cards = compile_cards("card Tap Root {0}\n  Artifact\n  {0}: You gain 1 life.\n")
    monkeypatch.setattr("cardc.runtime.game.is_endless", lambda state: True)
    table = Table(cards, {"battlefield": ["Tap Root"]}, {})
    table.do(*["activate Tap Root"] * 100)
    table.resolve()
    assert (table.state.over, table.player("A").life) == (False, 120)
