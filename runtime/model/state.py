"""All of a game's state. At priority it is plain data: no coroutine or closure holds any of it."""

from __future__ import annotations

from bisect import insort
from collections.abc import Callable, Generator, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field
from operator import attrgetter
from random import Random
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol, TypeVar, get_args

from cardc.runtime.model.abilities import ObjectRule, PlayerRule, Standing, Triggered, evaluate
from cardc.runtime.model.cards import Card, Face
from cardc.runtime.model.context import Context
from cardc.runtime.model.examination import Examination
from cardc.runtime.model.history import History
from cardc.runtime.model.layering import Layering
from cardc.runtime.model.objects import Entity, GameObject, Player, defending_player
from cardc.terms.facets import ZONE_FACETS, Facet
from cardc.terms.keywords import SPLIT_SECOND
from cardc.terms.words import (
    BATTLE,
    BATTLEFIELD,
    CLEANUP,
    COMBAT_STEPS,
    LIBRARY,
    MAIN1,
    MAIN2,
    OUTSIDE,
    PLANESWALKER,
    STACK,
    Step,
    Zone,
)

if TYPE_CHECKING:
    from cardc.runtime.model.abilities import Ability
    from cardc.runtime.model.dungeons import Dungeon
    from cardc.runtime.model.durations import Lasting, Watch
    from cardc.runtime.model.events import Event
    from cardc.runtime.model.events.combat import Attack
    from cardc.runtime.model.mana import PlainMana
    from cardc.runtime.model.prompts import Action

S = TypeVar("S", bound=Standing)
E = TypeVar("E", bound="Event")
T = TypeVar("T")
Index = dict[object, list[tuple[Any, Context]]]
_FACET_OF = dict.fromkeys(get_args(Zone), Facet.UNLISTED) | ZONE_FACETS
_STACK = Facet.STACK


@dataclass(frozen=True, slots=True)
class Settings:
    ask_forced: bool = False
    """Prompt even when there is one legal answer."""
    ask_targets: bool = False
    """The same, for targets and blockers alone."""
    ask_payment: bool = False
    """Let players choose which sources pay for a cost."""
    pay_by_hand: bool = False
    """Ask for the sources one at a time, and offer every mana ability on the way (CR 601.2g)."""
    offer_mana_abilities: bool = True
    open_decklists: bool = False
    """A player who chooses a card name is shown the name of every card in the game."""
    stop_after: tuple[int, Step] | None = None
    """Halt once this step of this turn has been played or skipped."""
    skip_forced_passes: bool = False
    """Seldom give a priority prompt to a player who can only pass."""


class Waiting(NamedTuple):
    """An ability that has triggered and is not yet on the stack (CR 603.3)."""

    ability: Triggered
    ctx: Context


class Selection(Generic[T]):
    """Some of the permanents, in their order, each with what was found out about it."""

    __slots__ = ("by_player", "found")

    def __init__(self, battlefield: list[GameObject], pick: Callable[[GameObject], T | None]) -> None:
        self.found = {obj: one for obj in battlefield if (one := pick(obj))}
        self.by_player: dict[Player, list[T]] = {}

    def of(self, player: Player) -> list[T]:
        """For those that the player controls."""
        return self.by_player[player] if player in self.by_player else self._share_of(player)

    def _share_of(self, player: Player) -> list[T]:
        share = self.by_player[player] = [one for obj, one in self.found.items() if obj.controller is player]
        return share

    def put(self, obj: GameObject, one: T, battlefield: list[GameObject]) -> None:
        found, self.by_player = self.found, {}
        is_in_place = obj in found or not found or obj is battlefield[-1]
        found[obj] = one
        if not is_in_place:
            self.found = {other: found[other] for other in battlefield if other in found}


class PausedReplacement(Protocol):
    """One that has changed its events, and has more to do once they have happened (CR 615.5)."""

    ctx: Context
    proposed: list[Event]

    @property
    def group(self) -> object: ...

    def __await__(self) -> Generator[Any, Any, bool]: ...


