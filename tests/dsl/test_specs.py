"""A spec and its English give the same tree."""

import pytest

from cardc.dsl.diagnostics import Line
from cardc.dsl.grammar.conditions import JOINED
from cardc.dsl.parser.passage import Passage
from cardc.dsl.parser.reading import read_words
from cardc.dsl.parser.specs import SpecError, is_spec, parse_spec
from cardc.dsl.parser.vocabulary import Vocabulary
from cardc.dsl.sources.model import Sources

VOCABULARY = Vocabulary(Sources())


@pytest.mark.parametrize(
    ("spec", "english"),
    [
        ("LifeGainedThisTurn(minimum=3)", "you gained 3 or more life this turn"),
        ("LifeGainedThisTurn", "you gained life this turn"),
        ("LifeLostThisTurn(2)", "you've lost 2 or more life this turn"),
        ('DevotionGE(colors="black", minimum=5)', "your devotion to black is five or greater"),
        ('DevotionGE("red and green", 7)', "your devotion to red and green is at least seven"),
        ('IsPresent("Forest you control")', "you control a Forest"),
        ('IsPresent("card in your graveyard", minimum=7)', "there are seven or more cards in your graveyard"),
        ('IsPresent("land your opponents control", 8)', "your opponents control eight or more lands"),
        ("DuringYourTurn", "it's your turn"),
        ("not DuringYourTurn", "it's not your turn"),
        ('UnlessControlsSubtype("Forest","Plains")', "you don't control a Forest or a Plains"),
        (
            'Compare("your life total", ">", "the number of cards in your hand")',
            "your life total is greater than the number of cards in your hand",
        ),
        ('Compare("your life total", "<=", 5)', "you have 5 or less life"),
        ('DuringYourTurn and IsPresent("Elf you control")', "it's your turn and you control an Elf"),
        ("(DuringYourTurn or not not LifeGainedThisTurn)", "it's your turn or you gained life this turn"),
    ],
)
def test_spec_and_english_agree(spec: str, english: str) -> None:
    assert is_spec(spec)
    assert not is_spec(english)
    assert parse_spec(spec, VOCABULARY) == read_words(JOINED, Passage([Line(english, "", 1)]).words, VOCABULARY)


def test_and_binds_tighter_than_or() -> None:
    bare = parse_spec("DuringYourTurn or LifeGainedThisTurn and LifeLostThisTurn", VOCABULARY)
    assert bare == parse_spec("DuringYourTurn or (LifeGainedThisTurn and LifeLostThisTurn)", VOCABULARY)
    assert bare != parse_spec("(DuringYourTurn or LifeGainedThisTurn) and LifeLostThisTurn", VOCABULARY)


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("LifeGained(3)", "is not a spec"),
        ("LifeGainedThisTurn(least=3)", "least"),
        ("LifeGainedThisTurn(minimum=3, minimum=4)", "twice"),
        ('LifeGainedThisTurn("three")', "a number is needed"),
        ('IsPresent("Forest you blorp")', "blorp"),
        ('Compare(1, "~", 2)', "is not one of"),
        ("DuringYourTurn and", "cannot be read"),
        ("(" * 2000 + "DuringYourTurn", "too deeply"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_spec_says_why(spec: str, message: str) -> None:
    with pytest.raises(SpecError, match=message):
        parse_spec(spec, VOCABULARY)
