"""Which of an author's definitions a card uses. The cache, the editor and saved games all go by this.

A definition's body is read only when some text names it. So a card uses those that are named in any text read for it:
its own, each expansion at any depth, and each correction tried for a typo.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Generic, NamedTuple, TypeVar

from cardc.dsl.grammar.lexis import plural
from cardc.dsl.parser.declarations import Entry, type_of

T = TypeVar("T")
ANY_DUNGEON = "<dungeon>"
"""Venturing reads dungeons without naming them, so it notes this as a text."""


def inflected(entry: Entry) -> str:
    """The other spelling of its first word, if it has one."""
    first = entry.pattern[0]
    return plural(first) if entry.kind == "subtype" else first + "s" * entry.kind.endswith("action")


class Definitions:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self._by_word: dict[str, list[Entry]] = {}
        self._named: dict[str, list[Entry]] = {}
        for entry in entries:
            first = entry.pattern[0]
            other = {"subtype": f"non-{first}", "dungeon": ANY_DUNGEON}.get(entry.kind, first)
            for word in {first, inflected(entry), other}:
                self._by_word.setdefault(word, []).append(entry)

    def __bool__(self) -> bool:
        return bool(self._by_word)

    def named_in(self, texts: Iterable[str]) -> Iterator[Entry]:
        """Those that have all their words in one of the texts, which are as `Passage.words` gives them."""
        for text in texts if self else ():
            if text not in self._named:
                words = set(text.lower().split())
                self._named[text] = [
                    entry
                    for word in words
                    for entry in self._by_word.get(word, ())
                    if word == ANY_DUNGEON or all(part in words or type_of(part) for part in entry.pattern[1:])
                ]
            yield from self._named[text]


class Reading(NamedTuple, Generic[T]):
    value: T
    expanded: int
    """The characters that it expanded to."""


class Readings(Generic[T]):
    """Each distinct paragraph's reading, by its rule and words, and the other texts that were read for it."""

    def __init__(self) -> None:
        self.kept: dict[tuple[int, str], Reading[T]] = {}
        self._within: dict[str, set[str]] = {}

    def note(self, text: str, within: str) -> None:
        self._within.setdefault(within, set()).add(text)

    def all_read_for(self, texts: Collection[str]) -> set[str]:
        return set(texts).union(*[self._within[text] for text in texts if text in self._within])

    def adopt(self, earlier: "Readings[T]", changed: Definitions, lasts: Callable[[T], bool]) -> None:
        """Take over the readings that a change to some definitions cannot affect."""
        for key, reading in earlier.kept.items():
            within = earlier._within.get(key[1], ())
            if lasts(reading.value) and not any(changed.named_in([key[1], *within])):
                self.kept[key] = reading
                for text in within:
                    self.note(text, key[1])
