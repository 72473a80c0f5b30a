"""Creating tokens (CR 111)."""

from collections.abc import Sequence

from cardc.runtime.effects.entering import plan_entry
from cardc.runtime.effects.events import TokenCreation, ZoneChange
from cardc.runtime.effects.pipeline import perform, perform_moves
from cardc.runtime.model.abilities import Ability
from cardc.runtime.model.cards import Card, Face
from cardc.runtime.model.context import Context, Some, listed
from cardc.runtime.model.objects import GameObject, Player
from cardc.runtime.verbs.zones import choose_defender
from cardc.terms.words import BATTLEFIELD, COMMAND, OUTSIDE


async def create_tokens(
    ctx: Context, player: Player, face: Face, count: int = 1, *, tapped: bool = False, attacking: bool = False
) -> list[GameObject]:
    game, card = ctx.game, Card(face.name, (face,))
    sample = game.new_object(card, face, player, OUTSIDE, token=True)
    moves = []
    for creation in await perform(game, [TokenCreation(sample, player, count)] if count > 0 else []):
        for _ in range(creation.amount):
            token = game.new_object(card, face, creation.player, OUTSIDE, token=True)
            entry = plan_entry(game, token, creation.player)
            entry.subject.tapped = tapped
            if attacking:
                entry.subject.attacking = await choose_defender(game, entry.subject)
            moves.append(ZoneChange(token, BATTLEFIELD, creation.player, entry=entry))
    return [move.arrived for move in await perform_moves(game, moves) if move.arrived]


async def create_copies(
    ctx: Context,
    player: Player,
    originals: Some[GameObject],
    count: int = 1,
    *,
    tapped: bool = False,
    attacking: bool = False,
) -> list[GameObject]:
    """CR 707.2"""
    tokens = []
    for original in listed(originals):
        tokens += await create_tokens(ctx, player, original.copiable, count, tapped=tapped, attacking=attacking)
    return tokens


async def create_emblem(ctx: Context, player: Player, abilities: Sequence[Ability]) -> None:
    """CR 114"""
    face = Face(name="Emblem", types=(), abilities=abilities)
    emblem = ctx.game.new_object(Card(face.name, (face,)), face, player, OUTSIDE)
    await perform_moves(ctx.game, [ZoneChange(emblem, COMMAND, player)])
