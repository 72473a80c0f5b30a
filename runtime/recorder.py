"""Writes the log of a game as it is played."""

from collections import Counter
from collections.abc import Iterator

from cardc.runtime.casting.activation import SpecialAction, Use
from cardc.runtime.casting.ways_to_play import Way
from cardc.runtime.log.board import AFTER_ATTACKERS
from cardc.runtime.log.writer import LogWriter, Target
from cardc.runtime.model import events as ev
from cardc.runtime.model.abilities import Activated, ManaAbility, Modes, SpellAbility, Triggered
from cardc.runtime.model.events.narration import MomentEnds, PriorityUsed, ResolutionBegins, ResolutionEnds
from cardc.runtime.model.objects import Entity, GameObject, Player
from cardc.runtime.model.prompts import PASS
from cardc.runtime.model.state import GameState
from cardc.runtime.recording.board_lines import BoardLines
from cardc.runtime.recording.event_lines import EventLines
from cardc.runtime.verbs.queries import targets_of
from cardc.terms.words import BATTLEFIELD, OUTSIDE, STACK

_MOMENT_ENDERS = (MomentEnds, PriorityUsed, ResolutionBegins, ResolutionEnds)


class Recorder:
    """Observes a game from a moment when its stack is empty. `finish` gives the log."""

    def __init__(self, state: GameState, *, all_priority: bool = False) -> None:
        """`all_priority` keeps the optional lines: priority over an empty stack, and steps in which nothing happens."""
        if state.stack:
            raise ValueError("a log must begin with an empty stack")
        self._state, self._turn = state, state.turn
        self.log = log = LogWriter([player.name for player in state.players], all_priority=all_priority)
        self._event_lines = EventLines(log, state)
        self._resolving = False
        self._announced: PriorityUsed | None = None  # it may yet be abandoned, so its line waits for its first event
        self._source: GameObject | None = None  # of whatever was announced last
        self._special: str | None = None
        self._departures: dict[int, ev.Arrived] = {}  # the engine moves a spell's card before saying why it left
        self._arrivals: dict[int, ev.Arrived] = {}  # and before saying that it is cast
        self._targets: dict[int, list[Entity]] = {}
        self._controllers: dict[int, Player] = {}
        self._moment: list[ev.Event] = []
        self._just_passed = False
        self._board_lines = BoardLines(log, state, self._event_lines)
        with log.at_once(with_last_line=True):
            self._board_lines.reconcile()
        if state.turn:
            log.turn(state.turn, state.active.name)
            log.step(state.step)
            if self._board_lines.board.in_combat:  # which a new turn's heading ends
                with log.at_once(with_last_line=True):
                    self._board_lines.reconcile()
        for player in state.players:
            if player.lost:
                log.player_leaves(player.name, "before the log began")
        state.observers.append(self._observe)

    def finish(self, reason: str) -> str:
        """The whole log. `reason` says why play stopped, if the game itself could go on."""
        state = self._state
        state.observers.remove(self._observe)
        self._write_departures(*self._departures)
        self._write_moment()
        if state.over:
            self.log.game_over(state.winner.name if state.winner else None)
        else:
            self.log.stop(state.stop_reason or reason)
        return self.log.text()

    def _observe(self, event: ev.Event) -> None:
        if not isinstance(event, _MOMENT_ENDERS):
            self._moment.append(event)
            return
        if not (self._just_passed and isinstance(event, PriorityUsed)):  # nothing happens between two passes
            self._write_moment()
        self._just_passed = isinstance(event, PriorityUsed) and event.taken == PASS
        if isinstance(event, PriorityUsed):
            self._use_priority(event)
        elif isinstance(event, ResolutionBegins):
            self._resolving = True
            self.log.resolving(event.subject.id)
        elif isinstance(event, ResolutionEnds):
            self._end_resolution()

    def _write_moment(self) -> None:
        """Writes the events that happened at once, and whatever else has changed, as lines of one moment."""
        events, self._moment, written = self._moment, [], len(self.log.lines)
        was_resolving = self._resolving
        with self.log.at_once():
            for event in events:
                self._write(event)
            if self._departures and len(self.log.lines) == written:
                return  # the next event says why they left
            self._write_departures(*self._departures)
            self._follow_stack(was_resolving)
            self._board_lines.reconcile()

    def _write(self, event: ev.Event) -> None:
        if self._announced:
            self._write_action(self._announced.player, self._announced.taken)
        if self._departures and not isinstance(event, ev.LeftStack | ev.ZoneChange | ev.Arrived):
            self._write_departures(*self._departures)
        match event:
            case ev.StepBegins(player, step):
                if self._turn != self._state.turn:
                    self._turn = self._state.turn
                    self.log.turn(self._turn, player.name)
                    self._board_lines.reconcile()
                self.log.step(step, needed=bool(self._board_lines.board.in_combat) and step not in AFTER_ATTACKERS)
            case ev.PutOnStack(obj):
                self._put(obj)
            case ev.LeftStack():
                self._left(event)
            case ev.Arrived(new) if new.zone == OUTSIDE and new.owner.lost:
                pass  # the line for its owner's leaving has said it
            case ev.Arrived(new, _, _, "cast"):
                self._arrivals[new.id] = event
            case ev.Arrived(_, old) if old.zone == STACK and event.destination != BATTLEFIELD:
                self._departures[old.id] = event
            case ev.Arrived():
                self._write_departures(*self._departures)
                self._event_lines.move(event)
            case ev.Defeat(player):
                self.log.player_leaves(player.name, "conceded" if event.conceded else "lost")
            case ev.PlayerAction(_, name) if name == self._special:
                self._special = None  # its own line has been written
            case _:
                self._event_lines.write(event)

    def _use_priority(self, used: PriorityUsed) -> None:
        self._announced = None if used.taken == PASS else used
        if self._announced:
            self.log.priority(used.player.name)
        else:
            self.log.passes(used.player.name)

    def _write_action(self, player: Player, taken: object) -> None:
        self._announced = None
        if isinstance(taken, Way):
            self._source = taken.card
        elif isinstance(taken, Use):
            self._source, ability = taken
            if isinstance(ability, ManaAbility):
                self.log.mana_ability(player.name, self._event_lines.ref(taken.source))
            elif isinstance(ability, SpecialAction):
                source = None if taken.source.zone == OUTSIDE else self._event_lines.ref(taken.source)
                self._special = ability.keyword
                self.log.special_action(player.name, ability.keyword or ability.text, source)

    def _put(self, obj: GameObject) -> None:
        ctx, player, ability, log = obj.context, obj.controller.name, obj.ability, self.log
        assert ctx is not None
        self._controllers[obj.id] = obj.controller
        choices, targets = list(_choices(obj)), self._aim(obj)
        stacked, source = self._event_lines.introduce(obj), ctx.source
        if obj.copy_of is not None:
            log.copy(player, obj.id, obj.copy_of, targets)
        elif ability is None:
            log.cast(player, stacked, choices, targets)
            if arrival := self._arrivals.pop(obj.id, None):
                self._event_lines.move(arrival)
        elif isinstance(ability, Triggered):
            # One that the rules make, such as the monarch's, has no source (CR 725.2).
            of = None if source.zone == OUTSIDE else self._event_lines.ref(source)
            log.trigger(player, obj.id, of, ability.text, choices, targets)
        else:
            log.activate(player, obj.id, self._event_lines.ref(source), ability.text, choices, targets)

    def _aim(self, obj: GameObject) -> list[Target]:
        self._targets[obj.id] = targets = targets_of(obj)
        return [self._event_lines.target(entity) for entity in targets]

    def _left(self, event: ev.LeftStack) -> None:
        log, obj = self.log, event.subject
        if event.reason == "resolved":
            self._end_resolution()
        elif event.reason == "illegal targets":
            log.targets_illegal(obj.id)
        elif event.reason == "countered":
            log.countered(obj.id)
        elif event.detail == "its condition no longer holds":
            log.removed_condition_false(obj.id)
        elif event.detail == "no legal choices":
            log.removed_no_choices(obj.id)
        elif event.detail.endswith("left the game"):
            log.removed_with_player(obj.id, (obj.owner if obj.owner.lost else obj.controller).name)
        else:
            paid_for = None if self._resolving else self._source
            log.removed_by_effect(obj.id, self._event_lines.ref(paid_for) if paid_for else None)
        del self._targets[obj.id], self._controllers[obj.id]
        self._write_departures(obj.id)

    def _end_resolution(self) -> None:
        if self._resolving:
            self._resolving = False
            self.log.resolved()

    def _write_departures(self, *ids: int) -> None:
        for id in ids:
            if move := self._departures.pop(id, None):
                self._event_lines.move(move)

    def _follow_stack(self, was_resolving: bool) -> None:
        """No event tells of a change of controller or of targets."""
        stack = self._state.stack
        for obj in stack:
            if obj.id in self._targets:
                if self._controllers[obj.id] is not obj.controller:
                    self._controllers[obj.id] = obj.controller
                    self.log.change_controller(obj.id, obj.controller.name)
                may_be_aimed_anew = was_resolving or obj is stack[-1]  # CR 702.103e
                if may_be_aimed_anew and targets_of(obj) != self._targets[obj.id]:
                    self.log.change_targets(obj.id, self._aim(obj))


def _choices(obj: GameObject) -> Iterator[str]:
    """What was decided as it went on the stack, apart from targets (CR 601.2b, 601.2d)."""
    ctx, ability = obj.context, obj.ability
    assert ctx is not None
    spell_effects = (each.effect for each in obj.abilities.other if isinstance(each, SpellAbility))
    effect = ability.effect if ability else next(spell_effects, None)
    if isinstance(effect, Modes):
        chosen = [part.instructions for part in ctx.announced if part.instructions in effect.modes]
        yield from (f"mode {effect.modes.index(mode) + 1}" for mode in chosen)
    for keyword, times in Counter(filter(None, obj.cast.paid)).items():
        yield ("kicked" if keyword.endswith("kicker") else keyword) + (f" {times} times" if times > 1 else "")
    has_x = isinstance(ability, Activated) and any(cost.has_x for cost in ability.costs)
    if ctx.x or has_x or (obj.face.cost and obj.face.cost.xs):
        yield f"X={ctx.x}"
    for part in ctx.announced:
        if part.shares:
            yield f"divided {'/'.join(map(str, part.shares.values()))}"
