"""Adding mana, the strings attached to it, and what has been spent."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace

from cardc.dsl.ast import costs as c
from cardc.dsl.ast import mana as m
from cardc.dsl.ast import qualities as q
from cardc.dsl.ast.abilities import Instructions, Triggered
from cardc.dsl.ast.amounts import Comparison, Num
from cardc.dsl.ast.base import Amount, Change, Condition, Continuous, Effect, EventPattern, Ref, walk
from cardc.dsl.ast.conditions import And, Compare, negated
from cardc.dsl.ast.continuous import Restriction
from cardc.dsl.ast.refs import Chosen, Each
from cardc.dsl.grammar.actions.sentences import Rewrite, lasting_for, rewrite_last
from cardc.dsl.grammar.phrases import Rule, series
from cardc.dsl.grammar.rules import AMOUNT, CARD_ABILITY, CONDITION, OBJECT_EVENT, PER, PLAYER_EVENT, RIDER, VERB
from cardc.dsl.grammar.statics.continuous import PLAYER_RULE, RULE_CHANGE
from cardc.terms.mana import MANA_TYPES, ManaCost
from cardc.terms.words import COLORS

RUN: Rule[tuple[str, ...]] = Rule("mana_run")


@RUN.phrase("<mana>")
def plain_symbols(cost: ManaCost) -> tuple[str, ...] | None:
    return cost.symbols if not cost.generic and not cost.xs and set(cost.symbols) <= set(MANA_TYPES) else None


SYMBOL: Rule[str] = Rule("mana_symbol")
SYMBOL.add("<mana>", lambda cost: cost.symbols[0] if cost.value == 1 and cost.symbols and not cost.xs else None)
series("mana_runs", "mana_run", "or")
series("mana_symbols", "mana_symbol", "and/or")

SORT: Rule[m.ManaWays] = Rule("mana_sort")  # what follows "two mana"
SORT.add("of any one color [they choose]", lambda: m.AnyMana("one color"))
SORT.add("in any combination of colors", lambda: m.AnyMana("combination"))
SORT.add("in any combination of <mana_symbols>", lambda kinds: m.AnyMana("combination", kinds))
SORT.add("of different colors", lambda: m.AnyMana("different colors"))
SORT.add("of (the chosen | that) color", lambda: m.AnyMana("chosen color"))

ONE: Rule[m.ManaWays] = Rule("one_mana")  # what follows "one mana" alone
ONE.add("of any color [they choose]", lambda: m.AnyMana("combination"))
ONE.add("of any color in your commander 's color identity", lambda: m.AnyMana("commander's color"))
ONE.add("of any color among <group_filter>", lambda what: m.KindsOf("colors", Each(what)))
ONE.add("of any of <its> colors", lambda what: m.KindsOf("colors", what))
ONE.add("of any color that <object> could produce", lambda what: m.KindsOf("colors producible", _any_of(what)))
ONE.add("of any type that <object> could produce", lambda what: m.KindsOf("types producible", _any_of(what)))
ONE.add("of any type <object> produced", m.Produced)


def _any_of(what: Ref) -> Ref:
    return Each(what.quality) if isinstance(what, Chosen) and what.quantity.most == Num(1) else what


ADDED: Rule[m.AddMana] = Rule("added_mana")
ADDED.add("<mana_runs>", lambda options: m.AddMana(Num(1), m.Symbols(options)))
ADDED.add("<count> <mana_run>", lambda amount, run: m.AddMana(amount, m.Symbols((run,))))
ADDED.add("an amount of <mana_run> equal to <amount>", lambda run, amount: m.AddMana(amount, m.Symbols((run,))))
ADDED.add("one mana <one_mana>", lambda options: m.AddMana(Num(1), options))
ADDED.add("<count> mana <mana_sort>", m.AddMana)
ADDED.add("an amount of mana <mana_sort> equal to <amount>", lambda options, amount: m.AddMana(amount, options))
ADDED.add(
    "<mana_run> or one mana <mana_sort>",
    lambda run, options: m.AddMana(Num(1), m.EitherMana(m.Symbols((run,)), options)),
)
VERB.add("add(s) [an additional] <added_mana>")

# What mana may be spent on.

SPELLS: Rule[c.Spending] = Rule("cast_spells")


@SPELLS.phrase("<object>")
def casting(spells: Ref) -> c.Spending | None:
    return c.Casting(spells.quality) if isinstance(spells, Each | Chosen) else None


SPELLS.add("<cast_spells> or <object>", lambda one, other: (more := casting(other)) and c.AnySpending((one, more)))
SPELLS.add("<object> <cast_so>", lambda spells, how: casting(spells) and c.Casting(q.all_of(spells.quality, how)))
PURPOSE: Rule[c.Spending] = Rule("purpose")
PURPOSE.add("[to] cast <cast_spells>")
PURPOSE.add("[to] activate <abilities>")
PURPOSE.add("[to] pay a cost that contains <cost_symbol>", c.Containing)
PURPOSE.add("on costs that contain <cost_symbol>", c.Containing)
PURPOSE.add(
    "[to] turn <object> face up", lambda what: c.TurningUp(what.quality) if isinstance(what, Each | Chosen) else None
)
COST_SYMBOL: Rule[str] = Rule("cost_symbol")
COST_SYMBOL.add("<mana_symbol>")
COST_SYMBOL.add("<mana>", lambda cost: "X" if cost == ManaCost(xs=1) else None)
series("purpose_list", "purpose", "(or | and)")
PURPOSES: Rule[c.Spending] = Rule("purposes")
PURPOSES.add("<purpose_list>", lambda options: options[0] if len(options) == 1 else c.AnySpending(options))


def _with_terms(**terms: object) -> Rewrite:
    """ "This mana" is all that the sentence before adds."""

    def attach(effect: Effect) -> Effect | None:
        is_open = isinstance(effect, m.AddMana) and not any(getattr(effect, term) for term in terms)
        return replace(effect, **deepcopy(terms)) if is_open else None  # type: ignore[type-var]

    def rewrite(before: Effect) -> Effect | None:
        after = rewrite_last(before, attach)
        while after and (more := rewrite_last(after, attach)):
            after = more
        added = [part for part in walk(after) if isinstance(part, m.AddMana)] if after else []
        return after if all(getattr(part, term) for part in added for term in terms) else None

    return rewrite


def _on_spending(spell: Ref, effect: Effect) -> Triggered:
    changes = [part for part in walk(effect) if isinstance(part, Change)]
    if changes == [Restriction("CANT_BE_COUNTERED")]:  # no spell outlasts the turn
        effect = lasting_for(effect, "end of turn") or effect
    return Triggered(m.SpendsMana(spell), None, Instructions(effect))


RIDER.add("spend this mana only <purposes>", lambda purpose: _with_terms(only_for=purpose))
RIDER.add(
    "(this mana can't be spent | you can't spend this mana) <purposes>",
    lambda purpose: _with_terms(only_for=c.OtherSpending(purpose)),
)
RIDER.add(
    "spend this mana only to cast <chosen> , and <sentence>",
    lambda spell, effect: _with_terms(
        only_for=c.Casting(spell.quality), if_spent=_on_spending(deepcopy(spell), effect)
    ),
)
_SPENT = "((that | this) mana is spent | you spend this mana) (on | to cast) <chosen> , <sentence>"
RIDER.add(f"if {_SPENT}", lambda spell, effect: _with_terms(if_spent=_on_spending(spell, effect)))
RIDER.add(f"when {_SPENT}", lambda spell, effect: _with_terms(when_spent=_on_spending(spell, effect)))
RIDER.add(
    "<duration> , (you | they) don't lose this mana as steps [and phases] end",
    lambda until: _with_terms(lasts=until) if until in ("end of turn", "end of combat") else None,
)

KINDS: Rule[tuple[str, ...]] = Rule("mana_kinds")
KINDS.add("mana", lambda: MANA_TYPES)
KINDS.add("colored mana", lambda: COLORS)
KINDS.add("colorless mana", lambda: ("C",))
KINDS.add("<color> mana", lambda color: (color,))
KINDS.add("<color> and/or <color> mana", lambda one, other: (one, other))

PLAYER_RULE.add(
    "don't lose unspent <mana_kinds> as steps and phases end", lambda kinds: lambda who: m.KeepsMana(who, kinds)
)
BECOMES: Rule[str] = Rule("mana_becomes")
BECOMES.add("<color>")
BECOMES.add("colorless", lambda: "C")
RULE_CHANGE.add(
    "if <player> would lose unspent mana , that mana becomes <mana_becomes> instead",
    lambda who, kind: m.KeepsMana(who, MANA_TYPES, kind),
)
AS_THOUGH: Rule[tuple[str, ...]] = Rule("as_though")
AS_THOUGH.add("mana of any color", lambda: COLORS)
AS_THOUGH.add("mana of any type", lambda: MANA_TYPES)
AS_THOUGH.add("<color> mana", lambda color: (color,))
PLAYER_RULE.add(
    "may spend <mana_kinds> as though it were <as_though> [<purposes>]",
    lambda kinds, others, on: lambda who: m.SpendsManaAs(who, kinds, others, on),
)
PLAYER_RULE.add(
    "can spend mana of any type <purposes>", lambda on: lambda who: m.SpendsManaAs(who, MANA_TYPES, MANA_TYPES, on)
)
RULE_CHANGE.add(
    "for each <mana_symbol> in a cost , <player> may pay 2 life rather than pay that mana",
    lambda symbol, who: m.PaysLifeFor(who, symbol) if symbol in COLORS else None,
)
ONLY_ON_X: Rule[m.SpendsOnly] = Rule("spends_only")
ONLY_ON_X.add("spend only <mana_kinds> on x", m.SpendsOnly)
ONLY_ON_X.add("spend only mana produced by <object> to cast (this spell | ~)", lambda by: m.SpendsOnly((), by))
ONLY_ON_X.add("you can't spend mana to cast (this spell | ~)", lambda: m.SpendsOnly((), none=True))
CARD_ABILITY.add("<spends_only>")

# Tapping for mana.

YIELD: Rule[Callable[[Ref, Ref | None], EventPattern]] = Rule("for_mana")
YIELD.add("for mana", lambda: m.TapsForMana)
YIELD.add("for <mana_symbol>", lambda kind: lambda what, who: m.TapsForMana(what, who, kind))
YIELD.add("for mana of the chosen color", lambda: lambda what, who: m.TapsForMana(what, who, "chosen"))
YIELD.add("for <number> or more mana", lambda least: lambda what, who: m.TapsForMana(what, who, least=least))
PLAYER_EVENT.add("tap(s) <object> <for_mana>", lambda what, event: lambda who: event(what, who))
OBJECT_EVENT.add("(is | 's) tapped <for_mana>", lambda event: lambda what: event(what, None))
PLAYER_EVENT.add("expend(s) <number>", lambda amount: lambda who: m.Expends(who, amount))
PLAYER_EVENT.add("pay(s) life", lambda: m.PaysLife)

Production = Callable[[EventPattern], Continuous]
INSTEAD: Rule[Production] = Rule("production")
INSTEAD.add("twice as much of that mana instead", lambda: lambda event: m.ProducesInstead(event, 2))
INSTEAD.add("<number> times as much of that mana instead", lambda n: lambda event: m.ProducesInstead(event, n))
PRODUCT: Rule[tuple[str, ...]] = Rule("product")
PRODUCT.add("<mana_symbol>", lambda kind: (kind,))
PRODUCT.add("<mana_becomes> mana", lambda kind: (kind,))
PRODUCT.add("[one] mana of a color of your choice", lambda: COLORS)
INSTEAD.add(
    "<product> instead of any other type [?and amount]",
    lambda kinds, just_one: lambda event: m.ProducesInstead(event, None if just_one else 1, kinds),
)
RULE_CHANGE.add(
    "if <event> , it produces <production>",
    lambda event, instead: instead(event) if isinstance(event, m.TapsForMana) else None,
)

# Mana that has been spent.

Measure = Callable[[Ref | None], m.ManaSpent]
SPENT_ON: Rule[tuple[Ref | None]] = Rule("spent_on")
SPENT_ON.add("spent to cast <object>", lambda spell: (spell,))
SPENT_ON.add("spent to activate this ability", lambda: (None,))
SPENT: Rule[Measure] = Rule("spent_mana")
SPENT.add("<mana_kinds>", lambda kinds: lambda on: m.ManaSpent(on, kinds))
SPENT.add("color(s) of mana", lambda: lambda on: m.ManaSpent(on, COLORS, distinct=True))


@SPENT.phrase("mana from <object>")
def mana_from(sources: Ref) -> Measure | None:
    return (lambda on: m.ManaSpent(on, MANA_TYPES, sources.quality)) if isinstance(sources, Each | Chosen) else None


def _symbol_spent(symbol: str, on: Ref | None) -> m.ManaSpent:
    return m.ManaSpent(on, MANA_TYPES, q.IsSupertype("Snow")) if symbol == "S" else m.ManaSpent(on, (symbol,))


COUNTED: Rule[Measure] = Rule("counted_mana")
COUNTED.add("<spent_mana>")
COUNTED.add("<mana_symbol>", lambda symbol: None if "/" in symbol else lambda on: _symbol_spent(symbol, on))
PER.add("<counted_mana> [that was] <spent_on>", lambda measure, on: measure(*on))
AMOUNT.add("the amount of <counted_mana> <spent_on>", lambda measure, on: measure(*on))


@CONDITION.phrase("[<how_many>] <spent_mana> (was | were) <spent_on>")
def was_spent(bound: tuple[Comparison, Amount] | None, measure: Measure, on: tuple[Ref | None]) -> Condition:
    return Compare(measure(*on), *(bound or (">=", Num(1))))


@CONDITION.phrase("<mana_run> was <spent_on>")
def symbols_spent(run: tuple[str, ...], on: tuple[Ref | None]) -> Condition:
    tests = [Compare(_symbol_spent(kind, *on), ">=", Num(run.count(kind))) for kind in dict.fromkeys(run)]
    return tests[0] if len(tests) == 1 else And(tuple(tests))


CONDITION.add("<mana_run> wasn't <spent_on>", lambda run, on: negated(symbols_spent(run, on)))
CONDITION.add(
    "<player> ['ve | has | have] spent <how_many> mana to cast spells this turn",
    lambda player, bound: Compare(m.SpentOnSpells(player), *bound),
)
PER.add("unspent <mana_kinds> <player> (has | have)", lambda kinds, who: m.UnspentMana(who, kinds))
AMOUNT.add("the amount of unspent <mana_kinds> <player> (has | have)", lambda kinds, who: m.UnspentMana(who, kinds))
VERB.add("lose(s) all unspent mana", m.LoseMana)
