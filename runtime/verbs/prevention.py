"""Preventing and redirecting damage (CR 609.7, 614.9, 615)."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from cardc.runtime.effects.asking import pick_many
from cardc.runtime.effects.durations import expire
from cardc.runtime.effects.legality import can_be_damaged, is_protected
from cardc.runtime.effects.replacement import Candidate, inherent
from cardc.runtime.model.abilities import Replacement
from cardc.runtime.model.context import Context, Some, listed
from cardc.runtime.model.events import Damage
from cardc.runtime.model.knowledge import is_hidden
from cardc.runtime.model.objects import Entity, GameObject
from cardc.runtime.model.state import GameState
from cardc.terms.words import BATTLEFIELD, COMMAND

UNPREVENTABLE = "its damage can't be prevented"
UNPREVENTABLE_IN_COMBAT = "its combat damage can't be prevented"


def prevent(ctx: Context, most: int | None = None) -> int:
    """Prevent the damage being replaced, or up to `most` of it. Returns how much that was."""
    damage, game = ctx.event_as(Damage), ctx.game
    if (
        not damage.preventable
        or game.ruled(UNPREVENTABLE, damage.subject)
        or (damage.combat and game.ruled(UNPREVENTABLE_IN_COMBAT, damage.subject))
    ):
        return 0  # CR 615.12
    prevented = damage.amount if most is None else max(min(most, damage.amount), 0)
    damage.amount -= prevented
    damage.prevented += prevented
    return prevented


def prevent_from_shield(ctx: Context, size: int) -> None:
    """Prevent what is left of the next `size` damage (CR 615.7)."""
    _wear_down(ctx, size, prevent(ctx, _left_of(ctx, size)))


def _left_of(ctx: Context, size: int) -> int:
    return size - ctx.shield_used


def _wear_down(ctx: Context, size: int, used: int) -> None:
    ctx.shield_used += used
    if _left_of(ctx, size) <= 0:
        expire(ctx.game, lambda effect: effect.ctx.since == ctx.since)


def damage_prevented(ctx: Context) -> int:
    """How much this effect prevented, once it has waited for `afterwards`."""
    return sum(event.prevented for event in ctx.events if isinstance(event, Damage))


def redirect(ctx: Context, to: Some[Entity], *, shield: int | None = None) -> None:
    """Deal the damage being replaced to something else: all of it, or what is left of the next `shield` (CR 614.9)."""
    damage = ctx.event_as(Damage)
    for recipient in filter(can_be_damaged, listed(to)):
        amount = damage.amount if shield is None else min(damage.amount, _left_of(ctx, shield))
        if amount == damage.amount:
            damage.recipient = recipient
        elif amount > 0:
            damage.amount -= amount
            damage.split_off = Damage(damage.subject, recipient, amount, damage.combat, preventable=damage.preventable)
        if shield is not None:
            _wear_down(ctx, shield, amount)


@contextmanager
def unpreventable(ctx: Context) -> Iterator[None]:
    ctx.is_unpreventable = True
    yield
    ctx.is_unpreventable = False


def possible_sources(ctx: Context) -> list[GameObject]:
    """CR 609.7a"""
    game = ctx.game
    found = [*game.battlefield, *(obj for obj in game.stack if obj.is_spell), *ctx.cards_in(COMMAND)]
    for other in (*(obj.context for obj in game.stack), *(effect.ctx for effect in game.lasting)):
        if other is not None:
            targets = [target for part in other.announced for group in part.targets for target in group]
            involved = [getattr(event, "subject", None) for event in other.events]
            found += [obj for obj in (other.source, *targets, *involved) if isinstance(obj, GameObject)]
    return [obj for obj in dict.fromkeys(found) if not is_hidden(game, obj, ctx.you)]


async def choose_source(ctx: Context, what: str, options: Sequence[GameObject]) -> None:
    ctx.keep(source_of_damage=await pick_many(ctx.game, ctx.you, f"Choose {what}", options, 1, 1))


def chosen_source(ctx: Context) -> list[GameObject]:
    """A permanent spell stands for the permanent that it becomes, too (CR 609.7a)."""
    chosen = ctx.kept_objects("source_of_damage")
    became = [obj.successor for obj in chosen if obj.is_spell]
    return chosen + [obj for obj in became if obj is not None and obj.zone == BATTLEFIELD]


async def _prevent_all(ctx: Context) -> None:
    prevent(ctx)


_PROTECTION = Replacement(text="protection", event=Damage, matches=lambda ctx, event: True, replace=_prevent_all)


@inherent(Damage)
def _protection(game: GameState, damage: Damage) -> Sequence[Candidate]:
    """CR 702.16e"""
    if is_protected(game, damage.recipient, damage.subject):
        return [(_PROTECTION, Context(game, damage.subject, damage.affected()))]
    return ()
