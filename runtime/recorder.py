"""Writes the log of a game as it is played."""

from collections.abc import Callable
from functools import partial
from typing import ParamSpec

from cardc.runtime.casting.activation import Use
from cardc.runtime.effects import events as ev
from cardc.runtime.game import Game
from cardc.runtime.log.writer import LogWriter, Ref, Target
from cardc.runtime.model.abilities import ManaAbility, Triggered
from cardc.runtime.model.objects import Entity, GameObject
from cardc.runtime.model.prompts import PASS, Action
from cardc.terms.words import BATTLEFIELD, LIBRARY, OUTSIDE, STACK

Write = Callable[[], None]
P = ParamSpec("P")


class Recorder:
    """Give it a game whose stack is empty, and call its `apply` in place of the game's."""

    def __init__(self, game: Game) -> None:
        state = game.state
        if state.stack:
            raise ValueError("a log must begin with an empty stack")
        self._game, self._turn = game, state.turn
        self.log = log = LogWriter([player.name for player in state.players])
        # Only the end of a resolution shows whether it began (CR 608.2a, 608.2b), so its lines are held until then.
        self._top: GameObject | None = None
        self._held: list[Write] = []
        self._departures: dict[int, Write] = {}  # the engine moves a spell's card before saying why it left
        for player in state.players:
            log.start_life(player.name, player.life)
        zones = [cards for player in state.players for zone, cards in player.zones.items() if zone != LIBRARY]
        for cards in (state.battlefield, *zones):
            for obj in cards:
                log.start_object(obj.controller.name, _ref(obj), obj.zone)
        log.turn(state.turn, state.active.name)
        log.step(state.step)
        state.observers.append(self._observe)

    def apply(self, action: Action) -> None:
        prompt, state = self._game.waiting_for, self._game.state
        if prompt and prompt.purpose == "priority" and action in prompt.answers:
            self._end_resolution()
            player, taken = prompt.player.name, prompt.answers[action]
            self.log.priority(player)
            if action == PASS:
                self.log.passes(player)
                if state.stack and state.passes + 1 >= len(state.in_turn_order):
                    self._top = state.stack[-1]
            elif isinstance(taken, Use) and isinstance(taken.ability, ManaAbility):
                self.log.mana_ability(player, _ref(taken.source))
        self._game.apply(action)

    def finish(self, reason: str) -> str:
        """The whole log. `reason` says why play stopped, if the game is not over."""
        self._end_resolution()
        if self._game.state.over:
            self.log.game_over(self._game.winner.name if self._game.winner else None)
        else:
            self.log.stop(reason)
        return self.log.text()

    def _write(self, method: Callable[P, None], *args: P.args, **kwargs: P.kwargs) -> None:
        if self._top:
            self._held.append(partial(method, *args, **kwargs))
        else:
            method(*args, **kwargs)

    def _release(self) -> None:
        held, self._held, self._top = self._held, [], None
        for write in held:
            write()

    def _end_resolution(self) -> None:
        if self._top:
            self.log.resolving(self._top.id)
            self._release()
            self.log.resolved()

    def _observe(self, event: ev.Event) -> None:
        log, write = self.log, self._write
        match event:
            case ev.StepBegins(player, step):
                if self._turn != self._game.state.turn:
                    self._turn = self._game.state.turn
                    write(log.turn, self._turn, player.name)
                write(log.step, step)
            case ev.PutOnStack(obj):
                self._put(obj)
            case ev.LeftStack():
                self._left(event)
            case ev.Arrived(new, old, player, cause):
                if cause == "play":
                    write(log.play_land, player.name, _ref(old))
                how = "" if cause in ("effect", "resolve", "play", "cast") else cause
                move = partial(log.move, new.controller.name, _ref(old), old.zone, new.zone, new.id, how)
                if old is self._top and new.zone == BATTLEFIELD:  # the counters that it enters with need its new id
                    self._end_resolution()
                    move()
                elif old.zone == STACK:
                    self._departures[old.id] = move
                elif old.zone == OUTSIDE:
                    write(log.create, new.controller.name, _ref(new), new.zone)
                else:
                    write(move)
            case ev.Damage(source, recipient, amount, combat):
                write(log.damage, _ref(source), _target(recipient), amount, combat=combat)
            case ev.LifeGain(player, amount):
                write(log.life, player.name, amount, player.life)
            case ev.LifeLoss(player, amount):
                write(log.life, player.name, -amount, player.life)
            case ev.CountersPut(holder, _, kind, amount):
                write(log.counters, _target(holder), kind, amount, holder.counters.get(kind, 0))
            case ev.CountersRemoved(holder, kind, amount):
                write(log.counters, _target(holder), kind, -amount, holder.counters.get(kind, 0))
            case ev.Tapping(obj):
                write(log.tap, _ref(obj))
            case ev.Untapping(obj):
                write(log.untap, _ref(obj))
            case ev.ManaAdded(source, player, mana) if mana:
                write(log.add_mana, player.name, "".join(f"{{{symbol}}}" for symbol in mana), _ref(source))
            case ev.Attack(attacker, defender):
                write(log.attack, _ref(attacker), _target(defender))
            case ev.Block(blocker, attacker):
                write(log.block, _ref(blocker), _ref(attacker))
            case ev.Defeat(player):
                write(log.player_leaves, player.name, "lost")

    def _put(self, obj: GameObject) -> None:
        ctx, player, ability = obj.context, obj.controller.name, obj.ability
        assert ctx is not None
        targets = [_target(entity) for part in ctx.announced for group in part.targets for entity in group]
        choices = [*obj.cast.paid, *([f"X={ctx.x}"] if ctx.x else [])]
        if ability is None:
            self._write(self.log.cast, player, _ref(obj), choices, targets)
        elif isinstance(ability, Triggered):
            self._end_resolution()
            self.log.trigger(player, obj.id, _ref(ctx.source), ability.text, choices, targets)
        else:
            self._write(self.log.activate, player, obj.id, _ref(ctx.source), ability.text, choices, targets)

    def _left(self, event: ev.LeftStack) -> None:
        log, obj = self.log, event.subject
        if event.reason == "resolved":
            self._end_resolution()
        elif event.reason == "illegal targets":
            log.targets_illegal(obj.id)
            self._release()
        elif event.reason == "countered":
            self._write(log.countered, obj.id)
        elif event.detail == "its condition no longer holds":
            log.removed_condition_false(obj.id)
            self._release()
        elif event.detail == "no legal choices":
            log.removed_no_choices(obj.id)
        elif event.detail:
            self._write(log.removed_with_player, obj.id, (obj.owner if obj.owner.lost else obj.controller).name)
        else:
            self._write(log.removed_by_effect, obj.id)
        if move := self._departures.pop(obj.id, None):
            self._write(move)


def _ref(obj: GameObject) -> Ref:
    return Ref(obj.id, obj.name)


def _target(entity: Entity) -> Target:
    return _ref(entity) if isinstance(entity, GameObject) else entity.name
