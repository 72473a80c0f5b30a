"""Drawing, and looking through libraries and hands."""

from collections.abc import Callable, Sequence

from cardc.runtime.choices import pick_many
from cardc.runtime.effects.events import Draw, Milling, PlayerAction, Reveal, ZoneChange
from cardc.runtime.effects.pipeline import commit, perform, perform_moves
from cardc.runtime.model.context import Context, Some, listed
from cardc.runtime.model.objects import GameObject, Player
from cardc.runtime.model.state import GameState
from cardc.runtime.verbs.zones import move, put_into_graveyard, put_into_library
from cardc.terms.words import GRAVEYARD, HAND, LIBRARY

CANT_DRAW = "can't draw"


async def draw_cards(game: GameState, player: Player, count: int) -> list[GameObject]:
    """Cards are drawn one at a time (CR 121.2)."""
    drawn: list[GameObject] = []
    for _ in range(count):
        if game.ruled(CANT_DRAW, player) or not await perform(game, [Draw(player)]):
            continue
        if not player.library:
            player.drew_from_empty = game.unchecked = True  # CR 121.4
            break
        moves = await perform_moves(game, [ZoneChange(player.library[-1], HAND, player, "draw")])
        drawn += [done.arrived for done in moves if done.arrived]
    return drawn


async def draw(ctx: Context, player: Player, count: int) -> list[GameObject]:
    return await draw_cards(ctx.game, player, count)


async def mill(ctx: Context, player: Player, count: int) -> list[GameObject]:
    milled = sum(event.amount for event in await perform(ctx.game, [Milling(player, count)] if count > 0 else []))
    return await move(ctx, player.top(milled), GRAVEYARD, "mill", player)


def top_cards(players: Some[Player], count: int) -> list[GameObject]:
    return [card for player in listed(players) for card in player.top(count)]


def announce(ctx: Context, player: Player, action: str) -> None:
    """Tell "whenever you ..." abilities that the player has taken a keyword action."""
    commit(ctx.game, [PlayerAction(player, action)])


def shuffle(ctx: Context, players: Some[Player]) -> None:
    for player in listed(players):
        ctx.game.random.shuffle(player.library)
        announce(ctx, player, "shuffle")


async def shuffle_into_library(ctx: Context, objects: Some[GameObject], also: Some[Player] = ()) -> list[GameObject]:
    """The libraries are shuffled even if the objects have gone (CR 701.24c)."""
    owners = [*listed(also), *(obj.owner for obj in listed(objects))]
    moved = await move(ctx, [obj for obj in ctx.locate(objects) if obj.zone != LIBRARY], LIBRARY)
    shuffle(ctx, list(dict.fromkeys(owners)))
    return moved


async def scry(ctx: Context, player: Player, count: int) -> None:
    """CR 701.22"""
    if count > 0:
        seen = player.top(count)
        bottom = await pick_many(ctx.game, player, "Put which card on the bottom?", seen, 0, None)
        await put_into_library(ctx, bottom, None)
        await put_into_library(ctx, [card for card in reversed(seen) if card not in bottom], 0)
        announce(ctx, player, "scry")


async def surveil(ctx: Context, player: Player, count: int) -> None:
    """CR 701.25"""
    if count > 0:
        seen = player.top(count)
        away = await pick_many(ctx.game, player, "Put which card into your graveyard?", seen, 0, None)
        await put_into_graveyard(ctx, away)
        await put_into_library(ctx, [card for card in reversed(seen) if card not in away], 0)
        announce(ctx, player, "surveil")


async def search(
    ctx: Context,
    player: Player,
    matching: Sequence[GameObject],
    least: int,
    most: int | None,
    together: Callable[[list[GameObject]], bool] | None = None,
) -> list[GameObject]:
    """`least` is 0 when the search is for a quality, as the player then need not find anything (CR 701.23b)."""
    found = await pick_many(ctx.game, player, "Find which card?", matching, least, most, together=together)
    announce(ctx, player, "search")
    return found


def reveal(ctx: Context, player: Player, cards: Some[GameObject]) -> list[GameObject]:
    shown = ctx.locate(cards)
    commit(ctx.game, [Reveal(card, player) for card in shown])
    return shown


def look_at(ctx: Context, player: Player, cards: Some[GameObject]) -> list[GameObject]:
    seen = ctx.locate(cards)
    for card in seen:
        card.notes["seen by"] = (*card.notes.get("seen by", ()), player.seat)
    return seen
