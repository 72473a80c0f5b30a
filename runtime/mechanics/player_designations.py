"""Designations of players, and the abilities with no source that come with them."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardc.runtime.effects.durations import expire, put_in_force
from cardc.runtime.effects.pipeline import commit
from cardc.runtime.effects.triggers import trigger
from cardc.runtime.mechanics.dungeons import venture
from cardc.runtime.model.abilities import Check, Instructions, On, Standing, Triggered
from cardc.runtime.model.cards import Card, Face
from cardc.runtime.model.context import Context
from cardc.runtime.model.dungeons import Dungeon
from cardc.runtime.model.durations import FOREVER
from cardc.runtime.model.events import Damage, Event, LifeLoss, PlayerAction, StepBegins
from cardc.runtime.model.mandates import Mandate, StateAction
from cardc.runtime.model.objects import GameObject, Player
from cardc.runtime.model.state import GameState
from cardc.runtime.verbs.counters import remove_counters
from cardc.runtime.verbs.library import draw, mill
from cardc.runtime.verbs.life import lose_life
from cardc.terms.facets import Facet
from cardc.terms.words import END, LAND, OUTSIDE, UPKEEP

MAX_SPEED = 4


def _marker(name: str, *abilities: Standing) -> Card:
    """What stands in for the source of abilities that have none (CR 113.8)."""
    return Card(name, (Face(name=name, types=(), abilities=abilities),))


def _context_of(game: GameState, marker: Card, player: Player) -> Context:
    return Context(game, game.new_object(marker, marker.faces[0], player, OUTSIDE), player)


def _confer(game: GameState, marker: Card, player: Player) -> None:
    ctx = _context_of(game, marker, player)
    for ability in ctx.source.abilities.standing:
        put_in_force(ctx, ability, FOREVER)


@dataclass(eq=False)
class TitleTaken(Event):
    """Only one player holds it at a time (CR 725.3, 726.3)."""

    player: Player
    title: Card

    def happen(self, game: GameState) -> Sequence[Event]:
        game.titles[self.title] = self.player
        expire(game, lambda effect: effect.ctx.source.card is self.title)
        _confer(game, self.title, self.player)
        return [PlayerAction(self.player, f"take {self.title.name.lower()}")]


def holder_of(ctx: Context, title: Card) -> list[Player]:
    """Empty until somebody has taken it."""
    return [ctx.game.titles[title]] if title in ctx.game.titles else []


def _succession(ctx: Context) -> Sequence[Event]:
    """CR 725.4, 726.4"""
    game = ctx.game
    if not ctx.you.lost or game.over:
        return ()
    return [TitleTaken(game.next_player(game.active) if game.active.lost else game.active, ctx.source.card)]


def _hits_you(ctx: Context, damage: Damage) -> bool:
    return damage.combat and damage.recipient is ctx.you


def _usurper(ctx: Context) -> Player:
    return ctx.event.subject.controller


def become_monarch(ctx: Context, player: Player) -> None:
    if player not in holder_of(ctx, MONARCH) and not player.lost:
        commit(ctx.game, [TitleTaken(player, MONARCH)])


async def _draw_as_monarch(ctx: Context) -> None:
    await draw(ctx, ctx.you, 1)


async def _lose_crown(ctx: Context) -> None:
    become_monarch(ctx, _usurper(ctx))


MONARCH = _marker(  # CR 725.2
    "The Monarch",
    Triggered(
        text="At the beginning of the monarch's end step, that player draws a card.",
        on=(On(StepBegins, lambda ctx, event: event.step == END and event.player is ctx.you),),
        effect=Instructions(_draw_as_monarch),
    ),
    Triggered(
        text="Whenever a creature deals combat damage to the monarch, its controller becomes the monarch.",
        on=(On(Damage, _hits_you),),
        effect=Instructions(_lose_crown),
    ),
    Mandate(due=_succession),
)


def take_initiative(ctx: Context, player: Player, undercity: Dungeon | None = None) -> None:
    """Taking it again counts as taking it (CR 726.5)."""
    ctx.game.undercity = undercity or ctx.game.undercity
    if not player.lost:
        commit(ctx.game, [TitleTaken(player, INITIATIVE)])


async def _venture_into_undercity(ctx: Context) -> None:
    assert ctx.game.undercity is not None
    await venture(ctx, ctx.you, ctx.game.undercity)


async def _lose_initiative(ctx: Context) -> None:
    take_initiative(ctx, _usurper(ctx))


INITIATIVE = _marker(  # CR 726.2
    "The Initiative",
    Triggered(
        text="Whenever you take the initiative and at the beginning of your upkeep, venture into Undercity.",
        on=(
            On(StepBegins, lambda ctx, event: event.step == UPKEEP and event.player is ctx.you),
            On(PlayerAction, lambda ctx, event: event.name == "take the initiative"),
        ),
        effect=Instructions(_venture_into_undercity),
    ),
    Triggered(
        text="Whenever one or more creatures a player controls deal combat damage to you, they take the initiative.",
        on=(On(Damage, _hits_you, per="batch"),),
        effect=Instructions(_lose_initiative),
    ),
    Mandate(due=_succession),
)


@dataclass(eq=False)
class Honoring(Event):
    """The player has a designation, such as the city's blessing, for the rest of the game."""

    player: Player
    honor: str

    def happen(self, game: GameState) -> Sequence[Event]:
        self.player.designations |= {self.honor}
        return ()


