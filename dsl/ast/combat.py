"""Attacking and blocking (CR 506 to 511)."""

from typing import Literal

from cardc.dsl.ast.abilities import Instructions
from cardc.dsl.ast.base import Ability, Amount, Condition, Effect, EventPattern, Quality, Ref, node
from cardc.dsl.ast.continuous import Restriction
from cardc.terms.mana import ManaCost


@node
class CombatRestriction(Restriction):
    """It holds only for attacks on `defender`, or is a toll of `amount` times `mana`."""

    defender: Ref | None = None
    mana: ManaCost | None = None


@node
class AsItAttacks(Ability):
    """An optional cost to attack (CR 508.1g)."""

    body: Instructions


@node
class AttacksWith(EventPattern):
    """`subject` attacks, and so do at least `count` creatures that are `fellows`."""

    subject: Ref
    count: Amount
    fellows: Quality


@node
class AttacksDefender(EventPattern):
    """Once for each `recipient` that is attacked, by `player` and with `attackers` where those are given."""

    player: Ref | None
    recipient: Ref
    attackers: Quality | None = None


@node
class InCombat(Quality):
    how: Literal["is unblocked", "attacked this combat", "blocked this combat", "may attack at once"]


@node
class PlayersAttacked(Amount):
    """How many players `player` attacked this combat."""

    player: Ref


@node
class AttackedThisStep(Condition):
    player: Ref


@node
class RemoveFromCombat(Effect):
    what: Ref


@node
class BeyondFirst(Amount):
    count: Amount


@node
class BlockersDeclared(Condition):
    """It is combat, and the declare blockers step has begun (CR 506.7b, f)."""
