"""A slip in one word of a real card is pointed at."""

import re
from dataclasses import replace
from random import Random
from string import ascii_lowercase

from cardc.compiler.compile import Compiler
from cardc.dsl.diagnostics import Code

TYPOS = 200


def slip(word, random):
    at, letter = random.randrange(len(word) - 1), random.choice(ascii_lowercase)
    return random.choice(
        [
            word[:at] + word[at + 1] + word[at] + word[at + 2 :],
            word[:at] + word[at + 1 :],
            word[: at + 1] + letter + word[at + 1 :],
            word[: at + 1] + letter + word[at + 2 :],
        ]
    )


def misspelt_cards(cards, compiler, random):
    """Cards that compile, each with a slip in a word outside its reminder text, and where that word is."""
    for card in random.sample(cards, len(cards)):
        face, *others = card.faces
        words = [
            (index, word)
            for index, line in enumerate(face.text)
            for word in re.finditer(r"\([^)]*\)|[A-Za-z]{3,}", line.text)
            if word[0][0] != "("
        ]
        if not words or not compiler.compile(card).ok:
            continue
        index, word = random.choice(words)
        if (wrong := slip(word[0], random)) != word[0]:
            line = face.text[index]
            line = line._replace(text=line.text[: word.start()] + wrong + line.text[word.end() :])
            face = replace(face, text=(*face.text[:index], line, *face.text[index + 1 :]))
            yield replace(card, faces=(face, *others)), line, word.start(), wrong, word[0]


def test_the_caret_is_on_the_misspelt_word(corpus):
    """A slip that still compiles, as in a counter's name, counts as a miss."""
    compiler, misses, corrected = Compiler(corpus), [], 0
    cards = misspelt_cards(corpus.cards, compiler, Random(2024))
    for _ in range(TYPOS):
        card, line, start, wrong, right = next(cards)
        first = next(iter(compiler.compile(card).diagnostics), None)
        if (
            first is None
            or first.at.line != line
            or not first.at.start <= start < first.at.end <= start + len(wrong) + 3
        ):
            misses.append((wrong, line.text, first and line.text[first.at.start : first.at.end]))
        else:
            corrected += first.code is Code.TYPO and right.lower() in first.hint.lower()
    print(f"caret right for {TYPOS - len(misses)} and correction right for {corrected} of {TYPOS}")
    assert len(misses) <= TYPOS // 10, misses
    assert corrected >= TYPOS * 3 // 4
