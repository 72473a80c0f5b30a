"""Ability definitions: what generated code builds. They are immutable and shared between games."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from cardc.runtime.model.changes import Change, Layer, Part
from cardc.terms.facets import Facet, facets_named, joined
from cardc.terms.words import BATTLEFIELD, STACK, Zone

if TYPE_CHECKING:
    from cardc.runtime.model.context import Context
    from cardc.runtime.model.costs import Cost
    from cardc.runtime.model.durations import Until
    from cardc.runtime.model.events import Event
    from cardc.runtime.model.mana import ExpenseTest
    from cardc.runtime.model.objects import Entity, GameObject, Player

Resolver = Callable[["Context"], Awaitable[None]]
Check = Callable[["Context"], bool]
ObjectTest = Callable[["Context", "GameObject"], bool]
PlayerTest = Callable[["Context", "Player"], bool]
Objects = Callable[["Context"], Sequence["GameObject"]]
Measure = Callable[["Context"], int]
Count = int | Measure
Mana = tuple[str, ...]


def evaluate(count: Count, ctx: Context) -> int:
    return count if isinstance(count, int) else count(ctx)


def this_object(ctx: Context) -> Sequence[GameObject]:
    return (ctx.source,)


def reading(facets: str) -> Callable[[Check], Check]:
    """Declare what a "for as long as" condition reads, so that it is asked again only when that has changed."""

    def declare(condition: Check) -> Check:
        vars(condition)["reads"] = facets_named(facets)
        return condition

    return declare


def reads_of(condition: Check) -> int:
    return getattr(condition, "reads", Facet.EVERYTHING)


class ManaTerms(NamedTuple):
    """What the effect that added some mana says of it (CR 106.6)."""

    only_for: ExpenseTest | None = None
    if_spent: Triggered | None = None
    """Carried out at once, without the stack."""
    when_spent: Triggered | None = None
    lasts: Until | None = None
    """The duration for which it outlasts steps and phases."""


NO_TERMS = ManaTerms()


class Target(NamedTuple):
    """One instance of the word "target" (CR 115.3). What it finds is legal, hexproof and the like aside."""

    text: str
    find: Callable[[Context], Sequence[Entity]]
    least: Count = 1
    most: Count | None = 1
    divides: Count | None = None
    """The amount to divide among these targets as they are announced (CR 601.2d)."""
    only_if: Check | None = None
    """For a part that applies only when a cost was paid (CR 601.2c)."""
    together: Callable[[Context, Sequence[Any]], bool] | None = None
    """What must be true of those chosen as a group. It holds for every part of a group for which it holds."""
    one_each: bool = False
    """It stands for one "target" for each player, which is legal only while that player controls it (CR 608.2b)."""
    of_one_opponent: bool = False
    """All that `together` asks is that they be the same opponent's, which limits nothing when there is only one."""


class Instructions(NamedTuple):
    resolve: Resolver
    targets: tuple[Target, ...] = ()
    text: str = ""
    costs: tuple[Cost, ...] = ()
    """What choosing it as a mode adds to the spell's cost (CR 700.2h)."""
    weight: int = 1
    """How many of the modes allowed it counts as (CR 700.2i)."""
    noted: tuple[Measure, ...] = ()
    """What is measured "as you cast this spell"."""
    apart: bool = False
    """Its first target is a player whom no other mode targets."""
    durations: tuple[Check, ...] = ()
    """Each "for as long as" that can end before these are followed (CR 611.2b)."""


class Modes(NamedTuple):
    """CR 700.2"""

    modes: tuple[Instructions, ...]
    least: Count = 1
    most: Count = 1
    repeats: bool = False
    fresh: bool = False
    """No mode may be one that has been chosen before."""
    only_this_turn: bool = False
    """For `fresh`, what was chosen in earlier turns does not count."""
    random: bool = False
    optional: bool = False
    """None at all may be chosen."""
    after: Instructions | None = None
    """Followed whichever modes are chosen."""


@dataclass(eq=False, kw_only=True)
class Ability:
    text: str = ""
    keyword: str = ""
    """The keyword that this ability is, or is part of."""
    link: str = ""
    """Only abilities with the same one see the cards that it exiles (CR 607.2a)."""


@dataclass(eq=False, kw_only=True)
class Keyword(Ability):
    """A keyword that the rules themselves look for."""


@dataclass(eq=False, kw_only=True)
class Enchant(Ability):
    """CR 702.5"""

    target: Target


