"""Abilities given to spells, and to cards that are not on the battlefield."""

from cardc.compiler.emit.continuous import standing
from cardc.compiler.emit.filters import matches
from cardc.compiler.emit.python import breakable, call, tuple_of
from cardc.compiler.emit.scope import Scope, emits
from cardc.dsl.ast import granting as g
from cardc.dsl.ast.base import Node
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
    return [
        standing("SpellsGain", scope, conditions, applies=name, gain=gain),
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


@emits(g.FirstCast)
def emit_first_cast(test: g.FirstCast, scope: Scope, name: str) -> str:
    other, inner = scope.variable("object")
    cast = call("cast_by_you", "ctx", lately=test.next)
    return call("is_first_cast", name, f"[{other} for {other} in {cast} if {inner.code(test.spells, other)}]")
