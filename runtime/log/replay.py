"""The rules that a log's lines must keep, applied one line at a time."""

from typing import assert_never, get_args

from cardc.runtime.log.entry import Entry
from cardc.runtime.log.grammar import HappeningKind, Line, StackKind
from cardc.runtime.log.ids import Ids
from cardc.runtime.log.priority import Priority
from cardc.runtime.log.problems import Rejected
from cardc.runtime.log.stack import Stack

STACK_KINDS = frozenset(get_args(StackKind))
_HAPPENINGS = frozenset(get_args(HappeningKind))
_NEED_A_PLAYER_IN_THE_GAME = STACK_KINDS - {"removed_with"} | {"turn", "priority", "pass", "action", "leaves", "end"}
_NEED_A_TURN = STACK_KINDS | {"step", "priority", "pass", "action"}


class Replay:
    """The game as far as the lines after the header have told it. `follow` raises `Rejected`."""

    def __init__(self, players: list[str]) -> None:
        self.stack = Stack()
        self.priority = Priority(players)
        self.resolving = ""
        """The label of the object that is resolving."""
        self._ids = Ids()
        self._turn = -1
        self._started = False
        self._resolution_hidden = False  # a gap may have ended in the middle of one
        self._snapshot: Line | None = None  # the heading of the one being read
        self._previous: Line | None = None
        self._previous_event: Line | None = None  # leaving out what merely happened

    def follow(self, line: Line) -> None:
        if line.kind != "gap":
            self._close_previous(line)
        self._check_players(line)
        if line.ids:
            self._ids.follow(line, in_gap=self.stack.partial)
        if not self._started and line.kind in _NEED_A_TURN:
            raise Rejected("out-of-place", "no turn has begun")
        self._apply(line)
        self._previous = line
        if line.kind in STACK_KINDS:
            self.stack.changed = True
        if line.kind not in _HAPPENINGS:
            self._previous_event = line

    def _close_previous(self, line: Line) -> None:
        if self._snapshot and line.kind != "entry":
            self.stack.end_snapshot(empty="empty" in self._snapshot.fields)
            self._snapshot = None
        elif self._previous and self._previous.kind == "priority" and line.kind != "snapshot":
            if self.stack.entries:
                raise Rejected("missing-snapshot", "a snapshot follows priority over a non-empty stack", "Stack:")
            self.stack.partial = False  # no snapshot, so the stack is empty

    def _check_players(self, line: Line) -> None:
        for player in line.players:
            if player not in self.priority.players:
                known = ", ".join(self.priority.players)
                raise Rejected("unknown-player", f"{player} is not one of the players", known, player)
        player = line.fields.get("player", "")
        if player and player not in self.priority.remaining and line.kind in _NEED_A_PLAYER_IN_THE_GAME:
            raise Rejected("unknown-player", f"{player} has left the game")

    def _apply(self, line: Line) -> None:
        player = line.fields.get("player", "")
        required = bool(self.stack.entries)
        match line.kind:
            case "header" | "players":
                raise Rejected("out-of-place", "a file holds one game, and its header stands once")
            case "turn":
                self._begin_turn(int(line.fields["number"]), player)
            case "step":
                self._begin_step()
            case "priority":
                self._require_no_resolution()
                self.priority.receive(player, required=required)
            case "pass":
                self._require_no_resolution()
                self.priority.passes(player, required=required)
                self._require_snapshot()
            case "action":
                self._act(player)
            case "snapshot":
                self._snapshot = line
                self.stack.begin_snapshot()
            case "entry":
                self._compare(line)
            case "cast" | "activate" | "trigger" | "copy":
                self._put(line)
            case "retarget":
                if entry := self._find(line):
                    self.stack.entries[entry.id] = entry._replace(targets=line.fields.get("targets", ""))
            case "new_controller":
                if entry := self._find(line):
                    self.stack.entries[entry.id] = entry._replace(controller=player)
            case "resolves":
                self._take_top(line)
                self.resolving = line.fields["label"]
            case "resolved" | "finishes":
                self._end_resolution(line)
            case "countered" | "targets_illegal" | "condition_false" | "no_choices" | "removed_by" | "removed_with":
                self._check_cause(line, self._find(line))
                self.stack.entries.pop(line.ids[0], None)
            case "leaves":
                self.priority.leave(player, required=required)
            case "end":
                self._require_snapshot()
            case "gap":
                self._gap()
            case "start" | "create" | "move" | "reveal" | "life" | "damage":
                pass
            case "counters" | "tap" | "mana" | "combat" | "control" | "status" | "note":
                pass
            case _:
                assert_never(line.kind)

    def _begin_turn(self, number: int, player: str) -> None:
        if number <= self._turn:
            raise Rejected("out-of-place", f"turn {number} cannot follow turn {self._turn}")
        self._turn = number
        self._started = True
        self.priority.active = player
        self._begin_step()

    def _begin_step(self) -> None:
        self._require_no_resolution()
        if top := self.stack.top():
            raise Rejected("out-of-place", f"a step cannot end while {top.label} is on the stack (CR 500.2)")
        self._require_snapshot()
        self.stack.partial = False
        self.priority.restart(self.priority.active)  # CR 117.3a

    def _gap(self) -> None:
        self.stack.gap()
        self.priority.gap()
        self._ids.gap()
        self.resolving = ""
        self._resolution_hidden = self._started = True
        self._snapshot = None

    def _act(self, player: str) -> None:
        if self._resolution_hidden:
            self.priority.restart(None)
        elif not self.resolving:  # CR 608.2g
            self.priority.act(player, required=bool(self.stack.entries))
            self._require_snapshot()

    def _compare(self, line: Line) -> None:
        if self._snapshot is None:
            if self._previous and self._previous.kind in ("gap", "entry"):
                return  # the rest of a snapshot that began in the gap
            raise Rejected("missing-snapshot", "this entry is in no snapshot", "Stack:")
        if "empty" in self._snapshot.fields:
            raise Rejected("snapshot-mismatch", "an empty snapshot has no entries", "no more entries")
        entry = line.entry()
        self.stack.compare(int(line.fields["position"]), entry)
        if entry.id in self._ids.moved and not (self.resolving or self._resolution_hidden):
            raise Rejected("snapshot-mismatch", f"#{entry.id} has moved to another zone, with no reason for leaving")

    def _put(self, line: Line) -> None:
        if line.kind == "trigger":
            self._require_no_resolution()  # CR 603.3
            self.priority.trigger(required=bool(self.stack.entries))
        elif line.kind == "copy":
            if not (self.resolving or self._resolution_hidden):
                raise Rejected("out-of-place", "a copy is put on the stack by an effect, but nothing is resolving")
        else:
            self._act(line.fields["player"])
        self.stack.put(line.entry())

    def _find(self, line: Line) -> Entry | None:
        return self.stack.find(line.ids[0], line.fields["label"])

    def _take_top(self, line: Line) -> None:
        """The object's turn to resolve has come (CR 608.1)."""
        self._require_no_resolution()
        entry, top = self._find(line), self.stack.top()
        if top and entry != top:
            raise Rejected("not-top", "only the top object resolves (CR 608.1)", top.label, line.fields["label"])
        self.priority.require_all_passed()
        self.priority.restart(self.priority.active)  # CR 117.3b

    def _end_resolution(self, line: Line) -> None:
        label = line.fields["label"]
        self._require_resolving(label)
        if line.kind == "resolved":
            self._find(line)
            self.stack.entries.pop(line.ids[0], None)
        elif line.ids[0] in self.stack.entries:
            raise Rejected("wrong-cause", f"{label} is still on the stack", f"{label} has resolved")
        self.resolving = ""
        self._resolution_hidden = False
        self.priority.restart(self.priority.active)

    def _check_cause(self, line: Line, entry: Entry | None) -> None:
        if line.kind in ("condition_false", "no_choices") and entry and not entry.is_trigger:
            raise Rejected("wrong-cause", "only a triggered ability is removed for this cause (CR 603.3d, 603.4)")
        if line.kind == "targets_illegal" and entry and not entry.targets:
            raise Rejected("wrong-cause", f"{entry.label} has no targets")
        if line.kind in ("condition_false", "targets_illegal"):
            self._take_top(line)
        elif line.kind == "countered":
            self._require_resolving(line.fields["cause"])
        elif line.kind == "no_choices":
            before = self._previous_event
            if not before or before.kind != "gap" and (before.kind != "trigger" or before.ids[0] != line.ids[0]):
                raise Rejected("wrong-cause", "an ability with no legal choices is removed at once (CR 603.3d)")
        elif line.kind == "removed_with" and line.fields["player"] in self.priority.remaining:
            raise Rejected("wrong-cause", f"{line.fields['player']} has not left the game")

    def _require_resolving(self, label: str) -> None:
        if label != self.resolving and not self._resolution_hidden:
            if self.resolving:
                raise Rejected("wrong-cause", "another object is resolving", self.resolving, label)
            raise Rejected("wrong-cause", f"{label} is not resolving", f"{label} resolves")

    def _require_no_resolution(self) -> None:
        if self.resolving:
            raise Rejected("out-of-place", f"{self.resolving} is still resolving", f"{self.resolving} has resolved")
        self._resolution_hidden = False

    def _require_snapshot(self) -> None:
        if self.stack.changed:
            expected = "Stack:" if self.stack.entries else "Stack: empty"
            raise Rejected("missing-snapshot", "the stack has changed since the last snapshot", expected)
