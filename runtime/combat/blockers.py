"""Declaring blockers (CR 509): an attacker, then who blocks it, so that no sequence of answers is a dead end."""

from cardc.runtime.choices import pick, pick_many
from cardc.runtime.effects.events import BecomesBlocked, Block, Event, Unblocked
from cardc.runtime.effects.legality import is_protected
from cardc.runtime.effects.pipeline import commit
from cardc.runtime.model.objects import GameObject, Player
from cardc.runtime.model.state import GameState
from cardc.terms.keywords import FLYING, MENACE, REACH
from cardc.terms.words import CREATURE

CANT_BLOCK = "can't block"
CANT_BE_BLOCKED = "can't be blocked"
FEWEST_BLOCKERS = "can't be blocked by fewer than"
MOST_BLOCKERS = "can't be blocked by more than"


def attacking_creatures(game: GameState) -> list[GameObject]:
    return [obj for obj in game.attackers if obj.live and obj.attacking is not None and CREATURE in obj.types]


def untapped_creatures(game: GameState, player: Player) -> list[GameObject]:
    return [obj for obj in game.battlefield if obj.controller is player and CREATURE in obj.types and not obj.tapped]


def can_block(game: GameState, blocker: GameObject, attacker: GameObject) -> bool:
    """CR 509.1b"""
    if FLYING in attacker.keywords and FLYING not in blocker.keywords and REACH not in blocker.keywords:
        return False
    return not (
        is_protected(game, attacker, blocker)
        or game.ruled(CANT_BLOCK, blocker, attacker)
        or game.ruled(CANT_BE_BLOCKED, attacker, blocker)
    )


def fewest_blockers(game: GameState, attacker: GameObject) -> int:
    return max([2 if MENACE in attacker.keywords else 1, *game.rule_amounts(FEWEST_BLOCKERS, attacker)])


def _most(game: GameState, attacker: GameObject) -> int:
    return min([len(game.battlefield), *game.rule_amounts(MOST_BLOCKERS, attacker)])


async def declare_blockers(game: GameState) -> None:
    attackers = attacking_creatures(game)
    blocks: dict[GameObject, list[GameObject]] = {}
    for player in game.in_turn_order:
        facing = [a for a in attackers if a.attacking is player or getattr(a.attacking, "controller", None) is player]
        if facing:
            blocks |= await _choose_blocks(game, player, facing)
    events: list[Event] = [Unblocked(attacker) for attacker in attackers if attacker not in blocks]
    for attacker, blockers in blocks.items():
        attacker.blocked, attacker.blockers = True, tuple(blockers)
        for blocker in blockers:
            blocker.blocking += (attacker,)
            events += [Block(blocker, attacker), BecomesBlocked(attacker, blocker)]
    commit(game, events)


async def _choose_blocks(
    game: GameState, player: Player, facing: list[GameObject]
) -> dict[GameObject, list[GameObject]]:
    free = untapped_creatures(game, player)
    blocks: dict[GameObject, list[GameObject]] = {}
    while free:
        able = {a: [b for b in free if can_block(game, b, a)] for a in facing if a not in blocks}
        blockable = [
            a for a, blockers in able.items() if min(len(blockers), _most(game, a)) >= fewest_blockers(game, a)
        ]
        if (attacker := await pick(game, player, "Block which attacker?", blockable, "blocked", optional=True)) is None:
            break
        least, most = fewest_blockers(game, attacker), _most(game, attacker)
        question = f"Block {attacker} with?"
        blocks[attacker] = await pick_many(game, player, question, able[attacker], least, most, "blocker", attacker)
        free = [obj for obj in free if obj not in blocks[attacker]]
    return blocks
