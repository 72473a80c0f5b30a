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

    __slots__ = ("_copy", "_inherited", "events")

    def __init__(self) -> None:
        self.events: defaultdict[type[Event], list[Any]] = defaultdict(list)
        """Add to it by kind, and read it through `of`."""
        self._inherited: dict[type[Event], list[Any]] = {}
        self._copy: Callable[[Sequence[Any]], list[Any]] = list

    def of(self, kind: type[E]) -> Sequence[E]:
        if kind in self._inherited:
            self.events[kind][:0] = self._copy(self._inherited.pop(kind))
        return self.events.get(kind, ())

    def kinds(self) -> list[type[Event]]:
        return sorted({*self._inherited, *self.events}, key=attrgetter("__name__"))

    def branch(self, copy: Callable[[Sequence[Any]], list[Any]]) -> History:
        """`copy` can wait because events, and objects that have left their zones, never change again."""
        other = History()
        other._copy = copy
        other._inherited = {kind: [*self.of(kind)] for kind in (*self._inherited, *self.events)}
        self._copy = list  # all has been read, so the game that this one came from can be freed
        return other
