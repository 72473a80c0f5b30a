"""Assigning and dealing combat damage (CR 510), and the end of combat (CR 511)."""

from cardc.runtime.choices import divide, pick_number
from cardc.runtime.combat.blockers import attacking_creatures
from cardc.runtime.effects.events import Damage
from cardc.runtime.model.objects import Entity, GameObject
from cardc.runtime.model.state import GameState
from cardc.runtime.verbs.damage import deal_all
from cardc.terms.keywords import DEATHTOUCH, DOUBLE_STRIKE, FIRST_STRIKE, TRAMPLE
from cardc.terms.words import CREATURE

ASSIGNS_BY_TOUGHNESS = "assigns combat damage equal to its toughness"


def _combatants(game: GameState) -> list[GameObject]:
    return attacking_creatures(game) + [obj for obj in game.battlefield if obj.blocking and CREATURE in obj.types]


def first_strikers(game: GameState) -> list[GameObject]:
    return [obj for obj in _combatants(game) if FIRST_STRIKE in obj.keywords or DOUBLE_STRIKE in obj.keywords]


async def deal_combat_damage(game: GameState, first: bool) -> None:
    """CR 510.4"""
    if first:
        dealers = first_strikers(game)
        game.notes["struck first"] = tuple(dealers)
    else:
        struck = game.notes.pop("struck first", ())
        dealers = [obj for obj in _combatants(game) if obj not in struck or DOUBLE_STRIKE in obj.keywords]
    damages = []
    for dealer in dealers:
        amount = dealer.toughness if game.ruled(ASSIGNS_BY_TOUGHNESS, dealer) else dealer.power
        if amount > 0:
            damages += [Damage(dealer, to, share, True) for to, share in (await _assign(game, dealer, amount)).items()]
    await deal_all(game, damages)


async def _assign(game: GameState, dealer: GameObject, amount: int) -> dict[Entity, int]:
    """CR 510.1, 702.19b"""
    player, defender = dealer.controller, dealer.attacking
    if defender is None:
        blocked: list[Entity] = [obj for obj in dealer.blocking if obj.live and obj.attacking is not None]
        return await divide(game, player, amount, blocked, 0)
    if not dealer.blocked:
        return {defender: amount}
    blockers = [obj for obj in dealer.blockers if obj.live and dealer in obj.blocking and CREATURE in obj.types]
    lethal = {obj: max(obj.toughness - obj.damage, 0) for obj in blockers}
    if DEATHTOUCH in dealer.keywords:  # CR 702.2c
        lethal = {obj: min(needed, 1) for obj, needed in lethal.items()}
    if TRAMPLE in dealer.keywords and (excess := amount - sum(lethal.values())) > 0:
        question = f"How much tramples over to {defender}?"
        over = await pick_number(game, player, question, 0 if blockers else excess, excess, "assignment", defender)
        if over:
            extra = await divide(game, player, excess - over, blockers, 0) if excess > over else {}
            return {**{obj: lethal[obj] + extra.get(obj, 0) for obj in blockers}, defender: over}
    return await divide(game, player, amount, list[Entity](blockers), 0)


def end_combat(game: GameState) -> None:
    """CR 511.3"""
    if game.attackers:
        game.attackers = []
        for obj in game.battlefield:
            obj.attacking, obj.blocked, obj.blockers, obj.blocking = None, False, (), ()
