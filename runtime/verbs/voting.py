"""Voting (CR 701.38)."""

from collections import Counter
from collections.abc import Sequence

from cardc.runtime.effects.asking import pick, pick_option
from cardc.runtime.model.context import Context
from cardc.runtime.model.objects import GameObject, Player


def _voters(ctx: Context) -> list[Player]:
    seat, players = ctx.you.seat, ctx.game.players
    return [player for player in players[seat:] + players[:seat] if not player.lost]


async def vote_on_words(ctx: Context, *words: str) -> None:
    options = [(word, word) for word in words]
    ctx.votes = tuple([await pick_option(ctx.game, one, "Vote for?", options, "word") for one in _voters(ctx)])


async def vote_on_objects(ctx: Context, options: Sequence[GameObject]) -> None:
    ctx.votes = tuple([await pick(ctx.game, one, "Vote for?", options) for one in _voters(ctx)])


def votes_for(ctx: Context, choice: str | GameObject) -> int:
    return ctx.votes.count(choice)


def has_most_votes(ctx: Context, choice: GameObject) -> bool:
    """Or is tied for most."""
    return votes_for(ctx, choice) == max(Counter(ctx.votes).values(), default=None)
