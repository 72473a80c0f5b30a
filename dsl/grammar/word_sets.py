"""Sets of words as bits, so that the parser can skip a phrase when none of its telltale words is left in the text."""

from collections.abc import Iterable
from functools import cache, reduce
from itertools import count
from operator import or_

ALL_WORDS = -1
_BITS = 4096
"""Later words share bits with earlier ones, which only skips less."""
_numbers = count()


@cache
def bit_of(word: str) -> int:
    return 1 << next(_numbers) % _BITS


ALWAYS = bit_of("")
"""The bit of the text's end, which lies ahead of every word. As the lowest bit, it is the quickest to test."""


def any_of(word_sets: Iterable[int]) -> int:
    found = reduce(or_, word_sets, 0)
    return ALWAYS if found & ALWAYS else found


_COMMON_WORDS = ", . : 0 { / ~ a an and card control creature it of on or target that the this to turn you your"
_COMMON = any_of(map(bit_of, _COMMON_WORDS.split()))


def rarest(word_sets: Iterable[int]) -> int:
    """Of sets that must each have a word in the text, the one that is least likely to."""
    telling = [each for each in word_sets if each != ALWAYS]
    return min(telling, key=lambda each: each.bit_count() + 30 * (each & _COMMON).bit_count(), default=ALWAYS)
