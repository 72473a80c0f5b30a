"""Choices made while an ability resolves (CR 608.2d)."""

from collections.abc import Sequence

from cardc.runtime.choices import E, confirm, pick_many, pick_option
from cardc.runtime.effects.layers import refresh
from cardc.runtime.model.context import Context
from cardc.runtime.model.objects import Player
from cardc.terms.subtypes import BASIC_LAND_TYPES, CREATURE_TYPES
from cardc.terms.words import COLOR_NAMES, Color


async def may(ctx: Context, player: Player, what: str) -> bool:
    return await confirm(ctx.game, player, what)


async def choose(
    ctx: Context, player: Player, what: str, options: Sequence[E], least: int = 1, most: int | None = 1
) -> list[E]:
    return await pick_many(ctx.game, player, f"Choose {what}", options, least, most)


def at_random(ctx: Context, options: Sequence[E], count: int) -> list[E]:
    return ctx.game.random.sample(options, max(min(count, len(options)), 0))


async def choose_branch(ctx: Context, player: Player, *branches: str) -> int:
    options = [(text, index) for index, text in enumerate(branches)]
    return await pick_option(ctx.game, player, "Do which?", options, "word")


def _remember(ctx: Context, what: str, value: object) -> None:
    """A choice belongs to the resolution that made it, and to the source's linked abilities (CR 607.2d)."""
    ctx.kept[what] = ctx.source.notes[what] = value
    refresh(ctx.game)


async def choose_color(ctx: Context, player: Player) -> None:
    options = [(name, color) for color, name in COLOR_NAMES.items()]
    _remember(ctx, "chosen color", await pick_option(ctx.game, player, "Choose a color", options, "color"))


async def choose_creature_type(ctx: Context, player: Player) -> None:
    await _choose_subtype(ctx, player, "a creature type", sorted(CREATURE_TYPES))


async def choose_basic_land_type(ctx: Context, player: Player) -> None:
    await _choose_subtype(ctx, player, "a basic land type", list(BASIC_LAND_TYPES))


async def _choose_subtype(ctx: Context, player: Player, what: str, subtypes: list[str]) -> None:
    options = [(subtype, subtype) for subtype in subtypes]
    _remember(ctx, "chosen type", await pick_option(ctx.game, player, f"Choose {what}", options, "word"))


def chosen_colors(ctx: Context) -> list[Color]:
    """Empty if no choice was made, so that what refers to it does nothing (CR 607.5a)."""
    color = ctx.kept.get("chosen color") or ctx.source.notes.get("chosen color")
    return [color] if color else []


def chosen_types(ctx: Context) -> list[str]:
    subtype = ctx.kept.get("chosen type") or ctx.source.notes.get("chosen type")
    return [subtype] if subtype else []
