"""The board of a version 1 log, which has no `is now` lines: what they would say is gleaned from the other lines."""

from collections.abc import Sequence

from cardc.runtime.log.board import OWNER_UNKNOWN, Board
from cardc.runtime.log.grammar import Line, targets_in
from cardc.runtime.log.status import Ref
from cardc.runtime.log.tokens import unquote
from cardc.terms.words import BATTLEFIELD

CONTROLLER_GONE = "its controller has left"

_NOTES: dict[str, dict[str, object]] = {
    "phasing, out": {"phased_out": True, "attacking": None, "blocking": ()},  # CR 506.4
    "phasing, not out": {"phased_out": False},
    "is face down": {"face_down": True},
    "turned down": {"face_down": True},
    "turned up": {"face_down": False},
    "removal from combat": {"attacking": None, "blocking": ()},
}
_RENAMING_NOTES = ("turned up", "turned down", "transformation", "merging")
# These may speak of an object as it last was, so they do not show that it is still there.
_MAY_LOOK_BACK = ("damage", "trigger", "note", "copy", "move")


class GleanedBoard(Board):
    def __init__(self, players: Sequence[str]) -> None:
        super().__init__(players)
        self.named: dict[int, bool] = {}
        """The permanents that lines have named since this was emptied, and whether the name had changed unannounced."""

    def _follow(self, line: Line) -> None:
        fields = line.fields
        mentioned = [
            *(targets_in(fields["object"]) if "object" in fields else ()),
            *(targets_in(fields["targets"]) if "targets" in fields and line.kind != "copy" else ()),
        ]
        if line.kind in ("activate", "trigger"):
            mentioned += targets_in(fields["label"].partition(" of ")[2])
        note = unquote(fields["text"]) if line.kind == "note" else ""
        for ref in mentioned:
            if isinstance(ref, Ref) and (status := self.objects.get(ref.id)) and status.zone == BATTLEFIELD:
                is_surprise = ref != status.ref and not note.startswith(_RENAMING_NOTES)
                self.named[ref.id] = self.named.get(ref.id, is_surprise)
                self._alter(ref.id, ref=ref)
                doubt = self.doubts.get(ref.id)
                if (doubt == OWNER_UNKNOWN and line.kind not in _MAY_LOOK_BACK) or (
                    doubt == CONTROLLER_GONE and line.kind == "control"
                ):
                    del self.doubts[ref.id]
        super()._follow(line)
        if note and line.ids:
            if note == "attachment" and len(mentioned) == 2:
                self._alter(line.ids[0], attached_to=mentioned[1])
            elif facts := _NOTES.get(note.partition(", amount")[0]):
                self._alter(line.ids[0], **facts)

    def _clear_away(self) -> None:
        """What a departed player had taken goes back or is exiled (CR 800.4a), which only a later line tells."""
        super()._clear_away()
        for id, status in self.objects.items():
            if status.controller in self.cleared:
                self._doubt(id, CONTROLLER_GONE)
