"""One algebra of conditions, and the three wrappers that say when one is checked and what it can see."""

from typing import Literal

from cardc.dsl.ast.amounts import Comparison
from cardc.dsl.ast.base import Amount, Condition, Node, Quality, Ref, node
from cardc.terms.words import Step


@node
class And(Condition):
    parts: tuple[Condition, ...]


@node
class Or(Condition):
    parts: tuple[Condition, ...]


@node
class Negated(Condition):
    condition: Condition


@node
class Compare(Condition):
    left: Amount
    comparison: Comparison
    right: Amount


@node
class Is(Condition):
    what: Ref
    quality: Quality
    past: bool = False
    """Said with "was", so it is about the object before the ability moved it."""


@node
class OfPlayer(Condition):
    """It holds with `Actor` as one of these players or, for "each", as every one."""

    player: Ref
    condition: Condition


@node
class DuringTurn(Condition):
    player: Ref


@node
class DuringStep(Condition):
    steps: tuple[Step, ...]


@node
class TurnHasPassed(Condition):
    """The turn in which this delayed trigger was made is over."""


@node
class Paid(Condition):
    """An optional or alternative cost was paid for this spell, or for the spell that became this permanent."""

    keyword: str
    spell: Ref


@node
class Did(Condition):
    """ "If you do" """

    player: Ref


ConditionKind = Literal["TriggerCondition", "StaticCondition", "ReplacementCondition"]


@node
class NamedCondition(Condition):
    name: str
    kind: ConditionKind
    condition: Condition


@node
class TriggerCondition(Node):
    """An intervening "if": checked when the ability would trigger and again on resolution (CR 603.4)."""

    condition: Condition


@node
class StaticCondition(Node):
    """Checked whenever the layers are applied or the rule is consulted (CR 611.3a). It sees no event."""

    condition: Condition


@node
class ReplacementCondition(Node):
    """Checked just before the event, to see whether the replacement applies (CR 614.4)."""

    condition: Condition


def both(left: Condition, right: Condition) -> Condition:
    return And(tuple(part for side in (left, right) for part in (side.parts if isinstance(side, And) else (side,))))


def either(left: Condition, right: Condition) -> Condition:
    return Or(tuple(part for side in (left, right) for part in (side.parts if isinstance(side, Or) else (side,))))


def negated(condition: Condition) -> Condition:
    return condition.condition if isinstance(condition, Negated) else Negated(condition)
