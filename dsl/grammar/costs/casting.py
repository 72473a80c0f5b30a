"""What changes how spells are cast: their costs, and who may cast what."""

from copy import deepcopy
from dataclasses import replace

from cardc.dsl.ast import casting as c
from cardc.dsl.ast.abilities import DeclaredKeyword, Instructions, Spell, Static, Triggered
from cardc.dsl.ast.amounts import Num, Tally, TimesPaid, Variable, exactly, times
from cardc.dsl.ast.base import Ability, Amount, Condition, Continuous, Quality
from cardc.dsl.ast.conditions import Compare, DuringTurn, Paid, TriggerCondition, both, negated
from cardc.dsl.ast.continuous import Affects, AffectsPlayers, Restriction
from cardc.dsl.ast.costs import Assisted, Discounting, EitherCost, NonzeroX, RepeatedCost
from cardc.dsl.ast.events import Casts, Enters
from cardc.dsl.ast.flow import Cost, If
from cardc.dsl.ast.mana import PayLife, PayMana
from cardc.dsl.ast.qualities import ControlledBy, all_of, conjuncts, nouns_of
from cardc.dsl.ast.refs import Chosen, Each, Several, This, You
from cardc.dsl.grammar.phrases import Rule
from cardc.dsl.grammar.rules import ADDITIONAL, CARD_ABILITY, CONDITION, KEYWORD, ONLY, PER, REF, STATIC, VERB
from cardc.dsl.grammar.statics.continuous import PLAYER_RULE, RULE_CHANGE, as_long_as
from cardc.dsl.grammar.statics.replacements import ENTERING
from cardc.terms.mana import ManaCost

_ADDITIONAL = "as an additional cost to cast (this spell | ~) ,"
ADDITIONAL.add(f"{_ADDITIONAL} <cost>", c.AdditionalCost)
ADDITIONAL.add(f"{_ADDITIONAL} <cost> or <cost>", lambda *options: c.AdditionalCost(Cost((EitherCost(options),))))
ADDITIONAL.add(
    f"{_ADDITIONAL} you may <cost> [?any number of times]", lambda cost, again: c.AdditionalCost(cost, True, again)
)
ADDITIONAL.add(f"{_ADDITIONAL} <cost> for each <per>", lambda cost, n: c.AdditionalCost(Cost((RepeatedCost(cost, n),))))
ADDITIONAL.add(
    "<additional_cost> . if you do , choose all of its modes",
    lambda cost: replace(cost, all_modes=True) if cost.optional else None,
)
ADDITIONAL.add("x can't be <zero>", lambda _: c.AdditionalCost(Cost((NonzeroX(),))))
ADDITIONAL.add(
    "another player of your choice may pay any amount of the generic mana in this spell 's total cost",
    lambda: c.AdditionalCost(Cost((Assisted(),))),
)
CARD_ABILITY.add("<additional_cost>")
CARD_ABILITY.add(
    "as you cast <chosen> , you may reveal this card from your hand and <cost> . if you do , that spell gains this card 's text",
    lambda spell, cost: c.Splice(spell.quality, cost),
)


def _discounting(cost: Cost, by: ManaCost | str, participle: str = "") -> Cost | None:
    """Each object that pays for the cost's last part reduces the total."""
    result = cost.parts[-1].result() if cost.parts else None
    if result is None or result.kind != "objects" or participle not in ("", result.participle):
        return None
    return Cost((*cost.parts[:-1], Discounting(Cost(cost.parts[-1:]), by)))


@ADDITIONAL.phrase("<additional_cost> . this spell costs <mana> less to cast for each <one_noun> <participle> this way")
def less_for_each(cost: c.AdditionalCost, mana: ManaCost, noun: str, participle: str) -> c.AdditionalCost | None:
    discounted = _discounting(cost.cost, mana, participle)
    what = getattr(cost.cost.parts[-1], "what", None)
    counts_all = isinstance(what, Chosen) and noun in (*nouns_of(what.quality), "permanent", "card")
    return replace(cost, cost=discounted) if discounted and counts_all and not mana.xs else None


