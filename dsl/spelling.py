"""The words that a misspelt one may have been meant as."""

from collections.abc import Collection
from difflib import get_close_matches
from functools import cache
from string import ascii_lowercase

from cardc.dsl.grammar.kit import lexicon
from cardc.dsl.passage import ABILITY_WORDS

_LONGEST = 30
_ENDINGS = ("s", "es", "d", "ed", "n", "ing")


@cache
def known_words() -> frozenset[str]:
    return frozenset(lexicon().union(*(label.split() for label in ABILITY_WORDS)))


def near_words(word: str, more: Collection[str] = ()) -> list[str]:
    """Known words, or those in `more`, that are one slip of the fingers away, or a few in a long word."""
    if len(word) > _LONGEST:
        return []
    cuts = [(word[:n], word[n:]) for n in range(len(word) + 1)]
    slips = [
        *(head + tail[1] + tail[0] + tail[2:] for head, tail in cuts if len(tail) > 1),
        *(head + letter + tail for head, tail in cuts for letter in f"{ascii_lowercase}'-"),
        *(head + tail[1:] for head, tail in cuts),
        *(head + letter + tail[1:] for head, tail in cuts for letter in ascii_lowercase),
    ]
    known = known_words()
    found = [slip for slip in dict.fromkeys(slips) if slip != word and (slip in known or slip in more)]
    run_together = [f"{head} {tail}" for head, tail in cuts if head in known and tail in known and len(head) > 1]
    return found + run_together or _further_words(word)


@cache
def _further_words(word: str) -> list[str]:
    alike = sorted(known for known in known_words() if known[0] == word[0] and abs(len(known) - len(word)) < 3)
    return get_close_matches(word, alike, n=2, cutoff=0.75) if len(word) > 5 else []


def is_unlikely_word(word: str, correction: str) -> bool:
    """Whether it is more likely a slip than a real word, as "controlled" is beside "controller" or "roll" beside "Troll"."""
    if sorted(word) == sorted(correction):
        return True
    inflected = any(word.endswith(end) and correction.startswith(word.removesuffix(end)) for end in _ENDINGS)
    return len(word) > 6 and not inflected and not correction.startswith(word)
