"""Events: proposed, rewritten by replacement effects, made to happen, then seen by triggers, history and the log."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Literal

from cardc.runtime.model.abilities import Activatable, Mana
from cardc.runtime.model.cards import Face
from cardc.runtime.model.objects import MERGED, UPKEEPS_HELD, Entity, GameObject, Player
from cardc.runtime.model.state import GameState
from cardc.terms.keywords import DEATHTOUCH, INFECT, WITHER
from cardc.terms.words import BATTLEFIELD, COMMAND, CREATURE, DRAW, LIBRARY, STACK, UPKEEP, Step, Zone

HAS_CAST = "has cast a spell"


class Event:
    """Each kind has those of the roles below that make sense for it, and pronouns in card text refer to them."""

    looks_back = False
    """Triggers see the game as it was just before (CR 603.10)."""
    inert: ClassVar[bool] = False
    """It changes nothing that continuous effects or state-based actions read."""

    subject: GameObject
    other: GameObject
    stacked: GameObject
    """The spell that was cast, or the ability that was activated."""
    player: Player
    recipient: Entity
    amount: int
    cancelled = False
    culprits: tuple[Player, ...] = ()
    """Who controls the spell or ability that moved or tapped the subject, if one did."""
    x = 0
    """The X of the ability that was activated, or that made the subject monstrous."""
    during: Step
    """The step in which it happened."""
    batch: Event
    """The first of the events that happened together with it."""

    def happen(self, game: GameState) -> Sequence[Event]:
        """Change the state, and return any other events that this one also is."""
        return ()

    def affected(self) -> Player:
        """Who orders the replacement effects (CR 616.1)."""
        affected = getattr(self, "recipient", None) or getattr(self, "subject", None) or self.player
        return affected.controller if isinstance(affected, GameObject) else affected

    def cancel(self) -> None:
        self.cancelled = True


Cause = Literal["effect", "destroy", "sacrifice", "discard", "mill", "draw", "counter", "resolve", "cast", "play"]


@dataclass(eq=False)
class ZoneChange(Event):
    """`subject` is the object as it was, and `arrived` the one that it became. `player` is who moved it."""

    looks_back = True

    subject: GameObject
    destination: Zone
    player: Player
    cause: Cause = "effect"
    depth: int | None = 0
    """How many cards of the library end up above it, or None for the bottom."""
    entry: Entry | None = None
    arrived: GameObject | None = None
    caused_by: Player | None = None
    """Who controls the spell or ability that made a player discard or sacrifice it."""

    @property
    def origin(self) -> Zone:
        return self.subject.zone

    def happen(self, game: GameState) -> Sequence[Event]:
        old, more = self.subject, list[Event]()
        if self.arrived is None:
            if self.entry is not None and self.destination == BATTLEFIELD:
                new = self.entry.subject
            else:
                new = game.new_object(old.card, old.card.resting_face, old.owner, self.destination, old.token)
            position = None
            game.remove(old)
            if self.destination == LIBRARY:
                position = 0 if self.depth is None else max(len(old.owner.library) - self.depth, 0)
            game.add(new, position)
            self.arrived = old.successor = new
            for part in old.notes.get(MERGED, ()):  # CR 730.3
                move = ZoneChange(part, self.destination, self.player, depth=self.depth)
                more += [move, *move.happen(game)]
            if self.entry is not None and self.destination == BATTLEFIELD:
                more += self.entry.happen(game)
        if old.zone == STACK and self.cause != "resolve":
            more.append(LeftStack(old, "countered" if self.cause == "counter" else "removed"))
        arrival = Arrived(self.arrived, old, self.player, self.cause)
        arrival.culprits = self.culprits
        return [arrival, *more]


@dataclass(eq=False)
class Entry(Event):
    """How a permanent is about to enter. `subject` is the permanent as it will be (CR 614.12)."""

    subject: GameObject
    other: GameObject
    counters: dict[str, int] = field(default_factory=dict)
    move: ZoneChange | None = None

    def add_counters(self, kind: str, count: int) -> None:
        if count > 0:
            self.counters[kind] = self.counters.get(kind, 0) + count

    def happen(self, game: GameState) -> Sequence[Event]:
        permanent = self.subject
        if permanent.attacking is not None:
            game.attackers.append(permanent)
        placed = [CountersPut(permanent, permanent.controller, kind, count) for kind, count in self.counters.items()]
        for event in placed:
            event.happen(game)
        return placed


@dataclass(eq=False)
class Arrived(Event):
    """A zone change as seen afterwards: `subject` is the new object, and `other` what it was."""

    subject: GameObject
    other: GameObject
    player: Player
    cause: Cause

    @property
    def origin(self) -> Zone:
        return self.other.zone

    @property
    def destination(self) -> Zone:
        return self.subject.zone


@dataclass(eq=False)
class Destruction(Event):
    """Proposed before the move to the graveyard, so that regeneration can replace it."""

    subject: GameObject
    regenerable: bool = True
    by_effect: bool = True


@dataclass(eq=False)
class Draw(Event):
    """One card. The move to the hand, with the cause "draw", is what triggers see."""

    player: Player
    amount: int = 1
    step: Step | None = None

    def happen(self, game: GameState) -> Sequence[Event]:
        self.step = game.step
        return ()

    def is_first_of_draw_step(self, game: GameState) -> bool:
        earlier = any(draw.player is self.player and draw.step == DRAW for draw in game.this_turn(Draw))
        return game.step == DRAW and game.active is self.player and not earlier


@dataclass(eq=False)
class Draws(Event):
    """An instruction to draw cards, proposed before the single draws (CR 121.2a)."""

    inert = True

    player: Player
    amount: int


@dataclass(eq=False)
class Milling(Event):
    """Proposed before the cards are moved, so that their number can be replaced."""

    inert = True

    player: Player
    amount: int


@dataclass(eq=False)
class TokenCreation(Event):
    """`tokens` has a sample for each token, for replacement effects to look at and change."""

    player: Player
    tokens: list[GameObject]


@dataclass(eq=False)
class Damage(Event):
    """`subject` deals it."""

    subject: GameObject
    recipient: Entity
    amount: int
    combat: bool = False
    preventable: bool = True
    prevented: int = 0
    split_off: Damage | None = None
    """The part that a replacement effect has just redirected."""

    def happen(self, game: GameState) -> Sequence[Event]:
        recipient, keywords = self.recipient, self.subject.keywords
        if isinstance(recipient, GameObject) and CREATURE in recipient.types:
            if WITHER not in keywords and INFECT not in keywords:
                recipient.damage += self.amount  # CR 120.3e
            if DEATHTOUCH in keywords:
                recipient.notes[DEATHTOUCH] = True
        elif self.combat and isinstance(recipient, Player) and self.subject.is_commander:  # CR 903.10a
            commander = (self.subject.owner.seat, self.subject.card)
            recipient.commander_damage[commander] = recipient.commander_damage.get(commander, 0) + self.amount
        return ()


@dataclass(eq=False)
class LifeGain(Event):
    player: Player
    amount: int

    def happen(self, game: GameState) -> Sequence[Event]:
        self.player.life += self.amount
        return ()


@dataclass(eq=False)
class LifeLoss(Event):
    player: Player
    amount: int
    by_damage: bool = False

    def happen(self, game: GameState) -> Sequence[Event]:
        self.player.life -= self.amount
        return ()


@dataclass(eq=False)
class CountersPut(Event):
    """`player` puts them."""

    recipient: Entity
    player: Player
    kind: str
    amount: int
    by_effect: bool = True

    def happen(self, game: GameState) -> Sequence[Event]:
        self.recipient.counters[self.kind] = self.recipient.counters.get(self.kind, 0) + self.amount
        game.layers_stale = True
        return ()


@dataclass(eq=False)
class CountersRemoved(Event):
    recipient: Entity
    kind: str
    amount: int

    def happen(self, game: GameState) -> Sequence[Event]:
        counters = self.recipient.counters
        if (left := counters.pop(self.kind, 0) - self.amount) > 0:
            counters[self.kind] = left
        game.layers_stale = True
        return ()


@dataclass(eq=False)
class Fighting(Event):
    inert = True

    subject: GameObject


@dataclass(eq=False)
class Tapping(Event):
    subject: GameObject
    culprits: tuple[Player, ...] = ()

    def happen(self, game: GameState) -> Sequence[Event]:
        self.subject.tapped = True
        return ()


@dataclass(eq=False)
class Untapping(Event):
    subject: GameObject

    def happen(self, game: GameState) -> Sequence[Event]:
        self.subject.tapped = False
        return ()


@dataclass(eq=False)
class Attachment(Event):
    subject: GameObject
    recipient: Entity

    def happen(self, game: GameState) -> Sequence[Event]:
        self.subject.attached_to = self.recipient
        self.subject.timestamp = game.next_id()  # CR 613.7e
        game.layers_stale = True
        return ()


@dataclass(eq=False)
class Designation(Event):
    """`subject` becomes monstrous, renowned or the like."""

    subject: GameObject
    name: str
    x: int = 0

    def happen(self, game: GameState) -> Sequence[Event]:
        self.subject.notes[self.name] = True
        return ()


@dataclass(eq=False)
class Phasing(Event):
    subject: GameObject
    out: bool

    def __post_init__(self) -> None:
        self.looks_back = self.out  # CR 603.10b

    def happen(self, game: GameState) -> Sequence[Event]:
        permanent = self.subject
        if self.out:
            game.remove(permanent)
            game.phased_out.append(permanent)
            permanent.attacking, permanent.blocking = None, ()  # CR 506.4
        else:
            game.phased_out.remove(permanent)
            game.add(permanent)
            game.touched.append(permanent)  # it still has what the layers last gave it
            permanent.notes.pop("phased out by", None)
        return ()


@dataclass(eq=False)
class Transformation(Event):
    subject: GameObject
    face: Face

    def happen(self, game: GameState) -> Sequence[Event]:
        self.subject.face = self.face
        self.subject.wear(self.face)
        self.subject.timestamp = self.subject.notes["transformed at"] = game.next_id()  # CR 613.7g
        game.index_stale = game.layers_stale = True
        return ()


@dataclass(eq=False)
class ManaAdded(Event):
    """`subject` made it. `by_tapping` is being "tapped for mana" (CR 106.12)."""

    inert = True

    subject: GameObject
    player: Player
    mana: Mana
    by_tapping: bool = False


@dataclass(eq=False)
class ManaSpent(Event):
    """Seen only by what came with that mana (CR 106.6). `subject` is the spell."""

    subject: GameObject
    player: Player


@dataclass(eq=False)
class LifePaid(Event):
    """Follows the loss of life that the payment was."""

    inert = True

    player: Player
    amount: int


@dataclass(eq=False)
class StepBegins(Event):
    """`player` is the active player."""

    player: Player
    step: Step

    def happen(self, game: GameState) -> Sequence[Event]:
        for permanent in game.battlefield if self.step == UPKEEP else ():
            if permanent.controller is self.player:
                permanent.notes[UPKEEPS_HELD] = permanent.notes.get(UPKEEPS_HELD, 0) + 1
        return ()


@dataclass(eq=False)
class PutOnStack(Event):
    """Any spell, copy or ability, once its choices are made."""

    inert = True

    subject: GameObject


@dataclass(eq=False)
class LeftStack(Event):
    subject: GameObject
    reason: Literal["resolved", "countered", "illegal targets", "removed"]
    detail: str = ""


@dataclass(eq=False)
class SpellCast(Event):
    subject: GameObject
    player: Player

    def happen(self, game: GameState) -> Sequence[Event]:
        self.stacked = self.subject
        self.player.notes[HAS_CAST] = True
        spell, casts = self.subject, self.player.commander_casts
        if spell.cast.origin == COMMAND and spell.is_commander:  # CR 903.8
            casts[spell.card] = casts.get(spell.card, 0) + 1
        return ()


@dataclass(eq=False)
class Activation(Event):
    """`subject` is the ability's source, and `other` the ability on the stack or, for a mana ability, the source too."""

    subject: GameObject
    player: Player
    ability: Activatable
    other: GameObject
    x: int = 0

    def happen(self, game: GameState) -> Sequence[Event]:
        self.stacked = self.other
        return ()


