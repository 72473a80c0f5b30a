"""Instructions about life, damage, counters, permanents and choices."""

from typing import Literal

from cardc.dsl.ast.amounts import Stat
from cardc.dsl.ast.base import Amount, Condition, Effect, Node, Permanents, Ref, Result, node
from cardc.dsl.ast.needs import Available, CountersHeld, RoomForCounters, Taking
from cardc.dsl.ast.refs import Each, Target
from cardc.dsl.ast.zones import IN_PLAY, Zones, zone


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

    def takes(self) -> list[tuple[Ref, Zones]]:
        return [(part.recipients, IN_PLAY) for part in self.parts if part.recipients is not None]

    def picks(self) -> list[Ref]:
        return [part.recipients for part in self.parts if part.recipients is not None]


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
    one: Permanents
    other: Permanents | None
    """None when `one` is two creatures that fight each other."""


@node
class PutCounters(Effect):
    amount: Amount
    kind: str
    on: Ref

    def takes(self) -> list[tuple[Ref, Zones]]:
        """Other counters than those that change a size are also used on cards in exile."""
        return [(self.on, IN_PLAY if "/" in self.kind else IN_PLAY | zone("exile"))]

    def needs(self) -> tuple[Condition, ...]:
        return (RoomForCounters(self.on, self.kind),)


@node
class RemoveCounters(Effect):
    uses_up = True
    amount: Amount | None
    """None for all."""
    kind: str
    off: Ref

    def result(self) -> Result:
        return Result("removed", "number")

    def needs(self) -> tuple[Condition, ...]:
        return (CountersHeld(self.off, self.kind, self.amount) if self.amount else Available(self.off),)


@node
class Proliferate(Effect):
    pass


@node
class Tap(Taking):
    state = "untapped"
    what: Permanents

    def result(self) -> Result:
        return Result("tapped", counted=True)


@node
class Untap(Taking):
    state = "tapped"
    what: Permanents

    def result(self) -> Result:
        return Result("untapped")

    @property
    def is_done_regardless(self) -> bool:
        """An untapping that is replaced was still chosen."""
        return isinstance(self.what, Each)


@node
class SkipUntap(Effect):
    what: Permanents
    yours: bool


@node
class Regenerate(Effect):
    what: Permanents


@node
class Transform(Effect):
    what: Permanents


@node
class Attach(Effect):
    what: Permanents
    to: Ref

    @property
    def may_come_to_nothing(self) -> bool:
        return True  # CR 701.3b


@node
class Designate(Effect):
    what: Permanents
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
