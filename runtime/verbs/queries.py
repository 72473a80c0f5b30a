"""Reading the game. These take one thing or several, so that a target that has gone reads as nothing (CR 608.2b)."""

from collections.abc import Collection, Iterable
from typing import TypeVar

from cardc.runtime.model.context import Context, Some, listed
from cardc.runtime.model.events import Attack, BecomesBlocked, Block, Unblocked
from cardc.runtime.model.objects import Entity, GameObject, Player, defending_player
from cardc.runtime.verbs.last_known import permanents_of
from cardc.terms.words import BATTLE, BATTLEFIELD, CREATURE, PLANESWALKER, Color

_T = TypeVar("_T")
_DAMAGEABLE = (CREATURE, PLANESWALKER, BATTLE)
_PARTY = frozenset({"Cleric", "Rogue", "Warrior", "Wizard"})


def count(things: Iterable[object]) -> int:
    return sum(1 for _ in things)


def distinct(things: Iterable[_T]) -> list[_T]:
    return list(dict.fromkeys(things))


def objects_among(entities: Some[Entity]) -> list[GameObject]:
    return [entity for entity in listed(entities) if isinstance(entity, GameObject)]


def players_among(entities: Some[Entity]) -> list[Player]:
    return [entity for entity in listed(entities) if isinstance(entity, Player)]


def any_target(ctx: Context) -> list[Entity]:
    """CR 115.4"""
    return [*[obj for obj in ctx.battlefield if not obj.types.isdisjoint(_DAMAGEABLE)], *ctx.players]


def controllers_of(entities: Some[Entity]) -> list[Player]:
    """A player stands for themselves, as in "that player or that planeswalker's controller"."""
    return distinct(e if isinstance(e, Player) else e.controller for e in listed(entities))


def owners_of(objects: Some[GameObject]) -> list[Player]:
    return distinct(obj.owner for obj in listed(objects))


def defending_players(ctx: Context) -> list[Player]:
    """The player attacked by the creature that the ability is about or, if it is about none, any (CR 508.5)."""
    attacked = [event.recipient for event in ctx.events if isinstance(event, Attack)]
    attacked += [e.attacked for e in ctx.events if isinstance(e, Block | BecomesBlocked | Unblocked) and e.attacked]
    involved = [getattr(event, role, None) for event in ctx.events for role in ("subject", "other")]
    for creatures in (involved, [ctx.source, *ctx.host], ctx.game.attackers):
        attacked = attacked or [c.attacking for c in creatures if c is not None and c.attacking is not None]
    return distinct(map(defending_player, attacked)) or [one for one in ctx.players if one is not ctx.game.active]


def devotion(ctx: Context, player: Player, colors: Collection[Color]) -> int:
    """CR 700.5"""
    costs = [obj.copiable.cost for obj in permanents_of(ctx, player)]
    return sum(cost.devotion(colors) for cost in costs if cost is not None)


def times_paid(objects: Some[GameObject], keyword: str) -> int:
    """How many times its kicker, or another optional or alternative cost, was paid."""
    return sum(obj.cast.paid.count(keyword) for obj in listed(objects))


def times_paid_for(ctx: Context, link: str) -> int:
    """How many times the cost of the very keyword that asks was paid, and not that of another like it."""
    return ctx.source.cast.paid_for.count((link, ctx.instance))


def apart(one: int, other: int) -> int:
    return abs(one - other)


def mana_symbols(objects: Some[GameObject], colors: Collection[Color]) -> int:
    return sum(obj.copiable.cost.devotion(colors) for obj in listed(objects) if obj.copiable.cost is not None)


def has_x_in_cost(obj: GameObject) -> bool:
    return obj.copiable.cost is not None and obj.copiable.cost.xs > 0


def has_adventure(obj: GameObject) -> bool:
    """CR 715.2a"""
    return obj.copiable.has_adventure


def source_of(ability: GameObject) -> GameObject:
    return ability.context.source if ability.context is not None else ability


def attacked_by(creature: GameObject) -> list[Entity]:
    return [] if creature.attacking is None else [creature.attacking]


def current_targets(spell: GameObject) -> list[Entity]:
    """A target that has left its zone or the game is ignored (CR 115.9b)."""
    return [one for one in targets_of(spell) if (one.live if isinstance(one, GameObject) else not one.lost)]


def party_size(ctx: Context, player: Player) -> int:
    """Each creature fills at most one role, in the way that fills the most (CR 700.8b)."""
    filled: set[frozenset[str]] = {frozenset()}
    for obj in permanents_of(ctx, player):
        if CREATURE in obj.types:
            filled |= {roles | {role} for roles in filled for role in _PARTY & obj.subtypes}
    return max(map(len, filled))


def height_above(card: GameObject, other: GameObject) -> int:
    """How far above the other it is in their graveyard, or 0 if they are not both there."""
    pile = card.owner.graveyard
    return pile.index(card) - pile.index(other) if card in pile and other in pile else 0


def attachments_of(ctx: Context, hosts: Some[Entity]) -> list[GameObject]:
    """What is attached to them or, for one that has left the battlefield, what last was (CR 608.2h)."""
    found: list[GameObject] = []
    for host in listed(hosts):
        if isinstance(host, GameObject) and not host.live and host.zone == BATTLEFIELD:
            found += host.last_worn
        else:
            found += [worn for worn in ctx.battlefield if worn.attached_to is host]
    return found


def is_modified(ctx: Context, permanent: GameObject) -> bool:
    """CR 700.9"""
    return bool(permanent.counters) or any(
        "Equipment" in worn.subtypes or ("Aura" in worn.subtypes and worn.controller is permanent.controller)
        for worn in attachments_of(ctx, permanent)
    )


def sparing_last(options: list[GameObject], needed: list[GameObject]) -> list[GameObject]:
    """The options for one pick that leave something for the next, if any do."""
    return [option for option in options if needed != [option]] or options


def targets_of(obj: GameObject) -> list[Entity]:
    announced = obj.context.announced if obj.context else ()
    return [entity for part in announced for group in part.targets for entity in group]
