"""Attacking and blocking (CR 506 to 511)."""

from typing import Literal

from cardc.dsl.ast.abilities import Instructions
from cardc.dsl.ast.amounts import Comparison
from cardc.dsl.ast.base import Ability, Amount, Condition, Effect, EventPattern, Permanents, Quality, Ref, node
from cardc.dsl.ast.continuous import Restriction
from cardc.dsl.ast.refs import EntityRef
from cardc.terms.mana import ManaCost


@node
class CombatRestriction(Restriction):
    """It holds only for attacks on `defender`, or is a toll of `amount` times `mana`, or waives the keyword `despite`."""

    defender: Ref | None = None
    mana: ManaCost | None = None
    despite: str = ""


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
    how: Literal["is unblocked", "attacked this combat", "blocked this combat", "may attack at once", "is settled in"]


@node
class PlayersAttacked(Amount):
    """How many players `player` attacked this combat."""

    player: Ref


@node
class AttackedThisStep(Condition):
    player: Ref


@node
class RemoveFromCombat(Effect):
    what: Permanents


@node
class BeyondFirst(Amount):
    count: Amount


@node
class BlockersDeclared(Condition):
    """It is combat, and the declare blockers step has begun (CR 506.7b, f)."""


@node
class AttackedBy(EntityRef):
    """The player, planeswalker or battle that a creature is attacking."""

    creature: Ref


@node
class AttackingPower(Amount):
    """The total power that `player` attacked with this combat, as it was when they were declared."""

    player: Ref


@node
class PlayersAttackedThisTurn(Amount):
    player: Ref


@node
class SeveralAttack(EventPattern):
    """Once, when the number of `attackers` declared is within the bound."""

    player: Ref | None
    comparison: Comparison
    count: Amount
    attackers: Quality


@node
class BlocksSeveral(EventPattern):
    subject: Ref
    count: Amount


@node
class BecomeBlocked(Effect):
    what: Permanents


@node
class EnteringAgainst(Effect):
    """The creatures that `effect` puts onto the battlefield attacking attack one of the `defenders`."""

    composite = True
    effect: Effect
    defenders: Ref


@node
class CombatHasEnded(Condition):
    """The first combat phase of the turn is over, or was skipped."""


@node
class Poisons(Ability):
    amount: Amount


@node
class TheBlocker(Ref):
    """The blocking creature of the block that triggered the ability."""
