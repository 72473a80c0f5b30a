"""The words that a misspelt one may have been meant as."""

from collections.abc import Collection, Container
from difflib import get_close_matches
from string import ascii_lowercase

_LONGEST = 30
_ENDINGS = ("s", "es", "d", "ed", "n", "ing")


def slips(word: str) -> list[str]:
    """Every spelling that is one slip of the fingers away: two letters swapped, or one added, dropped or changed."""
    cuts = [(word[:n], word[n:]) for n in range(len(word) + 1)] if len(word) <= _LONGEST else []
    found = [
        *(head + tail[1] + tail[0] + tail[2:] for head, tail in cuts if len(tail) > 1),
        *(head + letter + tail for head, tail in cuts for letter in f"{ascii_lowercase}'-"),
        *(head + tail[1:] for head, tail in cuts),
        *(head + letter + tail[1:] for head, tail in cuts for letter in ascii_lowercase),
    ]
    return [slip for slip in dict.fromkeys(found) if slip != word]


def near_words(word: str, known: Collection[str], more: Container[str]) -> list[str]:
    """Words one slip away, or two run together. Failing those, the known words most like a long one."""
    found = [slip for slip in slips(word) if slip in known or slip in more]
    cuts = range(2, min(len(word), _LONGEST))
    found += [f"{word[:n]} {word[n:]}" for n in cuts if word[:n] in known and word[n:] in known]
    if found or len(word) < 6:
        return found
    alike = sorted(other for other in known if other[0] == word[0] and abs(len(other) - len(word)) < 3)
    return get_close_matches(word, alike, n=2, cutoff=0.75)


def is_unlikely_word(word: str, correction: str) -> bool:
    """Whether it is more likely a slip than a real word, such as "controlled" beside "controller"."""
    if sorted(word) == sorted(correction):
        return True
    inflected = any(word.endswith(end) and correction.startswith(word.removesuffix(end)) for end in _ENDINGS)
    return len(word) > 6 and not inflected and not correction.startswith(word)
