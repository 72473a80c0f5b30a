"""Restrictions and requirements on attacking and blocking, and the words for who is in combat with whom."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

from cardc.dsl.ast import combat as c
from cardc.dsl.ast import qualities as q
from cardc.dsl.ast.amounts import CountOf, Num, Variable, times
from cardc.dsl.ast.base import Amount, Change, Condition, Continuous, Effect, EventPattern, Quality, Ref, walk
from cardc.dsl.ast.combat import CombatRestriction
from cardc.dsl.ast.conditions import Compare, DuringStep, DuringTurn, Is, both, negated
from cardc.dsl.ast.continuous import Affects, Restriction
from cardc.dsl.ast.flow import Lasting
from cardc.dsl.ast.keyword_actions import Performs
from cardc.dsl.ast.refs import Active, Each, Host, Pronoun, Several, Subject, You, is_plural
from cardc.dsl.ast.tokens import CreateTokens
from cardc.dsl.ast.zone_verbs import ToBattlefield
from cardc.dsl.grammar.conditions import DURING
from cardc.dsl.grammar.events.events import STEP
from cardc.dsl.grammar.phrases import Rule
from cardc.dsl.grammar.rules import (
    ABILITY,
    ADJECTIVE,
    CHANGE,
    CLAUSE,
    CONDITION,
    CONTINUOUS,
    EVENT,
    OBJECT_EVENT,
    OBJECT_VERB,
    ONLY,
    PER,
    PLAYER_EVENT,
    PLAYER_STATE,
    QUALIFIER,
    REF,
    STATIC,
    VERB,
)
from cardc.terms.mana import ManaCost
from cardc.terms.words import COMBAT_STEPS, STEPS, Step

Changes = tuple[Change, ...]
IT = "(it | he | she | they)"


def _either_way(before: str, after: str, build: Callable[..., Changes | None]) -> None:
    """A wording that holds in each combat, or has its duration in the middle: "blocks this turn if able"."""
    place = before.count("<")

    def lasting(*values: Any) -> Effect | None:
        changes = build(*values[:place], *values[place + 1 :])
        return Lasting(Affects(Subject(), changes), values[place]) if changes else None

    CHANGE.add(f"{before} [each combat | each turn] {after}", build)
    OBJECT_VERB.add(f"{before} <duration> {after}", lasting)


def _rules(*names: str) -> Callable[[], Changes]:
    return lambda: tuple(map(Restriction, names))


def _creatures() -> Ref:
    return Each(q.IsType("Creature"))


DEFENDERS: Rule[Ref] = Rule("defenders")
DEFENDERS.add("<ref>")
DEFENDERS.add("<defenders> (or | and/or) <ref>", lambda one, other: Several((one, other)))
DEFENDERS.add("a player other than you", lambda: Each(q.Kind("opponent")))

# Requirements (CR 508.1d, 509.1c)
_either_way("attack(s)", "if able", _rules("MUST_ATTACK"))
_either_way("attack(s) <defenders>", "if able", lambda who: (CombatRestriction("MUST_ATTACK", defender=who),))
_either_way("block(s) [<object>]", "if able", lambda attacker: (Restriction("MUST_BLOCK", attacker),))
_either_way("attack(s) or block(s)", "if able", _rules("MUST_ATTACK", "MUST_BLOCK"))
_either_way("must be blocked", "if able", _rules("MUST_BE_BLOCKED"))


@CONTINUOUS.phrase("all <group_filter> able to block <doer> do so")
def lure(blockers: Quality, attacker: Ref) -> Continuous:
    return Affects(attacker, (Restriction("LURES", Each(blockers)),))


CLAUSE.add(
    "all <group_filter> able to block <object> <duration> do so",
    lambda blockers, attacker, until: Lasting(lure(blockers, attacker), until),
)

# Restrictions (CR 508.1c, 509.1b)
FIGHTING: Rule[tuple[str, ...]] = Rule("fighting")
FIGHTING.words({"attack": ("ATTACK",), "block": ("BLOCK",), "attack or block": ("ATTACK", "BLOCK")})


@CHANGE.phrase("can't <fighting> alone")
def needs_company(actions: tuple[str, ...], others: int = 1) -> Changes:
    return tuple(Restriction(f"FEWEST_FELLOW_{action}ERS", amount=Num(others)) for action in actions)


CHANGE.add("can't <fighting>", lambda actions: tuple(Restriction(f"CANT_{action}") for action in actions))
CHANGE.add(
    "can't <fighting> unless at least <number> other creature(s) <fighting>",
    lambda actions, others, same: needs_company(actions, others) if same == actions else None,
)
CHANGE.add("can only attack alone", _rules("ATTACKS_ONLY_ALONE"))
CHANGE.add("can't attack <defenders>", lambda who: (CombatRestriction("CANT_ATTACK", defender=who),))
CHANGE.add("can't block <object>", lambda attackers: (Restriction("CANT_BLOCK", attackers),))
CHANGE.add("can block only <group_filter>", lambda kind: (Restriction("CANT_BLOCK", Each(q.Not(kind))),))
CHANGE.add("can't be blocked", _rules("CANT_BE_BLOCKED"))
_either_way("can't be blocked", "by <object>", lambda blockers: (Restriction("CANT_BE_BLOCKED", blockers),))
_either_way("can't be blocked", "except by <group_filter>", lambda k: (Restriction("CANT_BE_BLOCKED", Each(q.Not(k))),))
_either_way("can't be blocked", "by more than one creature", lambda: (Restriction("MOST_BLOCKERS", amount=Num(1)),))
_either_way(
    "can't be blocked", "except by <count> or more creatures", lambda n: (Restriction("FEWEST_BLOCKERS", amount=n),)
)
CHANGE.add(
    "can't block or be blocked by <object>",
    lambda others: (Restriction("CANT_BLOCK", others), Restriction("CANT_BE_BLOCKED", deepcopy(others))),
)
CONTINUOUS.add(
    "<player> can't block with <group_filter>",
    lambda player, kind: Affects(Each(q.all_of(kind, q.ControlledBy(player))), _rules("CANT_BLOCK")()),
)
_MOST_LIMITED = 3
"""Finding legal blocks under a limit tries each group of that size."""


@CONTINUOUS.phrase("no more than <number> creature(s) can <fighting> each combat")
def limited(most: int, actions: tuple[str, ...]) -> Continuous | None:
    kinds = {"ATTACK": "MOST_ATTACKERS", "BLOCK": "MOST_BLOCKING"}
    changes = tuple(Restriction(kinds[action], amount=Num(most)) for action in actions)
    return Affects(_creatures(), changes) if most <= _MOST_LIMITED else None


# Costs to attack and block (CR 508.1h, 509.1d). Each creature's is added to the total.
TOLL: Rule[tuple[ManaCost, Amount]] = Rule("toll")
_PAYS = "unless (you pay | its controller pays | their controller pays)"
_EACH_OF_THEM = (
    "for each (of those creatures | (attacking | blocking) creature they control"
    " | creature they control that 's attacking you)"
)
TOLL.add(
    "<mana>", lambda mana: (ManaCost(1), Variable()) if mana == ManaCost(xs=1) else None if mana.xs else (mana, Num(1))
)
TOLL.add("<toll> for each <!those> <per>", lambda toll, count: (toll[0], times(toll[1], count)))
THOSE: Rule[bool] = Rule("those")
THOSE.add("(of those | [attacking | blocking] creature they control)", lambda: True)


@CHANGE.phrase(f"can't <fighting> [<defenders>] {_PAYS} <toll> [{_EACH_OF_THEM}]")
def toll(actions: tuple[str, ...], defender: Ref | None, price: tuple[ManaCost, Amount]) -> Changes | None:
    if defender is not None and actions != ("ATTACK",):
        return None
    return tuple(CombatRestriction(f"{action}_TOLL", None, price[1], defender, price[0]) for action in actions)


# Permissions
_either_way("can attack", f"as though {IT} didn't have defender", _rules("ATTACKS_DESPITE_DEFENDER"))
_either_way("can attack", f"as though {IT} had haste", _rules("ATTACKS_AS_THOUGH_HASTY"))
CHANGE.add("can block any number of creatures", _rules("BLOCKS_ANY_NUMBER"))
MORE_BLOCKS: Rule[Amount] = Rule("more_blocks")
MORE_BLOCKS.add("an additional creature", lambda: Num(1))
MORE_BLOCKS.add("(an additional <number> | up to <number> additional) creatures", Num)
CHANGE.add("can block <more_blocks> [each combat]", lambda more: (Restriction("EXTRA_BLOCKS", amount=more),))
CHANGE.add(
    "can block <more_blocks> each combat for each <per>",
    lambda more, count: (Restriction("EXTRA_BLOCKS", amount=times(more, count)),),
)

CHANGE.add(
    "can be blocked as though (it | they) didn't have <keyword_name>",
    lambda keyword: (CombatRestriction("BLOCKED_DESPITE", despite=keyword),) if keyword.endswith("walk") else None,
)
WAIVED: Rule[str] = Rule("waived_evasion")
WAIVED.words({"it had reach": "flying", "it had shadow": "shadow", "they didn't have shadow": "shadow"})
CHANGE.add(
    "can block <object> as though <waived_evasion>",
    lambda attackers, keyword: (CombatRestriction("BLOCKS_DESPITE", attackers, despite=keyword),),
)

# Combat damage (CR 510.1)
CHANGE.add(
    "assign(s) combat damage equal to (its | their) toughness rather than (its | their) power",
    _rules("ASSIGNS_BY_TOUGHNESS"),
)
CHANGE.add("assign(s) no combat damage", _rules("ASSIGNS_NO_DAMAGE"))
_AS_UNBLOCKED = f"assign (its | his | her) combat damage as though {IT} weren't blocked"
STATIC.add(f"you may have <this> {_AS_UNBLOCKED}", lambda this: Affects(this, _rules("MAY_ASSIGN_AS_UNBLOCKED")()))
STATIC.add(
    f"(enchanted | equipped) creature 's controller may have it {_AS_UNBLOCKED}",
    lambda: Affects(Host("creature"), _rules("MAY_ASSIGN_AS_UNBLOCKED")()),
)

ABILITY.add("combat damage from this creature also gives a player <amount> poison counters", c.Poisons)

OBJECT_VERB.add("become(s) blocked", lambda: c.BecomeBlocked(Subject()))


@VERB.phrase("<verb> <attacked_party>")
def entering_against(effect: Effect, defenders: Ref) -> Effect | None:
    """ "... tapped and attacking that player" """
    enters_attacking = [part.attacking for part in walk(effect) if isinstance(part, CreateTokens | ToBattlefield)]
    return c.EnteringAgainst(effect, defenders) if enters_attacking == [True] else None


ATTACKED_PARTY: Rule[Ref] = Rule("attacked_party")
ATTACKED_PARTY.add("that player <!predicate>", lambda: Pronoun("player", False, "player"))
ATTACKED_PARTY.add("that opponent <!predicate>", lambda: Pronoun("player", False, "player", is_opponent=True))
ATTACKED_PARTY.add(
    "<attacked_party> or a planeswalker they control",
    lambda who: Several((who, Each(q.all_of(q.IsType("Planeswalker"), q.ControlledBy(Pronoun("player", None)))))),
)
VERB.add("remove(s) <objects> from combat", c.RemoveFromCombat)
ABILITY.add("as this creature attacks , <instructions>", c.AsItAttacks)


# Events
@EVENT.phrase("<this> and at least <count> <filter> attack")
def attacks_with(this: Ref, count: Amount, fellows: Quality) -> EventPattern:
    return c.AttacksWith(this, count, fellows)


@EVENT.phrase("<this> and another <filter> attack")
def attacks_with_another(this: Ref, fellow: Quality) -> EventPattern:
    return c.AttacksWith(this, Num(1), q.all_of(q.OtherThan(), fellow))


EVENT.add("you attack with <this> and another <filter>", attacks_with_another)
PLAYER_EVENT.add(
    "(attack(s) | attacked) <defenders> [with one or more <filter>]",
    lambda defender, attackers: (
        lambda player: c.AttacksDefender(player, defender, attackers) if _is_one(defender) else None
    ),
)
EVENT.add("<player> is attacked", lambda player: c.AttacksDefender(None, player))


EVENT.add(
    "<number> or more <filter> attack",
    lambda n, what: c.SeveralAttack(None, ">=", Num(n), what) if n > 1 else None,
    wins=True,
)
EVENT.add("you attack with exactly <count> <filter>", lambda count, what: c.SeveralAttack(You(), "==", count, what))
EVENT.add("you attack with at least <count> <filter>", lambda count, what: c.SeveralAttack(You(), ">=", count, what))
OBJECT_EVENT.add(
    "blocks <number> or more creatures",
    lambda n: lambda what: c.BlocksSeveral(what, Num(n)) if n > 1 else None,
    wins=True,
)


def _is_one(defender: Ref) -> bool:
    """With "one or more" of them, it would trigger once for all."""
    parts = defender.parts if isinstance(defender, Several) else (defender,)
    return not any(map(is_plural, parts))


# Who is in combat
ADJECTIVE.add("unblocked", lambda: c.InCombat("is unblocked"))
QUALIFIER.add(
    "that either has haste or has been under your control continuously since this turn began",
    lambda: c.InCombat("may attack at once"),
)


ATTACKER: Rule[Ref] = Rule("attacker_is")
ATTACKER.add("it 's", lambda: Pronoun("object", False, possessive=True))
ATTACKER.add("that creature is", lambda: Pronoun("object", False, "creature"))
REF.add("the player or planeswalker <attacker_is> attacking", c.AttackedBy)
PER.add("(opponent(s) | player(s)) <player> attacked this turn", c.PlayersAttackedThisTurn)
PER.add("player(s) being attacked", lambda: c.PlayersAttacked(Active()))
PER.add("opponent(s) you 're attacking", lambda: c.PlayersAttacked(You()))
PLAYER_STATE.add(
    "attacked with creatures with total power <bound> this combat",
    lambda bound: lambda player: Compare(c.AttackingPower(player), *bound),
)
REF.add("the blocking creature", c.TheBlocker, wins=True)
QUALIFIER.add(
    "the active player has controlled continuously since the beginning of the turn",
    lambda: q.all_of(q.ControlledBy(Active()), c.InCombat("is settled in")),
)
REF.add("[the | that] attacking player", Active)  # CR 506.2
PER.add("(opponent(s) | player(s)) <player> attacked [with a creature] this combat", c.PlayersAttacked)
PER.add("<filter> beyond the first", lambda what: c.BeyondFirst(CountOf(Each(what))))
CONDITION.add("<player> ('ve | has | have) been attacked this step", c.AttackedThisStep)
THIS_COMBAT: Rule[Quality] = Rule("this_combat")
THIS_COMBAT.add("attacked this combat", lambda: c.InCombat("attacked this combat"))
THIS_COMBAT.add("blocked this combat", lambda: c.InCombat("blocked this combat"))
THIS_COMBAT.add(
    "attacked or blocked this combat",
    lambda: q.any_of(c.InCombat("attacked this combat"), c.InCombat("blocked this combat")),
)
CONDITION.add("<this> <this_combat>", Is)
QUALIFIER.add("that <this_combat>")

# When, in combat (CR 506.7)
_BLOCKS = COMBAT_STEPS.index("declare_blockers")
STEP.words({"end of combat step": "end_combat"})
PART_OF_COMBAT: Rule[Condition] = Rule("part_of_combat")
PART_OF_COMBAT.add("before blockers are declared", lambda: DuringStep(COMBAT_STEPS[:_BLOCKS]))
PART_OF_COMBAT.add("after blockers are declared", c.BlockersDeclared)
DURING.add("combat <part_of_combat>")
DURING.add(
    "combat on <whose> turn [<part_of_combat>]",
    lambda player, when: both(DuringTurn(player), when or DuringStep(COMBAT_STEPS)),
)


def _before(step: Step) -> Condition:
    """CR 506.7d. With several combats in a turn, it is the first that counts."""
    return both(DuringStep(STEPS[: STEPS.index(step)]), negated(c.CombatHasEnded()))


BEFORE: Rule[Step] = Rule("before_combat")
BEFORE.words({"combat": "begin_combat", "attackers are declared": "declare_attackers"})
BEFORE.words({"blockers are declared": "declare_blockers", "the combat damage step": "first_strike_damage"})
ONLY.add("only before <before_combat>", _before)
ONLY.add("only after combat", c.CombatHasEnded)
DURING.add("<whose> turn , before <before_combat>", lambda player, step: both(DuringTurn(player), _before(step)))


RIDES: Rule[tuple[str, ...]] = Rule("rides")
RIDES.words({"crews vehicles": ("CREWS",), "saddles mounts": ("SADDLES",)})
RIDES.words({"saddles mounts and crews vehicles": ("SADDLES", "CREWS")})
CHANGE.add(
    "<rides> as though its power were <number> greater",
    lambda actions, more: tuple(Restriction(f"{action}_WITH_MORE_POWER", amount=Num(more)) for action in actions),
)
CHANGE.add(
    "<rides> using its toughness rather than its power",
    lambda actions: tuple(Restriction(f"{action}_BY_TOUGHNESS") for action in actions),
)
CHANGE.add(
    "can't attack , block , or crew vehicles",
    lambda: tuple(map(Restriction, ("CANT_ATTACK", "CANT_BLOCK", "CANT_CREW"))),
)
OBJECT_EVENT.add("(crews | crewed) <object>", lambda vehicle: lambda rider: Performs(rider, "crew", other=vehicle))
OBJECT_EVENT.add("(saddles | saddled) <object>", lambda mount: lambda rider: Performs(rider, "saddle", other=mount))
