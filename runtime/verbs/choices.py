"""Choices made while an ability resolves (CR 608.2d)."""

from collections.abc import Awaitable, Callable, Collection, Iterator, Sequence
from contextlib import AbstractContextManager
from typing import TypeVar

from cardc.runtime.effects.asking import E, as_they_now_are, confirm, pick_many, pick_number, pick_option
from cardc.runtime.effects.layers import refresh
from cardc.runtime.effects.loops import rounds
from cardc.runtime.effects.pipeline import as_one_event
from cardc.runtime.model.context import Context, Some, listed
from cardc.runtime.model.events import Entry
from cardc.runtime.model.knowledge import point_out
from cardc.runtime.model.links import link_of
from cardc.runtime.model.marks import Choices
from cardc.runtime.model.objects import Entity, GameObject, Player
from cardc.runtime.verbs.naming import pick_card_name, pick_creature_type
from cardc.terms.facets import Facet
from cardc.terms.subtypes import BASIC_LAND_TYPES, CREATURE_TYPES, SUBTYPES_OF
from cardc.terms.words import CARD_TYPES, COLOR_NAMES, COLORS, HAND, Color

T = TypeVar("T")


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
    if ctx.events and isinstance(entry := ctx.event, Entry):  # CR 614.13a
        options = [option for option in options if option is not entry.other]
    given = as_they_now_are(ctx, options)
    holds = together and (lambda picked: together([given[one] for one in picked]))
    chosen = await pick_many(ctx.game, player, f"Choose {what}", [*given], least, most, together=holds)
    _note_choice_in_hand(ctx, player, [*given], chosen)
    return [given[one] for one in chosen]


def _note_choice_in_hand(ctx: Context, player: Player, options: Sequence[Entity], chosen: Sequence[Entity]) -> None:
    """A player chooses among their own cards in secret, and knows which they chose among another's."""
    held = [one for one in options if isinstance(one, GameObject) and one.zone == HAND]
    if held and (resolving := ctx.game.resolving) and resolving.pointed_out:
        own = [card for card in held if card.owner is player]
        resolving.pointed_out = tuple(entry for entry in resolving.pointed_out if entry[0] not in own)
    if theirs := [card for card in held if card.owner is not player and card in chosen]:
        point_out(ctx.game, theirs, player)


def is_entering(ctx: Context, obj: GameObject) -> bool:
    """Whether it is entering with the permanent whose entering is being replaced."""
    return any(isinstance(event, Entry) and obj in event.together for event in ctx.events)


async def choose_opponent(ctx: Context) -> Player:
    """For an instruction to "an opponent". With none left the game is over, and it no longer matters who."""
    return (await choose(ctx, ctx.you, "an opponent", ctx.opponents or [ctx.you]))[0]


def at_random(ctx: Context, options: Sequence[E], count: int) -> list[E]:
    return ctx.game.random.sample(options, max(min(count, len(options)), 0))


async def choose_branch(ctx: Context, player: Player, *branches: str, possible: Sequence[bool] = ()) -> int | None:
    """The number of the branch chosen, or None if none is possible."""
    options = [(text, index) for index, text in enumerate(branches) if not possible or possible[index]]
    return await pick_option(ctx.game, player, "Do which?", options, "word") if options else None


def simultaneously(ctx: Context) -> AbstractContextManager[None]:
    return as_one_event(ctx.game)


def repetitions(ctx: Context) -> Iterator[None]:
    """The rounds of a process. One that nobody can stop is a draw, and an optional one is not (CR 104.4b)."""
    return rounds(ctx.game)


async def pick_colors(
    ctx: Context, players: Some[Player], among: Sequence[Color] = COLORS, *, several: bool = False
) -> list[Color]:
    """ "The color of your choice" or, with `several`, "the color or colors". No other ability can refer to it."""
    picked: list[Color] = []
    for player in listed(players):
        while not picked or (several and len(picked) < len(COLOR_NAMES) and await may(ctx, player, "add a color")):
            options = [(COLOR_NAMES[color], color) for color in among if color not in picked]
            picked.append(await pick_option(ctx.game, player, "Choose a color", options, "color"))
    return picked


async def pick_subtypes(
    ctx: Context, players: Some[Player], family: Collection[str], also: Sequence[str] = ()
) -> list[str]:
    """`also` holds the types that the card's set declares."""
    if family is CREATURE_TYPES:
        return [await pick_creature_type(ctx.game, player, (*family, *also)) for player in listed(players)]
    options = [(subtype, subtype) for subtype in sorted((*family, *also))]
    return [await pick_option(ctx.game, player, "Choose a type", options, "word") for player in listed(players)]


