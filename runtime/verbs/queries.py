"""Reading the game. These take one thing or several, so that a target that has gone reads as nothing (CR 608.2b)."""

from collections.abc import Collection, Iterable
from typing import TypeVar

from cardc.runtime.effects.events import Attack
from cardc.runtime.model.context import Context, Some, listed
from cardc.runtime.model.objects import Entity, GameObject, Player
from cardc.terms.words import Color

_T = TypeVar("_T")


def count(things: Iterable[object]) -> int:
    return sum(1 for _ in things)


def distinct(things: Iterable[_T]) -> list[_T]:
    return list(dict.fromkeys(things))


def objects_among(entities: Some[Entity]) -> list[GameObject]:
    return [entity for entity in listed(entities) if isinstance(entity, GameObject)]


def players_among(entities: Some[Entity]) -> list[Player]:
    return [entity for entity in listed(entities) if isinstance(entity, Player)]


def controllers_of(entities: Some[Entity]) -> list[Player]:
    """A player stands for themselves, as in "that player or that planeswalker's controller"."""
    return distinct(e if isinstance(e, Player) else e.controller for e in listed(entities))


def owners_of(objects: Some[GameObject]) -> list[Player]:
    return distinct(obj.owner for obj in listed(objects))


def defending_players(ctx: Context) -> list[Player]:
    """The player attacked by the creature that the ability is about or, if it is about none, any (CR 508.5)."""
    attacked = [event.recipient for event in ctx.events if isinstance(event, Attack)]
    involved = [getattr(event, role, None) for event in ctx.events for role in ("subject", "other")]
    for creatures in (involved, [ctx.source, *ctx.host], ctx.game.attackers):
        attacked = attacked or [c.attacking for c in creatures if c is not None and c.attacking is not None]
    return controllers_of(attacked or [player for player in ctx.players if player is not ctx.game.active])


def devotion(ctx: Context, player: Player, colors: Collection[Color]) -> int:
    """CR 700.5"""
    costs = [obj.copiable.cost for obj in ctx.battlefield if obj.controller is player]
    return sum(cost.devotion(colors) for cost in costs if cost is not None)


def times_paid(objects: Some[GameObject], keyword: str) -> int:
    """How many times its kicker, or another optional or alternative cost, was paid."""
    return sum(obj.cast.paid.count(keyword) for obj in listed(objects))
