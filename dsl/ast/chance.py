"""Coins, dice and clashes."""

from typing import Literal

from cardc.dsl.ast.amounts import ThatMuch
from cardc.dsl.ast.base import Amount, Condition, Effect, EventPattern, Node, Ref, Result, node


@node
class FlipCoin(Effect):
    def result(self) -> Result:
        return Result("flip", "number")


@node
class Clash(Effect):
    opponents: Ref
    """Those to choose the other player from."""

    def result(self) -> Result:
        return Result("contest", "number")


@node
class Outcome(Condition):
    """How the flip or clash that `of` refers to came out."""

    of: ThatMuch
    outcome: Literal["WON", "LOST"]


@node
class RollDie(Effect):
    sides: int
    modifier: Amount | None = None

    def result(self) -> Result:
        return Result("roll", "number")


@node
class ResultRow(Node):
    least: int | None
    most: int | None
    effect: Effect


@node
class ResultTable(Effect):
    """CR 706.3"""

    composite = True
    roll: ThatMuch
    rows: tuple[ResultRow, ...]


@node
class Rolls(EventPattern):
    """With no `results`, it is any die."""

    player: Ref
    results: tuple[int, int | None] | None = None


@node
class FlipCoins(Effect):
    """With no `count`, it goes on until a flip is lost. The result is how many were won or, if not `called`, heads."""

    count: Amount | None
    called: bool = True

    def result(self) -> Result:
        return Result("wins" if self.called else "heads", "number")
