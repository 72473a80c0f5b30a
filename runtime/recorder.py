"""Writes the log of a game as it is played."""

from collections import Counter
from collections.abc import Iterator

from cardc.runtime.casting.activation import Use
from cardc.runtime.casting.announce import targets_of
from cardc.runtime.effects import events as ev
from cardc.runtime.log.writer import LogWriter, Ref, Target
from cardc.runtime.model.abilities import Activated, ManaAbility, Modes, SpellAbility, Triggered
from cardc.runtime.model.objects import Entity, GameObject, Player
from cardc.runtime.model.prompts import PASS
from cardc.runtime.model.state import GameState
from cardc.runtime.narration import PriorityUsed, ResolutionBegins, ResolutionEnds
from cardc.terms.words import BATTLEFIELD, LIBRARY, OUTSIDE, STACK

_UNREMARKED_CAUSES = ("effect", "resolve", "play", "cast")


class Recorder:
    """Observes a game from a moment when its stack is empty. `finish` gives the log."""

    def __init__(self, state: GameState) -> None:
        if state.stack:
            raise ValueError("a log must begin with an empty stack")
        self._state, self._turn = state, state.turn
        self.log = log = LogWriter([player.name for player in state.players])
        self._resolving: GameObject | None = None
        self._departure: ev.Arrived | None = None  # the engine moves a spell's card before saying why it left
        self._controllers: dict[int, Player] = {}
        self._targets: dict[int, list[Entity]] = {}
        for player in state.players:
            log.start_life(player.name, player.life)
        zones = [cards for player in state.players for zone, cards in player.zones.items() if zone != LIBRARY]
        for cards in (state.battlefield, *zones):
            for obj in cards:
                log.start_object(obj.controller.name, _ref(obj), obj.zone)
        self._controllers = {obj.id: obj.controller for obj in state.battlefield}
        if state.turn:
            log.turn(state.turn, state.active.name)
            log.step(state.step)
        state.observers.append(self._observe)

    def finish(self, reason: str) -> str:
        """The whole log. `reason` says why play stopped, if the game is not over."""
        state = self._state
        state.observers.remove(self._observe)
        if state.over:
            self.log.game_over(state.winner.name if state.winner else None)
        else:
            self.log.stop(reason)
        return self.log.text()

    def _observe(self, event: ev.Event) -> None:
        log = self.log
        if not isinstance(event, ev.LeftStack):
            self._write_departure()
        match event:
            case PriorityUsed(player, taken):
                self._note_changes()
                self._use_priority(player.name, taken)
            case ev.StepBegins(player, step):
                self._note_changes()
                if self._turn != self._state.turn:
                    self._turn = self._state.turn
                    log.turn(self._turn, player.name)
                log.step(step)
            case ev.PutOnStack(obj):
                self._put(obj)
            case ResolutionBegins(obj):
                self._resolving = obj
                log.resolving(obj.id)
            case ResolutionEnds():
                self._end_resolution()
            case ev.LeftStack():
                self._left(event)
            case ev.Arrived() if event.origin == STACK and event.destination != BATTLEFIELD:
                self._departure = event
            case ev.Arrived():
                self._move(event)
            case ev.Defeat(player):
                log.player_leaves(player.name, "lost")
            case _:
                _write_happening(log, event)

    def _use_priority(self, player: str, taken: object) -> None:
        self.log.priority(player)
        if taken == PASS:
            self.log.passes(player)
        elif isinstance(taken, Use) and isinstance(taken.ability, ManaAbility):
            self.log.mana_ability(player, _ref(taken.source))

    def _put(self, obj: GameObject) -> None:
        ctx, player, ability = obj.context, obj.controller.name, obj.ability
        assert ctx is not None
        self._controllers[obj.id], self._targets[obj.id] = obj.controller, targets_of(obj)
        choices, targets = list(_choices(obj)), [_target(entity) for entity in self._targets[obj.id]]
        if "copy of" in obj.notes:
            self.log.copy(player, obj.id, obj.notes["copy of"], targets)
        elif ability is None:
            self.log.cast(player, _ref(obj), choices, targets)
        elif isinstance(ability, Triggered):
            self._note_changes()
            self.log.trigger(player, obj.id, _ref(ctx.source), ability.text, choices, targets)
        else:
            self.log.activate(player, obj.id, _ref(ctx.source), ability.text, choices, targets)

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
            log.removed_by_effect(obj.id)
        del self._targets[obj.id]
        self._write_departure()

    def _end_resolution(self) -> None:
        if self._resolving:
            self._note_changes()
            self._resolving = None
            self.log.resolved()

    def _write_departure(self) -> None:
        if move := self._departure:
            self._departure = None
            self._move(move)

    def _move(self, move: ev.Arrived) -> None:
        new, old = move.subject, move.other
        player = new.base_controller
        self._controllers[new.id] = player
        if move.cause == "play":
            self.log.play_land(move.player.name, _ref(old))
        if old.zone == OUTSIDE:
            self.log.create(player.name, _ref(new), new.zone)
        else:
            how = "" if move.cause in _UNREMARKED_CAUSES else move.cause
            self.log.move(player.name, _ref(old), old.zone, new.zone, new.id, how)

    def _note_changes(self) -> None:
        """Control is a result of the layers and targets are a part of a context, so no event tells of their changes."""
        state, log = self._state, self.log
        stacked = [obj for obj in state.stack if obj.id in self._targets]
        for obj in (*state.battlefield, *stacked):
            if self._controllers.setdefault(obj.id, obj.controller) is not obj.controller:
                self._controllers[obj.id] = obj.controller
                if obj.zone == STACK:
                    log.change_controller(obj.id, obj.controller.name)
                else:
                    log.gain_control(obj.controller.name, _ref(obj))
        for obj in stacked if self._resolving else ():
            if (targets := targets_of(obj)) != self._targets[obj.id]:
                self._targets[obj.id] = targets
                log.change_targets(obj.id, [_target(entity) for entity in targets])


