"""Adding mana, and the parts of a cost that are not ordinary instructions."""

from typing import Literal

from cardc.dsl.ast.base import Amount, Effect, Node, Quality, Ref, node
from cardc.terms.mana import ManaCost


class ManaWays(Node):
    __slots__ = ()


@node
class Symbols(ManaWays):
    """One of several runs of symbols: "{R} or {G}"."""

    ways: tuple[tuple[str, ...], ...]


@node
class AnyMana(ManaWays):
    how: Literal["one color", "combination", "chosen color"]


@node
class AddMana(Effect):
    amount: Amount
    mana: ManaWays
    only_for: Quality | None = None


@node
class PayMana(Effect):
    cost: ManaCost
    amount: Amount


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
