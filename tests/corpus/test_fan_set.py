"""A real custom set compiles with its keywords declared in a rule file, and no Python written for them."""

from pathlib import Path

from cardc.compiler.batch import compile_all
from cardc.dsl.sources.load import load

RULES = Path(__file__).with_name("fan_set.rules")


def test_half_of_the_set_compiles_and_each_keyword_brings_cards(shared):
    cards = shared / "samples" / "fan-sets" / "CovetedPeacock_RM1.xml"
    sources = load([cards, RULES])
    before, after = compile_all(load([cards])), compile_all(sources)
    assert after.general == []
    assert sum(card.ok for card in after.cards) >= len(after.cards) / 2
    gained = [
        " ".join(line.text for face in source.faces for line in face.text).lower()
        for source, without, declared in zip(sources.cards, before.cards, after.cards, strict=True)
        if declared.ok and not without.ok
    ]
    for keyword in ("multitude", "spellcharge", "crystallize", "dare", "teach", "amp it up", "disturb the peace"):
        assert any(keyword in text for text in gained), keyword
