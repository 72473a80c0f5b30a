"""What has happened in one turn."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from cardc.runtime.model.events import Event

E = TypeVar("E", bound="Event")


class History:
    """Few events are ever asked about, so a copied game copies those of a kind only when it first is."""

    __slots__ = ("_copy", "_inherited", "_source", "asked", "events")

    def __init__(self) -> None:
        self.events: defaultdict[type[Event], list[Any]] = defaultdict(list)
        """Add to it by kind, and read it through `of`."""
        self.asked: set[type[Event]] | None = None
        """While a loop is being examined, the kinds that have been read."""
        self._inherited: dict[type[Event], int] = {}
        """How many of each kind in `_source` had happened when this branched from it, until they are copied."""
        self._source = self.events
        self._copy: Callable[[Sequence[Any]], list[Any]] = list

    def of(self, kind: type[E]) -> Sequence[E]:
        if self.asked is not None:
            self.asked.add(kind)
        if kind in self._inherited:
            self.events[kind][:0] = self._copy(self._source[kind][: self._inherited.pop(kind)])
        return self.events.get(kind, ())

    def count(self, kind: type[Event]) -> int:
        """A place for `since` to start from."""
        return self._inherited.get(kind, 0) + len(self.events.get(kind, ()))

    def since(self, kind: type[E], count: int) -> Sequence[E]:
        """For an instruction that wants to know what it did, which is no question about the past."""
        return self.events.get(kind, [])[count - self._inherited.get(kind, 0) :]

    def kinds(self) -> list[type[Event]]:
        return sorted({*self._inherited, *self.events}, key=attrgetter("__name__"))

    def branch(self, copy: Callable[[Sequence[Any]], list[Any]]) -> History:
        """`copy` can wait because events, and objects that have left their zones, never change again."""
        if self._source is not self.events:
            for kind in [*self._inherited]:
                self.of(kind)
            self._source, self._copy = self.events, list  # so the game that this one came from can be freed
        other = History()
        other._source, other._copy = self.events, copy
        other._inherited = dict(zip(self.events, map(len, self.events.values())))
        return other
