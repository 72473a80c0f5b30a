"""Writes a game log from plain data."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from cardc.runtime.log.entry import Entry
from cardc.runtime.log.status import Ref, Status, Target
from cardc.runtime.log.tokens import (
    JOINER,
    PLACES,
    PLAYER_COUNTS,
    STEP_HEADINGS,
    VERSION,
    extend_seal,
    quote,
    spell_name,
    spell_phrase,
    spell_player,
    spell_word,
)
from cardc.terms.words import Step, Zone

__all__ = ["LogWriter", "Ref", "Status", "Target"]


class LogWriter:
    """One method for each kind of line. Report everything; the writer leaves out what is optional.

    It adds `Stack:` snapshots, seals and any `has priority` line that a pass or an action implies. It never adds a
    pass or a stack event, so a game that breaks the rules of priority gives a log that does not check.

    >>> log = LogWriter(["Ana", "Ben"])
    >>> log.turn(1, "Ana")
    >>> log.step("main1")
    >>> log.cast("Ana", Ref(7, "Spark"), targets=["Ben"])
    >>> log.passes("Ana")
    >>> print(log.this_turn(), end="")
    Turn 1: Ana
      First main phase
        Ana casts Spark #7 targeting Ben
        Ana has priority
        Stack:
          1. Spark #7 (Ana) targeting Ben
        Ana passes
    """

    def __init__(self, players: Sequence[str], *, all_priority: bool = False) -> None:
        """`players` are in turn order. `all_priority` keeps priority over an empty stack, and steps with no events."""
        if len(players) not in PLAYER_COUNTS or len(set(players)) < len(players):
            raise ValueError(f"a log needs two to four players with different names, not {list(players)}")
        self.lines = [f"cardc game log, version {VERSION}", f"Players: {', '.join(map(spell_player, players))}"]
        self._all_priority = all_priority
        self._stack: dict[int, Entry] = {}  # bottom first
        self._ever_stacked: dict[int, Entry] = {}  # a copy can be made after its original has left
        self._resolving: Entry | None = None
        self._holder: str | None = None
        self._changed = False  # since the last snapshot
        self._unsealed_from: int | None = None
        self._unwritten_heading = ""
        self._unwritten_passes: list[str] = []
        self._turn_start = 0
        self._indent = ""
        self._is_at_once = False
        self._is_joining = False  # whether a line of this moment has been written

    def text(self) -> str:
        """The log so far. It checks once `game_over` or `stop` has ended it."""
        return "\n".join(self.lines) + "\n"

    def this_turn(self) -> str:
        """The lines of the current turn, to show beside a failure."""
        return "\n".join(self.lines[self._turn_start :]) + "\n"

    @contextmanager
    def at_once(self, *, with_last_line: bool = False) -> Iterator[None]:
        """What is reported in the block happened at one moment, so each line after its first starts with `&`."""
        self._is_at_once, self._is_joining = True, with_last_line
        try:
            yield
        finally:
            self._is_at_once = self._is_joining = False

    # The course of the game

    def turn(self, number: int, player: str) -> None:
        self._end_step()
        self._turn_start = len(self.lines) + 1
        self.lines += ["", f"Turn {number}: {spell_player(player)}"]
        self._indent = "    "
        self._is_joining = self._is_at_once

    def step(self, step: Step, *, needed: bool = False) -> None:
        """Its heading is left out if no line follows, unless it is `needed`, as one that ends a combat is."""
        self._end_step()
        self._unwritten_heading = STEP_HEADINGS[step]
        self._is_joining = self._is_at_once
        if needed or self._all_priority:
            self._write_heading()

    def player_leaves(self, player: str, reason: str) -> None:
        """The player loses or concedes. Call it before `removed_with_player`."""
        self._write(f"{spell_player(player)} leaves the game [{spell_phrase(reason)}]")
        self._holder = None
        self._unwritten_passes.clear()

    def game_over(self, winner: str | None) -> None:
        """Ends the log with a win, or a draw if there is no winner."""
        self._end("Game over: a draw" if winner is None else f"Game over: {spell_player(winner)} wins")

    def stop(self, reason: str) -> None:
        """Ends the log of a game that is not over."""
        self._end(f"Game stopped: {quote(reason)}")

    def gap(self, reason: str) -> None:
        """Marks that lines are missing here."""
        self._write_alone(f"Gap: {quote(reason)}")
        self._holder = None
        self._unwritten_passes.clear()

    # Priority

    def priority(self, player: str) -> None:
        """The player receives priority. Saying so again before they pass or act writes nothing."""
        if self._holder != player:
            self._holder = player
            if self._stack:
                self._write_alone(f"{spell_player(player)} has priority")
                self._changed = True
            elif self._all_priority:
                self._show_changes()
                self._write_alone(f"{spell_player(player)} has priority")
        self._show_changes()

    def passes(self, player: str) -> None:
        self.priority(player)
        self._holder = None
        if self._stack or self._all_priority:
            self._write_alone(f"{spell_player(player)} passes")
        else:
            self._unwritten_passes.append(player)

    def play_land(self, player: str, land: Ref) -> None:
        """`land` is an id that the log already has: the card before its move, or the permanent after it."""
        self._act(player)
        self._write(f"{spell_player(player)} plays {self._spell(land)}")

    def mana_ability(self, player: str, source: Ref) -> None:
        """One activated with priority. For one activated while paying a cost, call only `add_mana`."""
        self._act(player)
        self._write(f"{spell_player(player)} activates a mana ability of {self._spell(source)}")

    def special_action(self, player: str, action: str, on: Ref | None = None) -> None:
        self._act(player)
        subject = f" on {self._spell(on)}" if on else ""
        self._write(f"{spell_player(player)} takes a special action{subject} [{spell_phrase(action)}]")

    # Onto the stack. `choices` are short phrases: "kicked", "X=3", "mode 2".

    def cast(self, player: str, spell: Ref, choices: Sequence[str] = (), targets: Sequence[Target] = ()) -> None:
        """The spell has become cast (CR 601.2i). `spell` has its id on the stack."""
        self._act(player)
        entry = self._entry(spell.id, self._spell(spell), player, "", choices, targets)
        self._put(entry, f"casts {entry.label}")

    def activate(
        self, player: str, id: int, source: Ref, text: str, choices: Sequence[str] = (), targets: Sequence[Target] = ()
    ) -> None:
        self._act(player)
        entry = self._entry(id, f"ability #{id} of {self._spell(source)}", player, quote(text), choices, targets)
        self._put(entry, f"activates {entry.label}")

    def trigger(
        self,
        player: str,
        id: int,
        source: Ref | None,
        text: str,
        choices: Sequence[str] = (),
        targets: Sequence[Target] = (),
    ) -> None:
        """A triggered ability is put on the stack. Some have no source (CR 725.2)."""
        # Passes over the empty stack decide who receives priority over this one.
        for passer in self._unwritten_passes:
            self._write_alone(f"{spell_player(passer)} passes")
        self._unwritten_passes.clear()
        self._holder = None
        label = f"trigger #{id} of {self._spell(source)}" if source else f"trigger #{id}"
        self._put(self._entry(id, label, player, quote(text), choices, targets), f"puts {label} on the stack")

    def copy(self, player: str, id: int, original: int, targets: Sequence[Target] | None = None) -> None:
        """A copy of a spell or ability, with the original's choices and, unless given, its targets (CR 707.10)."""
        model = self._ever_stacked[original]
        if model.text:
            label = model.label.replace(f"#{original}", f"#{id}", 1)
        else:
            label = f"{model.label.rpartition('#')[0]}#{id}"
        entry = model._replace(id=id, label=label, controller=spell_player(player), original=f"#{original}")
        if targets is not None:
            entry = entry._replace(targets=self._spell_all(targets))
        self._put(entry, f"puts {label} on the stack as a copy of #{original}")

    # On the stack

    def change_targets(self, id: int, targets: Sequence[Target]) -> None:
        """`targets` is the whole new list."""
        entry = self._on_stack(id)._replace(targets=self._spell_all(targets))
        change = f"now targets {entry.targets}" if targets else "no longer has targets"
        self._store(entry, f"{entry.label} {change}")

    def change_controller(self, id: int, player: str) -> None:
        entry = self._on_stack(id)._replace(controller=spell_player(player))
        self._store(entry, f"{entry.label} is now controlled by {entry.controller}")

    def resolving(self, id: int) -> None:
        """The object starts to resolve, having passed the checks of CR 608.2a and 608.2b."""
        entry = self._on_stack(id)
        self._write_event(f"{entry.label} resolves")
        self._resolving = entry
        self._indent = "      "

    # Off the stack

    def resolved(self) -> None:
        """The resolution is over. Call it even if the object has removed itself."""
        entry = self._cause()
        self._resolving = None
        self._indent = "    "
        if entry.id in self._stack:
            self._leave(entry.id, "has resolved")
        else:
            self._write_event(f"{entry.label} finishes resolving")

    def countered(self, id: int) -> None:
        """By the object that is resolving."""
        self._leave(id, f"is countered by {self._cause().label}")

    def targets_illegal(self, id: int) -> None:
        """In place of `resolving` (CR 608.2b)."""
        self._leave(id, "does not resolve: all its targets are illegal")

    def removed_condition_false(self, id: int) -> None:
        """In place of `resolving`, for a failed intervening "if" (CR 608.2a)."""
        self._leave(id, "is removed: its condition is false")

    def removed_no_choices(self, id: int) -> None:
        """Straight after `trigger`, for want of legal targets or modes (CR 603.3d)."""
        self._leave(id, "is removed: it has no legal choices")

    def removed_by_effect(self, id: int, by: Ref | None = None) -> None:
        """Exiled, returned to hand or the like, by the object that is resolving unless `by` names another."""
        self._leave(id, f"is removed by {self._spell(by) if by else self._cause().label}")

    def removed_with_player(self, id: int, player: str) -> None:
        """Its owner or controller has left the game (CR 800.4a)."""
        self._leave(id, f"is removed: {spell_player(player)} left the game")

    # What happened

    def start_life(self, player: str, life: int) -> None:
        self._write(f"{spell_player(player)} starts at {life} life")

    def start_object(self, player: str, obj: Ref, zone: Zone) -> None:
        """Introduces an object that was there before the log began. Cards in libraries need no introduction."""
        self._write(f"{self._spell(obj)} ({spell_player(player)}) starts {PLACES[zone]}")

    def create(self, player: str, obj: Ref, zone: Zone = "battlefield") -> None:
        """A token, an emblem or a copy of a card."""
        self._write(f"{spell_player(player)} creates {self._spell(obj)} {PLACES[zone]}")

    def move(self, player: str, obj: Ref, origin: Zone, destination: Zone, new_id: int | None, how: str = "") -> None:
        """`obj` has its old id. `player` controls it where it arrives, or else owns it. `how` is "drawn" or so."""
        new = "" if new_id in (None, obj.id) else f" as #{new_id}"
        remark = how and f" [{spell_phrase(how)}]"
        self._write(f"{self._spell(obj)} ({spell_player(player)}) moves from {origin} to {destination}{new}{remark}")

    def life(self, player: str, change: int, total: int) -> None:
        self._write(f"{spell_player(player)} {'loses' if change < 0 else 'gains'} {abs(change)} life (now {total})")

    def damage(self, source: Ref, recipient: Target, amount: int, *, combat: bool = False) -> None:
        kind = "combat damage" if combat else "damage"
        self._write(f"{self._spell(source)} deals {amount} {kind} to {self._spell(recipient)}")

    def counters(self, holder: Target, kind: str, change: int, total: int) -> None:
        counters = _spell_counters(kind, str(abs(change)))
        self._write(f"{self._spell(holder)} {'loses' if change < 0 else 'gets'} {counters} (now {total})")

    def tap(self, permanent: Ref) -> None:
        self._write(f"{self._spell(permanent)} taps")

    def untap(self, permanent: Ref) -> None:
        self._write(f"{self._spell(permanent)} untaps")

    def add_mana(self, player: str, mana: str, source: Ref) -> None:
        self._write(f"{spell_player(player)} adds {spell_word(mana)} with {self._spell(source)}")

    def attack(self, attacker: Ref, defender: Target) -> None:
        self._write(f"{self._spell(attacker)} attacks {self._spell(defender)}")

    def block(self, blocker: Ref, attacker: Ref) -> None:
        self._write(f"{self._spell(blocker)} blocks {self._spell(attacker)}")

    def gain_control(self, player: str, permanent: Ref) -> None:
        self._write(f"{spell_player(player)} gains control of {self._spell(permanent)}")

    def reveal(self, player: str, card: Ref) -> None:
        self._write(f"{spell_player(player)} reveals {self._spell(card)}")

    def status(self, status: Status) -> None:
        """States all that there is to say of an object, for a change that no other line tells."""
        owner = "" if status.owner == status.controller else f", owned by {spell_player(status.owner)}"
        facts = [
            PLACES[status.zone],
            status.size,
            status.face_down and "face down",
            status.phased_out and "phased out",
            status.tapped and "tapped",
            *(_spell_counters(kind, count) for kind, count in status.counters),
            status.attached_to is not None and f"attached to {self._spell(status.attached_to)}",
            status.attacking is not None and f"attacking {self._spell(status.attacking)}",
            bool(status.blocking) and f"blocking {self._spell_all(status.blocking)}",
        ]
        stated = ", ".join(fact for fact in facts if fact)
        self._write(f"{self._spell(status.ref)} ({spell_player(status.controller)}{owner}) is now {stated}")

    def note(self, text: str, about: Sequence[Target] = ()) -> None:
        """Any other happening. It joins the history of the objects that it is `about`."""
        subjects = f" on {self._spell_all(about)}" if about else ""
        self._write(f"Note{subjects}: {quote(text)}")

    def _spell(self, target: Target) -> str:
        if isinstance(target, str):
            return spell_player(target)
        stacked = self._ever_stacked.get(target.id)
        if stacked and stacked.text:
            return f"{'trigger' if stacked.is_trigger else 'ability'} #{target.id}"
        return f"{spell_name(target.name)} #{target.id}"

    def _spell_all(self, targets: Sequence[Target]) -> str:
        return " & ".join(map(self._spell, targets))

    def _entry(
        self, id: int, label: str, player: str, text: str, choices: Sequence[str], targets: Sequence[Target]
    ) -> Entry:
        chosen = ", ".join(map(spell_phrase, choices))
        return Entry(id, label, spell_player(player), "", text, chosen, self._spell_all(targets))

    def _on_stack(self, id: int) -> Entry:
        if id not in self._stack:
            raise ValueError(f"the log has no #{id} on the stack")
        return self._stack[id]

    def _cause(self) -> Entry:
        if self._resolving is None:
            raise ValueError("the log has no object resolving")
        return self._resolving

    def _act(self, player: str) -> None:
        if self._resolving is None:  # CR 608.2g: no priority is needed during a resolution
            self.priority(player)
            self._holder = None
            self._unwritten_passes.clear()

    def _put(self, entry: Entry, action: str) -> None:
        self._store(entry, f"{entry.controller} {action}{entry.details}")

    def _store(self, entry: Entry, line: str) -> None:
        self._stack[entry.id] = self._ever_stacked[entry.id] = entry
        self._write_event(line)

    def _leave(self, id: int, reason: str) -> None:
        self._write_event(f"{self._on_stack(id).label} {reason}")
        del self._stack[id]

    def _end_step(self) -> None:
        self._show_changes()
        self._holder = None
        self._unwritten_heading = ""
        self._unwritten_passes.clear()

    def _end(self, line: str) -> None:
        if self._unsealed_from is not None:
            self._snapshot(sealed=True)
        self.lines += ["", line]

    def _show_changes(self) -> None:
        if self._changed:
            self._snapshot(sealed=not self._stack)

    def _snapshot(self, *, sealed: bool) -> None:
        heading = "Stack:" if self._stack else "Stack: empty"
        if sealed and self._unsealed_from is not None:
            seal = 0
            for line in self.lines[self._unsealed_from :]:
                seal = extend_seal(seal, line.lstrip(" "))
            heading += f" (seal {seal:08x})"
            self._unsealed_from = None
        self._write_alone(heading)
        for position, entry in enumerate(reversed(self._stack.values()), 1):
            self._write_alone(f"  {position}. {entry}")
        self._changed = False

    def _write_event(self, line: str) -> None:
        self._write(line)
        self._changed = True
        if self._unsealed_from is None:
            self._unsealed_from = len(self.lines) - 1

    def _write(self, line: str) -> None:
        self._write_alone(JOINER + line if self._is_joining else line)
        self._is_joining = self._is_at_once

    def _write_alone(self, line: str) -> None:
        if self._unwritten_heading:
            self._write_heading()
        self.lines.append(self._indent + line)
        self._is_joining = False

    def _write_heading(self) -> None:
        self.lines.append(f"  {self._unwritten_heading}")
        self._unwritten_heading = ""


def _spell_counters(kind: str, count: str) -> str:
    return f"{count} {spell_word(kind)} counter{'' if count == '1' else 's'}"
