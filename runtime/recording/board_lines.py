"""Keeps a log's board equal to the game's, by stating whatever the lines so far would leave a reader wrong about.

Much changes with no event of its own: the results of the layers, the end of an attachment, ceasing to exist.
"""

from collections.abc import Iterator, Mapping
from operator import attrgetter

from cardc.runtime.log.board import PUBLIC_ZONES, Board
from cardc.runtime.log.grammar import parse
from cardc.runtime.log.status import Status, Target
from cardc.runtime.log.writer import LogWriter
from cardc.runtime.model.forms import is_face_down
from cardc.runtime.model.objects import Entity, GameObject, Player
from cardc.runtime.model.state import GameState
from cardc.runtime.recording.event_lines import EventLines
from cardc.terms.words import BATTLEFIELD, CREATURE, EXILE, HAND, LIBRARY, OUTSIDE, STACK

_read_fields = attrgetter(
    *("name", "face", "card", "controller", "types", "power", "toughness"),
    *("live", "tapped", "attached_to", "attacking", "blocking"),
)


class BoardLines:
    def __init__(self, log: LogWriter, state: GameState, event_lines: EventLines) -> None:
        self._log, self._state, self._event_lines = log, state, event_lines
        self.board = Board([player.name for player in state.players])
        self._lines_read = 0
        self._readings: dict[GameObject, object] = {}  # of each object when it was last compared
        self._player_readings: dict[Player, object] = {}

    def reconcile(self) -> None:
        """Call it when all that has happened has been written."""
        told = self._read_log()
        before, now = self._readings, self._read_game()
        self._readings = now
        if told or now != before:
            differing = [obj for obj, reading in now.items() if obj.id in told or before.get(obj) != reading]
            for obj in differing:
                self._event_lines.discover(obj)
            self._read_log()
            for obj in differing:
                self._correct(obj)
            public = {id for id in told if (status := self.board.objects.get(id)) and status.zone in PUBLIC_ZONES}
            absent = public - {obj.id for obj in differing} | {obj.id for obj in before.keys() - now.keys()}
            for id in sorted(absent & self.board.objects.keys()):
                self._dismiss(self.board.objects[id])
        for player in self._state.players:
            if (reading := (player.life, player.counters)) != self._player_readings.get(player):
                self._player_readings[player] = reading[0], dict(player.counters)
                self._correct_player(player)
        self._read_log()

    def _read_log(self) -> set[int]:
        """Returns the objects that the new lines changed."""
        lines = self._log.lines
        if self._lines_read == len(lines):
            return set()
        new, self._lines_read = lines[self._lines_read :], len(lines)
        return self.board.follow([line for text in new if (line := parse(text.lstrip()))])

    def _read_game(self) -> dict[GameObject, object]:
        """Enough of each object to notice a change, which is quicker than working out its status.

        Counters need no look, as they change only by events, whose lines have the object compared.
        """
        state = self._state
        permanents = state.battlefield + state.phased_out
        readings: dict[GameObject, object] = dict(zip(permanents, map(_read_fields, permanents), strict=True))
        for player in state.players:
            readings |= dict.fromkeys(player.graveyard + player.command, True)
            for obj in player.exile:
                readings[obj] = obj.is_exiled_face_down
        for obj in state.strays:
            if obj.live and obj.zone in (HAND, LIBRARY):
                readings[obj] = True
        # The engine clears these away in the moments after their owner leaves (CR 800.4a).
        if cleared := self.board.cleared:
            return {obj: reading for obj, reading in readings.items() if obj.owner.name not in cleared}
        return readings

    def _correct(self, obj: GameObject) -> None:
        told, status = self.board.objects.get(obj.id), self._status(obj)
        if told and told.controller != status.controller and obj.zone == BATTLEFIELD:
            self._log.gain_control(status.controller, status.ref)
            self._read_log()
            told = self.board.objects.get(obj.id)
        if told != status:
            self._log.status(status)

    def _dismiss(self, told: Status) -> None:
        cards = (obj.context.being_cast for obj in self._state.spells if obj.context)
        if any(card and card.id == told.ref.id for card in cards):  # CR 601.2a; its move waits until it is cast
            self._log.status(Status(told.ref, STACK, told.controller, told.owner))
        else:
            self._log.move(told.owner, told.ref, told.zone, OUTSIDE, None, "ceases to exist")

    def _correct_player(self, player: Player) -> None:
        seat = self.board.seats[player.name]
        if seat.life is not None and (change := player.life - int(seat.life)):
            self._log.life(player.name, change, player.life)
        if seat.counters != _spelled(player.counters):
            told = dict(seat.counters)
            for kind in sorted({*told, *player.counters}):
                total = player.counters.get(kind, 0)
                if change := total - int(told.get(kind, 0)):
                    self._log.counters(player.name, kind, change, total)

    def _status(self, obj: GameObject) -> Status:
        is_permanent = obj.zone == BATTLEFIELD
        return Status(
            self._event_lines.ref(obj),
            obj.zone,
            obj.controller.name,
            obj.owner.name,
            size=f"{obj.power}/{obj.toughness}" if is_permanent and CREATURE in obj.types else "",
            face_down=obj.is_exiled_face_down if obj.zone == EXILE else is_face_down(obj),
            phased_out=is_permanent and not obj.live,
            tapped=obj.tapped,
            counters=_spelled(obj.counters),
            attached_to=next(self._targets(obj.attached_to), None),
            attacking=next(self._targets(obj.attacking), None),
            blocking=tuple(self._targets(*obj.blocking)),
        )

    def _targets(self, *entities: Entity | None) -> Iterator[Target]:
        """Leaves out what had gone before the log began."""
        for entity in entities:
            if entity and (isinstance(entity, Player) or entity.live or self._event_lines.knows(entity)):
                yield self._event_lines.target(entity)


def _spelled(counters: Mapping[str, int]) -> tuple[tuple[str, str], ...]:
    return tuple(sorted((kind, str(count)) for kind, count in counters.items() if count))
