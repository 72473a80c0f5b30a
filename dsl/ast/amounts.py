"""Numbers."""

from typing import Literal

from cardc.dsl.ast.base import Amount, EventPattern, Node, Ref, node
from cardc.terms.words import Color

Stat = Literal["power", "toughness", "mana_value", "base_power", "base_toughness"]
Aspect = Literal[
    "name", "color", "card type", "permanent type", "creature type", "land type", "basic land type",
    "mana value", "power", "toughness", "counter kind", "owner", "mana cost", "total size", "controller",
]  # fmt: skip
"""What objects can have in common, or differ in."""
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
    combine: Literal["total", "greatest", "least"] = "total"


@node
class LifeOf(Amount):
    player: Ref


@node
class CountersOn(Amount):
    kind: str | None
    holders: Ref


@node
class KindsAmong(Amount):
    aspect: Aspect
    objects: Ref


@node
class Devotion(Amount):
    player: Ref
    colors: tuple[Color, ...]


@node
class ManaSymbols(Amount):
    """How many symbols of this colour their mana costs have."""

    color: Color
    objects: Ref


@node
class Party(Amount):
    player: Ref


@node
class StartingLife(Amount):
    pass


@node
class EventAmount(Amount):
    """ "The life you gained": the amount of the event that the ability is about, which must be of this kind."""

    kind: Literal["gained", "lost", "dealt"]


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
    operator: Literal["+", "-", "*", "%"]
    right: Amount


@node
class Apart(Amount):
    """How far one is from the other."""

    left: Amount
    right: Amount


@node
class Greatest(Amount):
    one: Amount
    other: Amount


@node
class Least(Amount):
    one: Amount
    other: Amount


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


def beyond_the_first(count: Amount) -> Amount:
    return Greatest(Arithmetic(count, "-", Num(1)), Num(0))
