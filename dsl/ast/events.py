"""Things that happen, as triggers, replacement effects and "this turn" conditions describe them."""

from typing import Literal

from cardc.dsl.ast.base import Amount, Condition, EventPattern, Quality, Ref, node
from cardc.terms.words import Step, Zone


@node
class Enters(EventPattern):
    subject: Ref


@node
class EntersAs(EventPattern):
    """ "Enters tapped", as a trigger says it."""

    subject: Ref
    quality: Quality


@node
class Leaves(EventPattern):
    """It leaves `origin`, for `destination` if one is given. The trigger looks back in time (CR 603.10a)."""

    subject: Ref
    origin: Zone
    destination: Zone | None = None
    owner: Ref | None = None
    """Whose graveyard it comes from or goes to."""
    elsewhere: bool = False
    """It goes anywhere but to `destination`."""


@node
class IsPutInto(EventPattern):
    subject: Ref
    destination: Zone
    owner: Ref | None
    origin: Zone | None
    elsewhere: bool = False
    """It comes from anywhere but `origin`."""


@node
class PlayerMoves(EventPattern):
    player: Ref
    how: Literal["sacrifice", "discard", "mill", "draw", "play", "create", "put"]
    subject: Ref


@node
class Caused(EventPattern):
    """A spell or ability that `culprit` controls makes it happen."""

    event: EventPattern
    culprit: Ref


@node
class IsRemoved(EventPattern):
    subject: Ref
    how: Literal["destroy", "counter"]


@node
class Fights(EventPattern):
    subject: Ref


@node
class DrawsExtra(EventPattern):
    """Any draw but the first in the player's own draw step."""

    player: Ref
    subject: Ref


@node
class Casts(EventPattern):
    player: Ref
    subject: Ref


@node
class Nth(EventPattern):
    """A player's first, second or third such event of a turn."""

    ordinal: int
    event: EventPattern


@node
class ActivatesKeyword(EventPattern):
    player: Ref
    keyword: str
    subject: Ref


@node
class Activates(EventPattern):
    """`subject` is the ability's source. `kind` is a keyword, or "loyalty"."""

    player: Ref
    subject: Ref | None
    kind: str | None = None
    other: Ref | None = None
    """The ability on the stack. With none, it may be a mana ability."""


@node
class LosesGame(EventPattern):
    player: Ref


@node
class TakesAction(EventPattern):
    player: Ref
    action: str


@node
class StepBegins(EventPattern):
    """`player` is whose turn it must be, or None for anyone's."""

    step: Step
    player: Ref | None


@node
class Attacks(EventPattern):
    subject: Ref
    recipient: Ref | None = None
    alone: bool = False


@node
class PlayerAttacks(EventPattern):
    player: Ref
    subject: Ref | None = None


@node
class Blocks(EventPattern):
    subject: Ref
    other: Ref | None


@node
class BecomesBlocked(EventPattern):
    subject: Ref
    other: Ref | None


@node
class IsUnblocked(EventPattern):
    subject: Ref


@node
class DealsDamage(EventPattern):
    measured = True
    subject: Ref | None
    recipient: Ref | None
    combat: bool | None
    least: Amount | None = None


@node
class ChangesLife(EventPattern):
    measured = True
    player: Ref
    gain: bool


@node
class BecomesTapped(EventPattern):
    subject: Ref
    tapped: bool


@node
class BecomesTarget(EventPattern):
    recipient: Ref
    other: Ref


@node
class GetsCounters(EventPattern):
    measured = property(lambda self: not self.singly)
    recipient: Ref
    kind: str | None
    player: Ref | None = None
    singly: bool = False
    """ "A counter", which is an occurrence for each one (CR 603.2c)."""
    reaching: int | None = None
    """ "The fourth counter" (CR 122.7)."""


@node
class LosesCounters(EventPattern):
    measured = property(lambda self: not self.singly)
    recipient: Ref
    kind: str | None
    singly: bool = False
    last: bool = False


@node
class BecomesAttached(EventPattern):
    subject: Ref
    recipient: Ref


@node
class BecomesDesignated(EventPattern):
    subject: Ref
    designation: str


@node
class Provided(EventPattern):
    """ "While ..." or "during ...": part of the trigger event, so it is not checked again on resolution (CR 603.4)."""

    event: EventPattern
    condition: Condition
    measured = property(lambda self: self.event.measured)


@node
class FirstEachTurn(EventPattern):
    event: EventPattern
    measured = property(lambda self: self.event.measured)


@node
class Transforms(EventPattern):
    subject: Ref
    into: Quality | None = None


@node
class EitherEvent(EventPattern):
    events: tuple[EventPattern, ...]


_LIMITED = (Nth, Provided, FirstEachTurn, Caused)
ROLES = ("subject", "other", "recipient", "player")


def alternatives(event: EventPattern) -> tuple[EventPattern, ...]:
    return event.events if isinstance(event, EitherEvent) else (event,)


def plain(event: EventPattern) -> EventPattern:
    """The event without what limits when it counts."""
    return plain(event.event) if isinstance(event, _LIMITED) else event


def roles_of(event: EventPattern) -> dict[str, Ref]:
    inner = plain(event)
    return {role: ref for role in ROLES if isinstance(ref := getattr(inner, role, None), Ref)}


def bystanders_of(event: EventPattern) -> dict[str, Ref]:
    """Players whom it mentions without their taking part, by how the runtime's event leads to them."""
    found = {"culprit": event.culprit} if isinstance(event, Caused) else {}
    if isinstance(inner := plain(event), Leaves | IsPutInto) and inner.owner is not None:
        found["subject.owner"] = inner.owner
    return found