@dataclass(eq=False)
class Targeting(Event):
    """`other`, which `player` controls, has `recipient` as a target."""

    inert = True

    recipient: Entity
    other: GameObject
    player: Player


@dataclass(eq=False)
class Attack(Event):
    subject: GameObject
    recipient: Entity
    player: Player


@dataclass(eq=False)
class Block(Event):
    """`subject` blocks `other`."""

    subject: GameObject
    other: GameObject


@dataclass(eq=False)
class BecomesBlocked(Event):
    """A block as seen from the attacker: `subject` is the attacker and `other` the blocker (CR 509.1h)."""

    subject: GameObject
    other: GameObject


@dataclass(eq=False)
class Unblocked(Event):
    subject: GameObject


@dataclass(eq=False)
class Reveal(Event):
    inert = True

    subject: GameObject
    player: Player


@dataclass(eq=False)
class Look(Event):
    """`subject` is shown to `player` alone (CR 701.20e)."""

    inert = True

    subject: GameObject
    player: Player


@dataclass(eq=False)
class PlayerAction(Event):
    """A keyword action that abilities can watch for: scry, shuffle, search, and the ones that rule files declare."""

    player: Player
    name: str


@dataclass(eq=False)
class ObjectAction(Event):
    """A keyword action that `subject` takes, or that `player` takes with it, perhaps on some `other` object."""

    subject: GameObject
    player: Player
    name: str
    other: GameObject

    @classmethod
    def of(cls, subject: GameObject, player: Player, name: str) -> ObjectAction:
        return cls(subject, player, name, subject)


@dataclass(eq=False)
class Defeat(Event):
    player: Player
    by_a_win: bool = False
    """Another player has won, which nothing that replaces losing can undo (CR 104.1)."""

    def happen(self, game: GameState) -> Sequence[Event]:
        self.player.lost = True
        game.in_turn_order = [player for player in game.in_turn_order if not player.lost]
        game.over = len(game.in_turn_order) < 2  # CR 104.2a, 104.4a
        return ()
