"""What changes how spells are cast: their costs, and who may cast what."""

from dataclasses import replace

from cardc.dsl.ast import casting as c
from cardc.dsl.ast.abilities import Static
from cardc.dsl.ast.amounts import Num, Variable, times
from cardc.dsl.ast.base import Amount, Condition
from cardc.dsl.ast.conditions import both
from cardc.dsl.ast.continuous import Affects, AffectsPlayers, Restriction
from cardc.dsl.ast.flow import Cost
from cardc.dsl.ast.refs import Each
from cardc.dsl.grammar.continuous import PLAYER_RULE, RULE_CHANGE
from cardc.dsl.grammar.kit import Rule
from cardc.dsl.grammar.rules import CARD_ABILITY
from cardc.terms.mana import ManaCost

_ADDITIONAL = "as an additional cost to cast (this spell | ~) ,"
CARD_ABILITY.add(f"{_ADDITIONAL} <cost>", lambda cost: c.AdditionalCost((cost,)))
CARD_ABILITY.add(f"{_ADDITIONAL} <cost> or <cost>", lambda one, other: c.AdditionalCost((one, other)))
CARD_ABILITY.add(
    f"{_ADDITIONAL} you may <cost> [?any number of times]", lambda cost, again: c.AdditionalCost((cost,), True, again)
)

ALTERNATIVE: Rule[c.AlternativeCost] = Rule("alternative")
ALTERNATIVE.add("you may <cost> rather than pay (this spell's | ~ 's) mana cost", c.AlternativeCost)
ALTERNATIVE.add("you may cast (this spell | ~) without paying its mana cost", lambda: c.AlternativeCost(Cost(())))
ALTERNATIVE.add(
    "if <condition> , <alternative>",
    lambda condition, cost: None if cost.condition else replace(cost, condition=condition),
)
CARD_ABILITY.add("<alternative>")

ONLY: Rule[Condition] = Rule("only")  # a limit on casting or activating
ONLY.add("only (if <condition> | during <during>)")
ONLY.add("<only> and <only>", both)
CARD_ABILITY.add("cast (this spell | ~) <only>", c.CastOnlyIf)
CARD_ABILITY.add("<this> can't be countered", lambda this: Static(Affects(this, (Restriction("CANT_BE_COUNTERED"),))))

DIFFERENCE: Rule[tuple[ManaCost, Amount, bool]] = Rule("difference")


def _difference(mana: ManaCost, more: bool) -> tuple[ManaCost, Amount, bool]:
    return (ManaCost(1), Variable(), more) if mana == ManaCost(xs=1) else (mana, Num(1), more)


DIFFERENCE.add("<mana> less to cast", lambda mana: _difference(mana, False))
DIFFERENCE.add("<mana> more to cast", lambda mana: _difference(mana, True))
DIFFERENCE.add("<difference> for each <per>", lambda d, count: (d[0], times(d[1], count), d[2]))
DIFFERENCE.add("<difference> , where x is <amount>", lambda d, x: (d[0], x, d[2]) if d[1] == Variable() else None)


def _when(condition: Condition, change: c.OwnCostChange) -> c.OwnCostChange:
    return replace(change, condition=both(change.condition, condition) if change.condition else condition)


OWN_COST: Rule[c.OwnCostChange] = Rule("own_cost")
OWN_COST.add("(this spell | ~) costs <difference>", lambda difference: c.OwnCostChange(*difference))
OWN_COST.add("<own_cost> (if <condition> | during <during>)", lambda change, when: _when(when, change))
OWN_COST.add("(if <condition> | during <during>) , <own_cost>", _when)
CARD_ABILITY.add("<own_cost>")
RULE_CHANGE.add("<object> cost(s) <difference>", lambda s, d: c.CostChange(s, *d) if isinstance(s, Each) else None)

PLAYER_RULE.add("can't cast <object>", lambda spells: lambda players: AffectsPlayers(players, "CANT_CAST", spells))
