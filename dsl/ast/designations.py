"""Designations of permanents, of players and of the game."""

from typing import Literal

from cardc.dsl.ast.abilities import Body
from cardc.dsl.ast.base import Ability, Amount, Condition, Effect, EventPattern, Node, Permanents, Quality, Ref, node
from cardc.dsl.ast.refs import PlayerRef

Title = Literal["MONARCH", "INITIATIVE"]


@node
class Inherent(Ability):
    """A keyword whose abilities the runtime defines, under a constant of its name."""

    name: str


@node
class Marked(Quality):
    """It has a designation, such as suspected."""

    designation: str


@node
class Mark(Effect):
    """Give a designation that has rules of its own. `verb` is the runtime's function for that."""

    what: Ref
    verb: Literal["suspect", "saddle", "prepare"]


@node
class Unmark(Effect):
    what: Ref
    designation: str


@node
class Restrain(Effect):
    """Until your next turn, they are under the `rules`, which are names of the runtime's constants."""

    what: Permanents
    rules: tuple[str, ...]


@node
class Holder(PlayerRef):
    title: Title


@node
class Holds(Condition):
    player: Ref
    title: Title


@node
class BecomeMonarch(Effect):
    pass


@node
class Honored(Condition):
    """The player has a designation that lasts for the rest of the game, such as the city's blessing."""

    player: Ref
    honor: str


@node
class Honor(Effect):
    honor: str


@node
class HonorAnyTime(Ability):
    condition: Condition
    honor: str


@node
class PlayerRecord(Amount):
    """`measure` is the runtime's function of a player."""

    measure: Literal["speed", "times_tempted", "dungeons_completed"]
    player: Ref


@node
class RingTempts(Effect):
    pass


@node
class RingBearer(Ref):
    pass


@node
class TimeIs(Condition):
    time: Literal["DAY", "NIGHT"] | None


@node
class TimeBecomes(Effect):
    time: Literal["DAY", "NIGHT"]


@node
class TimeChanges(EventPattern):
    pass


@node
class DungeonRoom(Ability):
    name: str
    body: Body
    leads_to: tuple[str, ...]


@node
class Dungeon(Node):
    name: str
    rooms: tuple[DungeonRoom, ...]


@node
class Venture(Effect):
    dungeons: tuple[Dungeon, ...]


@node
class TakeInitiative(Effect):
    dungeons: tuple[Dungeon, ...]
    """Undercity, if it is declared."""
