"""Changing a permanent's status, and making continuous and delayed effects."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardc.runtime.effects.asking import pick
from cardc.runtime.effects.changes import GiveControl
from cardc.runtime.effects.continuous import establish, modify
from cardc.runtime.effects.legality import can_attach
from cardc.runtime.effects.pipeline import commit, perform
from cardc.runtime.model.abilities import Replacement, Triggered
from cardc.runtime.model.components import components, turned_over
from cardc.runtime.model.context import Context, Some, listed
from cardc.runtime.model.durations import END_OF_TURN, FOREVER
from cardc.runtime.model.events import Attachment, Designation, Destruction, Event, Tapping, Transformation, Untapping
from cardc.runtime.model.objects import Entity, GameObject, Player
from cardc.runtime.model.state import GameState, Waiting
from cardc.runtime.verbs.zones import CANT_BE_REGENERATED
from cardc.terms.facets import Facet
from cardc.terms.words import BATTLEFIELD, STACK

CANT_TRANSFORM = "can't transform"


async def tap(ctx: Context, objects: Some[GameObject]) -> list[GameObject]:
    events = [Tapping(obj, (ctx.you,)) for obj in ctx.permanents(objects) if not obj.tapped]
    return [event.subject for event in await perform(ctx.game, events)]


async def untap(ctx: Context, objects: Some[GameObject]) -> list[GameObject]:
    events = [Untapping(obj) for obj in ctx.permanents(objects) if obj.tapped]
    return [event.subject for event in await perform(ctx.game, events)]


def skip_next_untap(ctx: Context, objects: Some[GameObject], during: Player | None = None) -> None:
    """They don't untap in the next untap step of this player or, for None, of their controller."""
    for obj in ctx.permanents(objects):
        obj.skips_untap = during or True


async def attach(ctx: Context, attachments: Some[GameObject], hosts: Some[Entity]) -> list[GameObject]:
    """CR 701.3"""
    present = [h for host in listed(hosts) for h in ([host] if isinstance(host, Player) else ctx.permanents(host))]
    if len({host.name for host in present}) > 1:  # "the token" was replaced with several
        present = [await pick(ctx.game, ctx.you, "Choose what to attach it to", present) or present[0]]
    events = [
        Attachment(obj, host)
        for obj in ctx.permanents(attachments)
        for host in present[:1]
        if obj.attached_to is not host and can_attach(ctx.game, obj, host)
    ]
    return [event.subject for event in await perform(ctx.game, events)]


@dataclass(eq=False)
class Unattaching(Event):
    changes = Facet.ATTACHMENTS

    subject: GameObject

    def happen(self, game: GameState) -> Sequence[Event]:
        self.subject.attached_to = None
        return ()


def unattach(ctx: Context, attachments: Some[GameObject]) -> list[GameObject]:
    """CR 701.3d"""
    attached = [obj for obj in ctx.permanents(attachments) if obj.attached_to is not None]
    commit(ctx.game, [Unattaching(obj) for obj in attached])
    return attached


async def transform(ctx: Context, objects: Some[GameObject]) -> list[GameObject]:
    """CR 701.27"""
    events = []
    for obj in ctx.permanents(objects):
        if obj is ctx.source and obj.transformed_at > (ctx.since or ctx.stacked_at):  # CR 701.27f
            continue
        parts = tuple(map(turned_over, components(obj)))  # CR 730.2i
        if parts != components(obj) and not ctx.game.ruled(CANT_TRANSFORM, obj):
            events.append(Transformation(obj, parts))
    return [event.subject for event in await perform(ctx.game, events)]


def class_level(level: int) -> str:
    """The designation of a Class that has reached this level (CR 716.2b)."""
    return f"level {level}"


def designate(ctx: Context, objects: Some[GameObject], designation: str) -> None:
    """Mark permanents as monstrous, renowned or the like, until they leave the battlefield."""
    commit(
        ctx.game,
        [
            Designation(obj, designation, ctx.x)
            for obj in ctx.permanents(objects)
            if designation not in obj.designations
        ],
    )


async def regenerate_now(ctx: Context) -> None:
    """What regeneration does in place of the destruction being replaced (CR 701.19a, b)."""
    if not _can_regenerate(ctx, ctx.event_as(Destruction)):
        return
    permanent = ctx.event.subject
    ctx.event.cancel()
    permanent.damage, permanent.attacking, permanent.blocking = 0, None, ()
    ctx.game.note_change(Facet.COMBAT)
    await tap(ctx, permanent)


def _can_regenerate(ctx: Context, event: Destruction) -> bool:
    return event.regenerable and not ctx.game.ruled(CANT_BE_REGENERATED, event.subject)


def _shields(ctx: Context, event: Destruction) -> bool:
    return event.subject in ctx.kept_objects("shielded") and _can_regenerate(ctx, event)


_REGENERATION = Replacement(text="regenerate", event=Destruction, matches=_shields, replace=regenerate_now)


def regenerate(ctx: Context, objects: Some[GameObject]) -> None:
    """CR 701.19a"""
    for obj in ctx.permanents(objects):
        ctx.keep(shielded=obj)
        establish(ctx, _REGENERATION, END_OF_TURN, once=True)


def exchange_control(ctx: Context, objects: Some[GameObject]) -> list[GameObject]:
    """It is done whole or not at all (CR 701.12a, b)."""
    both = [obj for obj in ctx.locate(objects) if obj.zone in (BATTLEFIELD, STACK)]
    if len(both) != 2 or both[0].controller is both[1].controller:
        return []
    for obj, seat in zip(both, [other.controller.seat for other in reversed(both)], strict=True):
        modify(ctx, obj, GiveControl(seat), until=FOREVER)
    return both


def remove_damage(ctx: Context, objects: Some[GameObject]) -> None:
    for obj in ctx.permanents(objects):
        obj.damage = 0


def trigger_now(ctx: Context, ability: Triggered) -> None:
    """A reflexive trigger: "when you do" (CR 603.12)."""
    own = ctx.fork()
    if ability.condition is None or ability.condition(own):
        ctx.game.waiting.append(Waiting(ability, own))
