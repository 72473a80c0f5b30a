"""The restrictions and requirements that effects put on attacking and blocking (CR 508.1c, d, 509.1b, c)."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from cardc.runtime.casting.costs import PayMana
from cardc.runtime.casting.payment import Bill
from cardc.runtime.model.abilities import Instructions, ObjectRule, Standing, evaluate
from cardc.runtime.model.context import Context
from cardc.runtime.model.objects import Entity, GameObject, Player
from cardc.runtime.model.state import GameState
from cardc.terms.mana import ManaCost

CANT_ATTACK = "can't attack"
MUST_ATTACK = "attacks if able"
GOADED = "is goaded"
ATTACKS_DESPITE_DEFENDER = "can attack as though it didn't have defender"
ATTACKS_AS_THOUGH_HASTY = "can attack as though it had haste"
ATTACKS_ONLY_ALONE = "can only attack alone"
FEWEST_FELLOW_ATTACKERS = "can't attack unless this many others do"
MOST_ATTACKERS = "no more than this many can attack"
ATTACK_TOLL = "can't attack unless its controller pays"

CANT_BLOCK = "can't block"
MUST_BLOCK = "blocks if able"
EXTRA_BLOCKS = "can block this many more creatures"
BLOCKS_ANY_NUMBER = "can block any number of creatures"
FEWEST_FELLOW_BLOCKERS = "can't block unless this many others do"
MOST_BLOCKING = "no more than this many can block"
BLOCK_TOLL = "can't block unless its controller pays"
CANT_BE_BLOCKED = "can't be blocked"
BLOCKED_DESPITE = "can be blocked as though it didn't have a keyword"
BLOCKS_DESPITE = "can block as though the attacker didn't have a keyword"
MUST_BE_BLOCKED = "must be blocked if able"
LURES = "all creatures able to block it do so"
FEWEST_BLOCKERS = "can't be blocked by fewer than"
MOST_BLOCKERS = "can't be blocked by more than"

ASSIGNS_BY_TOUGHNESS = "assigns combat damage equal to its toughness"
ASSIGNS_NO_DAMAGE = "assigns no combat damage"
MAY_ASSIGN_AS_UNBLOCKED = "may assign its combat damage as though it weren't blocked"


@dataclass(eq=False, kw_only=True)
class CombatRule(ObjectRule):
    """A rule that holds only for attacks on `defender`, or a toll of `amount` times `mana` for each creature."""

    defender: Callable[[Context, Entity], bool] | None = None
    mana: ManaCost | None = None
    despite: str = ""
    """The evasion keyword that it waives."""


@dataclass(eq=False, kw_only=True)
class AsItAttacks(Standing):
    """An optional cost to attack, with what paying it triggers (CR 508.1g)."""

    offer: Instructions


def rules_on(
    game: GameState, kind: str, creature: GameObject, defender: Entity | None = None
) -> Iterator[tuple[Standing, Context]]:
    for rule, ctx in game.rules_for(kind, creature):
        limit = rule.defender if isinstance(rule, CombatRule) else None
        if limit is None or (defender is not None and limit(ctx, defender)):
            yield rule, ctx


def tolls(game: GameState, kind: str, creature: GameObject, defender: Entity | None = None) -> list[PayMana]:
    return [
        PayMana(rule.mana, times)
        for rule, ctx in rules_on(game, kind, creature, defender)
        if isinstance(rule, CombatRule) and rule.mana is not None and (times := evaluate(rule.amount, ctx)) > 0
    ]


def toll_bill(game: GameState, payer: Player, creature: GameObject, costs: Sequence[PayMana]) -> Bill:
    return Bill(Context(game, creature, payer), payer, costs)


def limit_on(game: GameState, kind: str, creatures: Iterable[GameObject]) -> int | None:
    if kind not in game.standing:
        return None
    return min((most for creature in creatures for most in game.rule_amounts(kind, creature)), default=None)
