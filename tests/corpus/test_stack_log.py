"""A real spell that is easy to miss beneath its own two cast triggers."""

import re
from dataclasses import replace

from cardc.apps.scenarios import Suite
from cardc.dsl.sources.rulefile import read_rule_file
from cardc.runtime.log.checker import check_text

SCENARIO = """\
scenario Kicked
  A controls 5 Forest, Wastes
  A holds Sowing Mycospawn
  A has Forest in library
  B controls Island
  turn 1, first main phase
    A casts Sowing Mycospawn with kicker
    A answers "search your library"
    A answers Island
    A answers Forest
  expect Island in B's exile
  expect A to control Sowing Mycospawn
  expect A to control 6 Forest
"""
SNAPSHOT = """\
    B has priority
    Stack:
      1. trigger of Sowing Mycospawn (A): "When you cast this spell, if it was kicked, exile target land." targeting Island
      2. trigger of Sowing Mycospawn (A): "When you cast this spell, search your library for a land card, put it onto \
the battlefield, then shuffle."
      3. Sowing Mycospawn (A) [kicked]
"""


def test_the_log_shows_the_spell_beneath_both_triggers(corpus):
    cards = [card for card in corpus.cards if card.name in ("Sowing Mycospawn", "Wastes")]
    suite = Suite(replace(read_rule_file(SCENARIO, "kicked.rules"), cards=cards))
    (scenario,) = suite.scenarios
    assert suite.run(scenario) == ("pass", "")
    log = suite.log(scenario)
    assert check_text(log) is None
    assert SNAPSHOT in re.sub(r" #\d+", "", log)
