"""The text being parsed, and how far a parse of it got."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, repeat
from operator import or_
from typing import Any, NamedTuple, Protocol

from cardc.dsl.ast.base import Span
from cardc.dsl.ast.designations import Dungeon
from cardc.dsl.diagnostics import Diagnostic
from cardc.dsl.grammar.notation import Item, spellings
from cardc.dsl.grammar.word_sets import ALL_WORDS, bit_of

Match = tuple[int, Any] | None


class BadExpansion(NamedTuple):
    """A use of a declaration whose body cannot be read with these arguments."""

    span: Span
    name: str
    cause: Diagnostic


class Declared(Protocol):
    """What the grammar asks of the rule files' declarations."""

    plurals: set[str]

    def read(self, kind: str, text: Text, at: int) -> Match: ...

    def dungeons(self, name: str | None) -> tuple[Dungeon, ...]: ...


def word_class(word: str) -> str:
    """What dispatch goes by: the word itself, but one key for all numbers, all sizes and all symbols."""
    if word.isalpha() or not word:
        return sys.intern(word)  # so that tables find it by identity
    return "{" if word[0] == "{" else "0" if word.isdigit() else "/" if "/" in word and word != "and/or" else word


@lru_cache(maxsize=8192)
def _class_width_and_bit(word: str) -> tuple[str, int, int]:
    return (kind := word_class(word)), len(word) + 1, bit_of(kind)


class Text(str):
    """A passage's words in lower case, with what one parse of them needs to remember."""

    __slots__ = ("bad_expansions", "cased", "classes", "misses", "reach", "spots", "vocabulary")
    cased: str
    vocabulary: Declared
    classes: dict[int, str]
    spots: dict[int, tuple[str, int, dict[object, Match]]]
    """At each word: its class, the set of the words from there on, and what each rule has read there."""
    reach: int
    """The furthest that any phrase has got, by whole runs of literal words."""
    misses: list[tuple[int, Sequence[Item] | str]]
    """The runs of literal words that did not match, and where."""
    bad_expansions: list[BadExpansion]

    @classmethod
    def of(cls, words: str, vocabulary: Declared, *, thorough: bool = False) -> Text:
        """A `thorough` parse also tries the phrases that cannot be finished, to learn how far they get."""
        text = cls(words.lower())
        text.cased, text.vocabulary, text.reach = words, vocabulary, 0
        text.misses, text.bad_expansions = [], []
        classes, widths, bits = zip(*map(_class_width_and_bit, text.split(" ")), strict=True)
        ahead = repeat(ALL_WORDS) if thorough else reversed([*accumulate(reversed(bits), or_)])
        text.classes = dict(zip(accumulate(widths, initial=0), classes, strict=False))
        text.spots = dict(zip(text.classes, zip(classes, ahead, [{} for _ in classes], strict=False), strict=True))
        return text

    def word(self, at: int) -> str:
        return self[at : self.find(" ", at)] if at < len(self) else ""

    def furthest(self) -> int:
        """The reach, word by word: where a failure is reported."""
        while self.misses:
            at, run = self.misses.pop()
            self.reach = max(self.reach, at)
            items = [Item("word", word) for word in run.split()] if isinstance(run, str) else run
            self._follow(items, {at})
        return min(self.reach, len(self))

    def _follow(self, items: Sequence[Item], places: set[int]) -> set[int]:
        for item in items:
            if item.kind == "word":
                ends = [(at, f"{word} ") for at in places for word in spellings(item.text)]
                places = {at + len(word) for at, word in ends if self.startswith(word, at)}
            else:
                skipped = places if item.kind == "[" else set()
                places = skipped.union(*(self._follow(option, places) for option in item.options))
            if not places:
                break
            self.reach = max(self.reach, *places)
        return places