@dataclass(slots=True, eq=False, repr=False)
class Position:
    """All that a game is when a player has priority. A save holds this, and the rest is worked out from it."""

    players: list[Player]
    in_turn_order: list[Player]
    """Those who are still in the game, the active player first."""
    active: Player
    priority: Player
    settings: Settings
    _random: Random
    starting_life: int = 20  # CR 103.4
    last_id: int = 0

    battlefield: list[GameObject] = field(default_factory=list)
    phased_out: list[GameObject] = field(default_factory=list)
    """Permanents that are treated as not existing, and so are not `live` (CR 702.26b)."""
    stack: list[GameObject] = field(default_factory=list)
    waiting: list[Waiting] = field(default_factory=list)
    lasting: list[Lasting] = field(default_factory=list)
    watches: list[Watch] = field(default_factory=list)
    borrowed: list[tuple[GameObject, GameObject, Zone]] = field(default_factory=list)
    """(source, card, the zone that it returns to) for each card exiled until its source leaves (CR 610.3)."""

    turn: int = 0
    _step: Step = CLEANUP
    steps_left: list[Step] = field(default_factory=list)
    passes: int = 0
    resolutions_in_a_row: int = 0
    """This turn, since a player last did anything with priority but pass, or chose to pay a cost."""
    lowest_stack: tuple[int, int] = (0, 0)
    """The least depth that the stack has had in those, and after how many of them it first had it."""
    last_active: Player | None = None
    last_in_rotation: Player | None = None
    """Who took the last turn that was not an extra one."""
    extra_turns: list[Player] = field(default_factory=list)
    history: History = field(default_factory=History)
    last_turn: History = field(default_factory=History)
    uses: dict[tuple[Ability | str, int], int] = field(default_factory=dict)
    """How often each limited ability has been used this turn, by the id of its object or effect."""

    attackers: list[GameObject] = field(default_factory=list)
    declared_attacks: tuple[Attack, ...] = ()
    attacking_power: int = 0
    declared_blockers: tuple[GameObject, ...] | None = None
    struck_first: tuple[GameObject, ...] = ()

    time_of_day: str | None = None
    titles: dict[Card, Player] = field(default_factory=dict)
    """Who is the monarch, and who has the initiative."""
    undercity: Dungeon | None = None

    over: bool = False
    stopped: bool = False
    stop_reason: str | None = None


@dataclass(slots=True, eq=False, repr=False)
class _UnderWay(Position):
    """What matters only between one priority and the next."""

    choices_made: int = 0
    has_run_long: bool = False
    """A loop in which nobody gets priority has gone on for long enough to be examined."""
    is_trial: bool = False
    """It is a copy in which such a loop may be played with a `Range` for each amount that it changes."""
    examination: Examination | None = None
    events_since_decision: int = 0
    announcing: Player | None = None
    resolving: GameObject | None = None
    replacing: frozenset[object] = frozenset()
    """The replacements that led to whatever is now happening, and so cannot apply to it again (CR 614.5)."""
    paused: list[PausedReplacement] = field(default_factory=list)
    held_events: list[Event] | None = None
    """Those that triggers will see together."""
    in_step: tuple[Context, bool] | None = None
    """The context whose players are keeping in step, and whether the part being followed is for an object."""
    defenders_allowed: tuple[Entity, ...] | None = None
    """What the creatures that an effect puts onto the battlefield may attack."""
    turn_has_ended: bool = False
    """The game skips to the cleanup step once the resolution is over (CR 724.1d)."""
    observers: list[Callable[[Event], None]] = field(default_factory=list)


