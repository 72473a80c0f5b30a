"""Activated abilities, and what other abilities say of them."""

from cardc.compiler.lower.abilities import definition, home_zones, is_spell, named
from cardc.compiler.lower.continuous import signed_times, standing
from cardc.compiler.lower.costs import has_x, with_amounts_paid
from cardc.compiler.lower.filters import matches
from cardc.compiler.lower.mana import mana_ability_fields, players_test
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.problem import unsupported
from cardc.compiler.python.spelling import (
    call,
    conjunction,
    constant,
    disjunction,
    literal,
    mana_cost,
    negation,
    tuple_of,
)
from cardc.dsl.ast import costs as c
from cardc.dsl.ast.abilities import Activated, Instructions
from cardc.dsl.ast.base import Node, walk
from cardc.dsl.ast.flow import Where
from cardc.dsl.ast.refs import Chosen, Each, This
from cardc.dsl.ast.zone_verbs import Discard
from cardc.terms.mana import ManaCost

_SPECIAL_ACTIONS = frozenset({"morph", "disguise", "suspend", "foretell", "plot"})  # CR 116.2


@emits(Activated)
def emit_activated(ability: Activated, scope: Scope) -> list[str]:
    codes = _activated(ability, scope)
    if ability.had_while is None:
        return codes
    condition = named(scope, "activated").check("had_while", ability.had_while)
    return [call("had_while", condition, code) for code in codes]


def _activated(ability: Activated, scope: Scope) -> list[str]:
    parts, body = ability.cost.parts, ability.body
    announces_x = has_x(ability.cost, scope)
    if announces_x and any(isinstance(part, Where) for part in walk(body)):
        raise unsupported("an X in a cost that the text defines")  # CR 107.3c
    scope = with_amounts_paid(ability.cost, named(scope, "activated").but(x="ctx.x" if announces_x else None))
    is_discarded = any(isinstance(p, Discard) and isinstance(p.what, This) for p in parts)
    zone, *others = ["hand"] if is_discarded else home_zones(ability)
    if others or zone not in ("hand", "graveyard", "battlefield") or (zone == "battlefield" and is_spell(scope)):
        raise unsupported("an ability that is activated from there")
    fields: dict[str, str | int | None] = {
        "costs": tuple_of(scope.emit(ability.cost)),
        "zone": None if zone == "battlefield" else constant(zone),
        "sorcery": ability.sorcery,
        "instant": ability.instant,
        "condition": scope.check("only_if", ability.condition) if ability.condition else None,
        "per_turn": ability.per_turn,
        "once": ability.once,
        "activators": ability.activators and players_test(ability.activators, scope),
        "loyalty": ability.is_loyalty,
    }
    labelled = scope.but(keyword=scope.keyword or ability.label)
    if not ability.is_mana:
        return definition("Activated", labelled, **fields, effect=scope.code(body))
    if not isinstance(body, Instructions) or ability.activators:
        raise unsupported("a mana ability that is modal, or is for other players")
    return definition("ManaAbility", labelled, **fields, **mana_ability_fields(body, scope))


@emits(c.Activating)
def emit_activating(abilities: c.Activating, scope: Scope) -> str:
    tests = ['expense.kind == "ability"']
    if abilities.keyword:
        tests.append(f"expense.is_of({literal(abilities.keyword)})")
    if abilities.mana_abilities is not None:
        tests.append("not " * (not abilities.mana_abilities) + "isinstance(expense.ability, ManaAbility)")
    if (sources := abilities.sources) is not None:  # as "any", a bare type is taken to mean permanents (CR 109.2)
        tests.append(
            matches(sources, scope, "expense.source", "any" if isinstance(sources, Each | Chosen) else "object")
        )
    if abilities.players is not None:
        tests.append(matches(abilities.players, scope, "expense.payer", "player"))
    if abilities.targeting is not None:
        name, inner = scope.variable("object")
        tests.append(f"any({matches(abilities.targeting, inner, name, 'any') or 'True'} for {name} in expense.targets)")
    return conjunction(tests)


emits(c.Casting)(lambda on, s: conjunction(['expense.kind == "spell"', s.code(on.spells, "expense.source")]))
emits(c.TurningUp)(lambda on, s: conjunction(['expense.kind == "face up"', s.code(on.permanents, "expense.source")]))
emits(c.Containing)(lambda on, s: f"{on.symbol} in expense.symbols")
emits(c.AnySpending)(lambda on, s: disjunction(s.code(option) for option in on.options))
emits(c.OtherSpending)(lambda on, s: negation(s.code(on.barred)))


def _expense_test(on: c.Spending, scope: Scope) -> str:
    return f"lambda ctx, expense: {scope.expression().code(on)}"


@emits(c.AbilityCostChange)
def emit_ability_cost_change(change: c.AbilityCostChange, scope: Scope, conditions: tuple[Node, ...]) -> list[str]:
    fields: dict[str, str | bool | None] = {"applies": _expense_test(change.abilities, scope)}
    if change.mana is not None:
        fields |= {"mana": mana_cost(change.mana), "times": signed_times(change.amount, change.more, scope)}
    extra = change.extra and tuple_of(scope.emit(change.extra))
    return [standing("AbilityCostChange", scope, conditions, **fields, leaves_one=change.leaves_one, extra=extra)]


@emits(c.KeywordDiscount)
def emit_keyword_discount(discount: c.KeywordDiscount, scope: Scope, conditions: tuple[Node, ...]) -> list[str]:
    if discount.keyword in _SPECIAL_ACTIONS:
        raise unsupported("a change to the cost of a special action")
    payers = matches(discount.players, scope.expression(), "expense.payer", "player") if discount.players else ""
    fields = {
        "applies": f"lambda ctx, expense: {conjunction([f'expense.is_of({literal(discount.keyword)})', payers])}",
        "mana": mana_cost(ManaCost(discount.amount)),
        "times": "-1",
        "of_spells_too": "True",
    }
    return [standing("AbilityCostChange", scope, conditions, **fields)]


@emits(c.CantActivate)
def emit_cant_activate(ban: c.CantActivate, scope: Scope, conditions: tuple[Node, ...]) -> list[str]:
    return [standing("CantActivate", scope, conditions, applies=_expense_test(ban.abilities, scope))]


@emits(c.CantPay)
def emit_cant_pay(ban: c.CantPay, scope: Scope, conditions: tuple[Node, ...]) -> list[str]:
    barred = (
        ban.sacrificing and f"lambda ctx, it: {matches(ban.sacrificing, scope.expression(), 'it', 'object') or 'True'}"
    )
    players, on = players_test(ban.players, scope), _expense_test(ban.on, scope)
    return [standing("CantPay", scope, conditions, players=players, on=on, life=ban.life, sacrificing=barred)]
