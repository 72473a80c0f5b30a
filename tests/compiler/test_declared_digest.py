"""A saved game tells a card apart from one whose own keywords have since been redefined."""

import pytest

from cardc.apps.loading import load_card
from cardc.compiler.compile import Compiler
from cardc.dsl.sources.rulefile import read_rule_file

SET = """\
card Ox {G}
  Creature — Ox
  2/2
  Graze, prowess
keyword Graze
  When this creature enters, chew.
action Chew
  You gain 1 life.
keyword Unused
  Reach
"""


def digest(text):
    sources = read_rule_file(text, "set.rules")
    return load_card(Compiler(sources).compile(sources.cards[0])).declarations


@pytest.mark.parametrize(
    ("old", "new", "same"),
    [
        ("enters", "dies", False),
        ("1 life", "2 life", False),
        ("Reach", "Flying", True),
        ("card", "# Moved\ncard", True),
    ],
)
def test_it_follows_the_definitions_used(old, new, same):
    assert (digest(SET.replace(old, new)) == digest(SET)) is same


def test_standard_keywords_leave_it_empty():
    assert digest(SET.replace("Graze, prowess", "Prowess")) == ""
