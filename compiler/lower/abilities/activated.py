"""Activated abilities."""

from cardc.compiler.lower.abilities.abilities import home_zones
from cardc.compiler.lower.abilities.instructions import with_effect
from cardc.compiler.lower.costs.costs import has_x, with_amounts_paid
from cardc.compiler.lower.costs.mana import mana_ability_fields
from cardc.compiler.lower.definitions import definition, is_spell
from cardc.compiler.lower.nouns.filters import predicate
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.lower.values import ANNOUNCED_X
from cardc.compiler.lower.vocabulary import constant
from cardc.compiler.problem import unsupported
from cardc.compiler.python.building import Fields, call, string, tuple_of
from cardc.compiler.python.tree import Expr
from cardc.dsl.ast.abilities import Activated, Instructions
from cardc.dsl.ast.base import contains
from cardc.dsl.ast.flow import Where
from cardc.dsl.ast.refs import This
from cardc.dsl.ast.zone_verbs import Discard


@emits(Activated)
def emit_activated(ability: Activated, scope: Scope) -> list[Expr]:
    codes = _activated(ability, scope)
    if ability.had_while is None:
        return codes
    condition = scope.but(kind=Activated).check(ability.had_while)
    return [call("had_while", condition, code) for code in codes]


def _activated(ability: Activated, scope: Scope) -> list[Expr]:
    parts, body = ability.cost.parts, ability.body
    announces_x = has_x(ability.cost)
    if announces_x and contains(body, Where):
        raise unsupported("an X in a cost that the text defines")  # CR 107.3c
    scope = with_amounts_paid(ability.cost, scope.but(kind=Activated, x=ANNOUNCED_X if announces_x else None))
    is_discarded = any(isinstance(p, Discard) and isinstance(p.what, This) for p in parts)
    zone, *others = ["hand"] if is_discarded else home_zones(ability)
    if others or zone not in ("hand", "graveyard", "battlefield") or (zone == "battlefield" and is_spell(scope)):
        raise unsupported("an ability that is activated from there")
    costs = scope.emit(ability.cost)
    fields: Fields = {
        "zone": None if zone == "battlefield" else constant(zone),
        "sorcery": ability.sorcery,
        "instant": ability.instant,
        "condition": ability.condition and scope.check(ability.condition),
        "per_turn": ability.per_turn,
        "once": ability.once,
        "activators": ability.activators and predicate(ability.activators, scope, "player", "player"),
        "loyalty": ability.is_loyalty,
    }
    label = string(scope.keyword or ability.label) if scope.keyword or ability.label else None
    if not ability.is_mana:
        return with_effect("Activated", body, scope, ("costs", costs), **fields, keyword=label)
    if not isinstance(body, Instructions) or ability.activators:
        raise unsupported("a mana ability that is modal, or is for other players")
    return definition(
        "ManaAbility", scope, keyword=label, costs=tuple_of(costs), **fields, **mana_ability_fields(body, scope)
    )
