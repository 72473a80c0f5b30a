"""Text at a limit compiles and imports, and text past it is refused in little memory."""

import json
import tracemalloc

import pytest

from cardc.apps.loading import load_card
from cardc.compiler.compile import Compiler
from cardc.dsl.diagnostics import render
from cardc.dsl.sources import limits
from cardc.dsl.sources.rulefile import read_rule_file
from cardc.dsl.sources.scenario_json import read_scenario_lines
from cardc.dsl.sources.scenarios import read_scenarios

SPELL = "card Long Tale {X}\n  Sorcery\n  "
LONG = "a" * (limits.LINE_LENGTH + 1)
DRAWS = "Draw a card. " * 300


def chain(levels, uses):
    lines = [f"action muse{'x' * n}\n  {f'Muse{chr(120) * (n + 1)}. ' * uses}\n" for n in range(levels)]
    return "".join(lines) + f"action muse{'x' * levels}\n  Draw a card.\n"


PAST_A_LIMIT = {
    "lines in a file": "x\n" * (limits.RULE_FILE_LINES + 1),
    "stray lines": "x\n" * limits.RULE_FILE_LINES,
    "name": f"card {LONG}\n  Land",
    "type line": f"card Moor\n  Land — {LONG}",
    "line of text": SPELL + LONG,
    "line of a token": f"token Moor\n  Land\n  {LONG}",
    "line of an override": f"override Moor\n  {LONG}",
    "line of a declaration": f"keyword Musing\n  {LONG}",
    "line of a scenario": f"scenario Long\n  expect {LONG} to be tapped",
    "line in no block": LONG,
    "lines of a face": SPELL + "Draw a card.\n  " * (limits.TEXT_LINES + 1),
    "text of a face": SPELL + f"{DRAWS}\n  " * 6,
    "text of a declaration": "action muse\n  " + f"{DRAWS}\n  " * 6,
    "levels of expansion": chain(20, 1),
    "number of expansions": chain(2, 15),
    "length of expansions": f"action muse\n  Draw a card. ({'a' * 4000})\n{SPELL}{'Muse. ' * 800}",
    "nesting through expansions": "".join(
        f"action muse{'x' * n}\n  {'If you control a land, ' * 5}muse{'x' * (n + 1)}.\n" for n in range(8)
    )
    + f"action muse{'x' * 8}\n  Draw a card.\n",
    "copies in a scenario": "scenario Crowd\n" + "  A holds 10000 Plains\n" * 11 + "  expect A at 20 life",
    "copies in a line": f"scenario Crowd\n  turn 1, upkeep\n    A attacks with {'9999 Plains, ' * 300}Plains",
}
NESTINGS = [
    ("", "if you control a land, ", "draw a card."),
    ("", "at the beginning of the next end step, ", "draw a card."),
    ("", "for each opponent, ", "draw a card."),
    ("", "for each creature, ", "its controller draws a card."),
    ("", "You may draw a card. When you do, ", "draw a card."),
    ("Draw a card", " unless you pay {1}", "."),
    ("You gain life equal to 1", " plus 1", "."),
    ("Destroy target creature", " attached to a creature", "."),
]


def problems_in(text):
    sources = read_rule_file(text, "big.rules")
    compiler = Compiler(sources)
    compiled = [compiler.compile(card) for card in sources.cards]
    assert all(load_card(card).name == card.name for card in compiled if card.ok)
    return [
        *sources.diagnostics,
        *compiler.diagnostics,
        *(found for card in compiled for found in card.diagnostics),
        *(found for _, _, problems in read_scenarios(sources) for found in problems),
    ]


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_a_rule_file_past_a_limit_is_refused_in_little_memory(name):
    problems_in(SPELL + "Draw a card.")  # builds the grammar
    tracemalloc.start()
    try:
        problems = problems_in(PAST_A_LIMIT[name])
        assert tracemalloc.get_traced_memory()[1] < 64 * limits.MIB
    finally:
        tracemalloc.stop()
    assert problems
    assert all(found.code == "E106" or "the most copies" in found.message for found in problems)


@pytest.mark.parametrize(("before", "nested", "after"), NESTINGS)
def test_nesting_compiles_to_python_that_imports_until_it_is_refused(before, nested, after):
    depths = (2, 8, 15, 22, 30, 40, limits.TREE_DEPTH, (limits.LINE_LENGTH - 50) // len(nested))
    codes = [[found.code for found in problems_in(SPELL + before + nested * depth + after)] for depth in depths]
    assert codes == sorted(codes)
    assert (codes[0], codes[-2], codes[-1]) == ([], ["E106"], ["E106"])


RELIC = "card Relic {1}\n  Artifact\n  "
HOARD = "keyword Hoard <n>\n" + "".join(f"  {{T}}: You gain <n> life. Scry {n}. ({'a' * 400})\n" for n in range(40))
MULTIPLYING = {
    "emitted twice": (
        f"{RELIC}Whenever you gain life{' for the first time each turn' * 30}, draw a card.",
        "Python comes to more than 30,000 phrases",
    ),
    "copied twice": (
        f"{SPELL}Mill three cards. Put {'a creature card and/or a land card from among ' * 20}them into your hand.",
        "at most 5,000 parts",
    ),
    "copied for backup": (f"{RELIC}Backup 1\n" + f"  {'Prowess, ' * 300}reach\n" * 3, "at most 5,000 parts"),
    "keywords on each line": (HOARD + RELIC + "".join(f"Hoard {n}\n  " for n in range(200)), "one card can expand"),
    "one keyword again": (HOARD + RELIC + "Hoard 1\n  " * 200, "one card can expand"),
}


@pytest.mark.parametrize("name", MULTIPLYING)
def test_wording_that_multiplies_is_refused(name):
    text, cause = MULTIPLYING[name]
    problems = problems_in(text)
    assert {found.code for found in problems} == {"E106"}
    assert cause in render(problems[0])


def test_a_cards_limit_does_not_depend_on_the_cards_before_it():
    cards = [f"card Relic {lines} {{1}}\n  Artifact\n" + "  Hoard 1\n  Hoard 2\n" * lines for lines in (1, 9, 2, 8)]
    sources = read_rule_file(HOARD + "".join(cards), "big.rules")
    together = [one.diagnostics for one in map(Compiler(sources).compile, sources.cards)]
    assert together == [Compiler(sources).compile(card).diagnostics for card in sources.cards]
    assert list(map(bool, together)) == [False, True, False, True]


def seated(seat):
    return json.dumps({"id": "x", "players": {"A": seat, "B": seat}, "stop_after": {"turn": 1, "step": "end"}})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x\n" * (limits.RECORDS + 1), "at most 200,000 lines"),
        (f"[{'0,' * limits.RECORD_BYTES}0]", "at most 1,048,576 characters"),
        ("[" * 100_000, "not JSON"),
        (seated({"life": 10**9}), "at most 9 digits"),
        (seated({"life": 1, "hand": [{"name": "Plains", "count": 10_000}] * 6}), "the most copies"),
    ],
    ids=lambda value: value[:30],
)
def test_scenario_lines_past_a_limit_are_refused(text, cause):
    scenarios, [problem] = read_scenario_lines(text, "big.jsonl")
    assert not scenarios
    assert cause in problem.message
