"""What may target, or be attached to, what."""

from collections.abc import Sequence

from cardc.runtime.model.abilities import Ability, Enchant, HexproofFrom, Protection
from cardc.runtime.model.context import Context
from cardc.runtime.model.objects import Entity, GameObject, Player
from cardc.runtime.model.state import GameState
from cardc.terms.keywords import HEXPROOF, SHROUD
from cardc.terms.words import BATTLE, BATTLEFIELD, CREATURE, LAND, PLANESWALKER

PLAYER_HEXPROOF = "has hexproof"
PLAYER_SHROUD = "has shroud"
PLAYER_PROTECTION = "has protection"
UNTARGETABLE_BY_SPELLS = "can't be the target of spells"
UNTARGETABLE_BY_ABILITIES = "can't be the target of abilities"
HEXPROOF_IGNORED = "can be targeted as though it didn't have hexproof"
MUST_TARGET = "must choose one of these as a target if able"
NO_OTHER_AURAS = "can't be enchanted by other Auras"
CANT_BE_EQUIPPED = "can't be equipped"
LETHAL_BY_POWER = "its lethal damage is determined by its power"
_DAMAGEABLE = frozenset({BATTLE, CREATURE, PLANESWALKER})


def can_be_damaged(entity: Entity) -> bool:
    """CR 120.1a"""
    if isinstance(entity, Player):
        return not entity.lost
    return entity.live and entity.zone == BATTLEFIELD and not entity.types.isdisjoint(_DAMAGEABLE)


def lethal_damage(game: GameState, creature: GameObject) -> int:
    """How much damage destroys it, counting what is already marked (CR 120.6)."""
    return max(creature.power, 1) if game.ruled(LETHAL_BY_POWER, creature) else creature.toughness


def is_protected(game: GameState, entity: Entity, source: GameObject) -> bool:
    return any(_protections(game, entity, source))


def _protections(game: GameState, entity: Entity, source: GameObject) -> Sequence[Ability]:
    if isinstance(entity, Player):
        return (
            [r for r, _ in game.rules_for(PLAYER_PROTECTION, entity, source)]
            if PLAYER_PROTECTION in game.standing
            else ()
        )
    if "protection" not in entity.keywords:
        return ()
    ctx = Context(game, entity, entity.controller)
    return [a for a in entity.abilities.other if isinstance(a, Protection) and a.against(ctx, source)]


def _has_hexproof_from(game: GameState, permanent: GameObject, source: GameObject) -> bool:
    """CR 702.11b, d"""
    ctx = Context(game, permanent, permanent.controller)
    abilities = [ability for ability in permanent.abilities.all if ability.keyword == HEXPROOF]
    return any(not isinstance(ability, HexproofFrom) or ability.against(ctx, source) for ability in abilities)


def can_target(ctx: Context, entity: Entity) -> bool:
    game, source = ctx.game, ctx.source
    if isinstance(entity, Player):
        hexproof = entity is not ctx.you and game.ruled(PLAYER_HEXPROOF, entity, source)
        return not (hexproof or game.ruled(PLAYER_SHROUD, entity) or game.ruled(PLAYER_PROTECTION, entity, source))
    if UNTARGETABLE_BY_SPELLS in game.standing or UNTARGETABLE_BY_ABILITIES in game.standing:
        by_spell = source.is_spell and source.context in (ctx, None)
        if game.ruled(UNTARGETABLE_BY_SPELLS if by_spell else UNTARGETABLE_BY_ABILITIES, entity, source):
            return False
    if entity.zone != BATTLEFIELD or not entity.keywords:
        return True
    hexproof = (
        HEXPROOF in entity.keywords and entity.controller is not ctx.you and _has_hexproof_from(game, entity, source)
    )
    if hexproof and not any(own.you is ctx.you for _, own in game.rules_for(HEXPROOF_IGNORED, entity)):
        return False
    return SHROUD not in entity.keywords and not is_protected(game, entity, source)  # CR 702.16b, 702.18a


def _repels(game: GameState, host: Entity, attachment: GameObject) -> bool:
    """CR 702.16c, d, n"""
    if any(not (isinstance(a, Protection) and a.spared == attachment.id) for a in _protections(game, host, attachment)):
        return True
    if isinstance(host, Player):
        return False
    if "Aura" in attachment.subtypes:
        return any(own.source is not attachment for _, own in game.rules_for(NO_OTHER_AURAS, host))
    return game.ruled(CANT_BE_EQUIPPED, host)


def _allowed_hosts(game: GameState, aura: GameObject) -> Sequence[Entity]:
    ctx = Context(game, aura, aura.controller)
    lists = [a.target.find(ctx) for a in aura.abilities.other if isinstance(a, Enchant)]
    return [host for host in lists[0] if all(host in other for other in lists[1:])] if lists else ()  # CR 702.5c


def enchantable(game: GameState, aura: GameObject) -> list[Entity]:
    return [host for host in _allowed_hosts(game, aura) if host is not aura and not _repels(game, host, aura)]


def can_attach(game: GameState, attachment: GameObject, host: Entity) -> bool:
    """CR 301.5c, 301.6, 303.4d, 702.16c, 702.16d"""
    is_creature = CREATURE in attachment.types and "reconfigure" not in attachment.keywords
    if is_creature or host is attachment or _repels(game, host, attachment):
        return False
    if "Aura" in attachment.subtypes:
        return host in _allowed_hosts(game, attachment)
    if isinstance(host, Player) or not host.live or host.zone != BATTLEFIELD:
        return False
    if "Equipment" in attachment.subtypes:
        return CREATURE in host.types
    return "Fortification" in attachment.subtypes and LAND in host.types