@dataclass(eq=False, kw_only=True)
class Protection(Ability):
    """CR 702.16. `spared` is the id of an Aura that it does not remove (CR 702.16n)."""

    against: ObjectTest
    spared: int | None = None


@dataclass(eq=False, kw_only=True)
class HexproofFrom(Ability):
    """CR 702.11d"""

    against: ObjectTest


@dataclass(eq=False, kw_only=True)
class OpeningHandAction(Ability):
    """CR 103.6"""

    effect: Instructions


@dataclass(eq=False, kw_only=True)
class Poisons(Ability):
    """Poison counters are one more result of its combat damage to a player (CR 702.164c)."""

    amount: Count


@dataclass(eq=False, kw_only=True)
class SpellAbility(Ability):
    effect: Instructions | Modes
    only_if: Check | None = None
    """For one version of a text that a cost changes, as overload does (CR 612)."""


@dataclass(eq=False, kw_only=True)
class AsItResolves(Ability):
    """The spell goes `to` another zone instead of the graveyard as it resolves, and `then` more is done."""

    to: Zone
    condition: Check | None = None
    then: Resolver | None = None


@dataclass(eq=False, kw_only=True)
class Activatable(Ability):
    costs: tuple[Cost, ...]
    zone: Zone = BATTLEFIELD
    sorcery: bool = False
    instant: bool = False
    """Only with priority, which for a mana ability means not in the middle of a payment."""
    condition: Check | None = None
    per_turn: int | None = None
    once: bool = False
    activators: PlayerTest | None = None
    """Who may activate it, where that is not just its controller (CR 602.2)."""
    loyalty: bool = False
    from_rules: bool = False
    """A special action that the rules allow. It is no ability, to be had, lost or gained (CR 702.37e, 709.5e)."""
    grant: tuple[Check, Activatable] | None = None
    """For one that its object has only as long as something holds: that, and the ability itself."""


@dataclass(eq=False, kw_only=True)
class Activated(Activatable):
    effect: Instructions | Modes


@dataclass(eq=False, kw_only=True)
class ManaAbility(Activatable):
    """CR 605.1a. `produces` lists the ways it can add mana, which lets the solver plan without activating it."""

    produces: list[Mana] | Callable[[Context], Sequence[Mana]] | None = None
    terms: ManaTerms = NO_TERMS
    forecast: Callable[[Context], Sequence[Mana]] | None = None
    """Where its `effect` adds mana: all that it can come to once its cost is paid, for payment to count on."""
    kinds: Sequence[str] = ()
    """With no `produces`: the kinds of mana that its effect could add (CR 106.7)."""
    effect: Instructions | None = None


@dataclass(eq=False, kw_only=True)
class Standing(Ability):
    """An ability that is in force while its source is in one of `zones`, or for as long as an effect says."""

    zones: tuple[Zone, ...] = (BATTLEFIELD,)
    condition: Check | None = None

    def index_keys(self) -> Iterable[object]:
        """What the state indexes it under."""
        return (type(self),)

    @cached_property
    def indexed_under(self) -> tuple[object, ...]:
        return tuple(self.index_keys())


class On(NamedTuple):
    """A trigger event. Matching events of one batch trigger once for each value of `per` (CR 603.2c)."""

    event: type[Event]
    matches: Callable[[Context, Any], bool]
    per: str | tuple[str, ...] = "event"
    """ "unit", "event" or "batch", or else the event's parties that tell its occurrences apart, such as "subject"."""


@dataclass(eq=False, kw_only=True)
class Triggered(Standing):
    """`condition` is the intervening "if" (CR 603.4). With a `state`, it is a state trigger (CR 603.8)."""

    on: tuple[On, ...] = ()
    own: bool = False
    """Only events whose subject is its source can match, so it need not be shown any other."""
    state: Check | None = None
    effect: Instructions | Modes
    per_turn: int | None = None
    chapters: tuple[int, ...] = ()

    def index_keys(self) -> Iterable[object]:
        return (Triggered,) if self.state else dict.fromkeys(on.event for on in self.on)


@dataclass(eq=False, kw_only=True)
class TriggerRule(Standing):
    """Abilities of `sources` that one of the `causes` triggers do so `again`, or else not at all (CR 603.2d)."""

    causes: tuple[On, ...] | None = None
    sources: ObjectTest | None = None
    again: bool