@dataclass(slots=True, eq=False, repr=False)
class _Derived(_UnderWay):
    """Caches. Each can be worked out from the position, and no save holds one."""

    spells: list[GameObject] = field(default_factory=list)
    """The stack without its abilities."""
    strays: list[GameObject] = field(default_factory=list)
    """Tokens and copies that are about to cease to exist."""
    standing: Index = field(default_factory=dict)
    elsewhere: list[GameObject] = field(default_factory=list)
    """Objects off the battlefield with standing or mana abilities that work where they are, in the order of their ids."""
    touched: dict[GameObject, None] = field(default_factory=dict)
    """Objects that the layers have changed, and must reset."""
    layering: Layering | None = None
    """A copy does without, until the layers have something to do."""
    stale: int = Facet.EVERYTHING
    """The facets that have changed since the caches were brought up to date."""
    changed: list[GameObject] = field(default_factory=list)
    """The objects that have come, gone or changed since then, of those that the layers have to look at."""
    layers_read: int = Facet.NOTHING
    durations_read: int = Facet.NOTHING
    watched: int = Facet.EVERYTHING
    """The facets that `refresh` has to hear of."""
    unchecked: bool = True
    """Whether anything has happened since state-based actions were last checked."""
    selections: dict[Callable[[GameObject], Any], Selection[Any]] = field(default_factory=dict)
    frozen: bool | None = None
    """Whether a spell has split second, or None if that has to be looked up again."""
    screens: dict[Player, Any] = field(default_factory=dict)
    """What each player's cards might let them do. One stops being current when those cards change."""
    plain_mana: dict[Player, PlainMana] | None = None
    """Kept only while a player's actions are being listed, when nothing changes."""
    offered: dict[Action, Any] | None = None
    """The actions of the player who has priority, while they are deciding, so that a copy need not find them."""
    shares_random: bool = False
    """A copy of the game has the same generator, so each takes one of its own before it draws a number."""
    step_was_read: bool = False
    """Lets a caller find out whether what it has worked out will still hold in the next step."""


