"""Real cards' phrases, spliced into each other, compile or get a diagnostic."""

import pytest
from fuzz.splicing import SPLICES, Splicer, assert_compiles_or_is_refused
from hypothesis import given, settings


@pytest.fixture(scope="module")
def splicer(corpus):
    """A longer run draws on more of the cards."""
    return Splicer(corpus.cards[:: max(1_500 // settings.default.max_examples, 1)])


@settings(max_examples=6 * settings.default.max_examples)
@given(random=SPLICES)
def test_spliced_real_abilities(splicer, random):
    assert_compiles_or_is_refused(splicer.compiler, splicer.card(random))
