"""Instructions about life, damage, counters, permanents and choices."""

from typing import Literal

from cardc.dsl.ast.amounts import Stat
from cardc.dsl.ast.base import Amount, Effect, Node, Ref, Result, node
from cardc.dsl.ast.refs import Target


@node
class GainLife(Effect):
    amount: Amount

    def result(self) -> Result:
        return Result("gained", "number")


@node
class LoseLife(Effect):
    amount: Amount

    def result(self) -> Result:
        return Result("lost", "number")


@node
class SetLife(Effect):
    """CR 119.5"""

    total: Amount


@node
class ExchangeLife(Effect):
    """CR 701.12c"""

    players: Ref


@node
class EndGame(Effect):
    win: bool


@node
class DamageTo(Node):
    amount: Amount
    recipients: Ref | None
    """None only in "deals 4 damage instead", until the sentence that it replaces supplies them."""


@node
class DealDamage(Effect):
    source: Ref
    parts: tuple[DamageTo, ...]
    excess_to_controller: bool = False
    """CR 120.4a"""

    def result(self) -> Result:
        return Result("dealt", "number")


class Divided(Effect):
    """`total` is divided among the `targets` when they are chosen (CR 601.2d)."""

    __slots__ = ()
    total: Amount
    targets: Target


@node
class DivideDamage(Divided):
    source: Ref
    total: Amount
    targets: Target


@node
class DistributeCounters(Divided):
    kind: str
    total: Amount
    targets: Target


@node
class DealOwnDamage(Effect):
    """Several objects at once, each as much as one of its own numbers."""

    sources: Ref
    stat: Stat
    recipients: Ref


@node
class Fight(Effect):
    one: Ref
    other: Ref | None
    """None when `one` is two creatures that fight each other."""


@node
class PutCounters(Effect):
    amount: Amount
    kind: str
    on: Ref


@node
class RemoveCounters(Effect):
    amount: Amount | None
    """None for all."""
    kind: str
    off: Ref

    def result(self) -> Result:
        return Result("removed", "number")


@node
class Proliferate(Effect):
    pass


@node
class Tap(Effect):
    what: Ref

    def result(self) -> Result:
        return Result("tapped", counted=True)


@node
class Untap(Effect):
    what: Ref

    def result(self) -> Result:
        return Result("untapped")


@node
class SkipUntap(Effect):
    what: Ref
    yours: bool


@node
class Regenerate(Effect):
    what: Ref


@node
class Transform(Effect):
    what: Ref


@node
class Attach(Effect):
    what: Ref
    to: Ref


@node
class Designate(Effect):
    what: Ref
    designation: str


@node
class Choose(Effect):
    what: Ref


@node
class UpTo(Amount):
    """A number that the acting player chooses."""

    most: Amount


@node
class ChooseWord(Effect):
    what: Literal["color", "creature type", "basic land type", "land type", "card type"]
    among: tuple[str, ...] = ()
    """The only ones that can be chosen, if the text lists them."""
    excluded: tuple[str, ...] = ()


@node
class ExtraTurn(Effect):
    pass
