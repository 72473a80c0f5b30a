"""What mana is spent on, and static abilities that change or forbid such costs."""

from cardc.compiler.lower.costs.costs import costs_of, signed_times
from cardc.compiler.lower.definitions import Conditions, static_ability
from cardc.compiler.lower.nouns.filters import any_in, matches, predicate
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.lower.vocabulary import mana_cost, mana_symbol
from cardc.compiler.problem import unsupported
from cardc.compiler.python.building import Fields, conjunction, disjunction, lazily, negation, string
from cardc.compiler.python.quoting import py
from cardc.compiler.python.tree import Attribute, Expr, Local
from cardc.dsl.ast import costs as c
from cardc.dsl.ast.refs import Chosen, Each
from cardc.terms.mana import ManaCost

_SPECIAL_ACTIONS = frozenset({"morph", "disguise", "suspend", "foretell", "plot"})  # CR 116.2
_EXPENSE = Local("expense")
_SOURCE, _PAYER = Attribute(_EXPENSE, "source"), Attribute(_EXPENSE, "payer")


def expense_test(on: c.Spending, scope: Scope) -> Expr:
    return lazily(scope.expression().code(on), _EXPENSE)


def _is_for(kind: str) -> Expr:
    return py("$0.kind == $1", _EXPENSE, string(kind))


@emits(c.Activating)
def emit_activating(abilities: c.Activating, scope: Scope) -> Expr:
    tests = [_is_for("ability")]
    if abilities.keyword:
        tests.append(py("$0.is_of($1)", _EXPENSE, string(abilities.keyword)))
    if abilities.mana_abilities is not None:
        is_mana = py("isinstance($0.ability, ManaAbility)", _EXPENSE)
        tests.append(is_mana if abilities.mana_abilities else negation(is_mana))
    sources = abilities.sources  # as "any", a bare type is taken to mean permanents (CR 109.2)
    tests.append(matches(sources, scope, _SOURCE, "any" if isinstance(sources, Each | Chosen) else "object"))
    tests.append(matches(abilities.players, scope, _PAYER, "player"))
    if abilities.targeting is not None:
        tests.append(any_in(Attribute(_EXPENSE, "targets"), abilities.targeting, scope, "any"))
    return conjunction(tests)


emits(c.Casting)(lambda on, s: conjunction([_is_for("spell"), s.code(on.spells, _SOURCE)]))
emits(c.TurningUp)(lambda on, s: conjunction([_is_for("face up"), s.code(on.permanents, _SOURCE)]))
emits(c.Containing)(lambda on, s: py("$0 in $1.symbols", mana_symbol(on.symbol), _EXPENSE))
emits(c.AnySpending)(lambda on, s: disjunction(map(s.code, on.options)))
emits(c.OtherSpending)(lambda on, s: negation(s.code(on.barred)))


@emits(c.AbilityCostChange)
def emit_ability_cost_change(change: c.AbilityCostChange, scope: Scope, conditions: Conditions) -> list[Expr]:
    fields: Fields = {"applies": expense_test(change.abilities, scope)}
    if change.mana is not None:
        fields |= {"mana": mana_cost(change.mana), "times": signed_times(change.amount, change.more, scope)}
    fields |= {"leaves_one": change.leaves_one, "extra": costs_of(change.extra, scope)}
    return [static_ability("AbilityCostChange", scope, conditions, **fields)]


@emits(c.KeywordDiscount)
def emit_keyword_discount(discount: c.KeywordDiscount, scope: Scope, conditions: Conditions) -> list[Expr]:
    if discount.keyword in _SPECIAL_ACTIONS:
        raise unsupported("a change to the cost of a special action")
    payers = matches(discount.players, scope.expression(), _PAYER, "player")
    applies = lazily(conjunction([py("$0.is_of($1)", _EXPENSE, string(discount.keyword)), payers]), _EXPENSE)
    fields: Fields = {"mana": mana_cost(ManaCost(discount.amount)), "times": -1, "of_spells_too": True}
    return [static_ability("AbilityCostChange", scope, conditions, applies=applies, **fields)]


@emits(c.CantActivate)
def emit_cant_activate(ban: c.CantActivate, scope: Scope, conditions: Conditions) -> list[Expr]:
    return [static_ability("CantActivate", scope, conditions, applies=expense_test(ban.abilities, scope))]


@emits(c.CantPay)
def emit_cant_pay(ban: c.CantPay, scope: Scope, conditions: Conditions) -> list[Expr]:
    barred = ban.sacrificing and predicate(ban.sacrificing, scope, "it")
    players, on = predicate(ban.players, scope, "player", "player"), expense_test(ban.on, scope)
    return [static_ability("CantPay", scope, conditions, players=players, on=on, life=ban.life, sacrificing=barred)]
