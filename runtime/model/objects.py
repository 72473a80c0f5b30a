"""Players and game objects."""

from __future__ import annotations

from copy import copy
from dataclasses import dataclass
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from cardc.runtime.model.abilities import Abilities, Activated, ManaTerms, Triggered
from cardc.runtime.model.cards import Card, Face
from cardc.runtime.model.marks import ObjectMarks, PlayerMarks
from cardc.terms.words import COMMAND, EXILE, GRAVEYARD, HAND, LIBRARY, STACK, CardType, Color, Supertype, Zone

if TYPE_CHECKING:
    from cardc.runtime.model.casting_terms import Terms
    from cardc.runtime.model.context import Context


class ManaUnit(NamedTuple):
    """One mana in a pool. `made_by` is the ability that added it, which its `terms` are asked through."""

    kind: str
    made_by: Context
    terms: ManaTerms
    type_line: tuple[Any, Any, Any]
    """The source's supertypes, types and subtypes as it made the mana."""

    @property
    def source(self) -> GameObject:
        """A stand-in for the source, with the types that it had then."""
        source = self.made_by.source
        if self.type_line == (source.supertypes, source.types, source.subtypes):
            return source
        stand_in = copy(source)
        stand_in.supertypes, stand_in.types, stand_in.subtypes = self.type_line
        return stand_in


class CastRecord(NamedTuple):
    """How a spell was cast. It travels with the spell, and on to the permanent that it becomes (CR 400.7d)."""

    origin: Zone | None = None
    """None if it was never cast."""
    seat: int = -1
    x: int = 0
    paid: tuple[str, ...] = ()
    """The alternative and optional costs that were paid, by keyword, once for each payment."""
    spent: tuple[ManaUnit, ...] = ()
    as_instant: bool = False
    """A sorcery could not have been cast then."""
    payment: Context | None = None
    """Holds what else paid for it, such as the creature that was sacrificed."""
    terms: tuple[Terms, ...] = ()
    """Those of the permissions that it was cast by."""
    paid_for: tuple[tuple[str, int], ...] = ()
    """For each payment, the `link` of its keyword, and which instance of that (CR 702.152b, 702.157b, 702.175b)."""


NOT_CAST = CastRecord()


@dataclass(slots=True, init=False, eq=False, repr=False)
class Player(PlayerMarks):
    seat: int
    id: int
    name: str
    life: int
    library: list[GameObject]
    """The top card is last."""
    hand: list[GameObject]
    graveyard: list[GameObject]
    exile: list[GameObject]
    command: list[GameObject]
    pool: list[ManaUnit]
    counters: dict[str, int]
    commanders: tuple[Card, ...]
    commander_casts: dict[Card, int]
    commander_damage: dict[tuple[int, Card], int]
    """Combat damage taken from each commander, known by its owner's seat and its card."""
    turns_taken: int
    """With the one under way."""
    untap_steps_had: int
    upkeeps_began_at: tuple[int, int]
    """The game's latest timestamp as each of their last two upkeeps began."""
    has_cast_a_spell: bool
    lands_played: int
    activations: int
    """This turn, not counting mana abilities."""
    drew_from_empty: bool
    lost: bool

    def __init__(self, seat: int, name: str, life: int) -> None:
        self.seat, self.id, self.name, self.life = seat, -1 - seat, name, life
        self.library, self.hand, self.graveyard, self.exile, self.command, self.pool = [], [], [], [], [], []
        self.counters, self.commanders, self.commander_casts, self.commander_damage = {}, (), {}, {}
        self.turns_taken = self.untap_steps_had = self.lands_played = self.activations = 0
        self.upkeeps_began_at = 0, 0
        self.has_cast_a_spell = self.drew_from_empty = self.lost = False

    def zone(self, name: Zone) -> list[GameObject]:
        cards: list[GameObject] = getattr(self, name)
        return cards

    @property
    def zones(self) -> dict[Zone, list[GameObject]]:
        return {name: self.zone(name) for name in (LIBRARY, HAND, GRAVEYARD, EXILE, COMMAND)}

    def top(self, count: int) -> list[GameObject]:
        """The top cards of this player's library, top first."""
        return self.library[: -count - 1 : -1] if count > 0 else []

    def __repr__(self) -> str:
        return self.name


