"""Assigning and dealing combat damage (CR 510)."""

from collections.abc import Sequence

from cardc.runtime.combat.rules import ASSIGNS_BY_TOUGHNESS, ASSIGNS_NO_DAMAGE, MAY_ASSIGN_AS_UNBLOCKED
from cardc.runtime.combat.status import attacking_creatures
from cardc.runtime.effects.asking import confirm, divide, pick_number
from cardc.runtime.effects.legality import lethal_damage
from cardc.runtime.model.events import Damage
from cardc.runtime.model.objects import Entity, GameObject, Player
from cardc.runtime.model.state import GameState
from cardc.runtime.verbs.damage import deal_all
from cardc.terms.keywords import BANDING, DEATHTOUCH, DOUBLE_STRIKE, FIRST_STRIKE, TRAMPLE
from cardc.terms.words import CREATURE


def _combatants(game: GameState) -> list[GameObject]:
    return attacking_creatures(game) + [obj for obj in game.battlefield if obj.blocking and CREATURE in obj.types]


def first_strikers(game: GameState) -> list[GameObject]:
    return [obj for obj in _combatants(game) if FIRST_STRIKE in obj.keywords or DOUBLE_STRIKE in obj.keywords]


async def deal_combat_damage(game: GameState, first: bool) -> None:
    """CR 510.4"""
    if first:
        dealers = first_strikers(game)
        game.struck_first = tuple(dealers)
    else:
        struck, game.struck_first = game.struck_first, ()
        dealers = [obj for obj in _combatants(game) if obj not in struck or DOUBLE_STRIKE in obj.keywords]
    damages: list[Damage] = []
    # Tramplers go last, as they can count on what the others assign (CR 702.19b).
    for dealer in sorted(dealers, key=lambda obj: (obj.attacking is None, obj.blocked and TRAMPLE in obj.keywords)):
        amount = dealer.toughness if game.ruled(ASSIGNS_BY_TOUGHNESS, dealer) else dealer.power
        if amount > 0 and not game.ruled(ASSIGNS_NO_DAMAGE, dealer):
            shares = await _assign(game, dealer, amount, damages)
            damages += [Damage(dealer, to, share, True) for to, share in shares.items()]
    await deal_all(game, [damage for damage in damages if damage.subject.live])  # its owner may have conceded


def _assigner(dealer: GameObject, opposing: Sequence[GameObject]) -> Player:
    """CR 702.22j, k"""
    return next((obj.controller for obj in opposing if BANDING in obj.keywords), dealer.controller)


def _lethal(game: GameState, dealer: GameObject, blocker: GameObject, assigned: Sequence[Damage]) -> int:
    """CR 702.2c, 702.19b"""
    coming = [damage for damage in assigned if damage.recipient is blocker and damage.amount]
    if any(DEATHTOUCH in damage.subject.keywords for damage in coming):
        return 0
    needed = max(lethal_damage(game, blocker) - blocker.damage - sum(damage.amount for damage in coming), 0)
    return min(needed, 1) if DEATHTOUCH in dealer.keywords else needed


async def _assign(game: GameState, dealer: GameObject, amount: int, assigned: Sequence[Damage]) -> dict[Entity, int]:
    """CR 510.1"""
    defender = dealer.attacking
    if defender is None:
        blocked = [obj for obj in dealer.blocking if obj.live and obj.attacking is not None and CREATURE in obj.types]
        return await divide(game, _assigner(dealer, blocked), amount, list[Entity](blocked), 0)
    if not dealer.blocked:
        return {defender: amount}
    blockers = [obj for obj in dealer.blockers if obj.live and dealer in obj.blocking and CREATURE in obj.types]
    player = _assigner(dealer, blockers)
    question = f"Assign the damage of {dealer} as though it weren't blocked?"
    if game.ruled(MAY_ASSIGN_AS_UNBLOCKED, dealer) and await confirm(game, player, question):
        return {defender: amount}
    if TRAMPLE in dealer.keywords:
        lethal = {obj: _lethal(game, dealer, obj, assigned) for obj in blockers}
        excess, question = amount - sum(lethal.values()), f"How much tramples over to {defender}?"
        least = 0 if blockers else excess
        if excess > 0 and (over := await pick_number(game, player, question, least, excess, "assignment", defender)):
            extra = await divide(game, player, excess - over, blockers, 0) if excess > over else {}
            return {**{obj: lethal[obj] + extra.get(obj, 0) for obj in blockers}, defender: over}
    return await divide(game, player, amount, list[Entity](blockers), 0)