class GameState(_Derived):
    __slots__ = ()

    def __init__(self, players: Sequence[Player], seed: int, settings: Settings) -> None:
        super().__init__(list(players), list(players), players[0], players[0], settings, Random(seed))

    @property
    def random(self) -> Random:
        if self.shares_random:
            self.random = copy(self._random)
        return self._random

    @random.setter
    def random(self, random: Random) -> None:
        self._random, self.shares_random = random, False

    @property
    def step(self) -> Step:
        self.step_was_read = True
        return self._step

    @step.setter
    def step(self, step: Step) -> None:
        self._step = step

    def select(self, pick: Callable[[GameObject], T | None]) -> Selection[T]:
        """The permanents for which `pick` gives something, and what. It is asked again only of those that change."""
        try:
            return self.selections[pick]
        except KeyError:
            return self.selections.setdefault(pick, Selection(self.battlefield, pick))

    def select_again(self, permanent: GameObject) -> None:
        """For one that has come, gone or changed."""
        for pick, selection in self.selections.items():
            if permanent.live and (one := pick(permanent)):
                selection.put(permanent, one, self.battlefield)
            elif permanent in selection.found:
                del selection.found[permanent]
                selection.by_player = {}

    def note_change(self, facets: int, *objects: GameObject) -> None:
        """Say what has been changed, and of which objects, so that the next `refresh` works out what follows from it."""
        self.stale |= facets
        self.changed += objects
        self.unchecked = True

    def next_id(self) -> int:
        """Ids and timestamps come from one sequence."""
        self.last_id += 1
        return self.last_id

    def new_object(self, card: Card, face: Face, owner: Player, zone: Zone, token: bool = False) -> GameObject:
        self.last_id = id = self.last_id + 1
        return GameObject(id, card, face, owner, zone, token)

    def zone_of(self, obj: GameObject) -> list[GameObject]:
        zone = obj.zone
        if zone == BATTLEFIELD:
            return self.battlefield
        return self.stack if zone == STACK else [obj] if zone == OUTSIDE else getattr(obj.owner, zone)

    def add(self, obj: GameObject, position: int | None = None) -> None:
        """Put an object in its zone's list, with no event. `position` counts from the bottom."""
        zone, obj.live = obj.zone, True
        if position is None:
            self.zone_of(obj).append(obj)
        else:
            self.zone_of(obj).insert(position, obj)
        if obj.ability is not None:  # it has no characteristics for anything to follow from
            self.stale |= _STACK
            return
        if obj.token and zone != BATTLEFIELD and zone != STACK:
            self.strays.append(obj)
        if zone in obj.abilities.elsewhere:
            insort(self.elsewhere, obj, key=attrgetter("id"))
        if zone == STACK:
            self.spells.append(obj)
        elif obj.abilities is not obj.face.printed[-1]:  # it is back, with what the layers last gave it
            self.note_change(Facet.EFFECTS, obj)
        self._note_presence(obj)

    def remove(self, obj: GameObject) -> None:
        zone = self.zone_of(obj)
        if zone[-1] is obj:
            zone.pop()
        else:
            zone.remove(obj)
        obj.live = False
        if obj.ability is not None:
            self.stale |= _STACK
            return
        if obj.zone == STACK:
            self.spells.remove(obj)
        if self.elsewhere and obj in self.elsewhere:
            self.elsewhere.remove(obj)
        self._note_presence(obj)
        if obj in self.touched:
            del self.touched[obj]

    def _note_presence(self, obj: GameObject) -> None:
        abilities, zone = obj.abilities, obj.zone
        self.stale |= _FACET_OF[zone]
        if zone == BATTLEFIELD:
            self.select_again(obj)
        elif zone != LIBRARY and zone != STACK and (screen := self.screens.get(obj.owner)):
            screen.is_current = False
        if zone == BATTLEFIELD or zone in abilities.elsewhere:
            if abilities.standing:
                self.stale |= Facet.RULES
            if abilities.statics:
                self.changed.append(obj)
        if obj.counters or obj in self.touched:
            self.changed.append(obj)
        if SPLIT_SECOND in obj.keywords:
            self.frozen = None

    def all_objects(self) -> list[GameObject]:
        owned = [zone for player in self.players for zone in player.zones.values()]
        return [obj for zone in (self.battlefield, self.phased_out, self.stack, *owned) for obj in zone]

    def has_left(self, obj: GameObject) -> bool:
        """Phasing out is not leaving (CR 702.26d)."""
        return not obj.live and obj not in self.phased_out

    def next_player(self, player: Player) -> Player:
        players = self.players
        if not (following := players[player.seat + 1 - len(players)]).lost:
            return following
        for seat in range(player.seat + 1 - len(players), player.seat):
            if not players[seat].lost:
                return players[seat]
        return player

    def has_sorcery_timing(self, player: Player) -> bool:
        """CR 307.1"""
        return player is self.active and not self.stack and self._step in (MAIN1, MAIN2)

    @property
    def winner(self) -> Player | None:
        """None until the game is over, and after a draw."""
        return self.in_turn_order[0] if self.over and len(self.in_turn_order) == 1 else None

    @property
    def is_drawn(self) -> bool:
        return self.over and self.winner is None

    @property
    def in_combat(self) -> bool:
        return self.step in COMBAT_STEPS

    def attackable(self) -> list[Entity]:
        """The players, planeswalkers and battles that the active player's creatures may attack (CR 506.2, 802.2)."""
        permanents = [obj for obj in self.battlefield if PLANESWALKER in obj.types or BATTLE in obj.types]
        everything: list[Entity] = [*self.in_turn_order, *permanents]
        return [one for one in everything if defending_player(one) is not self.active]

    def this_turn(self, kind: type[E]) -> Sequence[E]:
        self.step_was_read = True  # the beginnings of steps are among the events
        return self.history.of(kind)

    def during_last_turn(self, kind: type[E]) -> Sequence[E]:
        return self.last_turn.of(kind)

    def in_force(self, kind: type[S], key: object = None) -> Iterator[tuple[S, Context]]:
        """The standing abilities of a kind whose conditions hold."""
        for ability, ctx in self.standing.get(key or kind, ()):
            if ability.condition is None or ability.condition(ctx):
                yield ability, ctx

    def rules_for(
        self, kind: str, subject: GameObject | Player, other: GameObject | None = None
    ) -> Iterator[tuple[ObjectRule | PlayerRule, Context]]:
        """The rule changes of a kind that apply to `subject`. One limited to certain others needs an `other`."""
        for rule, ctx in self.standing.get(kind, ()):
            if (
                rule.applies(ctx, subject)
                and (rule.against is None or (other is not None and rule.against(ctx, other)))
                and (rule.condition is None or rule.condition(ctx))
            ):
                yield rule, ctx

    def ruled(self, kind: str, subject: GameObject | Player, other: GameObject | None = None) -> bool:
        return kind in self.standing and any(self.rules_for(kind, subject, other))

    def rule_amounts(self, kind: str, subject: GameObject | Player, other: GameObject | None = None) -> list[int]:
        if kind not in self.standing:
            return []
        return [evaluate(rule.amount, ctx) for rule, ctx in self.rules_for(kind, subject, other)]
