"""Skipping the phrases that a text lacks the words for must never change a reading."""

from importlib.resources import files

import pytest

from cardc.dsl.ast.base import walk_all
from cardc.dsl.grammar.abilities import PARAGRAPH, SPELL_EFFECT
from cardc.dsl.parser.passage import Passage, own_names, paragraphs_of
from cardc.dsl.parser.reading import Failure, read_words
from cardc.dsl.parser.vocabulary import Vocabulary
from cardc.dsl.sources.model import Sources
from cardc.dsl.sources.rulefile import read_rule_file


def with_spans(abilities):
    return abilities, [part.span for ability in abilities or () for part in walk_all(ability)]


def attempts(text):
    return sum(len(read) for _, _, read in text.spots.values())


@pytest.mark.parametrize("name", ["dawn.rules", "dusk.rules"])
def test_a_quick_reading_is_the_thorough_one_with_fewer_attempts(name):
    sources = read_rule_file((files("cardc.rules") / "examples" / name).read_text("utf-8"), name)
    vocabulary, read, skipped = Vocabulary(sources), 0, 0
    for face in (face for card in sources.cards for face in card.faces):
        for lines in paragraphs_of(face.text):
            words = Passage(lines, own_names(face.name, legendary=False)).words
            for rule in (PARAGRAPH, SPELL_EFFECT):
                quick, thorough = vocabulary.text(words), vocabulary.text(words, thorough=True)
                abilities = rule.whole(quick)
                assert with_spans(abilities) == with_spans(rule.whole(thorough)), words
                read += abilities is not None
                skipped += attempts(thorough) - attempts(quick)
    assert read > 20
    assert skipped > 0


def test_a_failure_is_placed_as_far_as_a_skipped_phrase_would_get():
    words = "Return target creature card from your gravy to your palm "
    failure = read_words(SPELL_EFFECT, words, Vocabulary(Sources()))
    assert isinstance(failure, Failure)
    assert words[failure.at :] == "gravy to your palm "
