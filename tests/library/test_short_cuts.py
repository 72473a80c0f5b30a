"""Applying the layers to just the permanents that changed comes to the same as applying them to all."""

from random import Random

import pytest
from invariants import assert_no_short_cut_shows
from table import Table, compile_cards

from cardc.runtime.policies import uniform

PLAIN = {
    "Banner": "Creatures you control get +1/+1.",
    "Wings": 'Soldier creatures you control have flying and "{T}: Add {W}."',
    "Blight": "Creatures your opponents control get -1/-1.",
}
ENTANGLED = {
    "Census": "Creatures you control get +X/+0, where X is the number of Soldiers you control.",
    "Quorum": "Creatures you control get +0/+2 as long as you control three or more creatures.",
    "Heights": "Creatures with flying get +2/+0.",
    "Draft": "Creatures you control are Soldiers in addition to their other types.",
    "Lesson": 'Creatures you control have "Other creatures you control get +0/+1."',
}
TOOLS = {
    "Horn": "Create a 1/1 white Soldier creature token.",
    "Feed": "Put a +1/+1 counter on target creature.",
    "Rot": "Put a -1/-1 counter on target creature.",
    "Kite": "Put a flying counter on target creature.",
    "Drum": "Target creature gets +2/-1 and gains vigilance until end of turn.",
    "Axe": "Destroy target creature.",
}
CARDS = compile_cards(
    "".join(f"card {name} {{0}}\n  Enchantment\n  {text}\n" for name, text in (PLAIN | ENTANGLED).items())
    + "".join(f"card {name} {{0}}\n  Artifact\n  {{T}}: {text}\n" for name, text in TOOLS.items())
    + "card Ox {0}\n  Creature — Ox\n  2/3\n"
)


@pytest.mark.parametrize("other", ["Ox", *ENTANGLED])
def test_at_every_priority_of_a_random_game(other):
    board = {"battlefield": [*PLAIN, other, *TOOLS, "Horn", "Horn", "Ox", "Ox"]}
    table, random = Table(CARDS, board, board, life=500), Random(0)
    for _ in range(400):
        if table.prompt.purpose == "priority":
            assert_no_short_cut_shows(table.game)
        table.game.apply(uniform(table.prompt, random))
