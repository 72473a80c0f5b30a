"""Adding, keeping and spending mana, and the symbols that stand in costs."""

from typing import Literal

from cardc.dsl.ast.base import Ability, Amount, Continuous, Effect, EventPattern, Node, Quality, Ref, node
from cardc.dsl.ast.costs import Spending
from cardc.terms.mana import ManaCost


class ManaWays(Node):
    __slots__ = ()


@node
class Symbols(ManaWays):
    """One of several runs of symbols: "{R} or {G}"."""

    options: tuple[tuple[str, ...], ...]


@node
class AnyMana(ManaWays):
    how: Literal["one color", "combination", "different colors", "chosen color", "commander's color"]
    kinds: tuple[str, ...] = ()
    """For a combination of less than all the colours."""


@node
class KindsOf(ManaWays):
    how: Literal["colors", "colors producible", "types producible"]
    objects: Ref


@node
class Produced(ManaWays):
    """Any type that the permanent just tapped for mana produced."""

    source: Ref


@node
class EitherMana(ManaWays):
    one: ManaWays
    other: ManaWays


@node
class AddMana(Effect):
    amount: Amount
    mana: ManaWays
    only_for: Spending | None = None
    if_spent: Ability | None = None
    when_spent: Ability | None = None
    lasts: str = ""


@node
class LoseMana(Effect):
    pass


@node
class TapsForMana(EventPattern):
    """`kind` is a type of mana that must be among it, or "chosen" for the chosen colour."""

    subject: Ref
    player: Ref | None
    kind: str = ""
    least: int = 1


@node
class SpendsMana(EventPattern):
    subject: Ref


@node
class Expends(EventPattern):
    player: Ref
    total: int


@node
class PaysLife(EventPattern):
    measured = True
    player: Ref


@node
class ManaSpent(Amount):
    """On a spell or, for None, on this ability. With `distinct`, it counts the kinds and not the mana."""

    on: Ref | None
    kinds: tuple[str, ...]
    sources: Quality | None = None
    distinct: bool = False


@node
class SpentOnSpells(Amount):
    """The mana that a player has spent to cast spells this turn."""

    player: Ref


@node
class UnspentMana(Amount):
    player: Ref
    kinds: tuple[str, ...]


@node
class ProducesInstead(Continuous):
    """`factor` times as much, or one mana for None; of one of these `kinds`, if any are given."""

    event: EventPattern
    factor: int | None
    kinds: tuple[str, ...] = ()


@node
class KeepsMana(Continuous):
    players: Ref
    kinds: tuple[str, ...]
    becomes: str | None = None


@node
class SpendsManaAs(Continuous):
    players: Ref
    kinds: tuple[str, ...]
    as_though: tuple[str, ...]
    on: Spending | None


@node
class PaysLifeFor(Continuous):
    players: Ref
    symbol: str


@node
class SpendsOnly(Ability):
    on_x: tuple[str, ...]
    made_by: Ref | None = None
    none: bool = False


@node
class PayMana(Effect):
    cost: ManaCost
    amount: Amount
    waterbend: bool = False


@node
class PayLife(Effect):
    amount: Amount


@node
class PayEnergy(Effect):
    amount: Amount


@node
class TapSymbol(Effect):
    untap: bool = False


@node
class TapForPower(Effect):
    creatures: Ref
    total: int


@node
class Loyalty(Effect):
    amount: Amount
    add: bool
