"""Binding leaves no word that points back."""

import pytest
from compiler.unbound import SYNTAX_ONLY, points_back, unbound

from cardc.dsl.ast.base import walk_all

TEXTS = [
    "{T}: Tap another target creature. It gets +1/+1 until end of turn.",
    "{T}: Look at the top three cards of your library. Put one of them into your hand and the rest into your graveyard.",
    "{T}: Each player may discard a card. Each player who does draws a card.",
    "{T}: You may sacrifice a land. If you do, draw a card.",
    "Whenever this creature is dealt damage, you gain that much life.",
    "Whenever you gain life, each opponent loses life equal to the life you gained.",
    "{T}: If you have fewer than seven cards in hand, draw cards equal to the difference.",
    "When this creature dies, if it had counters on it, put those counters on target creature.",
    'Creatures you control have "Whenever this creature attacks, untap it."',
    "{T}: Exile target creature. Return it to the battlefield at the beginning of the next end step.",
]


def written(compiled):
    paragraphs = [paragraph for face in compiled.parsed.faces for paragraph in face.paragraphs]
    return [
        part for each in paragraphs for ability in each.abilities for part in walk_all(ability) if points_back(part)
    ]


@pytest.mark.parametrize("text", TEXTS)
def test_no_word_that_points_back_is_left(compile_text, text):
    compiled = compile_text(text)
    assert compiled.ok
    assert unbound(compiled.ir) == []


def test_the_texts_have_every_kind_of_such_word(compile_text):
    assert {type(part) for text in TEXTS for part in written(compile_text(text))} >= SYNTAX_ONLY
