"""Players and game objects."""

from __future__ import annotations

from copy import copy
from typing import TYPE_CHECKING, Any, NamedTuple

from cardc.runtime.model.abilities import Activated, ManaTerms, Triggered
from cardc.runtime.model.cards import Card, Face
from cardc.terms.words import COMMAND, EXILE, GRAVEYARD, HAND, LIBRARY, STACK, Zone

if TYPE_CHECKING:
    from cardc.runtime.model.casting_terms import Terms
    from cardc.runtime.model.context import Context

UPKEEPS_HELD = "upkeeps held"
"""The note that counts the upkeeps its controller has begun with a permanent since gaining control of it."""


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


class Player:
    __slots__ = (
        "activations",
        "command",
        "commander_casts",
        "commander_damage",
        "commanders",
        "counters",
        "drew_from_empty",
        "exile",
        "graveyard",
        "hand",
        "id",
        "lands_played",
        "library",
        "life",
        "lost",
        "name",
        "notes",
        "pool",
        "seat",
        "zones",
    )

    def __init__(self, seat: int, name: str, life: int) -> None:
        self.seat = seat
        self.id = -1 - seat
        self.name = name
        self.life = life
        self.library: list[GameObject] = []  # the top card is last
        self.hand: list[GameObject] = []
        self.graveyard: list[GameObject] = []
        self.exile: list[GameObject] = []
        self.command: list[GameObject] = []
        self.zones: dict[Zone, list[GameObject]] = {
            LIBRARY: self.library,
            HAND: self.hand,
            GRAVEYARD: self.graveyard,
            EXILE: self.exile,
            COMMAND: self.command,
        }
        self.pool: list[ManaUnit] = []
        self.counters: dict[str, int] = {}
        self.notes: dict[str, Any] = {}
        self.commanders: tuple[Card, ...] = ()
        self.commander_casts: dict[Card, int] = {}
        self.commander_damage: dict[tuple[int, Card], int] = {}
        """Combat damage taken from each commander, known by its owner's seat and its card."""
        self.lands_played = 0
        self.activations = 0
        """This turn, not counting mana abilities."""
        self.drew_from_empty = False
        self.lost = False

    def top(self, count: int) -> list[GameObject]:
        """The top cards of this player's library, top first."""
        return self.library[: -count - 1 : -1] if count > 0 else []

    def __repr__(self) -> str:
        return self.name


class GameObject:
    """A card, token, spell or ability in one zone.

    A zone change makes a new object, the `successor` (CR 400.7). The old one is no longer `live` and never changes
    again, so it is its own last known information (CR 608.2h).
    """

    __slots__ = (
        "abilities",
        "ability",
        "attached_to",
        "attacking",
        "base_controller",
        "base_power",
        "base_toughness",
        "blocked",
        "blockers",
        "blocking",
        "card",
        "cast",
        "colors",
        "context",
        "controller",
        "copiable",
        "counters",
        "damage",
        "face",
        "id",
        "keywords",
        "live",
        "name",
        "notes",
        "owner",
        "power",
        "subtypes",
        "successor",
        "summoning_sick",
        "supertypes",
        "tapped",
        "timestamp",
        "token",
        "toughness",
        "types",
        "zone",
    )

    def __init__(self, id: int, card: Card, face: Face, owner: Player, zone: Zone, token: bool = False) -> None:
        self.id = self.timestamp = id
        self.card = card
        self.face = face
        self.owner = self.controller = self.base_controller = owner
        self.zone = zone
        self.token = token
        """Not a card: a token, or a copy of a spell or card. It ceases to exist out of place (CR 704.5d, e)."""
        self.live = True
        self.successor: GameObject | None = None
        self.tapped = False
        self.summoning_sick = True
        self.damage = 0
        self.counters: dict[str, int] = {}
        self.attached_to: Entity | None = None
        self.attacking: Entity | None = None
        self.blocked = False
        self.blockers: tuple[GameObject, ...] = ()
        self.blocking: tuple[GameObject, ...] = ()
        self.cast = NOT_CAST
        self.notes: dict[str, Any] = {}
        """Choices, designations and links. A value is replaced, never changed in place."""
        self.ability: Activated | Triggered | None = None
        self.context: Context | None = None
        """On the stack: its modes, targets and X."""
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
    def is_commander(self) -> bool:
        """It goes by the card, so a copy is not one, and a face-down one is (CR 903.3)."""
        return self.card in self.owner.commanders and not self.token

    @property
    def is_spell(self) -> bool:
        return self.zone == STACK and self.ability is None

    def counter_count(self, kind: str | None = None) -> int:
        return self.counters.get(kind, 0) if kind else sum(self.counters.values())

    def __repr__(self) -> str:
        return f"{self.name} #{self.id}"


Entity = GameObject | Player
TRACEABLE = "traceable"
"""The note on a card that whatever refers to it can still find where it has gone (CR 702.35c)."""
LINGERS = "lingers"
"""The note on a copy in exile that does not cease to exist there (CR 722.3c)."""
MERGED = "merged"
"""The note that holds the cards beneath the topmost of a merged permanent (CR 730.2)."""
UNLOCKED = "unlocked"
"""The note that holds which halves are unlocked, once that has changed since it entered (CR 709.5c)."""
PROTECTOR = "protector"
"""The note that holds the player who protects a battle (CR 310.9)."""


def defending_player(attacked: Entity) -> Player:
    """CR 310.9d, 508.5"""
    if isinstance(attacked, Player):
        return attacked
    protector: Player = attacked.notes.get(PROTECTOR, attacked.controller)
    return protector
