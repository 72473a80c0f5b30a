"""Activated abilities: their limits, and what other abilities say of them."""

from collections.abc import Callable
from dataclasses import replace

from cardc.dsl.ast import costs as c
from cardc.dsl.ast import qualities as q
from cardc.dsl.ast.abilities import Activated, Body, DeclaredKeyword
from cardc.dsl.ast.amounts import Num, Tally, Variable, times
from cardc.dsl.ast.base import Ability, Amount, Condition, Continuous, Ref, walk
from cardc.dsl.ast.conditions import Compare, DuringStep, DuringTurn, both
from cardc.dsl.ast.events import Attacks, Enters
from cardc.dsl.ast.flow import Cost
from cardc.dsl.ast.mana import TapSymbol
from cardc.dsl.ast.refs import Chosen, Each, This, You, each_player
from cardc.dsl.grammar.costs.casting import cost_difference
from cardc.dsl.grammar.phrases import Rule
from cardc.dsl.grammar.rules import CARD_ABILITY, KEYWORD
from cardc.dsl.grammar.statics.continuous import PLAYER_RULE, RULE_CHANGE
from cardc.terms.mana import ManaCost

Limit = Callable[[Activated], Activated]

ACTIVATED: Rule[Activated] = Rule("activated")
ACTIVATED.add("(<cost> | <loyalty>) : <body>", Activated)
ACTIVATED.add("<activated> . <activation_term>", lambda ability, term: term(ability))
CARD_ABILITY.add("<activated>")


@ACTIVATED.phrase("<cost> or <cost> : <body>")
def with_either_cost(one: Cost, other: Cost, body: Body) -> Activated | None:
    """Only where each side has its own {T} is it clear how much the "or" divides."""
    if TapSymbol() not in one.parts or TapSymbol() not in other.parts:
        return None
    return Activated(Cost((c.EitherCost((one, other)),)), body)


def only_if(condition: Condition) -> Limit:
    return lambda ability: replace(
        ability, condition=both(ability.condition, condition) if ability.condition else condition
    )


def _discounted(discount: c.Discount) -> Limit:
    return lambda ability: replace(ability, cost=Cost((*ability.cost.parts, discount)))


def _this_turn(event: Attacks | Enters) -> Condition:
    return Compare(Tally(event), ">=", Num(1))


ACTIVATED.add("exhaust — <activated>", lambda ability: replace(ability, once=True, label="exhaust"))  # CR 702.177a


@ACTIVATED.phrase("boast — <activated>")
def boast(ability: Activated) -> Activated:
    """CR 702.142a"""
    return replace(only_if(_this_turn(Attacks(This())))(ability), per_turn=1, label="boast")


@ACTIVATED.phrase("power-up — <activated>")
def power_up(ability: Activated) -> Activated:
    """CR 702.193a"""
    discount = c.Discount(None, Num(1), False, _this_turn(Enters(This())))
    return replace(_discounted(discount)(ability), once=True, label="power-up")


@ACTIVATED.phrase("forecast — <activated>")
def forecast(ability: Activated) -> Activated:
    """CR 702.57b"""
    return replace(only_if(both(DuringTurn(You()), DuringStep(("upkeep",))))(ability), per_turn=1, label="forecast")


LIMITS: Rule[Limit] = Rule("limits")
LIMITS.add("only as a sorcery", lambda: lambda ability: replace(ability, sorcery=True))
LIMITS.add("only as an instant", lambda: lambda ability: replace(ability, instant=True))
LIMITS.add("only once each turn", lambda: lambda ability: replace(ability, per_turn=1))
LIMITS.add("only once", lambda: lambda ability: replace(ability, once=True))
LIMITS.add("(no more than | only) twice each turn", lambda: lambda ability: replace(ability, per_turn=2))
LIMITS.add("no more than <number> times each turn", lambda most: lambda ability: replace(ability, per_turn=most))
LIMITS.add("<limits> (and | , and | ,) <limits>", lambda one, other: lambda ability: other(one(ability)))
LIMITS.add("<only>", only_if)

ZERO: Rule[bool] = Rule("zero")
ZERO.add("<number>", lambda number: number == 0 or None)

DIFFERENCE: Rule[c.Discount] = Rule("activation_difference")


DIFFERENCE.add("<mana> less to activate", lambda mana: c.Discount(*cost_difference(mana, False)))
DIFFERENCE.add("<mana> more to activate", lambda mana: c.Discount(*cost_difference(mana, True)))
DIFFERENCE.add("<activation_difference> for each <per>", lambda d, count: replace(d, amount=times(d.amount, count)))
DIFFERENCE.add("<activation_difference> , where x is <amount>", lambda d, x: _defining_x(d, x))


def _defining_x(discount: c.Discount, x: Amount) -> c.Discount | None:
    return replace(discount, amount=x) if discount.amount == Variable() else None


