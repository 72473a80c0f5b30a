"""Cards that are compiled together share stages, readings and trees, and none of that may show in a result."""

from dataclasses import FrozenInstanceError
from importlib.resources import files

import pytest

from cardc.compiler.batch import compile_all
from cardc.compiler.compile import Compiler
from cardc.dsl.ast.amounts import Num
from cardc.dsl.diagnostics import Code
from cardc.dsl.sources.rulefile import read_rule_file

FAULTY = """
card Lost Thread {U}
  Instant
  Destroy it.

card Fog of Words {1}
  Artifact
  Whenever a creature frobs, draw a card.
  {T}: Draw X cards.
"""
SOURCES = read_rule_file((files("cardc.rules") / "examples" / "dawn.rules").read_text("utf-8") + FAULTY, "set.rules")


def test_each_card_comes_out_as_it_does_alone():
    alone = [Compiler(SOURCES).compile(card) for card in SOURCES.cards]
    assert [found.code for card in alone for found in card.diagnostics] == [
        Code.NO_ANTECEDENT,
        Code.UNREADABLE,
        Code.UNDEFINED_X,
    ]
    assert [tuple(outcome) for outcome in compile_all(SOURCES, jobs=1).cards] == [
        (card.name, card.python or None, card.diagnostics) for card in alone
    ]


def test_a_shared_node_cannot_be_changed():
    number = Num(2)
    assert type(number) is Num
    with pytest.raises(FrozenInstanceError):
        number.value = 3
