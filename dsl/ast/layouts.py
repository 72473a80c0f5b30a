"""What the frames of Classes, levelers, Rooms and the like say (CR 709 to 722)."""

from cardc.dsl.ast.base import Ability, Amount, Effect, EventPattern, Node, Permanents, Quality, Ref, node
from cardc.dsl.ast.flow import Cost


class GoverningLine(Ability):
    """A line whose meaning takes in the lines under it. `dsl/parser/levels.py` writes it out as plain abilities."""

    __slots__ = ()


@node
class ClassBar(GoverningLine):
    cost: Cost
    level: int


@node
class LevelBar(GoverningLine):
    least: int
    most: int | None


@node
class LevelSize(GoverningLine):
    power: Amount
    toughness: Amount


@node
class StationBar(GoverningLine):
    least: int


@node
class Backup(GoverningLine):
    amount: Amount


@node
class Flip(Effect):
    what: Permanents


@node
class EnterPrepared(Effect):
    pass


@node
class UnlocksThisDoor(EventPattern):
    subject: Ref


@node
class TurnKey(Effect):
    rooms: Ref
    may_lock: bool


@node
class UnlockedDoors(Amount):
    rooms: Ref


@node
class HasLockedDoor(Quality):
    """CR 709.5c"""


@node
class IsTransformed(Quality):
    """CR 701.27g"""


@node
class Mutating(Node):
    """The form that a spell cast for its mutate cost takes."""


@node
class TimesMutated(Amount):
    what: Ref
