"""A failed expectation reads as a sentence, and says what had yet to resolve."""

from dataclasses import replace

import pytest

from cardc.apps.scenarios import Suite
from cardc.dsl.sources.rulefile import read_rule_file
from cardc.terms import scenario as model

TEXT = """\
card Ash Pup {R}
  Creature — Dog
  1/1
card Warm Meal {0}
  Instant
  You gain 3 life.
scenario Case
  A controls Ash Pup
  A holds 2 Warm Meal
  turn 1, first main phase
"""


def reason(lines, that=None):
    suite = Suite(read_rule_file(TEXT + lines, "a.rules"))
    (scenario,) = suite.scenarios
    return suite.run(replace(scenario, expect=(model.Check(that),)) if that else scenario).reason.split(": ", 1)[-1]


@pytest.mark.parametrize(
    ("expectation", "wording"),
    [
        ("Ash Pup to be tapped", "Ash Pup to be tapped, but it is untapped"),
        ("Ash Dog to be tapped", "Ash Dog to be tapped, but found no permanent of that name"),
        ("A to have 1 poison counter", "A to have 1 poison counter, but found 0"),
        ("1 card in A's hand", "1 card in A's hand, but found 2 (it holds Warm Meal)"),
        ("B to control Ash Pup", "at least 1 Ash Pup on B's side of the battlefield, but found 0 (it holds nothing)"),
    ],
)
def test_an_authors_expectation(expectation, wording):
    assert reason(f"  expect {expectation}") == f"expected {wording}"


@pytest.mark.parametrize(
    ("that", "wording"),
    [
        (model.Outcome("A", "won", True), "A to have won, but they have not"),
        (model.Attached("A", "Leash", "Ash Pup", True), "Leash to be attached to A's Ash Pup, but it is not"),
        (
            model.Permanent("Ash Pup", power=2, colors={"R": False}),
            "Ash Pup to be not red and to have power 2, but it is red and has power 1",
        ),
    ],
)
def test_an_imported_expectation(that, wording):
    assert reason("  expect A at 20 life", that) == f"expected {wording}"


def test_what_is_still_on_the_stack_is_named_with_two_remedies_that_work():
    cast, expect = "    A casts Warm Meal\n", "expect A at 23 life"
    assert reason(f"{cast}    {expect}") == (
        "expected A at 23 life, but found 20; Warm Meal was still on the stack. "
        "To let it resolve, put `A waits` before this line, or move the line out level with `turn`"
    )
    assert reason(f"{cast}    A waits\n    {expect}") == reason(f"{cast}  {expect}") == ""
    assert "Warm Meal, Warm Meal were still on the stack" in reason(f"{cast}{cast}    {expect}")
    assert reason(f"{cast}    expect the stack to be empty") == "expected the stack to be empty, but found Warm Meal"
