"""Reading some words with one rule of the grammar, and saying how far that got."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from cardc.dsl.ast.base import Node, Span, children
from cardc.dsl.diagnostics import Diagnostic
from cardc.dsl.grammar.kit import Rule, Text
from cardc.dsl.sources import limits

if TYPE_CHECKING:
    from cardc.dsl.vocabulary import Vocabulary

T = TypeVar("T")
_SHORT = 150


class BadExpansion(NamedTuple):
    """A use of a declaration whose body cannot be read with these arguments."""

    span: Span
    name: str
    cause: Diagnostic


class Failure:
    """It holds for every passage with those words. `dsl/misreading.py` turns it into diagnostics."""

    def __init__(self, rule: Rule[Any], words: str, vocabulary: Vocabulary, too_deep: bool = False) -> None:
        self._rule, self._words, self._vocabulary, self._too_deep = rule, words, vocabulary, too_deep

    @cached_property
    def _thorough(self) -> tuple[Text, bool]:
        """A second reading, and whether it went too deep. Most failures are never reported, so it waits to be needed."""
        text = self._vocabulary.text(self._words, thorough=True)
        try:
            self._rule.whole(text)
        except RecursionError:
            return text, True
        text.spots.clear()
        return text, False

    @property
    def text(self) -> Text:
        return self._thorough[0]

    @property
    def too_deep(self) -> bool:
        return self._too_deep or self._thorough[1]

    @property
    def at(self) -> int:
        """The first word that no phrase could go on with."""
        return self.text.furthest()


def read_words(rule: Rule[T], words: str, vocabulary: Vocabulary) -> T | Failure:
    try:
        value = rule.whole(vocabulary.text(words))
    except RecursionError:
        return Failure(rule, words, vocabulary, too_deep=True)
    if value is None:
        return Failure(rule, words, vocabulary)
    # A few words cannot nest deeply, unless an author's declarations expand them.
    if (len(words) > _SHORT or vocabulary.has_own) and _is_too_deep(value):
        return Failure(rule, words, vocabulary, too_deep=True)
    return value


def _is_too_deep(value: object) -> bool:
    """The parser builds chains in a loop, but later stages, and Python's own parser, recurse on them."""
    level = [one for one in (value if isinstance(value, tuple) else (value,)) if isinstance(one, Node)]
    for _ in range(limits.TREE_DEPTH):
        level = list({id(child): child for parent in level for child in children(parent)}.values())
        if not level:
            return False
    return True
