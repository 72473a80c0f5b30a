"""Which instance ids a log has introduced."""

from math import inf

from cardc.runtime.log.grammar import Line
from cardc.runtime.log.problems import MAX_OBJECTS, Rejected
from cardc.runtime.log.tokens import PLACES


class Ids:
    def __init__(self) -> None:
        self.moved: set[int] = set()
        self._known: set[int] = set()
        self._half_stacked: dict[int, str] = {}  # a spell is cast in one line and moves in another, in either order
        self._excused_below: float = 0

    def gap(self) -> None:
        self._excused_below = inf

    def follow(self, line: Line, *, in_gap: bool) -> None:
        """Takes in the id that the line introduces, and requires every other."""
        kind, fields, ids = line.kind, line.fields, line.ids
        new = None
        if kind in ("start", "reveal") or fields.get("origin") in ("library", "outside"):
            self._add(ids[0])
        if kind in ("cast", "activate", "trigger", "copy", "create"):
            new, ids = ids[0], ids[1:]
        elif "new" in fields:
            new, ids = ids[1], ids[:1]
        for id in ids:
            self._require(id)
        if kind == "move":
            if ids[0] in self.moved:
                raise Rejected("reused-id", f"#{ids[0]} has already changed zones and become a new object (CR 400.7)")
            if new is not None:
                self.moved.add(ids[0])
        if new is not None:
            self._introduce(new, line)
            if not in_gap and self._excused_below == inf:
                self._excused_below = new  # ids rise, so the gap's own are all lower

    def _introduce(self, id: int, line: Line) -> None:
        arrives = line.fields.get("destination") == "stack" or line.fields.get("place") == PLACES["stack"]
        half = "arrival" if arrives else "event" if line.kind in ("cast", "copy") else ""
        if id not in self._known:
            self._add(id)
            if half:
                self._half_stacked[id] = half
        elif not half or self._half_stacked.pop(id, half) == half:
            raise Rejected("reused-id", f"#{id} is already the id of another object")

    def _require(self, id: int) -> None:
        if id not in self._known:
            if id >= self._excused_below:
                raise Rejected("unknown-id", f"no earlier line introduces #{id}")
            self._add(id)

    def _add(self, id: int) -> None:
        self._known.add(id)
        if len(self._known) > MAX_OBJECTS:
            raise Rejected("limit", f"the log has more than {MAX_OBJECTS:,} objects")
