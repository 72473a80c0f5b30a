"""Filters, amounts and events that parse, but would mean nothing or the wrong thing."""

import pytest

from cardc.dsl.diagnostics import Code


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Whenever this creature and at least two creatures attack, draw a card.", Code.UNSUPPORTED),
        ("{T}: Destroy all creatures with different names.", Code.UNSUPPORTED),
        ("{T}: Destroy target creature with the same name.", Code.UNSUPPORTED),
        ("{T}: Draw cards equal to the difference.", Code.NO_ANTECEDENT),
        ("{T}: Draw a card if it's the second time.", Code.NO_ANTECEDENT),
        ("{T}: Return each card exiled with this creature to its owner's hand.", Code.NO_ANTECEDENT),
        ("Whenever a creature dies while you control three or more creatures, draw a card.", Code.UNSUPPORTED),
        ("{T}: Draw a card if you attacked with a modified creature this turn.", Code.UNSUPPORTED),
        (
            "{T}: Tap target permanent. If it's red, scry 1. If it's blue, draw a card. Otherwise, you gain 3 life.",
            Code.UNSUPPORTED,
        ),
        ("Whenever all Bears you control attack, draw a card.", Code.UNSUPPORTED),
        ("This creature has afterlife X, where X is the number of Bears you control.", Code.UNSUPPORTED),
        ("Whenever you gain life, draw cards equal to the damage dealt.", Code.NO_ANTECEDENT),
        ("{T}: Each opponent sacrifices a creature with the least power.", Code.AMBIGUOUS_PRONOUN),
        (
            "{T}: Add {G}. If this ability has been activated two or more times this turn, you gain 1 life.",
            Code.UNSUPPORTED,
        ),
        ("Whenever a +1/+1 counter is put on this creature, you gain that much life.", Code.NO_ANTECEDENT),
        ("Whenever another creature dies, put a +1/+1 counter on that creature.", Code.NO_ANTECEDENT),
    ],
)
def test_it_is_refused(compile_text, text, code):
    assert [diagnostic.code for diagnostic in compile_text(text, "creature").diagnostics] == [code]


@pytest.mark.parametrize(
    "text",
    [
        "{T}: Choose a creature. Tap all creatures you control that share a color with the chosen creature you control.",
        "{T}: Draw a card if this creature's power is greater than each other creature's power.",
        "If a creature would deal combat damage to one or more creatures you control, prevent 2 of that damage.",
        "{T}: The next time a creature would deal damage to you this turn, prevent that damage.",
        "{T}: Draw a card if your opponents have three or more poison counters.",
        "{T}: This creature deals 1 damage to target creature or player that was dealt damage this turn.",
    ],
)
def test_a_phrase_is_not_read_as_a_narrower_one(compile_text, text):
    assert not compile_text(text, "creature").ok


@pytest.mark.parametrize(("kind", "compiles"), [("nonland", True), ("land", False)])
def test_a_pronoun_cannot_contradict_what_it_means(compile_text, kind, compiles):
    text = "Exile cards from the top of your library until you exile a nonland card."
    assert compile_text(f"{text} Put the exiled {kind} card into your hand.", "sorcery").ok == compiles
