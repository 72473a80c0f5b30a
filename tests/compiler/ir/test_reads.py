"""What a generated static ability says that it reads."""

import pytest
from table import compile_cards

from cardc.terms.facets import Facet, facets_named, names_of


@pytest.mark.parametrize(
    ("text", "reads"),
    [
        ("This creature has reach as long as you control an artifact.", "battlefield control types"),
        ("Other Elves you control get +1/+1.", "battlefield control subtypes another"),
        ("This creature gets +1/+1 for each other Elf you control.", "battlefield control subtypes source"),
        ("This creature has flying as long as it's tapped.", "tapped source"),
        ("This creature gets +1/+1 for each land card in your graveyard.", "graveyard types"),
        ("This creature has flying as long as you have 25 or more life.", "life"),
        ("During your turn, this creature has first strike.", "turn"),
        ("Attacking creatures with flying get +1/+0.", "battlefield types combat flying"),
        ("This creature gets +2/+0 as long as you gained life this turn.", "history"),
        ("This creature is all colors.", "nothing"),
        ("This creature has all activated abilities of all lands.", "everything"),
    ],
)
def test_a_static_ability(text, reads):
    card = compile_cards(f"card Reader {{0}}\n  Creature — Elf\n  1/1\n  {text}\n")["Reader"]
    (static,) = card.faces[0].printed[-1].statics
    assert names_of(static.facets) == names_of(facets_named(reads))


def test_every_facet_keeps_its_meaning_through_its_name():
    for bit in range(Facet.EVERYTHING.bit_length()):
        assert facets_named(names_of(1 << bit)) == 1 << bit
