"""Abilities given to spells, and to cards that are not on the battlefield."""

from cardc.compiler.ir.reads import read_by
from cardc.compiler.lower.definitions import Conditions, definition, static_ability, zones
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.problem import unsupported
from cardc.compiler.python.building import call, lazily, string, those, tuple_of
from cardc.compiler.python.quoting import py
from cardc.compiler.python.tree import CTX, Expr, Name
from cardc.dsl.ast import granting as g
from cardc.dsl.ast.abilities import Triggered
from cardc.dsl.ast.continuous import Gain
from cardc.dsl.ast.qualities import Kind, without_copies
from cardc.terms.facets import Facet, names_of


@emits(g.SpellsGain)
def emit_spells_gain(effect: g.SpellsGain, scope: Scope, conditions: Conditions) -> list[Expr]:
    gain = scope.code(Gain(effect.abilities), True)
    spell, inner = scope.parameter("spell")
    test = inner.code(without_copies(effect.spells), spell)
    name = scope.define_as(
        scope.name_for(effect.spells, "is_among_", "those_spells"), test, "bool", (spell, Name("GameObject"))
    )
    among = call("spells_open_to_gains", CTX, as_cast=effect.as_cast)
    affects = py("lambda ctx: [it for it in $0 if $1(ctx, it)]", among, name)
    reads = read_by([Kind("spell"), effect.spells, *conditions]) | Facet.SOURCE
    kind = "GivenAsCast" if effect.as_cast else "Static"
    return [_giving(kind, gain, scope, conditions, affects, reads, Facet.SPELLS)]


@emits(g.CardsGain)
def emit_cards_gain(effect: g.CardsGain, scope: Scope, conditions: Conditions) -> list[Expr]:
    affects, gain = lazily(scope.expression().ref(effect.cards).many), scope.code(Gain(effect.abilities), True)
    return [_giving("Static", gain, scope, conditions, affects, read_by([effect.cards, *conditions]), Facet.CARDS)]


def _giving(
    kind: str, gain: Expr, scope: Scope, conditions: Conditions, affects: Expr, reads: int, reaches: int
) -> Expr:
    facets = {"reads": string(names_of(reads)), "reaches": string(names_of(reaches))}
    return static_ability(kind, scope, conditions, affects=affects, changes=tuple_of([gain]), **facets)


@emits(g.HasAsSpell)
def emit_has_as_spell(ability: g.HasAsSpell, scope: Scope) -> list[Expr]:
    parts = [part for one in ability.abilities for part in getattr(one, "abilities", (one,))]
    if not all(isinstance(part, Triggered) for part in parts):
        raise unsupported("a spell that gives itself an ability that matters as it is cast")
    changes = tuple_of([scope.code(Gain(ability.abilities), True)])
    condition, affects = scope.check(ability.condition), Name("this_object")
    return definition("Static", scope, zones=zones("stack"), condition=condition, affects=affects, changes=changes)


@emits(g.NextCast)
def emit_next_cast(test: g.NextCast, scope: Scope, name: Expr) -> Expr:
    other, inner = scope.variable("object")
    return call("is_first_cast", name, those(other, py("cast_lately(ctx)"), inner.code(test.spells, other)))