def _write_happening(log: LogWriter, event: ev.Event) -> None:
    match event:
        case ev.Damage(source, recipient, amount, combat):
            log.damage(_ref(source), _target(recipient), amount, combat=combat)
        case ev.LifeGain(player, amount):
            log.life(player.name, amount, player.life)
        case ev.LifeLoss(player, amount):
            log.life(player.name, -amount, player.life)
        case ev.CountersPut(holder, _, kind, amount):
            log.counters(_target(holder), kind, amount, holder.counters.get(kind, 0))
        case ev.CountersRemoved(holder, kind, amount):
            log.counters(_target(holder), kind, -amount, holder.counters.get(kind, 0))
        case ev.Tapping(obj):
            log.tap(_ref(obj))
        case ev.Untapping(obj):
            log.untap(_ref(obj))
        case ev.ManaAdded(source, player, mana) if mana:
            log.add_mana(player.name, "".join(f"{{{symbol}}}" for symbol in mana), _ref(source))
        case ev.Attack(attacker, defender):
            log.attack(_ref(attacker), _target(defender))
        case ev.Block(blocker, attacker):
            log.block(_ref(blocker), _ref(attacker))
        case ev.Reveal(card, player):
            log.reveal(player.name, _ref(card))
        case ev.Look(card, player):
            log.note(f"{player.name} looks at it", [_ref(card)])
        case ev.Attachment(obj, host):
            log.note("becomes attached", [_ref(obj), _target(host)])
        case ev.Transformation(obj):
            log.note("transforms", [_ref(obj)])
        case ev.PlayerAction(player, name):
            log.note(name, [player.name])


def _choices(obj: GameObject) -> Iterator[str]:
    """What was decided as it went on the stack, apart from targets (CR 601.2b, 601.2d)."""
    ctx, ability = obj.context, obj.ability
    assert ctx is not None
    spell_effects = (each.effect for each in obj.abilities.other if isinstance(each, SpellAbility))
    effect = ability.effect if ability else next(spell_effects, None)
    if isinstance(effect, Modes):
        yield from (f"mode {effect.modes.index(part.instructions) + 1}" for part in ctx.announced)
    for keyword, times in Counter(obj.cast.paid).items():
        yield ("kicked" if keyword.endswith("kicker") else keyword) + (f" {times} times" if times > 1 else "")
    has_x = any(cost.has_x for cost in ability.costs) if isinstance(ability, Activated) else False
    if ctx.x or has_x or (obj.face.cost and obj.face.cost.xs):
        yield f"X={ctx.x}"
    for part in ctx.announced:
        if part.shares:
            yield f"divided {'/'.join(map(str, part.shares.values()))}"


def _ref(obj: GameObject) -> Ref:
    return Ref(obj.id, obj.name)


def _target(entity: Entity) -> Target:
    return _ref(entity) if isinstance(entity, GameObject) else entity.name
