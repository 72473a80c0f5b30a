"""Reading some words with one rule of the grammar, and saying how far that got."""

from __future__ import annotations

from functools import cached_property
from typing import Any, Protocol, TypeVar

from cardc.dsl.ast.base import Node, TooLarge, children
from cardc.dsl.grammar.phrases import Rule, Text
from cardc.dsl.sources import limits

T = TypeVar("T")
_SHORT = 150
_TOO_DEEP = f"this text is nested too deeply to read: the limit is {limits.TREE_DEPTH} levels"


class KnownWords(Protocol):
    """What reading and diagnosing ask of the `Vocabulary`, which itself reads the bodies of its declarations."""

    has_own: bool
    words: set[str]

    def text(self, words: str, thorough: bool = False) -> Text: ...

    def has_keyword(self, name: str) -> bool: ...

    def form_of(self, word: str) -> str | None: ...


class Failure:
    """It holds for every passage with those words. `dsl/parser/diagnosis.py` turns it into diagnostics."""

    def __init__(self, rule: Rule[Any], words: str, vocabulary: KnownWords, limit: str = "") -> None:
        self._rule, self._words, self._vocabulary, self._limit = rule, words, vocabulary, limit

    @cached_property
    def _thorough(self) -> tuple[Text, str]:
        """A second reading, and any limit that it passed. Most failures are never reported, so it waits to be needed."""
        text = self._vocabulary.text(self._words, thorough=True)
        try:
            self._rule.whole(text)
        except RecursionError:
            return text, _TOO_DEEP
        except TooLarge as limit:
            return text, str(limit)
        text.spots.clear()
        return text, ""

    @property
    def text(self) -> Text:
        return self._thorough[0]

    @property
    def limit(self) -> str:
        """Which limit the text is past, as a message, if any."""
        return self._limit or self._thorough[1]

    @property
    def at(self) -> int:
        """The first word that no phrase could go on with."""
        return self.text.furthest()


def read_words(rule: Rule[T], words: str, vocabulary: KnownWords) -> T | Failure:
    try:
        value = rule.whole(vocabulary.text(words))
        # A few words cannot nest deeply, unless an author's declarations expand them.
        if value is not None and (len(words) > _SHORT or vocabulary.has_own):
            _measure(value)
    except RecursionError:
        return Failure(rule, words, vocabulary, _TOO_DEEP)
    except TooLarge as limit:
        return Failure(rule, words, vocabulary, str(limit))
    return Failure(rule, words, vocabulary) if value is None else value


def _measure(value: object) -> None:
    """The parser builds chains in a loop and shares parts, but later stages recurse, and visit a part at each use."""
    level = [one for one in (value if isinstance(value, tuple) else (value,)) if isinstance(one, Node)]
    size = 0
    for _ in range(limits.TREE_DEPTH):
        if (size := size + len(level)) > limits.CARD_PHRASES:
            raise TooLarge(f"this text comes to more than {limits.CARD_PHRASES:,} phrases")
        if not (level := [child for parent in level for child in children(parent)]):
            return
    raise TooLarge(_TOO_DEEP)
