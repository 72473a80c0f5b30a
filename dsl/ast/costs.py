"""The parts of a cost that are not ordinary instructions, and what a cost can be paid for."""

from cardc.dsl.ast.base import Amount, Condition, Continuous, Effect, Node, Quality, Ref, Result, node
from cardc.dsl.ast.conditions import Paid
from cardc.dsl.ast.flow import Cost
from cardc.dsl.ast.needs import CountersHeld
from cardc.dsl.ast.zones import zone
from cardc.terms.mana import ManaCost


@node
class RemoveSomeCounters(Effect):
    """`kind` is None for counters of any kind."""

    uses_up = True
    amount: Amount
    or_more: bool
    kind: str | None
    off: Ref
    spread: bool = False

    def result(self) -> Result:
        return Result("removed", "number")

    def needs(self) -> tuple[Condition, ...]:
        return (CountersHeld(self.off, self.kind, self.amount),)


@node
class ExileForValue(Effect):
    what: Ref
    total: Amount

    def result(self) -> Result:
        return Result("exiled", zones=zone("exile"))


@node
class Discounting(Effect):
    """Each object that pays for `part` reduces the total cost: by `mana`, or by its own mana value or mana cost."""

    part: Cost
    by: ManaCost | str

    def result(self) -> Result | None:
        return self.part.parts[0].result()


@node
class EitherCost(Effect):
    options: tuple[Cost, ...]


@node
class Discount(Effect):
    """ "This ability costs ... less to activate." With no `mana`, it is by the source's mana cost."""

    mana: ManaCost | None
    amount: Amount
    more: bool
    condition: Condition | None = None


@node
class RepeatedCost(Effect):
    cost: Cost
    times: Amount


@node
class NonzeroX(Effect):
    pass


@node
class Assisted(Effect):
    pass


@node
class CountsAs(Effect):
    action: str


@node
class PaidAdditional(Paid):
    """The card's one optional cost that is no keyword's was paid. `keyword` names the action in it, if the text does."""


class Spending(Node):
    """A test of what a cost is for."""

    __slots__ = ()


@node
class Casting(Spending):
    spells: Quality


@node
class Activating(Spending):
    keyword: str = ""
    sources: Ref | None = None
    players: Ref | None = None
    targeting: Ref | None = None
    mana_abilities: bool | None = None


@node
class Containing(Spending):
    symbol: str


@node
class TurningUp(Spending):
    permanents: Quality


@node
class AnySpending(Spending):
    options: tuple[Spending, ...]


@node
class OtherSpending(Spending):
    barred: Spending


@node
class AbilityCostChange(Continuous):
    abilities: Activating
    mana: ManaCost | None
    amount: Amount
    more: bool
    leaves_one: bool = False
    extra: Cost | None = None


@node
class KeywordDiscount(Continuous):
    """Less generic mana in a keyword's own cost, be that an ability's or a spell's."""

    keyword: str
    players: Ref | None
    amount: int


@node
class CantActivate(Continuous):
    abilities: Activating


@node
class CantPay(Continuous):
    players: Ref
    life: bool
    sacrificing: Ref | None
    on: Spending
