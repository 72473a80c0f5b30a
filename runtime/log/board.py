"""The players and objects of a game, as far as a log's lines have told of them.

The viewer draws this board, and the recorder writes whatever it lacks, so the two cannot read a line differently.
"""

from collections.abc import Sequence
from typing import NamedTuple

from cardc.runtime.log.grammar import Line, status_in, target_in, targets_in
from cardc.runtime.log.status import FACE_DOWN_PREFIX, Ref, Status, Target
from cardc.runtime.log.tokens import STEP_HEADINGS, ZONES_BY_PLACE, unquote
from cardc.terms.words import BATTLEFIELD, COMBAT_STEPS, COMMAND, EXILE, GRAVEYARD, LIBRARY, OUTSIDE, STACK, ZONES, Zone

PUBLIC_ZONES = (BATTLEFIELD, GRAVEYARD, EXILE, COMMAND)
AFTER_ATTACKERS = COMBAT_STEPS[2:]
"""The steps that go on with a combat. By the start of any other, it is over (CR 511.3)."""

BEFORE_GAP = "last seen before a gap"
OWNER_UNKNOWN = "may have left with its owner"

_COMBAT_GOES_ON = {STEP_HEADINGS[step] for step in AFTER_ATTACKERS}
_ZONES: dict[str, Zone] = {zone: zone for zone in ZONES}


class Seat(NamedTuple):
    life: str | None = None
    """None if the log has not said."""
    counters: tuple[tuple[str, str], ...] = ()
    gone: bool = False


class _Origin(NamedTuple):
    """What an object has from its card, which it keeps through zone changes."""

    name: str
    owner: str
    is_sure: bool
    """A card that goes straight from a library into play is only presumed to be its controller's."""


class Board:
    def __init__(self, players: Sequence[str]) -> None:
        self.seats = dict.fromkeys(players, Seat())
        self.objects: dict[int, Status] = {}
        self.doubts: dict[int, str] = {}
        """Why an object may no longer be as `objects` has it."""
        self.cleared: set[str] = set()
        """The players whose objects have left the game with them (CR 800.4a)."""
        self.in_combat: set[int] = set()
        self._origins: dict[int, _Origin] = {}
        self._changed: set[int] = set()

    def follow(self, moment: Sequence[Line]) -> set[int]:
        """Takes lines that happened at once, and returns the ids of the objects that they changed."""
        for line in moment:
            self._follow(line)
        if any(line.kind == "leaves" for line in moment):
            self._clear_away()
        changed, self._changed = self._changed, set()
        return changed

    def _follow(self, line: Line) -> None:
        fields = line.fields
        match line.kind:
            case "turn" | "step" if line.text not in _COMBAT_GOES_ON:
                for id in [*self.in_combat]:
                    self._alter(id, attacking=None, blocking=())
            case "start" | "create" | "move":
                self._arrive(line)
            case "status":
                status = status_in(line)
                card = self._origins.get(status.ref.id, status.ref)
                self._place(status, _Origin(card.name, status.owner, is_sure=True))
            case "tap":
                self._alter(line.ids[0], tapped=fields["verb"] == "taps")
            case "control":  # CR 506.4
                self._alter(line.ids[0], controller=unquote(fields["player"]), attacking=None, blocking=())
            case "combat" if fields["verb"] == "attacks":
                self._alter(line.ids[0], attacking=target_in(fields["targets"]))
            case "combat" if blocker := self.objects.get(line.ids[0]):
                self._alter(line.ids[0], blocking=(*blocker.blocking, *targets_in(fields["targets"])))
            case "counters":
                self._count(target_in(fields["targets"]), unquote(fields["counter"]), fields["total"])
            case "life":
                player = unquote(fields["player"])
                self.seats[player] = self.seats[player]._replace(life=fields["total"])
            case "leaves":
                player = unquote(fields["player"])
                self.seats[player] = self.seats[player]._replace(gone=True)
            case "gap":
                self.seats = {player: seat if seat.gone else Seat() for player, seat in self.seats.items()}
                for id in self.objects.keys() - self.doubts.keys():
                    self._doubt(id, BEFORE_GAP)
            case _:
                pass

    def _arrive(self, line: Line) -> None:
        fields, ref = line.fields, target_in(line.fields["object"])
        assert isinstance(ref, Ref)
        player = unquote(fields["player"])
        zone = _ZONES[fields["destination"]] if line.kind == "move" else ZONES_BY_PLACE[fields["place"]]
        plain_name = ref.name.removeprefix(FACE_DOWN_PREFIX)
        origin = self._origins.get(ref.id) or _Origin(plain_name, player, fields.get("origin") != LIBRARY)
        name = ref.name
        if zone not in (BATTLEFIELD, STACK):
            origin = _Origin(origin.name, player, is_sure=True)
            name = origin.name if line.kind == "move" else name  # a new object is just its card again (CR 400.7)
        self._remove(ref.id)
        if zone != OUTSIDE:
            self._place(Status(Ref(int(fields.get("new", ref.id)), name), zone, player, origin.owner), origin)

    def _count(self, holder: Target, kind: str, total: str) -> None:
        def counted(counters: tuple[tuple[str, str], ...]) -> tuple[tuple[str, str], ...]:
            return tuple(sorted(pair for pair in (dict(counters) | {kind: total}).items() if pair[1] != "0"))

        if isinstance(holder, str):
            self.seats[holder] = self.seats[holder]._replace(counters=counted(self.seats[holder].counters))
        elif status := self.objects.get(holder.id):
            self._alter(holder.id, counters=counted(status.counters))

    def _clear_away(self) -> None:
        """CR 800.4a, 702.26k. The last board of a game that is over stays as it is."""
        if sum(not seat.gone for seat in self.seats.values()) < 2:
            return
        self.cleared = {player for player, seat in self.seats.items() if seat.gone}
        for id, status in [*self.objects.items()]:
            if not self._origins[id].is_sure and status.controller not in self.cleared:
                self._doubt(id, OWNER_UNKNOWN)
            elif status.owner in self.cleared:
                self._remove(id)

    def _place(self, status: Status, origin: _Origin) -> None:
        id = status.ref.id
        self._remove(id)
        if status.owner not in self.cleared:
            self._origins[id] = origin
            self._store(status)

    def _alter(self, id: int, **facts: object) -> None:
        if status := self.objects.get(id):
            self._store(status._replace(**facts))  # type: ignore[arg-type]

    def _store(self, status: Status) -> None:
        id = status.ref.id
        self.objects[id] = status
        self._changed.add(id)
        if status.attacking is not None or status.blocking:
            self.in_combat.add(id)
        else:
            self.in_combat.discard(id)

    def _remove(self, id: int) -> None:
        if self.objects.pop(id, None):
            del self._origins[id]
            self.doubts.pop(id, None)
            self.in_combat.discard(id)
            self._changed.add(id)

    def _doubt(self, id: int, why: str) -> None:
        self.doubts.setdefault(id, why)
        self._changed.add(id)
