"""Replacement and prevention effects (CR 614, 615)."""

from cardc.dsl.ast.base import Amount, Continuous, Effect, EventPattern, Ref, node
from cardc.dsl.ast.conditions import ReplacementCondition


@node
class Replace(Continuous):
    """When `event` would happen, `effect` is done first. It happens anyway unless that is an `Instead`."""

    event: EventPattern
    condition: ReplacementCondition | None
    effect: Effect
    optional: bool = False


@node
class Instead(Effect):
    composite = True
    effect: Effect


@node
class EntersSo(Effect):
    """ "It enters tapped", said of the permanent whose entry is being replaced."""

    what: Ref
    how: Effect


@node
class EnterTapped(Effect):
    pass


@node
class EnterWithCounters(Effect):
    amount: Amount
    kind: str


@node
class Prevent(Effect):
    """Prevent the damage being replaced: all, up to `amount` each time or, as a `shield`, up to that in total."""

    amount: Amount | None = None
    shield: bool = False