OWN_DISCOUNT: Rule[Limit] = Rule("own_discount")
OWN_DISCOUNT.add(
    "this ability costs <activation_difference> [(if <condition> | during <during>)]",
    lambda discount, condition: _discounted(replace(discount, condition=condition)),
)
TERM: Rule[Limit] = Rule("activation_term")
TERM.add("activate [this ability] <limits>")
TERM.add("<own_discount>")
TERM.add(
    "x can't be <zero>", lambda _: lambda ability: replace(ability, cost=Cost((c.NonzeroX(), *ability.cost.parts)))
)
ACTIVATED.add(
    "<cost> : <mode_header> . <activation_term> . <modes>",
    lambda cost, modal, term, modes: term(Activated(cost, replace(modal, modes=modes))),
)
TERM.add("<activators> may activate this ability", lambda who: lambda ability: replace(ability, activators=who))
TERM.add(
    "<activators> may activate this ability (but | and) <their_limits>",
    lambda who, limit: lambda ability: limit(replace(ability, activators=who)),
)
ACTIVATORS: Rule[Ref] = Rule("activators")
ACTIVATORS.add("any player", each_player)
ACTIVATORS.add("only your opponents", lambda: Each(q.Kind("opponent")))
THEIR_LIMITS: Rule[Limit] = Rule("their_limits")  # "you" is whoever activates it (CR 109.5)
THEIR_LIMITS.add("<limits>")
THEIR_LIMITS.add("only during their turn", lambda: only_if(DuringTurn(You())))
THEIR_LIMITS.add("only during their <step>", lambda step: only_if(both(DuringTurn(You()), DuringStep((step,)))))


@KEYWORD.phrase("<keyword> . <activation_term>")
def keyword_with_term(keyword: Ability, term: Limit) -> Ability | None:
    if isinstance(keyword, DeclaredKeyword) and len(keyword.abilities) == 1:
        (ability,) = keyword.abilities
        return replace(keyword, abilities=(term(ability),)) if isinstance(ability, Activated) else None
    return None


LABEL: Rule[str] = Rule("ability_label")
LABEL.add("<keyword_name>")
LABEL.words({word: word for word in ("exhaust", "boast", "power-up", "loyalty")})


def _of(abilities: c.Activating, sources: Ref) -> c.Activating | None:
    """In "abilities of Equipment that target this creature", it is the abilities that target."""
    if not any(isinstance(part, q.Targets) for part in walk(sources)):
        return replace(abilities, sources=sources)
    if not isinstance(sources, Each | Chosen):
        return None
    *rest, last = q.conjuncts(sources.quality)
    if not isinstance(last, q.Targets) or last != q.Targets(last.what):
        return None
    return replace(abilities, sources=replace(sources, quality=q.all_of(*rest)), targeting=last.what)


ABILITIES: Rule[c.Activating] = Rule("abilities")
ABILITIES.add("([activated] abilities | an [activated] ability)", c.Activating)
ABILITIES.add("(<ability_label> abilities | (a | an) <ability_label> ability)", c.Activating)
ABILITIES.add("mana abilities", lambda: c.Activating(mana_abilities=True))
ABILITIES.add("<its> [activated] abilities", lambda sources: c.Activating(sources=sources))
ABILITIES.add("<its> <ability_label> (ability | abilities)", lambda sources, label: c.Activating(label, sources))
ABILITIES.add("<abilities> of <objects>", lambda them, what: None if them.sources else _of(them, what))
ABILITIES.add("<abilities> <player> (activate(s) | pay(s))", lambda them, who: replace(them, players=who))
ABILITIES.add("<abilities> that target(s) <ref>", lambda them, what: replace(them, targeting=what))
ABILITIES.add(
    "<abilities> that (aren't mana abilities | isn't a mana ability)", lambda them: replace(them, mana_abilities=False)
)

COST_CHANGE: Rule[c.AbilityCostChange] = Rule("ability_cost_change")
COST_CHANGE.add(
    "<abilities> cost(s) <activation_difference>", lambda them, d: c.AbilityCostChange(them, d.mana, d.amount, d.more)
)
COST_CHANGE.add(
    "<abilities> cost(s) <mana> less",
    lambda them, mana: c.AbilityCostChange(them, mana, Num(1), False) if them.keyword and not mana.xs else None,
)
RULE_CHANGE.add(
    "<ability_label> costs [<player> pay(s)] cost <mana> less",
    lambda keyword, players, mana: (
        c.KeywordDiscount(keyword, players, mana.generic) if mana == ManaCost(mana.generic) else None
    ),
)
COST_CHANGE.add(
    "<abilities> cost(s) an additional (<price> | “ <verb> ”) to activate",
    lambda them, part: c.AbilityCostChange(them, None, Num(1), True, extra=Cost((part,))),
)
COST_CHANGE.add(
    "<ability_cost_change> unless they 're mana abilities",
    lambda change: replace(change, abilities=replace(change.abilities, mana_abilities=False)),
)
COST_CHANGE.add(
    "<ability_cost_change> . this effect can't reduce the mana in that cost to less than one mana",
    lambda change: None if change.more else replace(change, leaves_one=True),
)
RULE_CHANGE.add("<ability_cost_change>")


@RULE_CHANGE.phrase("<abilities> can't be activated [?unless they 're mana abilities]")
def cant_be_activated(abilities: c.Activating, but_mana: bool) -> Continuous | None:
    if not isinstance(abilities.sources, Each) or abilities.targeting:
        return None  # "its activated abilities" goes with what else is said of that object
    return c.CantActivate(replace(abilities, mana_abilities=False) if but_mana else abilities)


PLAYER_RULE.add("can't pay life <purposes>", lambda on: lambda who: c.CantPay(who, True, None, on))
PLAYER_RULE.add("can't sacrifice <object> <purposes>", lambda what, on: lambda who: c.CantPay(who, False, what, on))
PLAYER_RULE.add(
    "can't pay life or sacrifice <object> <purposes>", lambda what, on: lambda who: c.CantPay(who, True, what, on)
)
