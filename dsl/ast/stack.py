"""What is done to spells and abilities on the stack."""

from typing import Literal

from cardc.dsl.ast.amounts import Num
from cardc.dsl.ast.base import (
    Ability,
    Amount,
    Change,
    Condition,
    Effect,
    EventPattern,
    Quality,
    Ref,
    Result,
    Spells,
    node,
)
from cardc.dsl.ast.refs import is_plural
from cardc.dsl.ast.zone_verbs import Counters
from cardc.dsl.ast.zones import ANYWHERE, IN_PLAY, OF_CARDS, Zones
from cardc.terms.words import Zone


@node
class CounterSpell(Effect):
    """A countered spell goes `to` that zone if it is `only` such a one, and otherwise to the graveyard."""

    what: Spells
    to: Zone = "graveyard"
    on_bottom: bool = False
    counters: tuple[Counters, ...] = ()
    only: Quality | None = None

    def result(self) -> Result:
        return Result("countered", moves=self.what, zones=OF_CARDS)


@node
class Copy(Effect):
    """Of a spell, an ability or a card."""

    what: Ref
    amount: Amount
    new_targets: bool = False
    exceptions: tuple[Change, ...] = ()
    aimed_at: Ref | None = None

    def result(self) -> Result:
        return Result("copied", plural=self.amount != Num(1) or is_plural(self.what))

    def takes(self) -> list[tuple[Ref, Zones]]:
        return [(self.what, ANYWHERE - IN_PLAY)]


@node
class CopyForEach(Effect):
    """A copy for each of the `candidates` that it could target, which that copy then does (CR 707.10d)."""

    what: Spells
    candidates: Quality


@node
class Retarget(Effect):
    what: Spells
    how: Literal["choose new", "change all", "change one"]
    to: Ref | None = None


@node
class Copies(EventPattern):
    player: Ref
    subject: Ref


@node
class CastBefore(Amount):
    """How many such spells were cast earlier in this turn than `spell`."""

    spells: Quality
    spell: Ref


@node
class TimesJustPaid(Amount):
    """How often the cost that triggered this ability was paid (CR 702.56b)."""


@node
class AtMostYourLibrary(Amount):
    amount: Amount


@node
class UncounterableIf(Ability):
    """With `unpreventable`, the spell's damage can't be prevented either."""

    condition: Condition
    unpreventable: bool


@node
class AsItResolves(Ability):
    to: Literal["hand", "exile"]
    condition: Condition | None = None
    then: Effect | None = None


@node
class DivertOnResolving(Effect):
    what: Ref
    to: Literal["hand", "exile"]
    then: Effect | None = None
