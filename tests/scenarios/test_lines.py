"""The lines that seat players, dress a board, say whose a thing is, and deny."""

import pytest

from cardc.apps.scenarios import Suite
from cardc.dsl.sources.rulefile import read_rule_file

CARDS = """\
card Oru, Field Ox {G}
  Creature — Ox
  2/2
card Tin Sword {1}
  Artifact — Equipment
  Equipped creature gets +1/+0.
  Equip {1}
card Rust Hex {B}
  Enchantment — Aura
  Enchant artifact
card Ill Omen {B}
  Enchantment — Aura Curse
  Enchant player
card Spark {R}
  Instant
  Kicker {4}
  Spark deals 2 damage to any target.
card Calm Mask {0}
  Artifact
  You have hexproof.
card Old Sage {0}
  Planeswalker — Sage
  Loyalty: 4
card Tapper {0}
  Enchantment
  Whenever you gain life, tap up to one target land.
card Two Sips {0}
  Sorcery
  You gain 1 life. You gain 1 life.
card Twice Asked {0}
  Sorcery
  Untap up to two lands. You gain 1 life. Untap up to two lands.
token Acorn
  Artifact
  {T}, Sacrifice this token: You gain 1 life.
"""
TABLE = """\
players A, B, C
A controls Tin Sword (attached to Oru, Field Ox), Oru, Field Ox (tapped; 2 +1/+1 counters), 2 Treasure tokens
A holds 2 Spark
B controls Rust Hex (attached to A's Tin Sword), Oru, Field Ox, Ill Omen (attached to C), an Acorn token
C controls Calm Mask, Old Sage (2 loyalty counters), 2 Oru, Field Ox tokens
turn 1, first main phase
"""


def suite(lines):
    return Suite(
        read_rule_file(CARDS + "scenario Case\n" + "".join(f"  {line}\n" for line in lines.splitlines()), "a.rules")
    )


def verdict(lines):
    read = suite(lines)
    assert read.diagnostics == []
    return read.run(read.scenarios[0])


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("A's Oru, Field Ox to be 5/4", "B's Oru, Field Ox to be 5/4"),
        ("B's Oru, Field Ox not to be tapped", "A's Oru, Field Ox not to be tapped"),
        ("Oru, Field Ox not to have flying", "Tin Sword not to have equip"),
        ("Oru, Field Ox to be an Ox creature", "Oru, Field Ox to be an artifact creature"),
        ("Tin Sword not to be a creature", "Tin Sword not to be an Equipment"),
        ("Rust Hex to be black", "Rust Hex not to be black"),
        ("Tin Sword to be attached to A's Oru, Field Ox", "Tin Sword to be attached to B's Oru, Field Ox"),
        ("Ill Omen to be attached to C", "Rust Hex not to be attached to Tin Sword"),
        ("Old Sage to have 2 loyalty counters", "Old Sage to have 6 loyalty counters"),
        ("A to control 2 Treasure tokens", "A not to control Treasure token"),
        ("C to control 2 Oru, Field Ox tokens", "B to control Oru, Field Ox token"),
        ("B can activate Acorn", "C can activate Acorn"),
        ("A can't cast Spark targeting C", "A can cast Spark targeting C"),
        ("A can cast Spark targeting C's Oru, Field Ox", "A can't cast Spark targeting B"),
        ("A can't cast Spark with kicker", "A can't cast Spark"),
        ("C not to have lost", "C to have won"),
        ("the game not to be a draw", "the game to be a draw"),
        ("1 card in A's library", "2 cards in A's library"),  # CR 103.8c
    ],
)
@pytest.mark.parametrize("indent", ["", "  "])
def test_an_expectation_holds_or_fails(true, false, indent):
    table = TABLE.replace("A holds", "A has 2 Plains in library\nA holds")
    assert verdict(f"{table}{indent}expect {true}") == ("pass", "")
    result, reason = verdict(f"{table}{indent}expect {false}")
    assert (result, "expected" in reason, "player:" in reason) == ("fail", True, False)


def test_a_name_says_whose_and_a_player_concedes_in_response():
    steps = "  A casts Spark targeting B's Oru, Field Ox\n  C concedes\n  expect the stack to hold A's Spark\n"
    end = "expect Oru, Field Ox in B's graveyard\nexpect C to have lost\nexpect Ill Omen in B's graveyard"
    assert verdict(TABLE + steps + end) == ("pass", "")


def test_a_token_in_a_board_is_no_card():
    end = "expect C to control 1 Oru, Field Ox\nexpect no cards in C's graveyard"
    assert verdict(f"{TABLE}  A casts Spark targeting C's Oru, Field Ox\n{end}") == ("pass", "")


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ("A controls Tin Sword (attached to Plains)", "there is no Plains to attach Tin Sword to"),
        ("A controls Plains, Tin Sword (attached to Plains)", "Tin Sword cannot start attached to Plains"),
        ("A controls Plains, Rust Hex (attached to Plains)", "Rust Hex cannot start attached to Plains"),
        ("players A, B, C\nturn 1, upkeep\n  C concedes\n  C concedes", "C has already left the game"),
    ],
)
def test_what_cannot_be_so_fails(lines, reason):
    assert reason in verdict(f"{lines}\nexpect A at 20 life").reason


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("players A, C", "these cannot be the players"),
        ("A starts at 3 life\nplayers A, B, C", "first line"),
        ("C holds Spark", "C is not in this game"),
        ("expect C to have lost", "C is not in this game"),
        ("expect D's Plains to be tapped", "D is not in this game"),
        ("A controls Plains (upside down)", "cannot start as `upside down`"),
        ("A holds Plains (tapped)", "only what a player controls"),
        ("A controls 2 Pebble tokens", "there is no token named Pebble"),
        ("expect Plains not to be 2/2", "not something that can be expected"),
        ("expect Plains not to have 2 charge counters", "not something that can be expected"),
        ("expect Plains not to be a basic land", "takes one type"),
    ],
)
def test_a_bad_line_says_why(line, message):
    (problem,) = suite(f"{line}\nexpect A at 20 life").diagnostics
    assert (problem.code, message in problem.message) == ("E105", True)


@pytest.mark.parametrize(
    ("board", "spell", "state"),
    [
        ("Tapper, Plains, Island, Swamp", "Two Sips", "tapped"),
        ("Plains (tapped), Island (tapped), Swamp (tapped)", "Twice Asked", "untapped"),
    ],
)
def test_a_question_that_comes_again_takes_the_next_answer(board, spell, state):
    steps = f"turn 1, first main phase\n  A casts {spell}\n  A answers Plains\n  A answers Island\n"
    end = f"expect Plains to be {state}\nexpect Island to be {state}\nexpect Swamp not to be {state}"
    assert verdict(f"A controls {board}\nA holds {spell}\n{steps}{end}") == ("pass", "")
