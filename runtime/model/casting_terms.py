"""The terms on which a card is cast, which stay with the spell (CR 601.3)."""

from dataclasses import dataclass
from typing import Literal

from cardc.runtime.model.abilities import Ability
from cardc.runtime.model.changes import Change
from cardc.runtime.model.costs import Cost
from cardc.runtime.model.events.moves import ZoneChange
from cardc.terms.mana import ManaCost
from cardc.terms.words import BATTLEFIELD, EXILE, GRAVEYARD, PERMANENT_TYPES


@dataclass(eq=False, kw_only=True)
class Terms(Ability):
    """What goes with casting a card this way. The spell's `CastRecord` keeps the terms that were chosen."""

    lands: bool = False
    face: Literal["any", "transformed", "adventure"] = "any"
    instead: tuple[Cost, ...] | None = None
    """An alternative cost, which must be paid and rules out any other (CR 118.9a, b)."""
    using: str | None = None
    """The keyword whose alternative cost must be paid, or whose own permission's terms go with these."""
    additional: tuple[Cost, ...] = ()
    discount: ManaCost | None = None
    any_mana: Literal["color", "type"] | None = None
    flash: bool = False
    sorcery: bool = False
    exile_instead_of: Literal["anywhere", "a graveyard", "your graveyard"] | None = None
    spares_permanents: bool = False
    enters_tapped: bool = False
    enters_with: tuple[tuple[str, int], ...] = ()
    gains: Change | None = None
    hasty: bool = False
    """A creature spell has haste for as long as its caster controls it or the permanent that it becomes."""

    @property
    def has_cost(self) -> bool:
        return self.instead is not None or bool(self.additional)

    def exiles(self, move: ZoneChange) -> bool:
        """Whether a spell cast on these terms is exiled instead of leaving the stack in this way."""
        if self.spares_permanents and move.subject.types & PERMANENT_TYPES:
            return False
        if self.exile_instead_of == "anywhere":
            return move.destination not in (BATTLEFIELD, EXILE)
        is_casters = move.subject.owner.seat == move.subject.cast.seat
        return move.destination == GRAVEYARD and (
            self.exile_instead_of == "a graveyard" or (self.exile_instead_of == "your graveyard" and is_casters)
        )
