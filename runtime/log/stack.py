"""The stack as a log's events leave it, and its comparison with snapshots."""

from collections import OrderedDict

from cardc.runtime.log.entry import Entry
from cardc.runtime.log.problems import MAX_STACK_DEPTH, Rejected

_DIFFERENCES = ("id", "name or source", "controller", "original", "text", "choices", "targets")


class Stack:
    def __init__(self) -> None:
        self.entries: OrderedDict[int, Entry] = OrderedDict()  # bottom first
        self.partial = False
        """After a gap, `entries` is only what has been put on top since."""
        self.changed = False
        """Whether there has been an event since the last snapshot."""
        self._expected: list[Entry] = []  # top first, as is `_shown`
        self._shown: dict[int, Entry] = {}

    def gap(self) -> None:
        self.entries.clear()
        self.partial = True
        self.changed = False

    def top(self) -> Entry | None:
        return next(reversed(self.entries.values()), None)

    def put(self, entry: Entry) -> None:
        _require_room(len(self.entries))
        self.entries[entry.id] = entry

    def find(self, id: int, label: str) -> Entry | None:
        """The object that an event names, or None if a gap hides it."""
        entry = self.entries.get(id)
        if entry is None and not self.partial:
            raise Rejected("not-on-stack", f"#{id} is not on the stack")
        if entry and entry.label != label:
            raise Rejected("wrong-object", f"#{id} was put on the stack as something else", entry.label, label)
        return entry

    def begin_snapshot(self) -> None:
        self._expected = list(reversed(self.entries.values()))
        self._shown = {}

    def compare(self, position: int, shown: Entry) -> None:
        """Takes the snapshot's next entry."""
        index = len(self._shown)
        _require_room(index)
        if index < len(self._expected):
            expected = self._expected[index]
            if shown != expected:
                differing = [what for what, a, b in zip(_DIFFERENCES, expected, shown, strict=True) if a != b]
                how = (
                    "is another object than"
                    if "id" in differing
                    else f"differs in its {', '.join(differing)} from what"
                )
                message = f"snapshot entry {index + 1} {how} the events put there"
                raise Rejected("snapshot-mismatch", message, str(expected), str(shown))
        elif not self.partial or shown.id in self._shown:
            raise Rejected("snapshot-mismatch", "the snapshot has an entry too many", "no more entries", str(shown))
        if position != index + 1:
            raise Rejected("snapshot-mismatch", "snapshot entries are numbered from 1", f"{index + 1}.", f"{position}.")
        self._shown[shown.id] = shown

    def end_snapshot(self, *, empty: bool) -> None:
        """Requires that nothing was left out, and resynchronises."""
        if len(self._shown) < len(self._expected):
            missing = self._expected[len(self._shown)]
            message = f"the snapshot leaves out #{missing.id}"
            raise Rejected("snapshot-mismatch", message, f"{len(self._shown) + 1}. {missing}")
        if not self._shown and not empty:
            raise Rejected("snapshot-mismatch", "the snapshot has no entries", "Stack: empty", "Stack:")
        if self.partial:
            self.entries = OrderedDict(reversed(self._shown.items()))
        self.partial = self.changed = False


def _require_room(depth: int) -> None:
    if depth >= MAX_STACK_DEPTH:
        raise Rejected("limit", f"the stack is more than {MAX_STACK_DEPTH:,} objects deep")
