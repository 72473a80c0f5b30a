"""A save that a release wrote loads in every later one. Never write these files again: migrate them."""

from pathlib import Path

import pytest
from table import Table, compile_cards

from cardc.runtime.game import Game

STORED = Path(__file__).with_name("stored")


@pytest.fixture(scope="module")
def cards():
    return compile_cards((STORED / "cards.rules").read_text(encoding="utf-8"))


def test_a_version_1_save_in_mid_resolution_loads_and_plays_on(cards):
    table = Table.of(Game.load((STORED / "version-1.json").read_bytes(), cards))
    assert (table.state.turn, table.names("stack"), table.prompt.purpose) == (3, ["Far Look"], "effect")
    assert table.player("B").life == 17  # 1 from the attack, and 2 from the first sentence
    table.do("yes")
    assert table.player("B").life == 14
