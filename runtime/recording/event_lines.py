"""Logs what a game's events did, apart from the stack and priority, and keeps track of the objects that it has named."""

import re

from cardc.runtime.casting.activation import SpecialActionTaken
from cardc.runtime.casting.copies import SpellCopied
from cardc.runtime.log.status import FACE_DOWN_PREFIX, Ref, Target
from cardc.runtime.log.writer import LogWriter
from cardc.runtime.model import events as ev
from cardc.runtime.model.cards import Card, Face
from cardc.runtime.model.forms import is_face_down
from cardc.runtime.model.knowledge import HIDDEN_ZONES
from cardc.runtime.model.objects import Entity, GameObject, Player
from cardc.runtime.model.state import GameState
from cardc.terms.words import BATTLEFIELD, LIBRARY, OUTSIDE, STACK

_UNREMARKED_CAUSES = ("effect", "resolve", "play", "cast")
_TOLD_BY_OTHER_LINES = (
    *(ev.ZoneChange, ev.Entry, ev.Destruction, ev.Draw, ev.Milling, ev.TokenCreation),
    *(ev.SpellCast, ev.Activation, ev.Targeting, SpellCopied, SpecialActionTaken),
    *(ev.BecomesBlocked, ev.Unblocked, ev.ManaAdded, ev.ManaSpent, ev.LifePaid),
)
_ROLES = ("player", "subject", "recipient", "other")


class EventLines:
    def __init__(self, log: LogWriter, state: GameState) -> None:
        self._log = log
        self._introduced: set[int] = set()
        self._first_ids: dict[GameObject, int] = {}
        """A hidden card gets a new id when it is shown, and a log keeps to the one that it gave first."""
        for player in state.players:
            log.start_life(player.name, player.life)
        zones = [cards for player in state.players for zone, cards in player.zones.items() if zone != LIBRARY]
        for obj in (obj for cards in (state.battlefield, state.phased_out, *zones) for obj in cards):
            with log.at_once():
                log.start_object(obj.controller.name, self.introduce(obj), obj.zone)
                if obj.tapped:
                    log.tap(self.ref(obj))
                for kind, count in obj.counters.items():
                    log.counters(self.ref(obj), kind, count, count)

    def knows(self, obj: GameObject) -> bool:
        return obj.id in self._introduced or obj in self._first_ids

    def introduce(self, obj: GameObject) -> Ref:
        """For the line that gives an object its id."""
        id = self._first_ids.setdefault(obj, obj.id) if obj.zone in HIDDEN_ZONES else obj.id
        self._introduced.add(id)
        return Ref(id, _name(obj))

    def discover(self, obj: GameObject) -> None:
        """Introduces an object that came to be where it is with no event."""
        if not self.knows(obj):
            if obj.token:
                self._log.create(obj.owner.name, self.introduce(obj), obj.zone)
            else:
                self._log.start_object(obj.owner.name, self.introduce(obj), obj.zone)

    def ref(self, obj: GameObject) -> Ref:
        """For any other line. A card in a library, or a copy of a card, is introduced when it first matters."""
        if obj.token or obj.zone in (LIBRARY, OUTSIDE):
            self.discover(obj)
        return Ref(self._first_ids.get(obj, obj.id), _name(obj))

    def target(self, entity: Entity) -> Target:
        return self.ref(entity) if isinstance(entity, GameObject) else entity.name

    def move(self, move: ev.Arrived) -> None:
        new, old, log = move.subject, move.other, self._log
        player = new.base_controller.name
        if move.cause == "play":
            log.play_land(move.player.name, self.ref(old))
        if old.zone == OUTSIDE and not self.knows(old):
            log.create(player, self.introduce(new), new.zone)
        else:
            # A move out of a library needs no introduction.
            before = self.introduce(old) if old.zone == LIBRARY and not old.token else self.ref(old)
            how = "" if move.cause in _UNREMARKED_CAUSES else move.cause
            log.move(player, before, old.zone, new.zone, self.introduce(new).id, how)
        if new.tapped:
            log.tap(self.ref(new))

    def write(self, event: ev.Event) -> None:
        log, ref, target = self._log, self.ref, self.target
        if self._is_premature(event):
            return
        match event:
            case ev.Damage(source, recipient, amount, combat):
                log.damage(ref(source), target(recipient), amount, combat=combat)
            case ev.LifeGain(player, amount):
                log.life(player.name, amount, player.life)
            case ev.LifeLoss(player, amount):
                log.life(player.name, -amount, player.life)
            case ev.CountersPut(holder, _, kind, amount):
                log.counters(target(holder), kind, amount, holder.counters.get(kind, 0))
            case ev.CountersRemoved(holder, kind, amount):
                log.counters(target(holder), kind, -amount, holder.counters.get(kind, 0))
            case ev.Tapping(obj):
                log.tap(ref(obj))
            case ev.Untapping(obj):
                log.untap(ref(obj))
            case ev.ManaAdded(source, player, mana) if mana:
                log.add_mana(player.name, "".join(f"{{{symbol}}}" for symbol in mana), ref(source))
            case ev.Attack(attacker, defender):
                log.attack(ref(attacker), target(defender))
            case ev.Block(blocker, attacker):
                log.block(ref(blocker), ref(attacker))
            case ev.Reveal(card, player):
                log.reveal(player.name, self.introduce(card) if card.zone == LIBRARY else ref(card))
            case ev.Look(card, player):
                log.note("looks at it", [player.name, ref(card)])
            case ev.PlayerAction(name="" | "commit a crime"):
                pass  # the line that gives the targets has said it
            case _ if not isinstance(event, _TOLD_BY_OTHER_LINES):
                log.note(_described(event), [target(entity) for entity in _involved(event)])

    def _is_premature(self, event: ev.Event) -> bool:
        """A spell being paid for, or a permanent about to enter, has no id in the log yet. It is told by its name."""
        involved = _involved(event)
        early: list[Entity] = [
            obj
            for obj in involved
            if isinstance(obj, GameObject) and not self.knows(obj) and obj.zone in (BATTLEFIELD, STACK)
        ]
        if early and not isinstance(event, _TOLD_BY_OTHER_LINES):
            names = ", ".join(obj.name for obj in early)
            self._log.note(f"{_described(event)} ({names})", [self.target(e) for e in involved if e not in early])
        return bool(early)


def _name(obj: GameObject) -> str:
    """A face-down object has no name (CR 708.2a), but the log hides nothing, as it shows every card that is drawn."""
    if obj.name:
        return obj.name
    if is_face_down(obj):
        return FACE_DOWN_PREFIX + obj.card.name
    return f"Nameless {obj.card.name}" if obj.zone == BATTLEFIELD else obj.card.name  # as a copy of one is


def _involved(event: ev.Event) -> list[Entity]:
    values = [*(getattr(event, role, None) for role in _ROLES), *vars(event).values()]
    return list(dict.fromkeys(value for value in values if isinstance(value, GameObject | Player)))


def _described(event: ev.Event) -> str:
    """From its class and fields, so that a new kind of event is logged without a word here: "die roll, amount 17"."""
    words = [getattr(event, "name", "") or re.sub(r"(?<=[a-z])(?=[A-Z])", " ", type(event).__name__).lower()]
    for field in getattr(event, "__match_args__", ()):
        value = getattr(event, field)
        if isinstance(value, bool):
            words.append(field if value else f"not {field}")
        elif isinstance(value, int) and value:
            words.append(f"{field} {value}")
        elif isinstance(value, str | Card | Face) and field != "name":
            words.append(value if isinstance(value, str) else value.name)
    return ", ".join(filter(None, words))
