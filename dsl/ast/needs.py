"""What must hold for an instruction to be followed in full. A verb gives its own in `Effect.needs`.

"You may" offers only what is possible (CR 608.2d), and "if you do" asks for all of it (CR 118.12).
"""

from typing import ClassVar, Literal

from cardc.dsl.ast.amounts import Num
from cardc.dsl.ast.base import Amount, Condition, Effect, Ref, node
from cardc.dsl.ast.refs import Chosen, Several, TopCards
from cardc.terms.words import Zone

State = Literal["tapped", "untapped", "theirs to sacrifice"]
INDIVISIBLE = (Num(0), Num(1))


class Need(Condition):
    __slots__ = ()

    @property
    def can_be_met_in_part(self) -> bool:
        return False


@node
class Available(Need):
    """There are as many as the phrase asks for, in this state. `zone` is where to look if the phrase does not say."""

    what: Ref
    state: State | None = None
    zone: Zone | None = None

    @property
    def can_be_met_in_part(self) -> bool:
        match self.what:
            case Chosen(_, quantity):
                return quantity.least not in INDIVISIBLE
            case TopCards(_, count):
                return count not in INDIVISIBLE
        return isinstance(self.what, Several) and sum(isinstance(part, Chosen) for part in self.what.parts) > 1


@node
class CardsInLibrary(Need):
    amount: Amount

    @property
    def can_be_met_in_part(self) -> bool:
        return self.amount not in INDIVISIBLE


@node
class MayDraw(Need):
    """No effect forbids it. An empty library does not (CR 121.2b, 121.3)."""

    amount: Amount


@node
class RoomForCounters(Need):
    """`on` is None for the permanent that is entering."""

    on: Ref | None
    kind: str


@node
class CountersHeld(Need):
    holder: Ref
    kind: str | None
    amount: Amount


@node
class BothPresent(Need):
    both: Ref


class Taking(Effect):
    """A verb that uses up `what`, which has to be there."""

    __slots__ = ()
    uses_up = True
    state: ClassVar[State | None] = None
    taken_from: ClassVar[Zone | None] = None
    what: Ref

    def needs(self) -> tuple[Available]:
        return (Available(self.what, self.state, self.taken_from),)
