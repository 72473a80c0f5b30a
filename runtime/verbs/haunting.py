"""Haunt (CR 702.55)."""

from cardc.runtime.effects.events import LeftStack, ZoneChange
from cardc.runtime.model.abilities import Instructions, On, Target, Triggered
from cardc.runtime.model.context import Context
from cardc.runtime.model.objects import GameObject
from cardc.runtime.verbs.zones import exile
from cardc.terms.words import CREATURE, GRAVEYARD


def haunted_by(card: GameObject) -> list[GameObject]:
    return list(card.notes.get("haunting", ()))


async def _haunt(ctx: Context) -> None:
    for card in ctx.locate(await exile(ctx, ctx.source)):
        card.notes["haunting"] = tuple(ctx.target_objects(0))


_HAUNTS = Instructions(
    _haunt, (Target("target creature", lambda ctx: [obj for obj in ctx.battlefield if CREATURE in obj.types]),)
)
HAUNT = (
    Triggered(
        text="When this permanent dies, exile it haunting target creature.",
        keyword="haunt",
        on=(On(ZoneChange, lambda ctx, move: move.subject is ctx.source and move.destination == GRAVEYARD),),
        effect=_HAUNTS,
    ),
    Triggered(
        text="When this spell is put into a graveyard during its resolution, exile it haunting target creature.",
        keyword="haunt",
        zones=(GRAVEYARD,),
        on=(On(LeftStack, lambda ctx, left: left.subject.successor is ctx.source and left.reason == "resolved"),),
        effect=_HAUNTS,
    ),
)
