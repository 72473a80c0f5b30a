"""The strings attached to mana, and the standing abilities that change how it is made, kept and spent (CR 106)."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct

from cardc.runtime.model.abilities import Ability, Activatable, Mana, ObjectTest, PlayerTest, Standing, Triggered

if TYPE_CHECKING:
    from cardc.runtime.model.context import Context
    from cardc.runtime.model.objects import Entity, GameObject, Player


class Expense(Struct, frozen=True):
    """What a cost is being paid for. `source` is the spell, the ability's source or the permanent to be turned up."""

    kind: Literal["spell", "ability", "face up", "other"]
    source: GameObject
    ability: Activatable | None = None
    symbols: tuple[str, ...] = ()
    """The symbols in the cost, X among them, but not the generic mana."""
    activation: Context | None = None
    """For an ability: who is activating it, and its targets."""
    cost_keyword: str = ""
    """For one of a spell's costs by itself: the keyword that it is."""

    @property
    def payer(self) -> Player:
        return self.activation.you if self.activation else self.source.controller

    @property
    def targets(self) -> list[Entity]:
        announced = self.activation.announced if self.activation else ()
        return [entity for part in announced for group in part.targets for entity in group]

    def is_of(self, keyword: str) -> bool:
        """Whether it is for an equip ability, a loyalty ability or the like."""
        if self.ability is None:
            return self.cost_keyword == keyword
        return self.ability.loyalty if keyword == "loyalty" else self.ability.keyword == keyword


ExpenseTest = Callable[["Context", Expense], bool]


@dataclass(eq=False, kw_only=True)
class ManaTrigger(Triggered):
    """CR 605.1b. `produces` and `recipients` say what its effect adds, so that payment can count on it."""

    produces: Callable[[Context], Sequence[Mana]] | None = None
    recipients: Callable[[Context], Sequence[Player]] | None = None

    def index_keys(self) -> Iterable[object]:
        return (ManaTrigger,)


@dataclass(eq=False, kw_only=True)
class ManaReplacement(Standing):
    """Changes what a permanent that is tapped for mana produces (CR 106.12b). `becomes` lists the ways it can end up."""

    matches: Callable[[Context, Any], bool]
    becomes: Callable[[Mana], Sequence[Mana]]


@dataclass(eq=False, kw_only=True)
class KeepsMana(Standing):
    """These kinds of mana stay as steps and phases end, turned into `becomes` if that is given."""

    players: PlayerTest
    kinds: Sequence[str]
    becomes: str | None = None


@dataclass(eq=False, kw_only=True)
class SpendsManaAs(Standing):
    """Mana of these `kinds` may be spent as though it were any of `as_though` (CR 609.4b)."""

    players: PlayerTest
    kinds: Sequence[str]
    as_though: Sequence[str]
    on: ExpenseTest | None = None


@dataclass(eq=False, kw_only=True)
class PaysLifeFor(Standing):
    """Each such symbol in a cost may be paid with 2 life, as a Phyrexian one may."""

    players: PlayerTest
    symbol: str


@dataclass(eq=False, kw_only=True)
class SpendsOnly(Ability):
    """Limits the mana for its own spell: to these kinds for X, or to what such sources made."""

    on_x: Sequence[str] = ()
    made_by: ObjectTest | None = None


@dataclass(eq=False, kw_only=True)
class CantPay(Standing):
    """The `players` cannot pay life, or sacrifice these permanents, for such an expense."""

    players: PlayerTest
    on: ExpenseTest
    life: bool = False
    sacrificing: ObjectTest | None = None


@dataclass(frozen=True, slots=True, eq=False)  # equal ones are shared, as they are keys to much that is remembered
class PlainMana:
    """The mana that a player can have with nothing to work out, and a bound on what the solver could add to it."""

    sure: tuple[int, ...]
    """From the sources that nothing can hinder. A payment that these cover looks no further."""
    units: tuple[int, ...]
    more: int | None
    """None if there is nothing for the solver to find. With 0 it may still find other colours."""
    kinds: int
    """With `more`, all the kinds of mana that there could be."""
