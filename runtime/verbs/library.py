"""Drawing, and looking through libraries and hands."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from cardc.runtime.effects.asking import confirm, pick_many, pick_option
from cardc.runtime.effects.pipeline import commit, perform, perform_moves
from cardc.runtime.effects.replacement import is_forbidden
from cardc.runtime.model.abilities import Ability, Replacement, Triggered
from cardc.runtime.model.context import Context, Some, listed
from cardc.runtime.model.events import Draw, Draws, Look, Milling, PlayerAction, Reveal, ZoneChange
from cardc.runtime.model.knowledge import note_shuffle, show, show_library
from cardc.runtime.model.objects import GameObject, Player
from cardc.runtime.model.size_limits import REPEAT_LIMIT
from cardc.runtime.model.state import GameState, Waiting
from cardc.runtime.verbs.zones import move, put_into_graveyard, put_into_library
from cardc.terms.words import GRAVEYARD, HAND, LIBRARY

CANT_SEARCH_OWN = "can't be made to search their library by their own spells and abilities"
CANT_SEARCH = "can't search libraries"
CANT_DRAW = "can't draw"
_FIND = "Find which card?"


def can_draw(ctx: Context, players: Some[Player], count: int = 1) -> bool:
    """Whether nothing forbids any of the draws (CR 121.2b, 121.3)."""
    return count <= 0 or not any(
        ctx.game.ruled(CANT_DRAW, player) or is_forbidden(ctx.game, Draw(player, after=count - 1))
        for player in listed(players)
    )


async def draw_cards(game: GameState, player: Player, count: int) -> list[GameObject]:
    """Cards are drawn one at a time (CR 121.2)."""
    drawn: list[GameObject] = []
    if count > 0 and (Replacement, Draws) in game.standing:
        count = sum(event.amount for event in await perform(game, [Draws(player, count)]))
    for number in range(count):
        REPEAT_LIMIT.check(number + 1)  # only now, as most such draws end with the library
        if game.ruled(CANT_DRAW, player) or not await perform(game, [Draw(player)]):
            continue
        if not player.library:
            player.drew_from_empty = game.unchecked = True  # CR 121.4
            break
        moves = await perform_moves(game, [ZoneChange(player.library[-1], HAND, player, "draw")])
        for card in [done.arrived for done in moves if done.arrived]:
            drawn.append(card)
            if card.abilities.other:
                await _offer_to_reveal(Context(game, card, player))
    return drawn


@dataclass(eq=False, kw_only=True)
class RevealedAsDrawn(Ability):
    """The first card that a player draws in a turn may be revealed, which is what triggers `trigger` (CR 702.94a)."""

    trigger: Triggered


async def _offer_to_reveal(ctx: Context) -> None:
    game, card = ctx.game, ctx.source
    abilities = [ability for ability in card.abilities.other if isinstance(ability, RevealedAsDrawn)]
    if abilities and game.turn and card.zone == HAND:
        draws = sum(move.cause == "draw" and move.player is ctx.you for move in game.this_turn(ZoneChange))
        if draws == 1 and await confirm(game, ctx.you, f"Reveal {card.name} as you draw it?"):
            reveal(ctx, ctx.you, card)
            game.waiting += [Waiting(ability.trigger, ctx.fork()) for ability in abilities]


async def draw(ctx: Context, player: Player, count: int) -> list[GameObject]:
    """Returns the cards drawn, with those of any draws that replaced these."""
    earlier = ctx.game.history.count(ZoneChange)
    await draw_cards(ctx.game, player, count)
    moves = ctx.game.history.since(ZoneChange, earlier)
    return [move.arrived for move in moves if move.cause == "draw" and move.player is player and move.arrived]


async def mill(ctx: Context, player: Player, count: int) -> list[GameObject]:
    milled = sum(event.amount for event in await perform(ctx.game, [Milling(player, count)] if count > 0 else []))
    return await move(ctx, player.top(milled), GRAVEYARD, "mill", player)


def top_cards(players: Some[Player], count: int) -> list[GameObject]:
    return [card for player in listed(players) for card in player.top(count)]


def top_cards_until(players: Some[Player], wanted: Sequence[GameObject], count: int = 1) -> list[GameObject]:
    """The top cards of each library, down to the one that makes `count` that are wanted, or else all of it."""
    cards = []
    for player in listed(players):
        left = count
        for card in reversed(player.library):
            if left <= 0:
                break
            cards.append(card)
            left -= card in wanted
    return cards


def bottom_cards(players: Some[Player]) -> list[GameObject]:
    return [card for player in listed(players) for card in player.library[:1]]


def outside_cards(ctx: Context) -> list[GameObject]:
    return [card for player in ctx.players for card in player.sideboard if card.live]


def announce(ctx: Context, player: Player, action: str) -> None:
    """Tell "whenever you ..." abilities that the player has taken a keyword action."""
    commit(ctx.game, [PlayerAction(player, action)])


def shuffle(ctx: Context, players: Some[Player]) -> None:
    for player in listed(players):
        ctx.game.random.shuffle(player.library)
        if ctx.found:
            ctx.set_aside += tuple((card, card.seen_by) for card in ctx.found if card in player.library)
        note_shuffle(ctx.game, player)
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
        seen = look_at(ctx, player, player.top(count))
        bottom = await pick_many(ctx.game, player, "Put which card on the bottom?", seen, 0, None)
        await put_into_library(ctx, bottom, None)
        await put_into_library(ctx, [card for card in reversed(seen) if card not in bottom], 0)
        announce(ctx, player, "scry")


async def surveil(ctx: Context, player: Player, count: int) -> None:
    """CR 701.25"""
    if count > 0:
        seen = look_at(ctx, player, player.top(count))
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
    *,
    own: bool = True,
) -> list[GameObject]:
    """`least` is 0 when the search is for a quality, as the player then need not find anything (CR 701.23b)."""
    if _cant_search(ctx, player, own):
        return await _find(ctx, player, [card for card in matching if card.zone != LIBRARY], least, most)
    _look_through_libraries(ctx, player, matching, own)
    found = await _find(ctx, player, matching, least, most, together=together)
    _note_search(ctx, player, own, found)
    return found


async def search_for_each(
    ctx: Context, player: Player, *kinds: Sequence[GameObject], own: bool = True
) -> list[GameObject]:
    """One search, for up to one card of each kind."""
    found: list[GameObject] = []
    if _cant_search(ctx, player, own):
        return found
    _look_through_libraries(ctx, player, [card for kind in kinds for card in kind], own)
    for number, kind in enumerate(kinds, 1):
        question = f"{_FIND} ({number} of {len(kinds)})"
        found += await pick_many(ctx.game, player, question, [card for card in kind if card not in found], 0, 1)
    _note_search(ctx, player, own, found)
    return found


async def search_for_all(
    ctx: Context, player: Player, matching: Sequence[GameObject], *, own: bool = True
) -> list[GameObject]:
    """Only those in a hidden zone can be left unfound (CR 701.23b)."""
    hidden = [card for card in matching if card.zone != GRAVEYARD]
    return [card for card in matching if card not in hidden] + await search(ctx, player, hidden, 0, None, own=own)


async def search_zones(
    ctx: Context,
    player: Player,
    matching: Sequence[GameObject],
    least: int,
    most: int | None,
    *,
    own: bool = True,
    optional: bool = False,
) -> list[GameObject]:
    """Search a library and other zones. With `optional` the player says which: "library and/or graveyard"."""
    elsewhere = [card for card in matching if card.zone != LIBRARY]
    if optional and not await confirm(ctx.game, player, "Search your library?"):
        return await _find(ctx, player, elsewhere, 0, most)
    public = 0 if optional else sum(card.zone == GRAVEYARD for card in matching)
    return await search(ctx, player, matching, min(least, public), most, own=own)


def _cant_search(ctx: Context, player: Player, own: bool) -> bool:
    return ctx.game.ruled(CANT_SEARCH, player) or (
        own and ctx.you is player and ctx.game.ruled(CANT_SEARCH_OWN, player)
    )


async def _find(
    ctx: Context,
    player: Player,
    cards: Sequence[GameObject],
    least: int,
    most: int | None,
    together: Callable[[list[GameObject]], bool] | None = None,
) -> list[GameObject]:
    for owner in dict.fromkeys(card.owner for card in cards if card.zone == HAND):
        show(ctx.game, owner.hand, [player])  # CR 701.23a
    return await pick_many(ctx.game, player, _FIND, cards, least, most, together=together)


def _look_through_libraries(ctx: Context, player: Player, matching: Sequence[GameObject], own: bool) -> None:
    for owner in [player] if own else dict.fromkeys(card.owner for card in matching):
        show_library(ctx.game, owner, player)


def _note_search(ctx: Context, player: Player, own: bool, found: Sequence[GameObject]) -> None:
    ctx.found += tuple(found)
    ctx.searched_by |= {player.seat}
    if own:
        announce(ctx, player, "search")


def searched_library(ctx: Context, players: Some[Player]) -> bool:
    return any(player.seat in ctx.searched_by for player in listed(players))


def reveal(ctx: Context, player: Player, cards: Some[GameObject]) -> list[GameObject]:
    shown = ctx.locate(cards)
    show(ctx.game, shown, ctx.game.players)
    commit(ctx.game, [Reveal(card, player) for card in shown])
    return shown


def look_at(ctx: Context, player: Player, cards: Some[GameObject]) -> list[GameObject]:
    """CR 701.20e"""
    seen = ctx.locate(cards)
    show(ctx.game, seen, [player])
    commit(ctx.game, [Look(card, player) for card in seen])
    return seen


async def put_on_top_or_bottom(ctx: Context, objects: Some[GameObject], chooser: Player) -> list[GameObject]:
    moved: list[GameObject] = []
    for obj in ctx.locate(objects):
        ends = [("top", 0), ("bottom", None)]
        moved += await put_into_library(
            ctx, obj, await pick_option(ctx.game, chooser, f"Put {obj} where?", ends, "word")
        )
    return moved


async def separate(ctx: Context, player: Player, objects: Some[GameObject]) -> list[GameObject]:
    """Make the two piles that `choose_pile` offers. Either can be empty (CR 700.3d)."""
    everything = ctx.locate(objects)
    first = await pick_many(ctx.game, player, "Put which into the first pile?", everything, 0, None)
    ctx.keep(first_pile=first, second_pile=[obj for obj in everything if obj not in first])
    return everything


async def choose_pile(ctx: Context, choosers: Some[Player]) -> list[GameObject]:
    piles = [ctx.kept_objects("first_pile"), ctx.kept_objects("second_pile")]
    options = [(f"pile {n}: {', '.join(obj.name for obj in pile) or 'empty'}", pile) for n, pile in enumerate(piles, 1)]
    for chooser in listed(choosers):
        return await pick_option(ctx.game, chooser, "Which pile?", options, "word")
    return []
