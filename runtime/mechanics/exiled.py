"""Cards that wait in exile: plotted, foretold, encoded, discarded with madness, or haunting (CR 702.55)."""

from dataclasses import dataclass, replace
from functools import lru_cache

from cardc.runtime.casting.permissions import (
    WITHOUT_PAYING,
    Permission,
    is_permitted,
    on_a_later_turn,
    permit,
    permitted_cards,
    while_exiled,
)
from cardc.runtime.casting.proposal import Proposal
from cardc.runtime.casting.ways_to_play import Way
from cardc.runtime.effects.asking import pick
from cardc.runtime.effects.continuous import modify
from cardc.runtime.effects.pipeline import commit
from cardc.runtime.effects.replacement import afterwards
from cardc.runtime.model.abilities import Instructions, On, Resolver, Target, Triggered
from cardc.runtime.model.cards import BLANK_FACE
from cardc.runtime.model.changes import Change
from cardc.runtime.model.context import Context, Some
from cardc.runtime.model.events import Arrived, Event, LeftStack, ZoneChange
from cardc.runtime.model.knowledge import show
from cardc.runtime.model.objects import GameObject
from cardc.runtime.verbs.permanents import trigger_now
from cardc.runtime.verbs.zones import exile
from cardc.terms.facets import Facet
from cardc.terms.words import CREATURE, EXILE, GRAVEYARD, HAND, LIBRARY, STACK


@dataclass(eq=False)
class Plotted(Event):
    subject: GameObject


_PLOTTED = Permission(  # CR 702.170d
    text="A plotted card's owner may cast it without paying its mana cost.",
    keyword="plot",
    players=is_permitted,
    cards=permitted_cards,
    condition=on_a_later_turn,
    instead=WITHOUT_PAYING,
    sorcery=True,
)


async def exile_face_down(ctx: Context, objects: Some[GameObject]) -> list[GameObject]:
    """They have no characteristics there, and stay known to those who knew them (CR 406.3)."""
    moved = await exile(ctx, objects, face_down=True)
    for old in moved:
        if (card := old.successor) is not None and card.zone == EXILE:
            card.face = BLANK_FACE
            card.wear(BLANK_FACE)
            ctx.game.note_change(Facet.EXILE, card)
            card.is_exiled_face_down = True
            if "hideaway" in ctx.source.keywords:
                card.seen_with = ctx.source
    return moved


def become_plotted(ctx: Context, cards: Some[GameObject]) -> None:
    for card in ctx.locate(cards):
        if card.zone == EXILE:
            card.designate("plotted")
            permit(ctx, card.owner, _PLOTTED, while_exiled, card)
            commit(ctx.game, [Plotted(card)])


def become_foretold(ctx: Context, cards: Some[GameObject]) -> None:
    """CR 702.143a"""
    for card in ctx.locate(cards):
        if card.zone == EXILE:
            card.designate("foretold")
            show(ctx.game, [card], [card.owner])


def could_begin_casting(ctx: Context) -> bool:
    """Timing and prohibitions count, but not costs or targets (CR 702.62c)."""
    proposal = Proposal(ctx.game, ctx.you, Way(ctx.source, ctx.source.face))
    return proposal.is_timely() and proposal.may_begin() and proposal.is_legal()


def is_being_discarded(ctx: Context, move: ZoneChange) -> bool:
    return move.subject is ctx.source and move.cause == "discard" and move.destination == GRAVEYARD


async def exile_and_trigger(ctx: Context, trigger: Triggered) -> None:
    """In place of the move to the graveyard (CR 702.35a)."""
    ctx.event_as(ZoneChange).destination = EXILE
    await afterwards()
    if ctx.source.successor is not None and ctx.source.successor.zone == EXILE:
        trigger_now(Context(ctx.game, ctx.source.successor, ctx.source.owner), _leaving_a_trace(trigger))


@lru_cache(1024)
def _leaving_a_trace(madness: Triggered) -> Triggered:
    """CR 702.35c"""
    offer = madness.effect
    assert isinstance(offer, Instructions)
    return replace(madness, effect=Instructions(_LeavingATrace(offer.resolve), offer.targets))


@dataclass(frozen=True)
class _LeavingATrace:
    offer: Resolver

    async def __call__(self, ctx: Context) -> None:
        await self.offer(ctx)
        if ctx.source.successor is not None and ctx.source.successor.zone not in (STACK, HAND, LIBRARY):
            ctx.source.is_traceable = True


async def encode(ctx: Context, gain: Change) -> None:
    """Exile the resolving spell's card, encoded on a creature that has `gain` while it stays there (CR 702.99)."""
    creatures = [obj for obj in ctx.battlefield if obj.controller is ctx.you and CREATURE in obj.types]
    if ctx.source.token or not ctx.source.live:
        return
    if creature := await pick(ctx.game, ctx.you, f"Encode {ctx.source.name} on which?", creatures, optional=True):
        await exile(ctx, ctx.source)
        ctx.keep(playable=ctx.locate(ctx.source))
        creature.encoded += tuple(permitted_cards(ctx))
        modify(ctx, creature, gain, until=while_exiled)


def encoded_card(ctx: Context, name: str) -> list[GameObject]:
    return [card for card in ctx.source.encoded if card.live and card.name == name][:1]


def was_discarded_this_turn(ctx: Context, card: GameObject) -> bool:
    """One that madness exiled and then put into the graveyard is still the discarded card (CR 702.35c)."""
    discarded = [event.subject for event in ctx.game.this_turn(Arrived) if event.cause == "discard"]
    return any(card is (one.successor if one.is_traceable else one) for one in discarded)


def haunted_by(card: GameObject) -> list[GameObject]:
    return list(card.haunting)


async def _haunt(ctx: Context) -> None:
    for card in ctx.locate(await exile(ctx, ctx.source)):
        card.haunting = tuple(ctx.target_objects(0))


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
