"""What may target, or be attached to, what."""

from collections.abc import Sequence

from cardc.runtime.model.abilities import Enchant, Protection
from cardc.runtime.model.context import Context
from cardc.runtime.model.objects import Entity, GameObject, Player
from cardc.runtime.model.state import GameState
from cardc.terms.keywords import HEXPROOF, SHROUD
from cardc.terms.words import BATTLE, BATTLEFIELD, CREATURE, LAND, PLANESWALKER

PLAYER_HEXPROOF = "has hexproof"
PLAYER_SHROUD = "has shroud"
_DAMAGEABLE = frozenset({BATTLE, CREATURE, PLANESWALKER})


def can_be_damaged(entity: Entity) -> bool:
    """CR 120.1a"""
    if isinstance(entity, Player):
        return not entity.lost
    return entity.live and entity.zone == BATTLEFIELD and not entity.types.isdisjoint(_DAMAGEABLE)


def is_protected(game: GameState, entity: Entity, source: GameObject) -> bool:
    if isinstance(entity, Player) or "protection" not in entity.keywords:
        return False
    ctx = Context(game, entity, entity.controller)
    return any(isinstance(a, Protection) and a.against(ctx, source) for a in entity.abilities.other)


def can_target(ctx: Context, entity: Entity) -> bool:
    game = ctx.game
    if isinstance(entity, Player):
        return not game.ruled(PLAYER_SHROUD, entity) and (entity is ctx.you or not game.ruled(PLAYER_HEXPROOF, entity))
    if entity.zone != BATTLEFIELD or not entity.keywords:
        return True
    return not (
        SHROUD in entity.keywords  # CR 702.18a
        or (HEXPROOF in entity.keywords and entity.controller is not ctx.you)  # CR 702.11b
        or is_protected(game, entity, ctx.source)  # CR 702.16b
    )


def _allowed_hosts(game: GameState, aura: GameObject) -> Sequence[Entity]:
    ctx = Context(game, aura, aura.controller)
    lists = [a.target.find(ctx) for a in aura.abilities.other if isinstance(a, Enchant)]
    return [host for host in lists[0] if all(host in other for other in lists[1:])] if lists else ()  # CR 702.5c


def enchantable(game: GameState, aura: GameObject) -> list[Entity]:
    return [host for host in _allowed_hosts(game, aura) if host is not aura and not is_protected(game, host, aura)]


def can_attach(game: GameState, attachment: GameObject, host: Entity) -> bool:
    """CR 301.5c, 301.6, 303.4d, 702.16c, 702.16d"""
    if CREATURE in attachment.types or host is attachment or is_protected(game, host, attachment):
        return False
    if "Aura" in attachment.subtypes:
        return host in _allowed_hosts(game, attachment)
    if isinstance(host, Player) or not host.live or host.zone != BATTLEFIELD:
        return False
    if "Equipment" in attachment.subtypes:
        return CREATURE in host.types
    return "Fortification" in attachment.subtypes and LAND in host.types
