"""Instructions about counters that are already there (CR 122). A `kind` of None is every kind, or any."""

from cardc.dsl.ast.amounts import Quantity
from cardc.dsl.ast.base import Amount, Condition, Effect, Ref, Result, node
from cardc.dsl.ast.needs import Available, CountersHeld


@node
class RemoveEveryCounter(Effect):
    off: Ref

    def result(self) -> Result:
        return Result("removed", "number")


@node
class MoveCounters(Effect):
    """CR 122.5"""

    uses_up = True
    quantity: Quantity | None
    """None for all."""
    kind: str | None
    off: Ref
    onto: Ref

    def needs(self) -> tuple[Condition, ...]:
        return (CountersHeld(self.off, self.kind, self.quantity.least) if self.quantity else Available(self.off),)


@node
class MatchCounters(Effect):
    """Put on one object as many counters as another has or had (CR 122.8, 122.9)."""

    kind: str | None
    of: Ref
    onto: Ref


@node
class DoubleCounters(Effect):
    """CR 701.10e"""

    kind: str | None
    on: Ref


@node
class ThoseCounters(Effect):
    """Remove the counters that an earlier test was about or, given objects, put as many on those."""

    onto: Ref | None = None

    def result(self) -> Result | None:
        return None if self.onto else Result("removed", "number")


@node
class ShareOutCounters(Effect):
    """Among objects that are not targets, so the division waits until now (CR 608.2d)."""

    amount: Amount
    kind: str
    among: Ref


@node
class CountersRemoved(Amount):
    """ "Charge counters removed this way", which must be the kind that was."""

    kind: str
    removed: Amount
