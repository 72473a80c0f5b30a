"""Keyword actions that need more than the standard library's text can say (CR 701)."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from cardc.runtime.casting.costs import PayMana
from cardc.runtime.casting.permissions import Permission, is_permitted, permit, permitted_cards, while_exiled
from cardc.runtime.effects.asking import confirm, pick, pick_many, pick_option
from cardc.runtime.effects.changes import AddTypes, Gain, SetSize
from cardc.runtime.effects.continuous import establish, modify
from cardc.runtime.effects.pipeline import commit, perform
from cardc.runtime.effects.triggers import collect_triggers
from cardc.runtime.model.abilities import Activated, Instructions, Keyword, On, Triggered
from cardc.runtime.model.cards import Card, Face
from cardc.runtime.model.context import Context, Some, listed
from cardc.runtime.model.durations import FOREVER
from cardc.runtime.model.events import CountersPut, CountersRemoved, Entry, Event, ObjectAction, ZoneChange
from cardc.runtime.model.objects import GameObject, Player
from cardc.runtime.verbs.counters import put_counters
from cardc.runtime.verbs.library import announce, draw, look_at, reveal
from cardc.runtime.verbs.permanents import transform
from cardc.runtime.verbs.tokens import create_tokens, create_with_counters
from cardc.runtime.verbs.zones import (
    discard,
    exile,
    put_into_graveyard,
    put_into_hand,
    put_into_library,
    put_onto_battlefield,
    sacrifice,
)
from cardc.terms.keywords import HASTE
from cardc.terms.mana import ManaCost
from cardc.terms.words import ARTIFACT, CREATURE, EXILE, GRAVEYARD, LAND, WHITE


async def _one_by_one(
    ctx: Context, objects: Some[GameObject], action: Callable[[Context, GameObject], Awaitable[None]]
) -> None:
    """Controllers order their own permanents, active player first. One that has left acts as last known."""
    waiting = [next(iter(ctx.permanents(obj)), obj) for obj in listed(objects)]
    for player in ctx.players:
        theirs = [obj for obj in waiting if obj.controller is player]
        while theirs:
            (obj,) = await pick_many(ctx.game, player, "Which permanent is next?", theirs, 1, 1)
            theirs.remove(obj)
            await action(ctx, obj)


async def _explore(ctx: Context, obj: GameObject) -> None:
    player = obj.controller
    shown = reveal(ctx, player, player.top(1))
    if any(LAND in card.types for card in shown):
        await put_into_hand(ctx, shown)
    else:
        await put_counters(ctx, ctx.permanents(obj), "+1/+1", 1, player)
        if shown and await confirm(ctx.game, player, "Put the revealed card into your graveyard?"):
            await put_into_graveyard(ctx, shown)
    found = [ObjectAction(obj, player, "explore into", card) for card in shown]
    commit(ctx.game, [ObjectAction.of(obj, player, "explore"), *found])


async def explore(ctx: Context, objects: Some[GameObject]) -> None:
    """CR 701.44"""
    await _one_by_one(ctx, objects, _explore)


async def connive(ctx: Context, objects: Some[GameObject], count: int = 1) -> None:
    """CR 701.50"""

    async def one(ctx: Context, obj: GameObject) -> None:
        player = obj.controller
        await draw(ctx, player, count)
        chosen = await pick_many(ctx.game, player, "Discard which card?", list(player.hand), count, count)
        nonland = sum(LAND not in card.types for card in await discard(ctx, chosen))
        await put_counters(ctx, ctx.permanents(obj), "+1/+1", nonland, player)
        commit(ctx.game, [ObjectAction.of(obj, player, "connive")])

    await _one_by_one(ctx, objects if count > 0 else (), one)


_SPIRIT = Face(name="Spirit Token", colors=[WHITE], types=[CREATURE], subtypes=("Spirit",))


async def endure(ctx: Context, objects: Some[GameObject], count: int) -> None:
    """CR 701.63"""

    async def one(ctx: Context, obj: GameObject) -> None:
        player = obj.controller
        if ctx.permanents(obj) and await confirm(ctx.game, player, f"Put the counters on {obj}, and create no Spirit?"):
            await put_counters(ctx, obj, "+1/+1", count, player)
        else:
            await create_tokens(ctx, player, _SPIRIT.sized(count, count))

    await _one_by_one(ctx, objects if count > 0 else (), one)


async def bolster(ctx: Context, player: Player, count: int) -> None:
    """CR 701.39"""
    creatures = [obj for obj in ctx.battlefield if obj.controller is player and CREATURE in obj.types]
    least = min((obj.toughness for obj in creatures), default=0)
    weakest = [obj for obj in creatures if obj.toughness == least]
    chosen = await pick_many(ctx.game, player, "Bolster which creature?", weakest, 1, 1)
    await put_counters(ctx, chosen, "+1/+1", count, player)


async def _hatch(ctx: Context) -> None:
    await transform(ctx, ctx.source)


_HATCH = Activated(text="{2}: Transform this token.", costs=(PayMana(ManaCost(2)),), effect=Instructions(_hatch))
_INCUBATOR = Card(  # CR 111.10i
    "Incubator Token",
    (
        Face(name="Incubator Token", types=[ARTIFACT], subtypes=("Incubator",), abilities=(_HATCH,)),
        Face(name="Phyrexian Token", types=[ARTIFACT, CREATURE], subtypes=("Phyrexian",)),
    ),
    "transform",
)


async def incubate(ctx: Context, player: Player, count: int) -> None:
    """CR 701.53"""
    await create_with_counters(ctx, player, _INCUBATOR, {"+1/+1": count})


async def _return_land(ctx: Context) -> None:
    await put_onto_battlefield(ctx, ctx.event.subject, ctx.you, tapped=True)


def _land_is_lost(ctx: Context, move: ZoneChange) -> bool:
    return move.subject in ctx.kept_objects("bent") and move.destination in (GRAVEYARD, EXILE)


_RETURNS = Triggered(
    text="When that land dies or is put into exile, return it to the battlefield tapped under your control.",
    on=(On(ZoneChange, _land_is_lost),),
    effect=Instructions(_return_land),
)
_ANIMATED = (AddTypes(types=[LAND, CREATURE]), SetSize(0, 0), Gain(Keyword(keyword=HASTE)))


async def earthbend(ctx: Context, lands: Some[GameObject], count: int) -> None:
    """CR 701.66"""
    for land in ctx.permanents(lands):
        modify(ctx, land, *_ANIMATED, until=FOREVER)
        await put_counters(ctx, land, "+1/+1", count)
        ctx.keep(bent=land)
        establish(ctx, _RETURNS, FOREVER, once=True)
        announce(ctx, ctx.you, "earthbend")


_AIRBENT = Permission(
    text="Its owner may cast it by paying {2} rather than paying its mana cost.",
    players=is_permitted,
    cards=permitted_cards,
    instead=(PayMana(ManaCost(2)),),
)


async def airbend(ctx: Context, objects: Some[GameObject]) -> None:
    """CR 701.65"""
    exiled = await exile(ctx, objects)
    for card in exiled:
        if not card.token:
            permit(ctx, card.owner, _AIRBENT, while_exiled, card)
    if exiled:
        announce(ctx, ctx.you, "airbend")


async def fateseal(ctx: Context, player: Player, count: int) -> None:
    """CR 701.29"""
    opponents = [other for other in ctx.players if other is not player]
    for opponent in await pick_many(ctx.game, player, "Fateseal whom?", opponents, 1, 1):
        seen = look_at(ctx, player, opponent.top(count))
        bottom = await pick_many(ctx.game, player, "Put which card on the bottom?", seen, 0, None)
        await put_into_library(ctx, bottom, None, by=player)
        await put_into_library(ctx, [card for card in reversed(seen) if card not in bottom], 0, by=player)


@dataclass(eq=False)
class Exploitation(Event):
    """`subject` exploits `other`, which may be itself, so triggers look back (CR 603.10a)."""

    looks_back = True
    subject: GameObject
    other: GameObject


async def exploit(ctx: Context, player: Player) -> None:
    """CR 702.110b"""
    before, is_here = ctx.game.standing, ctx.source.live
    creatures = [obj for obj in ctx.battlefield if obj.controller is player and CREATURE in obj.types]
    victims = await sacrifice(
        ctx, await pick_many(ctx.game, player, "Exploit which creature?", creatures, 1, 1), player
    )
    collect_triggers(ctx.game, [Exploitation(ctx.source, victim) for victim in victims if is_here], before)


def exert(ctx: Context, player: Player, objects: Some[GameObject]) -> list[GameObject]:
    """CR 701.43"""
    exerted = ctx.permanents(objects)
    for obj in exerted:
        obj.exerted_by += (player,)
    commit(ctx.game, [ObjectAction.of(obj, player, "exert") for obj in exerted])
    return exerted


async def offer_tribute(ctx: Context, count: int) -> None:
    """CR 702.104"""
    opponent = await pick(ctx.game, ctx.you, "Who may pay tribute?", ctx.opponents)
    if opponent and await confirm(ctx.game, opponent, f"Pay tribute to {ctx.source}?"):
        ctx.event_as(Entry).add_counters("+1/+1", count)
        ctx.source.designate("tribute paid")


async def time_travel(ctx: Context, player: Player) -> None:
    """CR 701.56a"""
    permanents = [obj for obj in ctx.battlefield if obj.controller is player]
    suspended = [card for card in player.zone(EXILE) if "suspend" in card.keywords]  # CR 702.62b
    options = [obj for obj in (*permanents, *suspended) if "time" in obj.counters]
    events: list[Event] = []
    for obj in await pick_many(ctx.game, player, "Time travel with what?", options, 0, None):
        ways = [("add", CountersPut(obj, player, "time", 1)), ("remove", CountersRemoved(obj, "time", 1))]
        events.append(await pick_option(ctx.game, player, f"Add or remove a time counter on {obj}?", ways, "word"))
    await perform(ctx.game, events)