@KEYWORD.phrase("<keyword> and/or <mana>")
def two_costs(keyword: Ability, other: ManaCost) -> Ability | None:
    """CR 702.33b"""
    match keyword:
        case DeclaredKeyword(name, (c.AdditionalCost(Cost((PayMana(one),)), True, label=""),)):
            costs = (c.AdditionalCost(Cost((PayMana(m, Num(1)),)), True, label=f"{name} {m}") for m in (one, other))
            return DeclaredKeyword(name, tuple(costs))
    return None


CONDITION.add("<object> was kicked with its <mana> kicker", lambda spell, cost: c.PaidLabelled(f"kicker {cost}", spell))
CONDITION.add("the gift was promised", lambda: Paid("gift", This()))  # CR 702.174k
CONDITION.add("the gift wasn't promised", lambda: negated(Paid("gift", This())))
CONDITION.add("<object> (is | 's) bargained", lambda spell: Paid("bargain", spell))
CONDITION.add("<object> was cast using <keyword_name>", lambda spell, keyword: Paid(keyword, spell))
CONDITION.add("<object> was kicked twice", lambda spell: Compare(TimesPaid("kicker", spell), "==", Num(2)))
PER.add("time(s) <its> <keyword_name> cost was paid", lambda spell, keyword: TimesPaid(keyword, spell))
PER.add("mode you choose beyond the first", c.ExtraModes)
REF.add(
    "the (creature you chose or the card you revealed | revealed card or the chosen creature)",
    lambda: Several((c.PaidWith("chosen"), c.PaidWith("revealed"))),
)
REF.add("the player chosen as it was cast", c.PlayerChosenAsCast)
CARD_ABILITY.add("as this spell resolves , <instructions>", Spell)


@CARD_ABILITY.phrase("as this spell resolves or when this permanent enters , if <condition> , <instructions>")
def once_cast(condition: Condition, body: Instructions) -> Ability:
    entering = Triggered(Enters(This()), TriggerCondition(deepcopy(condition)), deepcopy(body))
    return c.OnceCast(Spell(Instructions(If(condition, body.effect))), entering)


PER.add("phyrexian mana symbol in its cost that was paid with life", c.PaidWithLife)
ENTERING.add("with <count> fewer loyalty counters on it", c.EnterWithLessLoyalty)

_IN_PLACE = "tapped and attacking in place of the returned creature"
VERB.add(f"put <this> onto the battlefield {_IN_PLACE}", c.TakeOverAttack)
ENTERING.add(_IN_PLACE, lambda: c.TakeOverAttack(None))

ALTERNATIVE: Rule[c.AlternativeCost] = Rule("alternative")
ALTERNATIVE.add("you may <cost> rather than pay (this spell's | ~ 's) mana cost", c.AlternativeCost)
ALTERNATIVE.add("you may cast (this spell | ~) without paying its mana cost", lambda: c.AlternativeCost(Cost(())))
ALTERNATIVE.add(
    "if <condition> , <alternative>",
    lambda condition, cost: None if cost.condition else replace(cost, condition=condition),
)
ALTERNATIVE.add(
    "you may cast (this spell | this card | ~) by paying <cost> rather than [paying] its mana cost", c.AlternativeCost
)
ALTERNATIVE.add("rather than pay this spell's mana cost , you may <cost>", c.AlternativeCost)
ALTERNATIVE.add(
    "any time you could cast an instant during <during> , <alternative>",
    lambda during, cost: None if cost.condition else replace(cost, condition=during, flash=True),
)
ALTERNATIVE.add(
    "<alternative> . this spell costs less to cast by its mana value",
    lambda cost: (discounted := _discounting(cost.cost, "mana value")) and replace(cost, cost=discounted),
)
CARD_ABILITY.add("<alternative>")

ONLY.add("only (if <condition> | during <during>)")
ONLY.add("<only> and <only>", both)
CARD_ABILITY.add("cast (this spell | ~) <only>", c.CastOnlyIf)
CARD_ABILITY.add("<this> can't be countered", lambda this: Static(Affects(this, (Restriction("CANT_BE_COUNTERED"),))))