@dataclass(slots=True, init=False, eq=False, repr=False)
class GameObject(ObjectMarks):
    """A card, token, spell or ability in one zone.

    A zone change makes a new object, the `successor` (CR 400.7). The old one is no longer `live` and never changes
    again, so it is its own last known information (CR 608.2h).
    """

    id: int
    card: Card
    face: Face
    owner: Player
    zone: Zone
    token: bool
    """Not a card: a token, or a copy of a spell or card. It ceases to exist out of place (CR 704.5d, e)."""
    timestamp: int
    live: bool
    successor: GameObject | None
    base_controller: Player
    tapped: bool
    summoning_sick: bool
    damage: int
    counters: dict[str, int]
    attached_to: Entity | None
    attacking: Entity | None
    blocked: bool
    blockers: tuple[GameObject, ...]
    blocking: tuple[GameObject, ...]
    cast: CastRecord
    ability: Activated | Triggered | None
    context: Context | None
    """On the stack: its modes, targets and X."""

    # The layers work these out (CR 613).
    controller: Player
    copiable: Face
    name: str
    colors: frozenset[Color]
    supertypes: frozenset[Supertype]
    types: frozenset[CardType]
    subtypes: frozenset[str]
    abilities: Abilities
    keywords: frozenset[str]
    power: int
    toughness: int
    base_power: int
    base_toughness: int

    def __init__(self, id: int, card: Card, face: Face, owner: Player, zone: Zone, token: bool = False) -> None:
        self.id = self.timestamp = id
        self.card, self.face = card, face
        self.owner = self.controller = self.base_controller = owner
        self.zone, self.token = zone, token
        self.live = self.summoning_sick = True
        self.tapped = self.blocked = False
        self.successor = self.attached_to = self.attacking = self.ability = self.context = None
        self.damage = 0
        self.counters = {}
        self.blockers = self.blocking = ()
        self.cast = NOT_CAST
        self.wear(face)

    def wear(self, face: Face) -> None:
        """Take these copiable values as the characteristics, before any other effect."""
        self.copiable = face.beneath or face
        self.name = face.name
        self.power = self.base_power = face.power  # CR 208.4b
        self.toughness = self.base_toughness = face.toughness
        self.colors, self.supertypes, self.types, self.subtypes, self.abilities = face.printed
        self.keywords = self.abilities.keywords

    @property
    def mana_value(self) -> int:
        face = self.copiable
        if face.mana_value is not None:
            return face.mana_value
        if face.cost is None:
            return 0
        return face.cost.value + (face.cost.xs * self.cast.x if self.zone == STACK else 0)  # CR 202.3e

    @property
    def commander_cards(self) -> list[Card]:
        """It goes by the card, so a copy is no commander, and one that is face down or merged is (CR 903.3, 903.3c)."""
        return [part.card for part in (self, *self.merged) if part.card in self.owner.commanders and not part.token]

    @property
    def is_commander(self) -> bool:
        return bool(self.owner.commanders and self.commander_cards)

    @property
    def is_from_a_deck(self) -> bool:
        """Not a token, an ability, an emblem or a dungeon, whose `card` is made during the game."""
        return not self.token and self.ability is None and bool(self.card.faces[0].types)

    @property
    def is_spell(self) -> bool:
        return self.zone == STACK and self.ability is None

    def counter_count(self, kind: str | None = None) -> int:
        return self.counters.get(kind, 0) if kind else sum(self.counters.values())

    def __repr__(self) -> str:
        return f"{self.name} #{self.id}"


Entity = GameObject | Player

WORKED_OUT = (
    *("controller", "copiable", "name", "colors", "supertypes", "types", "subtypes", "abilities", "keywords"),
    *("power", "toughness", "base_power", "base_toughness"),
)
"""What the layers work out."""
characteristics_of = attrgetter(*WORKED_OUT)


def restore_characteristics(saved: dict[GameObject, tuple[Any, ...]]) -> None:
    for obj, values in saved.items():
        if characteristics_of(obj) != values:
            for name, value in zip(WORKED_OUT, values, strict=True):
                setattr(obj, name, value)


def defending_player(attacked: Entity) -> Player:
    """CR 310.9d, 508.5"""
    if isinstance(attacked, Player):
        return attacked
    return attacked.protector or attacked.controller
