"""Things that happen, as triggers, replacement effects and "this turn" conditions describe them."""

from typing import Literal

from cardc.dsl.ast.base import EventPattern, Ref, node
from cardc.terms.words import Step, Zone


@node
class Enters(EventPattern):
    subject: Ref


@node
class Leaves(EventPattern):
    """It leaves `origin`, for `destination` if one is given. The trigger looks back in time (CR 603.10a)."""

    subject: Ref
    origin: Zone
    destination: Zone | None = None
    owner: Ref | None = None
    """Whose graveyard it comes from or goes to."""


@node
class IsPutInto(EventPattern):
    subject: Ref
    destination: Zone
    owner: Ref | None
    origin: Zone | None


@node
class PlayerMoves(EventPattern):
    player: Ref
    how: Literal["sacrifice", "discard", "mill", "draw", "play"]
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
    measured = True
    recipient: Ref
    kind: str | None
    player: Ref | None = None


@node
class Transforms(EventPattern):
    subject: Ref


@node
class EitherEvent(EventPattern):
    events: tuple[EventPattern, ...]


ROLES = ("subject", "other", "recipient", "player")


def alternatives(event: EventPattern) -> tuple[EventPattern, ...]:
    return event.events if isinstance(event, EitherEvent) else (event,)


def roles_of(event: EventPattern) -> dict[str, Ref]:
    inner = event.event if isinstance(event, Nth) else event
    return {role: ref for role in ROLES if isinstance(ref := getattr(inner, role, None), Ref)}
