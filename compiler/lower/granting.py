"""Abilities given to spells, and to cards that are not on the battlefield."""

from cardc.compiler.lower.abilities import definition
from cardc.compiler.lower.continuous import standing
from cardc.compiler.lower.filters import matches
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.problem import unsupported
from cardc.compiler.python.spelling import breakable, call, passes, tuple_of
from cardc.dsl.ast import granting as g
from cardc.dsl.ast.abilities import Triggered
from cardc.dsl.ast.base import Node, walk_all
from cardc.dsl.ast.casting import AlternativeCost
from cardc.dsl.ast.continuous import Gain


@emits(g.SpellsGain)
def emit_spells_gain(effect: g.SpellsGain, scope: Scope, conditions: tuple[Node, ...]) -> list[str]:
    """One ability gives them as a spell is cast, and another for as long as an instant or sorcery is on the stack."""
    gain = scope.code(Gain(effect.abilities), True)
    test = scope.expression().code(effect.spells, "spell")
    name = scope.define(
        f"{scope.stem}_applies",
        "def {}(ctx: Context, spell: GameObject) -> bool:",
        scope.quote(effect.spells, scope.text),
        lambda inner: inner.line(f"return {breakable(test)}"),
    )
    affects = f"lambda ctx: [o for o in ctx.stack if o.types.isdisjoint(PERMANENT_TYPES) and {name}(ctx, o)]"
    once = all(any(isinstance(part, AlternativeCost) for part in walk_all(one)) for one in effect.abilities)
    return [
        standing("SpellsGain", scope, conditions, applies=name, gain=gain, once=once),
        standing("Static", scope, conditions, affects=affects, changes=tuple_of([gain])),
    ]


@emits(g.CardsGain)
def emit_cards_gain(effect: g.CardsGain, scope: Scope, conditions: tuple[Node, ...]) -> list[str]:
    affects = f"lambda ctx: {scope.expression().ref(effect.cards).many}"
    applies = f"lambda ctx, card: {matches(effect.cards, scope.expression(), 'card', 'object')}"
    gain = scope.code(Gain(effect.abilities), True)
    return [
        standing("CardsGain", scope, conditions, applies=applies, gain=gain),
        standing("Static", scope, conditions, affects=affects, changes=tuple_of([gain])),
    ]


@emits(g.HasAsSpell)
def emit_has_as_spell(ability: g.HasAsSpell, scope: Scope) -> list[str]:
    parts = [part for one in ability.abilities for part in getattr(one, "abilities", (one,))]
    if not all(isinstance(part, Triggered) for part in parts):
        raise unsupported("a spell that gives itself an ability that matters as it is cast")
    changes = tuple_of([scope.code(Gain(ability.abilities), True)])
    condition = scope.check("if", ability.condition)
    return definition("Static", scope, zones="(STACK,)", condition=condition, affects="this_object", changes=changes)


@emits(g.NextCast)
def emit_next_cast(test: g.NextCast, scope: Scope, name: str) -> str:
    other, inner = scope.variable("object")
    return call("is_first_cast", name, f"[{other} for {other} in cast_lately(ctx) if {inner.code(test.spells, other)}]")


passes("this_object")
