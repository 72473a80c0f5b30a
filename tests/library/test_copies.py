"""A game can be copied at any prompt, and a seed decides it in any process."""

import os
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from invariants import NEVER_LEGAL, assert_refuses, picture, play_checked
from table import Table, compile_cards

from cardc import PASS, Board, Game, Settings
from cardc.runtime.policies import uniform

RULES = """
    action glimpse
      Scry 2.
    card Far Look {0}
      Sorcery
      Target player loses 2 life. Glimpse, then you may discard a card. If you do, that player loses 3 life.
    card Odd Luck {0}
      Instant
      Choose one —
      • Target player discards a card at random.
      • Search your library for a land card, reveal it, put it into your hand, then shuffle.
    card Tally Keeper {1}
      Creature — Cleric
      1/2
      At the beginning of your end step, if you cast two or more spells this turn, create a 1/1 white Soldier creature token.
      At the beginning of each upkeep, if no spells were cast last turn, you gain 1 life.
    card Short Favour {W}
      Instant
      Target creature gets +2/+2 until end of turn. Sacrifice it at the beginning of the next end step.
"""
CARDS = compile_cards(RULES)
DECK = [CARDS[name] for name in ("Far Look", "Odd Luck", "Tally Keeper", "Short Favour", "Plains", "Plains")] * 4
EXAMPLES = Path(__file__).parents[2] / "rules" / "examples"


def played(decisions, seed=0, players=2):
    game, random = Game.new([DECK] * players, seed), Random(seed)
    for _ in range(decisions):
        game.apply(uniform(game.waiting_for, random))
    return game


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_copy_taken_at_every_prompt_plays_on_as_the_original_does(players):
    original, random = Game.new([DECK] * players, players), Random(players)
    copy, purposes = original, set()
    while original.waiting_for and original.state.turn < 14:
        purposes.add(original.waiting_for.purpose)
        copy, action = copy.copy(), uniform(original.waiting_for, random)
        original.apply(action)
        copy.apply(action)
        assert picture(copy) == picture(original)
    assert purposes >= {"mulligan", "priority", "target", "mode", "effect", "choice"}


@pytest.mark.parametrize("seed", range(6))
def test_the_invariants_hold_in_random_games(seed):
    game = Game.new([DECK] * (2 + seed % 3), seed)
    assert play_checked(game, Random(seed), 700, cards=CARDS, now_and_then=0.1) > 100


@pytest.mark.parametrize("players", [2, 3])
def test_skipping_forced_passes_leaves_the_game_and_its_copies_the_same(players):
    asked, spared = (Game.new([DECK] * players, 3, Settings(skip_forced_passes=skips)) for skips in (False, True))
    random, skipped = Random(0), 0
    while spared.waiting_for:
        while picture(asked) != picture(spared):
            assert asked.legal_actions() == [PASS]
            asked.apply(PASS)
            skipped += 1
        twin, action = spared.copy(), uniform(spared.waiting_for, random)
        for game in asked, spared, twin:
            game.apply(action)
        assert picture(twin) == picture(spared)
    assert skipped > 20


def test_a_game_in_which_nobody_can_act_still_comes_back_to_its_caller():
    game = Game.from_boards([Board(library=[CARDS["Plains"]] * 5)] * 2, settings=Settings(skip_forced_passes=True))
    for player in game.state.players:
        player.skips = ("draw",) * 1000
    game.apply(PASS)
    assert (game.state.turn, game.legal_actions()) == (50, [PASS])


def test_a_copy_in_mid_resolution_keeps_its_target_and_goes_its_own_way():
    table = Table(CARDS, {"hand": ["Far Look", "Plains"]}, {})
    table.do("cast Far Look", "B")
    table.resolve()
    while table.prompt.purpose != "effect":
        table.do("Plains")
    other = Table.of(table.game.copy())
    table.do("yes")
    assert other.player("B").life == 18
    other.do("no")
    assert (table.player("B").life, other.player("B").life) == (15, 18)
    assert (table.names("hand", "A"), other.names("hand", "A")) == ([], ["Plains"])


def test_a_copy_remembers_what_happened_this_turn_though_the_original_moves_on():
    table = Table(CARDS, {"battlefield": ["Tally Keeper"], "hand": ["Odd Luck"] * 2}, {})
    for _ in range(2):
        table.do("cast Odd Luck", "discards", "B")
        table.resolve()
    other = Table.of(table.game.copy())
    for each in (table, other):
        each.go_to("upkeep", 2)
        assert each.names("battlefield") == ["Tally Keeper", "Soldier Token"]


@pytest.mark.parametrize("action", NEVER_LEGAL, ids=repr)
def test_an_illegal_action_is_refused_and_changes_nothing(action):
    assert_refuses(played(60), action)


def test_a_seed_gives_the_same_games_in_any_process(tmp_path):
    decks = [EXAMPLES / "dawn.txt", EXAMPLES / "dusk.txt", EXAMPLES / "dusk.txt"]
    for hashing, jobs in (("1", "1"), ("2", "2")):
        options = ["--cards", EXAMPLES, "--games", "3", "--jobs", jobs, "--logs", tmp_path / jobs]
        command = [sys.executable, "-m", "cardc", "sim", *decks, *options]
        subprocess.run(command, check=True, env={**os.environ, "PYTHONHASHSEED": hashing})
    logs = [[path.read_text(encoding="utf-8") for path in sorted((tmp_path / jobs).iterdir())] for jobs in "12"]
    assert logs[0] == logs[1]
    assert len(set(logs[0])) == 3


def test_a_copy_has_its_zones_as_they_were_though_it_reads_them_after_the_original_has_moved_on():
    game, random = played(120), Random(1)
    twin, expected = game.copy(), picture(game)
    twins_twin = twin.copy()
    for _ in range(150):
        game.apply(uniform(game.waiting_for, random))
    assert picture(twins_twin) == picture(twin) == expected


def test_a_copy_keeps_a_counter_on_a_card_in_a_graveyard():
    table = Table(CARDS, {"graveyard": ["Plains", "Far Look"]}, {})
    table.player("A").graveyard[1].counters["dust"] = 2
    assert [card.counters for card in table.game.copy().copy().state.players[0].graveyard] == [{}, {"dust": 2}]


def test_drawing_a_number_in_one_game_leaves_its_copies_their_own():
    game = played(40)
    first, second = game.copy(), game.copy()
    assert len({each.state.random.random() for each in (first, game, second)}) == 1
