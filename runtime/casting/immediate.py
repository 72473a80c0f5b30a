"""Casting a spell while a spell or ability resolves (CR 608.2g)."""

from cardc.runtime.casting.permissions import Grant
from cardc.runtime.casting.proposal import Proposal
from cardc.runtime.casting.spells import can_play_land_as, cast, has_land_play, play_land
from cardc.runtime.casting.ways_to_play import Way, ways_under
from cardc.runtime.effects.asking import as_they_now_are, confirm, pick, pick_many, pick_option
from cardc.runtime.model.abilities import ObjectTest
from cardc.runtime.model.casting_terms import Terms
from cardc.runtime.model.context import Context, Some, listed
from cardc.runtime.model.objects import GameObject, Player
from cardc.runtime.model.state import GameState


async def cast_now(
    ctx: Context,
    player: Player,
    cards: Some[GameObject],
    terms: Terms,
    *,
    only: ObjectTest | None = None,
    most: int | None = None,
    must: bool = False,
) -> list[GameObject]:
    """Let the player cast up to `most` of the cards, whatever their types' timing. Returns those cast, as given."""
    game, grant = ctx.game, Grant(terms, ctx, only)
    left = {card: given for given in listed(cards) for card in ctx.locate(given)}
    done: list[GameObject] = []
    alone = len(left) == 1
    abandoned: list[Way] = []
    while most is None or len(done) < most:
        ways = [way for card in left if card.live for way in ways_under(game, player, card, grant)]
        ways = [way for way in ways if way not in abandoned and _is_open(game, player, way)]
        if not (options := list(dict.fromkeys(way.card for way in ways))):
            break
        card: GameObject | None = options[0]
        if not alone:
            card = await pick(game, player, "Cast which card?", options, optional=not must)
        elif not must and not await confirm(game, player, f"{'Play' if terms.lands else 'Cast'} {card}?"):
            card = None
        if card is None:
            break
        labelled = [(str(way), way) for way in ways if way.card is card]
        way = labelled[0][1] if len(labelled) == 1 else await pick_option(game, player, "Cast it how?", labelled, "way")
        if way.is_land:
            await play_land(game, player, way)
        elif await cast(game, player, way) is None:
            abandoned.append(way)
            continue
        done.append(left[card])
        ctx.followed |= {card.id}  # CR 400.7h, i
    return done


def _is_open(game: GameState, player: Player, way: Way) -> bool:
    if way.is_land:
        return player is game.active and has_land_play(game, player) and can_play_land_as(game, player, way)  # CR 305.3
    proposal = Proposal(game, player, way)
    return proposal.is_allowed() and proposal.is_possible()


def came_from(spell: GameObject, cards: Some[GameObject]) -> bool:
    """Whether it is one of these, cast from where it was or from where an effect had just put it (CR 400.7h)."""
    nexts = [card.successor for card in listed(cards) if card.successor is not None]
    return any(spell in (card, card.successor) for card in (*listed(cards), *nexts))


async def in_chosen_order(ctx: Context, cards: list[GameObject]) -> list[GameObject]:
    """Spells are cast one at a time, so the controller orders what is done for each card (CR 608.2f)."""
    if len({card.name for card in cards}) < 2:
        return cards
    given = as_they_now_are(ctx, cards)
    order = await pick_many(ctx.game, ctx.you, "Which card next?", [*given], len(cards), None, "order")
    return [given[card] for card in order]