def _latest(own: T | None, of_source: T | None) -> T | None:
    return of_source if own is None else own


def _linked(ctx: Context, kind: str) -> Choices:
    """The source's choices, if that of this kind was made for an ability of the same card (CR 607.5, 707.7)."""
    return ctx.source if ctx.source.chosen_through.get(kind, "") == link_of(ctx, "") else Choices()


def _note_choice(ctx: Context, kind: str) -> None:
    if (link := link_of(ctx, "")) != ctx.source.chosen_through.get(kind, ""):
        ctx.source.chosen_through = {**ctx.source.chosen_through, kind: link}
    ctx.game.note_change(Facet.CHOICES)
    refresh(ctx.game)


async def choose_color(
    ctx: Context, player: Player, among: Sequence[Color] = COLORS, but: Sequence[Color] = ()
) -> None:
    options = [color for color in among if color not in but]
    planned = [color for color in options if color in (ctx.wanted_mana or ())]  # a payment counts on this mana
    color, *_ = planned or await pick_colors(ctx, player, options)
    ctx.chosen_color = ctx.source.chosen_color = color
    _note_choice(ctx, "color")


def _type_chooser(every: Collection[str]) -> Callable[..., Awaitable[None]]:
    async def choose_type(
        ctx: Context, player: Player, among: Collection[str] = every, but: Sequence[str] = (), also: Sequence[str] = ()
    ) -> None:
        if among is CREATURE_TYPES:
            subtype = await pick_creature_type(ctx.game, player, (*among, *also), but)
        else:
            (subtype,) = await pick_subtypes(ctx, player, [word for word in (*among, *also) if word not in but])
        ctx.chosen_type = ctx.source.chosen_type = subtype
        _note_choice(ctx, "type")

    return choose_type


choose_creature_type = _type_chooser(CREATURE_TYPES)
choose_basic_land_type = _type_chooser(list(BASIC_LAND_TYPES))
choose_land_type = _type_chooser(sorted(SUBTYPES_OF["Land"]))
choose_card_type = _type_chooser(list(CARD_TYPES))


async def choose_card_name(ctx: Context, player: Player, of: Callable[[GameObject], bool] | None = None) -> None:
    ctx.chosen_name = ctx.source.chosen_name = await pick_card_name(ctx.game, player, of)
    _note_choice(ctx, "name")


def has_chosen_name(ctx: Context, obj: GameObject) -> bool:
    """A split card has the names of both halves (CR 709.4a)."""
    name = _latest(ctx.chosen_name, _linked(ctx, "name").chosen_name)
    return bool(name) and name in obj.name.split(" // ")


async def choose_number(ctx: Context, player: Player, least: int, most: int) -> None:
    ctx.chosen_number = ctx.source.chosen_number = await pick_number(ctx.game, player, "Choose a number", least, most)
    _note_choice(ctx, "number")


def chosen_number(ctx: Context) -> int:
    return _latest(ctx.chosen_number, _linked(ctx, "number").chosen_number) or 0


def remember_choice(ctx: Context, chosen: Some[Entity]) -> None:
    ctx.chosen_things = ctx.source.chosen_things = tuple(listed(chosen))
    _note_choice(ctx, "things")


def remembered_choice(ctx: Context) -> list[Entity]:
    return list(_latest(ctx.chosen_things, _linked(ctx, "things").chosen_things) or ())


def chosen_colors(ctx: Context) -> list[Color]:
    """Empty if no choice was made, so that what refers to it does nothing (CR 607.5a)."""
    color = ctx.chosen_color or _linked(ctx, "color").chosen_color
    return [color] if color else []


def chosen_types(ctx: Context) -> list[str]:
    subtype = ctx.chosen_type or _linked(ctx, "type").chosen_type
    return [subtype] if subtype else []


def has_chosen_type(ctx: Context, obj: GameObject) -> bool:
    """For a creature type. What has every one has those that the rules do not list, too (CR 702.73a)."""
    return any(one in obj.subtypes or CREATURE_TYPES <= obj.subtypes for one in chosen_types(ctx))


async def choose_up_to(ctx: Context, player: Player, most: int) -> int:
    return await pick_number(ctx.game, player, "How many?", 0, max(most, 0))


async def choose_anchor(ctx: Context, *words: str) -> None:
    """CR 614.12c"""
    options = [(word, word) for word in words]
    ctx.source.anchor_word = await pick_option(ctx.game, ctx.you, "Choose which?", options, "word")
    _note_choice(ctx, "word")
