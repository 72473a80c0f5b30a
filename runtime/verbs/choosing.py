"""Choices made while an ability resolves (CR 608.2d)."""

from collections.abc import Callable, Collection, Iterator, Sequence

from cardc.runtime.choices import E, confirm, pick_many, pick_number, pick_option
from cardc.runtime.effects.events import Defeat
from cardc.runtime.effects.layers import refresh
from cardc.runtime.effects.pipeline import commit
from cardc.runtime.model.context import Context, Some, listed
from cardc.runtime.model.objects import Player
from cardc.terms.subtypes import BASIC_LAND_TYPES, CREATURE_TYPES
from cardc.terms.words import COLOR_NAMES, Color

MOST_REPETITIONS = 1000


async def may(ctx: Context, player: Player, what: str) -> bool:
    return await confirm(ctx.game, player, what)


async def choose(
    ctx: Context,
    player: Player,
    what: str,
    options: Sequence[E],
    least: int = 1,
    most: int | None = 1,
    together: Callable[[list[E]], bool] | None = None,
) -> list[E]:
    return await pick_many(ctx.game, player, f"Choose {what}", options, least, most, together=together)


async def choose_opponent(ctx: Context) -> Player:
    """For an instruction to "an opponent". With none left the game is over, and it no longer matters who."""
    return (await choose(ctx, ctx.you, "an opponent", ctx.opponents or [ctx.you]))[0]


def at_random(ctx: Context, options: Sequence[E], count: int) -> list[E]:
    return ctx.game.random.sample(options, max(min(count, len(options)), 0))


async def choose_branch(ctx: Context, player: Player, *branches: str, possible: Sequence[bool] = ()) -> int | None:
    """The number of the branch chosen, or None if none is possible."""
    options = [(text, index) for index, text in enumerate(branches) if not possible or possible[index]]
    return await pick_option(ctx.game, player, "Do which?", options, "word") if options else None


def repetitions(ctx: Context) -> Iterator[int]:
    """The rounds of a process. One that goes on and on is taken for a loop that cannot end: a draw (CR 104.4b)."""
    yield from range(MOST_REPETITIONS)
    commit(ctx.game, [Defeat(player) for player in ctx.players])


def _remember(ctx: Context, what: str, value: object) -> None:
    """A choice belongs to the resolution that made it, and to the source's linked abilities (CR 607.2d)."""
    ctx.kept[what] = ctx.source.notes[what] = value
    refresh(ctx.game)


async def pick_colors(ctx: Context, players: Some[Player], *, several: bool = False) -> list[Color]:
    """ "The color of your choice" or, with `several`, "the color or colors". No other ability can refer to it."""
    picked: list[Color] = []
    for player in listed(players):
        while not picked or (several and len(picked) < len(COLOR_NAMES) and await may(ctx, player, "add a color")):
            options = [(name, color) for color, name in COLOR_NAMES.items() if color not in picked]
            picked.append(await pick_option(ctx.game, player, "Choose a color", options, "color"))
    return picked


async def pick_subtypes(ctx: Context, players: Some[Player], family: Collection[str]) -> list[str]:
    options = [(subtype, subtype) for subtype in sorted(family)]
    return [await pick_option(ctx.game, player, "Choose a type", options, "word") for player in listed(players)]


async def choose_color(ctx: Context, player: Player) -> None:
    _remember(ctx, "chosen color", *await pick_colors(ctx, player))


async def choose_creature_type(ctx: Context, player: Player) -> None:
    _remember(ctx, "chosen type", *await pick_subtypes(ctx, player, CREATURE_TYPES))


async def choose_basic_land_type(ctx: Context, player: Player) -> None:
    _remember(ctx, "chosen type", *await pick_subtypes(ctx, player, BASIC_LAND_TYPES))


def chosen_colors(ctx: Context) -> list[Color]:
    """Empty if no choice was made, so that what refers to it does nothing (CR 607.5a)."""
    color = ctx.kept.get("chosen color") or ctx.source.notes.get("chosen color")
    return [color] if color else []


def chosen_types(ctx: Context) -> list[str]:
    subtype = ctx.kept.get("chosen type") or ctx.source.notes.get("chosen type")
    return [subtype] if subtype else []


async def choose_up_to(ctx: Context, player: Player, most: int) -> int:
    return await pick_number(ctx.game, player, "How many?", 0, max(most, 0))
