"""Whatever an ability says, its card compiles to a module that imports, or gets a diagnostic."""

from collections import Counter
from pathlib import Path
from random import Random

import pytest
from fuzz.splicing import SPLICES, Splicer, assert_compiles_or_is_refused
from hypothesis import given, settings

from cardc.dsl.sources.load import load


@pytest.fixture(scope="module")
def splicer():
    return Splicer(load([Path(__file__).parents[1] / "families"]).cards)


@settings(max_examples=4 * settings.default.max_examples)
@given(random=SPLICES)
def test_spliced_abilities(splicer, random):
    assert_compiles_or_is_refused(splicer.compiler, splicer.card(random))


def test_splices_reach_the_binder_and_the_emitters(splicer):
    reached = Counter(assert_compiles_or_is_refused(splicer.compiler, splicer.card(Random(n))) for n in range(200))
    assert reached["compiles"] >= 30
    assert reached["is read, then refused"] >= 5