DIFFERENCE: Rule[tuple[ManaCost, Amount, bool]] = Rule("difference")


def cost_difference(mana: ManaCost, more: bool) -> tuple[ManaCost, Amount, bool]:
    return (ManaCost(1), Variable(), more) if mana == ManaCost(xs=1) else (mana, Num(1), more)


DIFFERENCE.add("<mana> less to cast", lambda mana: cost_difference(mana, False))
DIFFERENCE.add("<mana> more to cast", lambda mana: cost_difference(mana, True))
DIFFERENCE.add("<difference> for each <per_spell>", lambda d, count: (d[0], times(d[1], count), d[2]))
PER_SPELL: Rule[Amount] = Rule("per_spell")
PER_SPELL.add("target [?beyond the first]", c.SpellTargets)
PER_SPELL.add("<filter> it targets", lambda what: c.SpellTargets(quality=what))
PER_SPELL.add("other spell that player has cast this turn", c.EarlierSpells)
PER_SPELL.add("<per>")
DIFFERENCE.add("<difference> , where x is <amount>", lambda d, x: (d[0], x, d[2]) if d[1] == Variable() else None)


def _when(condition: Condition, change: c.OwnCostChange) -> c.OwnCostChange:
    return replace(change, condition=both(change.condition, condition) if change.condition else condition)


OWN_COST: Rule[c.OwnCostChange] = Rule("own_cost")
OWN_COST.add("(this spell | ~) costs <difference>", lambda difference: c.OwnCostChange(*difference))
OWN_COST.add("<own_cost> (if <condition> | during <during>)", lambda change, when: _when(when, change))
OWN_COST.add("(if <condition> | during <during>) , <own_cost>", _when)
CARD_ABILITY.add("<own_cost>")
CARD_ABILITY.add(
    "this spell costs <life> more to cast for each <per_spell>",
    lambda life, count: c.AdditionalCost(Cost((PayLife(times(life, count)),))),
)

COST_CHANGE: Rule[c.CostChange] = Rule("cost_change")
COST_CHANGE.add("<object> cost(s) <difference>", lambda s, d: c.CostChange(s, *d) if isinstance(s, Each) else None)
COST_CHANGE.add(
    "<object> cost(s) an additional (<price> | “ <verb> ”) to cast",
    lambda spells, part: c.CostChange(spells, None, Num(1), True, extra=Cost((part,))),
)
COST_CHANGE.add(
    "<cost_change> . this effect reduces only the amount of colored mana you pay",
    lambda change: None if change.more else replace(change, colored_only=True),
)
COST_CHANGE.add(
    "<object> that would cost less than <number> mana to cast cost(s) <number> mana to cast",
    lambda spells, less, least: c.CostChange(spells, None, Num(1), True, minimum=least) if less == least else None,
)
COST_CHANGE.add(
    "<object> <cast_so> cost(s) <difference>",
    lambda s, how, d: c.CostChange(Each(all_of(s.quality, how)), *d) if isinstance(s, Each) else None,
)
RULE_CHANGE.add("<cost_change>")


@STATIC.phrase("the <ordinal> <filter> during each of your turns costs <difference>")
def nth_spell_costs(nth: int, spells: Quality, difference: tuple[ManaCost, Amount, bool]) -> Continuous | None:
    yours = ControlledBy(You(), casts=True), ControlledBy(You())
    if not any(part in yours for part in conjuncts(spells)):
        return None
    alike = all_of(*(part for part in conjuncts(deepcopy(spells)) if part not in yours))
    is_nth = Compare(Tally(Casts(You(), Chosen(alike, exactly(1)))), "==", Num(nth - 1))
    return as_long_as(both(DuringTurn(You()), is_nth), c.CostChange(Each(spells), *difference))


PLAYER_RULE.add("can't cast <object>", lambda spells: lambda players: AffectsPlayers(players, "CANT_CAST", spells))