@dataclass(eq=False, kw_only=True)
class Replacement(Standing):
    """CR 614. `replace` finds the event in `ctx.event`, and changes or cancels it."""

    event: type[Event]
    matches: Callable[[Context, Any], bool]
    replace: Resolver
    per: Literal["event", "subject", "recipient"] = "event"
    """What it does afterwards, it does once for the simultaneous events that share this."""
    shield: bool = False
    """It is used up by so much damage (CR 615.7)."""
    own_entry: bool = False
    """It modifies how its own source enters, so it works before that is on the battlefield (CR 614.12)."""
    own_counters: bool = False
    """It is about counters put on its own source alone, so it bears on those that that enters with (CR 122.6)."""
    acts: bool = False
    """It does more than say how a permanent enters, such as take a payment."""
    rank: int = 4
    """Lower ranks must be applied first: "can't", control, copy, back face up, the rest (CR 616.1a to e)."""

    def index_keys(self) -> Iterable[object]:
        return () if self.own_entry else ((Replacement, self.event),)


@dataclass(eq=False, kw_only=True)
class Static(Standing):
    """A continuous effect on characteristics or control, applied in layers (CR 613)."""

    affects: Objects
    changes: tuple[Change, ...]
    defining: bool = False
    reads: str = "everything"
    """The facets that its condition, `affects` and the values in its changes read."""
    reaches: str = "nothing"
    """Whether it can affect other "spells" and "cards", so that one about to be cast has to be worked out."""

    @cached_property
    def facets(self) -> int:
        return facets_named(self.reads) | facets_named(self.reaches)

    @cached_property
    def parts(self) -> dict[Layer, Part]:
        """In the order of the layers."""
        parts = {}
        for layer in sorted({change.layer for change in self.changes}):
            changes = tuple([change for change in self.changes if change.layer is layer])
            parts[layer] = Part(changes, joined([one.writes for one in changes]), all(one.is_fixed for one in changes))
        return parts

    @cached_property
    def first_layer(self) -> Layer:
        return next(iter(self.parts))


@dataclass(eq=False, kw_only=True)
class ObjectRule(Standing):
    """A change to the rules for some objects (CR 613.11): `kind` says which rule, `against` limits the other party."""

    kind: str
    applies: ObjectTest
    against: ObjectTest | None = None
    amount: Count = 1

    def index_keys(self) -> Iterable[object]:
        return (self.kind,)


@dataclass(eq=False, kw_only=True)
class PlayerRule(Standing):
    """A change to the rules for some players (CR 613.10, 613.11)."""

    kind: str
    applies: PlayerTest
    against: ObjectTest | None = None
    amount: Count = 1

    def index_keys(self) -> Iterable[object]:
        return (self.kind,)


class Abilities:
    """An object's abilities, sorted once by who asks for them."""

    __slots__ = (
        "_extended",
        "activated",
        "activated_from",
        "all",
        "barred",
        "changes_as_spell",
        "elsewhere",
        "keywords",
        "mana",
        "other",
        "shared",
        "standing",
        "statics",
    )

    def __init__(self, abilities: Iterable[Ability] = (), barred: frozenset[str] = frozenset()) -> None:
        self.all = tuple(a for a in abilities if a.keyword not in barred) if barred else tuple(abilities)
        self.barred = barred
        """The keywords that the object can't have or gain (CR 113.11)."""
        self.keywords = frozenset(a.keyword for a in self.all if a.keyword)
        self.activated = tuple(a for a in self.all if isinstance(a, Activated))
        self.shared = any(a.activators is not None for a in self.activated)
        """Some of them are for other players than the controller."""
        self.mana = tuple(a for a in self.all if isinstance(a, ManaAbility))
        self.statics = tuple(a for a in self.all if isinstance(a, Static))
        self.changes_as_spell = any(STACK in a.zones for a in self.statics)
        self.standing = tuple(a for a in self.all if isinstance(a, Standing) and not isinstance(a, Static))
        self.other = tuple(a for a in self.all if not isinstance(a, Standing | Activatable | Keyword))
        self.activated_from = frozenset(a.zone for a in (*self.activated, *self.mana))
        zones = [zone for a in (*self.statics, *self.standing) for zone in a.zones] + [a.zone for a in self.mana]
        self.elsewhere = frozenset(zones) - {BATTLEFIELD}
        self._extended: dict[tuple[Ability, ...], Abilities] = {}

    @property
    def are_none(self) -> bool:
        return all(isinstance(ability, Activatable) and ability.from_rules for ability in self.all)

    def plus(self, more: tuple[Ability, ...]) -> Abilities:
        if more not in self._extended:
            self._extended[more] = Abilities(self.all + more, self.barred)
        return self._extended[more]


NO_ABILITIES = Abilities()
