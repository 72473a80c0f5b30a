"""Attacking and blocking."""

from cardc.compiler import ir
from cardc.compiler.lower.actions.doing import call_on, instruct
from cardc.compiler.lower.actions.possibility import at_least
from cardc.compiler.lower.definitions import definition
from cardc.compiler.lower.events.parties import attackers_among
from cardc.compiler.lower.events.patterns import Pattern, party
from cardc.compiler.lower.nouns.amounts import deferred, total
from cardc.compiler.lower.nouns.filters import predicate
from cardc.compiler.lower.nouns.qualities import compared
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.lower.values import EVENT_SUBJECT, Value
from cardc.compiler.lower.vocabulary import mana_cost
from cardc.compiler.problem import unsupported
from cardc.compiler.python.building import Fields, call, conjunction, count, string
from cardc.compiler.python.quoting import py
from cardc.compiler.python.tree import CTX, Expr
from cardc.dsl.ast import combat as c
from cardc.dsl.ast.abilities import Triggered
from cardc.dsl.ast.base import walk
from cardc.dsl.ast.events import BecomesBlocked, Blocks
from cardc.dsl.ast.qualities import conjuncts, nouns_of
from cardc.dsl.ast.refs import Target, is_plural


@emits(c.CombatRestriction)
def emit_combat_restriction(rule: c.CombatRestriction, scope: Scope) -> Fields:
    """The fields that make an `ObjectRule` a `CombatRule`."""
    return {
        "defender": rule.defender and predicate(rule.defender, scope, "defender", "any"),
        "mana": rule.mana and mana_cost(rule.mana),
        "despite": string(rule.despite) if rule.despite else None,
    }


@emits(c.AsItAttacks)
def emit_as_it_attacks(ability: c.AsItAttacks, scope: Scope) -> list[Expr]:
    if any(isinstance(part, Target) for part in walk(ability.body)):
        raise unsupported("a target in a cost to attack")
    return definition("AsItAttacks", scope, offer=scope.but(kind=c.AsItAttacks).code(ability.body))


@emits(c.AttacksWith)
def emit_attacks_with(event: c.AttacksWith, scope: Scope) -> Pattern:
    name, inner = scope.variable("object")
    says_other = any(isinstance(part, ir.Besides) for part in conjuncts(event.fellows))
    own = {"creature", "token", *(word.lower() for word in (*scope.face.types, *scope.face.subtypes))}
    if not says_other and nouns_of(event.fellows) <= own:
        raise unsupported('a count of attackers that may or may not include this one: say "other"')
    test = conjunction([None if says_other else py("$0 is not ctx.source", name), inner.code(event.fellows, name)])
    return Pattern("Attack", (compared(count(name, py("ctx.game.attackers"), test), ">=", event.count, scope),))


@emits(c.AttacksDefender)
def emit_attacks_defender(event: c.AttacksDefender, scope: Scope) -> Pattern:
    return Pattern("Attack", (event.attackers and scope.code(event.attackers, party("subject", scope)),), "recipient")


@emits(c.SeveralAttack)
def emit_several_attack(event: c.SeveralAttack, scope: Scope) -> Pattern:
    test = compared(attackers_among(event.attackers, scope), event.comparison, event.count, scope)
    return Pattern("Attack", (test,), "batch")


@emits(c.BlocksSeveral)
def emit_blocks_several(event: c.BlocksSeveral, scope: Scope) -> Pattern:
    return Pattern("Block", (at_least(scope.of_event("$0.subject.blocking"), event.count, scope),), "subject")


emits(c.InCombat)(lambda test, s, name: call(test.how.replace(" ", "_"), CTX, name))
emits(c.PlayersAttacked)(lambda amount, s: total(amount.player, s, "len(players_attacked(ctx, $0))"))
emits(c.AttackedThisStep)(lambda test, s: total(test.player, s, "was_attacked_this_step(ctx, $0)", how="any"))
emits(c.BeyondFirst)(lambda amount, s: py("max($0 - 1, 0)", s.code(amount.count)))
emits(c.BlockersDeclared)(lambda test, s: py("blockers_declared(ctx)"))
emits(c.RemoveFromCombat)(lambda effect, s: s.do(call_on("remove_from_combat", effect.what, s)))
emits(c.BecomeBlocked)(lambda effect, s: s.do(call_on("become_blocked", effect.what, s)))
emits(c.AttackingPower)(lambda amount, s: total(amount.player, s, "attacking_power(ctx, $0)"))
emits(c.PlayersAttackedThisTurn)(lambda amount, s: total(amount.player, s, "len(players_attacked_this_turn(ctx, $0))"))
emits(c.CombatHasEnded)(lambda test, s: py("combat_has_ended(ctx)"))
emits(c.Poisons)(lambda ability, s: definition("Poisons", s, amount=deferred(ability.amount, s)))


@emits(c.AttackedBy)
def emit_attacked_by(ref: c.AttackedBy, scope: Scope) -> Value:
    creature = scope.ref(ref.creature)
    if creature.one:
        return Value(call("attacked_by", creature.code), "any")
    return Value(py("[one for attacker in $0 for one in attacked_by(attacker)]", creature.code), "any")


@emits(c.EnteringAgainst)
def emit_entering_against(effect: c.EnteringAgainst, scope: Scope) -> None:
    with scope.block("with", call_on("entering_against", effect.defenders, scope)):
        instruct(effect.effect, scope)


@emits(c.TheBlocker)
def emit_the_blocker(ref: c.TheBlocker, scope: Scope) -> Value:
    match scope.ability.tree if scope.outer is None and not scope.granted else None:
        case Triggered(Blocks()):
            return EVENT_SUBJECT
        case Triggered(BecomesBlocked(other=blocker)) if blocker is not None and not is_plural(blocker):
            return Value(py("ctx.event.other"), "object", True)
        case _:
            raise unsupported('"the blocking creature" outside a trigger on one block')
