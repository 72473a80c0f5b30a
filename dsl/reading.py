"""Reading one passage with one rule of the grammar, and saying where and why that failed."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from cardc.dsl.ast.base import Span
from cardc.dsl.diagnostics import Code, Diagnostic
from cardc.dsl.grammar.kit import Rule, Text, lexicon
from cardc.dsl.passage import Passage

if TYPE_CHECKING:
    from cardc.dsl.vocabulary import Vocabulary

T = TypeVar("T")


class Failure(NamedTuple):
    """Why some words cannot be read. It holds for every passage with those words."""

    code: Code
    message: str
    span: Span
    gap: str
    hint: str = ""

    def at(self, passage: Passage, card: str | None = None) -> Diagnostic:
        return Diagnostic(self.code, self.message, passage.label(self.span), card, self.hint, gap=self.gap)


def read_words(rule: Rule[T], words: str, vocabulary: Vocabulary) -> T | Failure:
    text = Text.of(words, vocabulary)
    try:
        value = rule.whole(text)
    except RecursionError:
        return Failure(Code.LIMIT, "this text is nested too deeply to read", (0, len(words)), "nesting")
    return _failure(text) if value is None else value


def _failure(text: Text) -> Failure:
    at = min(text.reach, len(text))
    word = text.word(at)
    span = (at, at + len(word) + 1)
    if word.isalpha() and word not in _known_words() and word not in text.vocabulary.words:
        close = _near_misses().get(word) or next(filter(None, map(_near_word, _shortened(word))), None)
        hint = f"did you mean `{close}`?" if close and len(word) > 3 else ""
        printed = text.cased[at : at + len(word)]
        if at == 0 and text.count(" ") <= 4:
            hint = hint or "a rule file can declare it with `keyword`"
            return Failure(Code.UNKNOWN_KEYWORD, f"`{printed}` is not a known keyword", span, word, hint)
        return Failure(Code.UNKNOWN_WORD, f"cardc does not know the word `{printed}`", span, word, hint)
    if not word:
        gap = " ".join(text.split()[-2:])
        return Failure(
            Code.UNREADABLE, "this text ends before it makes an ability cardc can read", span, f"{gap} (end)"
        )
    shown = " ".join(text.cased[at:].split(" ", 2)[:2]).strip()
    return Failure(Code.UNREADABLE, f"cardc cannot read this text from `{shown}` on", span, shown.lower())


_known_words = cache(lexicon)


def _shortened(word: str) -> list[str]:
    return [word[:n] + word[n + 1 :] for n in range(len(word))] if len(word) < 30 else []


def _near_word(short: str) -> str | None:
    return short if short in _known_words() else _near_misses().get(short)


@cache
def _near_misses() -> dict[str, str]:
    """Each known word less one letter. Looking a word up here finds a slip of one letter without a search."""
    return {short: word for word in sorted(_known_words()) if word.isalpha() for short in _shortened(word)}
