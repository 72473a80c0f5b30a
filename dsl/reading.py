"""Reading some words with one rule of the grammar, and saying how far that got."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple, TypeVar

from cardc.dsl.ast.base import Span
from cardc.dsl.diagnostics import Diagnostic
from cardc.dsl.grammar.kit import Rule, Text

if TYPE_CHECKING:
    from cardc.dsl.vocabulary import Vocabulary

T = TypeVar("T")


class BadExpansion(NamedTuple):
    """A use of a declaration whose body cannot be read with these arguments."""

    span: Span
    name: str
    cause: Diagnostic


class Failure(NamedTuple):
    """It holds for every passage with those words. `dsl/misreading.py` turns it into diagnostics."""

    text: Text
    too_deep: bool = False

    @property
    def at(self) -> int:
        """The first word that no phrase could go on with."""
        return self.text.furthest()


def read_words(rule: Rule[T], words: str, vocabulary: Vocabulary) -> T | Failure:
    text = Text.of(words, vocabulary)
    try:
        value = rule.whole(text)
    except RecursionError:
        return Failure(text, too_deep=True)
    if value is None:
        text.memo.clear()
        return Failure(text)
    return value
