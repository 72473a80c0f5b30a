"""Abilities and effects that change how spells are cast."""

from cardc.dsl.ast.base import Ability, Amount, Condition, Continuous, Effect, Node, Quality, Ref, node
from cardc.dsl.ast.conditions import Paid
from cardc.dsl.ast.flow import Cost
from cardc.dsl.ast.refs import PlayerRef
from cardc.terms.mana import ManaCost


@node
class AdditionalCost(Ability):
    cost: Cost
    optional: bool = False
    repeatable: bool = False
    label: str = ""
    all_modes: bool = False
    when_paid: Ability | None = None


@node
class AlternativeCost(Ability):
    cost: Cost
    condition: Condition | None = None
    form: Node | None = None
    flash: bool = False


@node
class Splice(Ability):
    onto: Quality
    cost: Cost


@node
class OnceCast(Ability):
    """One text as an instant's or sorcery's instructions, and as the trigger that it is on a permanent."""

    of_spell: Ability
    of_permanent: Ability


@node
class PaidLabelled(Paid):
    """One of two costs of the same keyword: "kicker {2}{U}"."""


@node
class PlayerChosenAsCast(PlayerRef):
    pass


@node
class PaidWith(Ref):
    """What was "chosen" or "revealed" to cast this spell."""

    how: str


@node
class TakeOverAttack(Effect):
    """Enter tapped and attacking what the creature returned as a cost was. With no `what`, it modifies an entry."""

    what: Ref | None


@node
class SpellTargets(Amount):
    """Of the spell whose cost is being worked out."""

    beyond_first: bool = False
    quality: Quality | None = None


@node
class EarlierSpells(Amount):
    """The spells that this spell's caster has already cast this turn."""


@node
class ExtraModes(Amount):
    pass


@node
class CastOnlyIf(Ability):
    condition: Condition


@node
class OwnCostChange(Ability):
    mana: ManaCost
    amount: Amount
    more: bool
    condition: Condition | None = None


@node
class CostChange(Continuous):
    spells: Ref
    mana: ManaCost | None
    amount: Amount
    more: bool
    colored_only: bool = False
    extra: Cost | None = None
    minimum: int = 0


@node
class PaidWithLife(Amount):
    """How many of this spell's Phyrexian symbols were."""


@node
class EnterWithLessLoyalty(Effect):
    amount: Amount