def honors_due(ctx: Context, honor: str, earned: Check) -> list[Event]:
    return [Honoring(ctx.you, honor)] if honor not in ctx.you.designations and earned(ctx) else []


def bestow_honor(ctx: Context, player: Player, honor: str) -> None:
    commit(ctx.game, [Honoring(player, honor)])


@dataclass(eq=False)
class SpeedChange(Event):
    player: Player
    speed: int

    def happen(self, game: GameState) -> Sequence[Event]:
        if not self.player.speed:
            _confer(game, _SPEED, self.player)
        self.player.speed = self.speed
        game.note_change(Facet.DESIGNATIONS)
        return ()


async def _speed_up(ctx: Context) -> None:
    commit(ctx.game, [SpeedChange(ctx.you, ctx.you.speed + 1)])


_SPEED = _marker(  # CR 702.179d
    "Speed",
    Triggered(
        text="Whenever one or more opponents lose life during your turn, if your speed is less than 4, it increases by 1.",
        on=(On(LifeLoss, lambda ctx, event: event.player is not ctx.you and ctx.game.active is ctx.you, per="batch"),),
        condition=lambda ctx: ctx.you.speed < MAX_SPEED,
        effect=Instructions(_speed_up),
        per_turn=1,
    ),
)
START_YOUR_ENGINES = (  # CR 702.179a
    StateAction(
        text="Start your engines!",
        keyword="start your engines!",
        condition=lambda ctx: not ctx.you.speed,
        take=_speed_up,
    ),
)


async def _irradiate(ctx: Context) -> None:
    milled: list[GameObject] = await mill(ctx, ctx.you, ctx.you.counters["rad"])
    for _ in [card for card in milled if LAND not in card.types]:
        await lose_life(ctx, ctx.you, 1)
        await remove_counters(ctx, ctx.you, "rad", 1)


_RADIATION = Triggered(  # CR 728.1
    text="Mill a card for each of your rad counters. For each nonland card, lose 1 life and remove a rad counter.",
    condition=lambda ctx: "rad" in ctx.you.counters,
    effect=Instructions(_irradiate),
)
_RAD_COUNTERS = _marker("Radiation")


def trigger_radiation(game: GameState) -> None:
    """As the precombat main phase of a player with rad counters begins."""
    trigger(_RADIATION, _context_of(game, _RAD_COUNTERS, game.active))
