"""Numbers."""

from typing import Literal

from cardc.dsl.ast.base import Amount, EventPattern, Node, Ref, node
from cardc.terms.words import Color

Stat = Literal["power", "toughness", "mana_value"]
Comparison = Literal["<", "<=", "==", ">=", ">"]


@node
class Num(Amount):
    value: int


@node
class Variable(Amount):
    """X"""


@node
class ThatMuch(Amount):
    participle: str = ""


@node
class CountOf(Amount):
    things: Ref


@node
class StatOf(Amount):
    stat: Stat
    objects: Ref
    combine: Literal["total", "greatest"] = "total"


@node
class LifeOf(Amount):
    player: Ref


@node
class CountersOn(Amount):
    kind: str | None
    holders: Ref


@node
class KindsAmong(Amount):
    kinds: Literal["card types", "basic land types", "colors"]
    objects: Ref


@node
class Devotion(Amount):
    player: Ref
    colors: tuple[Color, ...]


@node
class TimesPaid(Amount):
    keyword: str
    spell: Ref


@node
class Tally(Amount):
    """How often something has happened in a turn or, `summed`, how much of it there has been."""

    event: EventPattern
    summed: bool = False
    turn: Literal["this", "last"] = "this"


@node
class Arithmetic(Amount):
    left: Amount
    operator: Literal["+", "-", "*"]
    right: Amount


@node
class Half(Amount):
    amount: Amount
    round_up: bool


@node
class Quantity(Node):
    """How many: from `least` to `most`, which is None for "any number" and "or more"."""

    least: Amount
    most: Amount | None


def exactly(amount: Amount | int) -> Quantity:
    amount = Num(amount) if isinstance(amount, int) else amount
    return Quantity(amount, amount)


def times(amount: Amount, factor: Amount) -> Amount:
    return amount if amount == Num(0) else factor if amount == Num(1) else Arithmetic(amount, "*", factor)
