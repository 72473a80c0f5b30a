"""`diff` goes by what a card means, and not by how it is worded."""

import pytest

from cardc.compiler.diff import differences
from cardc.dsl.sources.rulefile import read_rule_file

ATTACKS = "Whenever this creature attacks, "


def version(text, declarations=""):
    return read_rule_file(f"card Trial {{G}}\n  Creature — Bear\n  2/2\n  {text}\n\n{declarations}", "trial.rules")


def changes(old, new):
    return [(found.name, found.change) for found in differences(old, new)]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("When this creature enters, draw two cards.", "When Trial enters the battlefield, draw 2 cards."),
        (
            "When this creature dies, draw a card.",
            "When Trial is put into a graveyard from the battlefield, draw a card.",
        ),
        ("{T}: Tap target creature. Untap it.", "{T}: Tap target creature. Untap that creature."),
        ("{T}: Until end of turn, target creature gets +1/+1.", "{T}: Target creature gets +1/+1 until end of turn."),
        (ATTACKS + "draw a card if you control an Elf.", ATTACKS + "draw a card if you control one or more Elves."),
        ("Flying, haste", "Flying\n  Haste"),
    ],
)
def test_a_rewording_is_no_change(compile_text, old, new):
    assert compile_text(old).ok
    assert changes(version(old), version(new)) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (ATTACKS + "draw a card.", ATTACKS + "you may draw a card."),
        (ATTACKS + "tap target creature.", ATTACKS + "tap another target creature."),
        (ATTACKS + "tap target creature.", ATTACKS + "tap up to one target creature."),
        (ATTACKS + "tap target Elf.", ATTACKS + "tap target Orc."),
        (ATTACKS + "put an oil counter on it.", ATTACKS + "put a wine counter on it."),
        (ATTACKS + "draw a card, then discard a card.", ATTACKS + "discard a card, then draw a card."),
        # Only the referent differs.
        (
            "{T}: Tap target artifact and target creature. Destroy that artifact.",
            "{T}: Tap target artifact and target creature. Destroy that creature.",
        ),
        (
            "Whenever an Elf blocks an Orc, destroy that Elf.",
            "Whenever an Elf blocks an Orc, destroy that Orc.",
        ),
        # Only the first is checked on triggering too (CR 603.4).
        (ATTACKS + "if you control an Elf, draw a card.", ATTACKS + "draw a card if you control an Elf."),
    ],
)
def test_another_meaning_is_a_change(old, new):
    assert changes(version(old), version(new)) == [("Trial", "changed")]


def test_a_keyword_is_compared_by_what_it_stands_for():
    old, reworded, changed = (
        version("Nourish", f"keyword Nourish\n  When this creature {words}.\n")
        for words in ("enters, you gain 2 life", "enters the battlefield, you gain two life", "dies, you gain 2 life")
    )
    assert changes(old, reworded) == []
    assert changes(old, changed) == [("Trial", "changed")]
