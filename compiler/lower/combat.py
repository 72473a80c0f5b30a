"""Attacking and blocking."""

from cardc.compiler import ir
from cardc.compiler.lower.abilities import definition
from cardc.compiler.lower.amounts import deferred, total
from cardc.compiler.lower.events import Pattern
from cardc.compiler.lower.filters import matches
from cardc.compiler.lower.flow import instruct
from cardc.compiler.lower.scope import Scope, Value, emits
from cardc.compiler.problem import unsupported
from cardc.compiler.python.spelling import call, conjunction, literal, mana_cost
from cardc.dsl.ast import combat as c
from cardc.dsl.ast.abilities import Triggered
from cardc.dsl.ast.base import walk
from cardc.dsl.ast.events import BecomesBlocked, Blocks
from cardc.dsl.ast.qualities import conjuncts, nouns_of
from cardc.dsl.ast.refs import Target, is_plural


@emits(c.CombatRestriction)
def emit_combat_restriction(rule: c.CombatRestriction, scope: Scope) -> dict[str, str | None]:
    """The fields that make an `ObjectRule` a `CombatRule`."""
    test = rule.defender and (matches(rule.defender, scope.expression(), "defender", "any") or "True")
    return {
        "defender": test and f"lambda ctx, defender: {test}",
        "mana": rule.mana and mana_cost(rule.mana),
        "despite": literal(rule.despite) if rule.despite else None,
    }


@emits(c.AsItAttacks)
def emit_as_it_attacks(ability: c.AsItAttacks, scope: Scope) -> list[str]:
    if any(isinstance(part, Target) for part in walk(ability.body)):
        raise unsupported("a target in a cost to attack")
    return definition("AsItAttacks", scope, offer=scope.but(stem="as_it_attacks").code(ability.body))


@emits(c.AttacksWith)
def emit_attacks_with(event: c.AttacksWith, scope: Scope) -> Pattern:
    name, inner = scope.variable("object")
    says_other = any(isinstance(part, ir.Besides) for part in conjuncts(event.fellows))
    own = {"creature", "token", *(word.lower() for word in (*scope.face.types, *scope.face.subtypes))}
    if not says_other and nouns_of(event.fellows) <= own:
        raise unsupported('a count of attackers that may or may not include this one: say "other"')
    test = conjunction(["" if says_other else f"{name} is not ctx.source", inner.code(event.fellows, name)])
    return Pattern(
        "Attack", (f"count({name} for {name} in ctx.game.attackers if {test}) >= {scope.code(event.count)}",)
    )


@emits(c.AttacksDefender)
def emit_attacks_defender(event: c.AttacksDefender, scope: Scope) -> Pattern:
    return Pattern("Attack", (scope.code(event.attackers, "event.subject") if event.attackers else "",), "recipient")


emits(c.InCombat)(lambda test, s, name: call(test.how.replace(" ", "_"), "ctx", name))
emits(c.PlayersAttacked)(lambda amount, s: total(amount.player, s, "len(players_attacked(ctx, {0}))"))
emits(c.AttackedThisStep)(lambda test, s: total(test.player, s, "was_attacked_this_step(ctx, {0})", "any({})"))
emits(c.BeyondFirst)(lambda amount, s: f"max({s.code(amount.count)} - 1, 0)")
emits(c.BlockersDeclared)(lambda test, s: "blockers_declared(ctx)")
emits(c.RemoveFromCombat)(lambda effect, s: s.line(call("remove_from_combat", "ctx", s.ref(effect.what).code)))
emits(c.BecomeBlocked)(lambda effect, s: s.line(call("become_blocked", "ctx", s.ref(effect.what).code)))
emits(c.AttackingPower)(lambda amount, s: total(amount.player, s, "attacking_power(ctx, {0})"))
emits(c.PlayersAttackedThisTurn)(lambda amount, s: total(amount.player, s, "len(players_attacked_this_turn(ctx, {0}))"))
emits(c.BlocksSeveral)(
    lambda ev, s: Pattern("Block", (f"len(event.subject.blocking) >= {s.code(ev.count)}",), "subject")
)


@emits(c.AttackedBy)
def emit_attacked_by(ref: c.AttackedBy, scope: Scope) -> Value:
    creature = scope.ref(ref.creature)
    if creature.one:
        return Value(call("attacked_by", creature.code), "any")
    name, _ = scope.variable("object")
    return Value(f"[one for {name} in {creature.code} for one in attacked_by({name})]", "any")


@emits(c.SeveralAttack)
def emit_several_attack(event: c.SeveralAttack, scope: Scope) -> Pattern:
    name, inner = scope.variable("object")
    attackers = f"{name} for {name} in ctx.game.attackers if {inner.code(event.attackers, name) or 'True'}"
    return Pattern("Attack", (f"count({attackers}) {event.comparison} {scope.code(event.count)}",), "batch")


@emits(c.EnteringAgainst)
def emit_entering_against(effect: c.EnteringAgainst, scope: Scope) -> None:
    with scope.block(f"with {call('entering_against', 'ctx', scope.ref(effect.defenders).code)}:", once=True):
        instruct(effect.effect, scope)


emits(c.CombatHasEnded)(lambda test, s: "combat_has_ended(ctx)")
emits(c.Poisons)(lambda ability, s: definition("Poisons", s, amount=deferred(ability.amount, s)))


@emits(c.TheBlocker)
def emit_the_blocker(ref: c.TheBlocker, scope: Scope) -> Value:
    own = [scope.ability.tree]
    match own if scope.outer is None and not scope.granted else []:
        case [Triggered(Blocks())]:
            return Value("ctx.event.subject", "object", True)
        case [Triggered(BecomesBlocked(other=blocker))] if blocker is not None and not is_plural(blocker):
            return Value("ctx.event.other", "object", True)
        case _:
            raise unsupported('"the blocking creature" outside a trigger on one block')
