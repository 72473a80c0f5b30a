"""Declaring attackers (CR 508), one creature at a time."""

from cardc.runtime.casting.costs import can_use_tap_symbol
from cardc.runtime.choices import pick
from cardc.runtime.effects.events import Attack, Event, Tapping
from cardc.runtime.effects.pipeline import commit
from cardc.runtime.model.objects import Entity, GameObject
from cardc.runtime.model.state import GameState
from cardc.terms.keywords import DEFENDER, VIGILANCE
from cardc.terms.words import BATTLE, CREATURE

CANT_ATTACK = "can't attack"
MUST_ATTACK = "attacks if able"
ATTACKS_DESPITE_DEFENDER = "can attack as though it didn't have defender"


def can_attack(game: GameState, obj: GameObject) -> bool:
    """CR 508.1a, c"""
    return (
        CREATURE in obj.types
        and not obj.tapped
        and BATTLE not in obj.types
        and can_use_tap_symbol(obj)
        and (DEFENDER not in obj.keywords or game.ruled(ATTACKS_DESPITE_DEFENDER, obj))
        and not game.ruled(CANT_ATTACK, obj)
    )


async def declare_attackers(game: GameState) -> None:
    player = game.active
    able = [obj for obj in game.battlefield if obj.controller is player and can_attack(game, obj)]
    attacks: dict[GameObject, Entity] = {}
    while able:
        may_stop = not any(game.ruled(MUST_ATTACK, obj) for obj in able)  # CR 508.1d
        if (attacker := await pick(game, player, "Attack with?", able, "attacker", optional=may_stop)) is None:
            break
        able.remove(attacker)
        defender = await pick(
            game, player, f"What does {attacker} attack?", game.attackable(), "defender", about=attacker
        )
        assert defender is not None
        attacks[attacker] = defender
    events: list[Event] = [Tapping(attacker) for attacker in attacks if VIGILANCE not in attacker.keywords]
    for attacker, defender in attacks.items():
        attacker.attacking = defender
        game.attackers.append(attacker)
        events.append(Attack(attacker, defender, player))
    commit(game, events)
