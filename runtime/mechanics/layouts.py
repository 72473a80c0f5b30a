"""Permanents whose cards have more to them than one face: flip cards, prepare spells, Sieges and Sagas."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardc.runtime.casting.immediate import cast_now
from cardc.runtime.casting.permissions import WITHOUT_PAYING, Permission
from cardc.runtime.effects.asking import pick, pick_number
from cardc.runtime.effects.durations import put_in_force
from cardc.runtime.effects.pipeline import commit
from cardc.runtime.model.abilities import Instructions, On, Replacement, Triggered
from cardc.runtime.model.cards import Card, Component, Face
from cardc.runtime.model.casting_terms import Terms
from cardc.runtime.model.components import components, represent
from cardc.runtime.model.context import Context, Some
from cardc.runtime.model.events import (
    CountersPut,
    CountersRemoved,
    Designation,
    Entry,
    Event,
    ZoneChange,
)
from cardc.runtime.model.forms import flipped
from cardc.runtime.model.mandates import Mandate, StateAction
from cardc.runtime.model.objects import GameObject
from cardc.runtime.model.state import GameState
from cardc.runtime.verbs.zones import exile
from cardc.terms.facets import Facet
from cardc.terms.words import EXILE, OUTSIDE


@dataclass(eq=False)
class Flipping(Event):
    """Unlike transforming, it gives no new timestamp and nothing triggers on it."""

    subject: GameObject

    def happen(self, game: GameState) -> Sequence[Event]:
        self.subject.is_flipped = True
        represent(self.subject, [Component(card, flipped(face)) for card, face in components(self.subject)])
        game.note_change(Facet.EVERYTHING)
        return ()


def flip(ctx: Context, objects: Some[GameObject]) -> None:
    """CR 710.2, 710.4, 730.2h"""
    flipping = [obj for obj in ctx.permanents(objects) if not obj.is_flipped]
    commit(ctx.game, [Flipping(obj) for obj in flipping if obj.copiable.flipped or obj.merged])


def is_transformed(obj: GameObject) -> bool:
    """CR 701.27g"""
    return obj.card.double_faced and obj.face is obj.card.faces[1]


@dataclass(eq=False)
class CopyPrepared(Event):
    subject: GameObject
    spell: Face

    def happen(self, game: GameState) -> Sequence[Event]:
        player = self.subject.controller
        copy = game.new_object(Card(self.spell.name, (self.spell,)), self.spell, player, OUTSIDE, token=True)
        move = ZoneChange(copy, EXILE, player)
        events = [move, *move.happen(game)]
        assert move.arrived is not None
        move.arrived.lingers, self.subject.prepared_copy = True, move.arrived
        return events


@dataclass(eq=False)
class PreparationEnded(Event):
    subject: GameObject

    def happen(self, game: GameState) -> Sequence[Event]:
        self.subject.designations -= {"prepared"}
        copy, self.subject.prepared_copy = self.subject.prepared_copy, None
        if copy and copy.live:
            game.remove(copy)
        return ()


def _preparation_due(ctx: Context) -> Sequence[Event]:
    """CR 722.3c"""
    permanent, copy = ctx.source, ctx.source.prepared_copy
    if not permanent.live or "prepared" not in permanent.designations or (copy and copy.successor):
        return [PreparationEnded(permanent)]
    if copy is None and permanent.copiable.inset and permanent in ctx.battlefield:
        return [CopyPrepared(permanent, permanent.copiable.inset)]
    return ()


_PREPARATION = (
    Mandate(due=_preparation_due),
    Permission(
        text="You may cast the copy of its prepare spell.",
        players=lambda ctx, player: player is ctx.source.controller,
        cards=lambda ctx: [copy] if (copy := ctx.source.prepared_copy) and copy.live else [],
    ),
)


def _is_preparing(ctx: Context) -> bool:
    return "prepared" in ctx.source.designations or ctx.source.prepared_copy is not None


def _keep_prepared(ctx: Context, permanent: GameObject) -> None:
    permanent.designate("prepared")
    for ability in _PREPARATION:
        put_in_force(Context(ctx.game, permanent, permanent.controller), ability, _is_preparing)


def _can_prepare(permanent: GameObject) -> bool:
    """CR 722.3a"""
    return permanent.copiable.inset is not None and "prepared" not in permanent.designations


def prepare(ctx: Context, objects: Some[GameObject]) -> None:
    for permanent in filter(_can_prepare, ctx.permanents(objects)):
        _keep_prepared(ctx, permanent)
        commit(ctx.game, [Designation(permanent, "prepared")])


def enter_prepared(ctx: Context) -> None:
    if _can_prepare(ctx.event.subject):
        _keep_prepared(ctx, ctx.event.subject)


async def _choose_protector(ctx: Context) -> None:
    """CR 310.12a"""
    ctx.source.protector = await pick(ctx.game, ctx.you, f"Who protects {ctx.source}?", ctx.opponents) or ctx.you


def _needs_protector(ctx: Context) -> bool:
    """CR 310.11"""
    attacked = any(obj.attacking is ctx.source for obj in ctx.game.attackers if obj.live)
    return bool(ctx.opponents) and ctx.source.protector not in ctx.opponents and not attacked


def _is_defeat(ctx: Context, event: CountersRemoved) -> bool:
    return event.recipient is ctx.source and event.kind == "defense" and "defense" not in ctx.source.counters


async def _defeated(ctx: Context) -> None:
    exiled = await exile(ctx, ctx.permanents(ctx.source))
    await cast_now(ctx, ctx.you, [card for card in exiled if not card.token], _TRANSFORMED_AND_FREE)


_TRANSFORMED_AND_FREE = Terms(instead=WITHOUT_PAYING, face="transformed")
SIEGE = (
    Replacement(
        text="As this Siege enters, choose an opponent to protect it.",
        event=Entry,
        matches=lambda ctx, entry: True,
        replace=_choose_protector,
        own_entry=True,
    ),
    StateAction(condition=_needs_protector, take=_choose_protector),
    Triggered(  # CR 310.12b
        text="When the last defense counter is removed from this permanent, exile it, then you may cast it transformed.",
        on=(On(CountersRemoved, _is_defeat, per="batch"),),
        effect=Instructions(_defeated),
    ),
)


def reaches_chapter(ctx: Context, event: CountersPut, chapter: int) -> bool:
    """CR 714.2b, 702.155a"""
    saga, lore = ctx.source, ctx.source.counter_count("lore")
    if event.recipient is not saga or event.kind != "lore" or not lore - event.amount < chapter <= lore:
        return False
    return chapter == lore or saga.read_ahead_on_turn != ctx.game.turn


async def _read_ahead(ctx: Context) -> None:
    chapters = [
        n for ability in ctx.source.abilities.standing if isinstance(ability, Triggered) for n in ability.chapters
    ]
    chosen = await pick_number(ctx.game, ctx.you, "Start at which chapter?", 1, max(chapters, default=1))
    ctx.source.read_ahead_on_turn = ctx.game.turn
    ctx.event_as(Entry).add_counters("lore", chosen - 1)  # every Saga gets one


READ_AHEAD = (  # CR 702.155b
    Replacement(
        text="Read ahead",
        keyword="read ahead",
        event=Entry,
        matches=lambda ctx, entry: True,
        replace=_read_ahead,
        own_entry=True,
    ),
)
