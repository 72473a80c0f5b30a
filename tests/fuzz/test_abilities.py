"""Whatever an ability says, its card compiles to a module that imports, or gets a diagnostic."""

from collections import Counter
from pathlib import Path
from random import Random

import pytest
from fuzz.splicing import SPLICES, Splicer, assert_compiles_or_is_refused
from hypothesis import given, settings

from cardc.compiler.compile import Compiler
from cardc.dsl.sources.load import load
from cardc.dsl.sources.rulefile import read_rule_file


@pytest.fixture(scope="module")
def splicer():
    return Splicer(load([Path(__file__).parents[1] / "families"]).cards)


@settings(max_examples=4 * settings.default.max_examples)
@given(random=SPLICES)
def test_spliced_abilities(splicer, random):
    assert_compiles_or_is_refused(splicer.compiler, splicer.card(random))


@pytest.mark.parametrize("opening", ["", "If you control a land, ", "For each land, ", "You may pay {2}. If you do, "])
def test_an_instruction_that_needs_no_code_leaves_no_block_empty(opening):
    choice = "choose target opponent who has more life than you do as you activate this ability."
    sources = read_rule_file(f"card Idle Glass {{1}}\n  Artifact\n  {{T}}: {opening}{choice}", "set.rules")
    assert assert_compiles_or_is_refused(Compiler(sources), sources.cards[0]) == "compiles"


def test_splices_reach_the_binder_and_the_emitters(splicer):
    reached = Counter(assert_compiles_or_is_refused(splicer.compiler, splicer.card(Random(n))) for n in range(200))
    assert reached["compiles"] >= 30
    assert reached["is read, then refused"] >= 5
