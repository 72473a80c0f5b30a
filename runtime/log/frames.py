"""What the viewer's page is given: a frame for each line, with what the line changes.

The page keeps one table of facts by key, and a frame's `changes` set or, with None, drop some of them. So the page has
no rules to apply, and its size stays linear in the log's.
"""

from collections.abc import Iterable
from itertools import count

from cardc.runtime.log.board import PUBLIC_ZONES, Board, Seat
from cardc.runtime.log.entry import Entry
from cardc.runtime.log.grammar import Line, target_in, targets_in
from cardc.runtime.log.replay import STACK_KINDS, Replay
from cardc.runtime.log.status import Ref, Target
from cardc.runtime.log.tokens import JOINER, PHRASE, QUOTED_OR_ID, ids_in, split, unquote
from cardc.runtime.log.version_1 import GleanedBoard
from cardc.terms.words import STACK

Json = dict[str, object]
_RESTART_THE_PASSES = STACK_KINDS | {"action", "step", "turn", "gap"}


class Frames:
    def __init__(self, replay: Replay, version: int) -> None:
        self.players = [unquote(player) for player in replay.priority.players]
        self.frames: list[Json] = []
        self.names: dict[int, str] = {}
        """What each id was first called."""
        self.stale_names: dict[int, list[tuple[int, int]]] = {}
        """For each id, the pairs of frames between which its name changed, at a line that the log does not tell."""
        self._replay, self._version = replay, version
        self._board = GleanedBoard(self.players) if version == 1 else Board(self.players)
        self._moment: list[Line] = []
        self._changes: Json = {}  # those of the moment, which its first frame holds
        self._seats: dict[str, Seat] = {}
        self._drawn: set[int] = set()
        self._heights: dict[int, int] = {}  # of what is drawn on the stack
        self._next_height = count()
        self._passed: list[str] = []
        self._last_named: dict[int, int] = {}
        self._is_opening = True
        self._is_partial = False
        self._is_resynchronising = False

    def add(self, number: int, line: Line) -> None:
        """Takes a line that the replay has just followed."""
        if line.kind in ("snapshot", "entry"):
            self._follow_snapshot(line)
            return
        frame: Json = {"line": number, "kind": line.kind, "parts": _parts(line.text.removeprefix(JOINER))}
        self._is_opening &= line.joined or line.kind == "start" or (line.kind == "life" and "verb" not in line.fields)
        if not self._goes_on_with_moment(line):
            self.close()
            frame["changes"] = self._changes = {}
        elif line.joined:
            frame["joined"] = 1
        replay = self._replay
        if replay.priority.holder:
            frame["holder"] = unquote(replay.priority.holder)
        if replay.resolving:
            frame["resolving"] = ids_in(replay.resolving)[0]
        if "new" in line.fields:
            frame["moved"] = line.ids[:2]
        if line.kind in STACK_KINDS:
            frame["event"] = 1
        self.frames.append(frame)
        self._moment.append(line)
        self._follow_course(line)
        self._follow_stack(line)
        if "object" in line.fields and isinstance(ref := target_in(line.fields["object"]), Ref):
            self.names.setdefault(ref.id, ref.name)
            if "new" in line.fields:
                self.names.setdefault(line.ids[1], ref.name)

    def close(self) -> None:
        """Ends the moment. All its lines show the board as the last of them leaves it."""
        if not self._moment:
            return
        board, first = self._board, len(self.frames) - len(self._moment)
        for id in board.follow(self._moment):
            if (status := board.objects.get(id)) and status.zone in PUBLIC_ZONES:
                self._changes[f"object {id}"] = _object(board, id)
                self._last_named.setdefault(id, first)
                self._drawn.add(id)
            elif id in self._drawn:
                self._changes[f"object {id}"] = None
                self._drawn.remove(id)
        if isinstance(board, GleanedBoard):
            while board.named:
                id, is_surprise = board.named.popitem()
                if is_surprise:
                    self.stale_names.setdefault(id, []).append((self._last_named.get(id, first), first))
                self._last_named[id] = first
        if board.seats != self._seats:
            self._seats = dict(board.seats)
            self._changes["seats"] = [_without_blanks(seat._asdict()) for seat in self._seats.values()]
        if not self._changes:
            del self.frames[first]["changes"]
        self._moment = []

    def _goes_on_with_moment(self, line: Line) -> bool:
        if not self._moment or self._moment[-1].kind == "gap":
            return False
        leave_together = self._version == 1 and line.kind == self._moment[-1].kind == "leaves"
        return line.joined or self._is_opening or leave_together

    def _follow_course(self, line: Line) -> None:
        changes = self._changes
        match line.kind:
            case "turn":
                turn = {"number": int(line.fields["number"]), "player": unquote(line.fields["player"])}
                changes |= {"turn": turn, "step": None}
            case "step":
                changes["step"] = line.text
            case "end":
                changes["step"] = None  # a step with no lines is left out
            case "gap":
                changes |= {"turn": None, "step": None, "gap": True}
            case "pass" if (player := unquote(line.fields["player"])) not in self._passed:
                changes["passed"] = self._passed = [*self._passed, player]
            case _:
                pass
        if self._passed and line.kind in _RESTART_THE_PASSES:
            changes["passed"] = self._passed = []

    def _follow_stack(self, line: Line) -> None:
        stack = self._replay.stack
        self._is_resynchronising = False
        self._set_partial(stack.partial)
        if line.kind == "gap":
            self._take_off([*self._heights])
        elif line.fields.get("origin") == STACK:  # a spell may move before the line that says why
            self._take_off(line.ids[:1])
        elif line.kind in STACK_KINDS:
            if (entry := stack.entries.get(line.ids[0])) is None:
                self._take_off(line.ids[:1])
            else:
                self._put_on(entry, self._heights.get(entry.id, next(self._next_height)))

    def _follow_snapshot(self, line: Line) -> None:
        """A snapshot is no frame, as the page draws the stack. Only the first after a gap adds anything."""
        if line.kind == "snapshot":
            self._is_resynchronising = self._replay.stack.partial
            self._set_partial(False)
        elif self._is_resynchronising:
            self._put_on(line.entry(), -int(line.fields["position"]))

    def _set_partial(self, is_partial: bool) -> None:
        if is_partial != self._is_partial:
            self._changes["partial"] = self._is_partial = is_partial

    def _put_on(self, entry: Entry, height: int) -> None:
        self._heights[entry.id] = height
        kind, _, source = entry.label.partition(" of ") if entry.text else ("spell", "", entry.label)
        kind, sources = kind.partition(" ")[0], targets_in(source)
        self._changes[f"stack {entry.id}"] = {
            "id": entry.id,
            "height": height,
            "kind": kind,
            "source": _thing(sources[0]) if sources else None,
            "controller": unquote(entry.controller),
            "original": entry.original,
            "text": unquote(entry.text),
            "choices": [unquote(choice) for choice in split(PHRASE, entry.choices)],
            "targets": [_thing(target) for target in targets_in(entry.targets)],
        }
        names = [ref.name for ref in sources if isinstance(ref, Ref)]
        self.names[entry.id] = " of ".join([kind, *names] if entry.text else names)

    def _take_off(self, ids: Iterable[int]) -> None:
        for id in ids:
            if self._heights.pop(id, None) is not None:
                self._changes[f"stack {id}"] = None


def _parts(text: str) -> list[str | int]:
    """The line as plain text and, as numbers, the ids to link."""
    parts: list[str | int] = []
    end = 0
    for found in QUOTED_OR_ID.finditer(text):
        parts += [text[end : found.start()], int(found[1]) if found[1] else f"“{unquote(found[0])}”"]
        end = found.end()
    return [part for part in (*parts, text[end:]) if part != ""]


def _thing(target: Target) -> Json:
    return {"name": target} if isinstance(target, str) else {"id": target.id, "name": target.name}


def _object(board: Board, id: int) -> Json:
    status = board.objects[id]
    facts = status._asdict() | {
        "ref": None,
        "owner": status.owner != status.controller and _thing(status.owner),
        "attached_to": status.attached_to is not None and _thing(status.attached_to),
        "attacking": status.attacking is not None and _thing(status.attacking),
        "blocking": [_thing(attacker) for attacker in status.blocking],
        "doubt": board.doubts.get(id),
    }
    return _without_blanks(facts) | _thing(status.ref) | {"controller": status.controller}


def _without_blanks(facts: Json) -> Json:
    return {name: value for name, value in facts.items() if value}
