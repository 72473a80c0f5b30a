"""Creating tokens (CR 111)."""

from collections.abc import Mapping, Sequence

from cardc.runtime.effects.asking import pick_many
from cardc.runtime.effects.entering import plan_entry
from cardc.runtime.effects.pipeline import perform, perform_moves
from cardc.runtime.model.abilities import Ability
from cardc.runtime.model.cards import Card, Face
from cardc.runtime.model.changes import Change
from cardc.runtime.model.context import Context, Some, listed
from cardc.runtime.model.events import TokenCreation, ZoneChange
from cardc.runtime.model.objects import Entity, GameObject, Player
from cardc.runtime.model.size_limits import PERMANENT_LIMIT
from cardc.runtime.model.state import GameState
from cardc.runtime.verbs.copying import copy_as_token
from cardc.runtime.verbs.zones import choose_defender
from cardc.terms.words import BATTLEFIELD, COMMAND, CREATURE, OUTSIDE, PERMANENT_TYPES

Attacking = bool | Sequence[Entity]
"""Whether tokens enter attacking, or what they may be attacking."""


def _token(game: GameState, player: Player, face: Face, card: Card | None = None) -> GameObject:
    return game.new_object(card or Card(face.name, (face,)), face, player, OUTSIDE, token=True)


def _times(samples: Sequence[GameObject], count: int) -> list[GameObject]:
    PERMANENT_LIMIT.check(len(samples) * count)
    return [*samples] * count


async def _create(
    ctx: Context,
    player: Player,
    samples: list[GameObject],
    tapped: bool,
    attacking: Attacking,
    counters: Mapping[str, int] | None = None,
    host: GameObject | None = None,
) -> list[GameObject]:
    if player.lost:  # CR 800.4b
        return []
    game, moves = ctx.game, []
    for creation in await perform(game, [TokenCreation(player, samples)] if samples else []):
        PERMANENT_LIMIT.check(len(game.battlefield) + len(creation.tokens))
        for sample in creation.tokens:
            token = _token(game, creation.player, sample.face, sample.card)
            entry = plan_entry(game, token, creation.player, sample.face)
            entry.subject.tapped, entry.subject.created_by = tapped, ctx.source
            entry.subject.attached_to = host
            for kind, count in (counters or {}).items():
                entry.add_counters(kind, count)
            if attacking:
                entry.subject.attacking = await choose_defender(
                    game, entry.subject, None if attacking is True else attacking
                )
            moves.append(ZoneChange(token, BATTLEFIELD, creation.player, entry=entry))
    return [move.arrived for move in await perform_moves(game, moves) if move.arrived]


async def create_tokens(
    ctx: Context, player: Player, face: Face, count: int = 1, *, tapped: bool = False, attacking: Attacking = False
) -> list[GameObject]:
    return await _create(ctx, player, _times([_token(ctx.game, player, face)], count), tapped, attacking)


async def create_together(ctx: Context, player: Player, *kinds: tuple[Face, int]) -> list[GameObject]:
    samples = [sample for face, count in kinds for sample in _times([_token(ctx.game, player, face)], count)]
    return await _create(ctx, player, samples, tapped=False, attacking=False)


async def create_attached(ctx: Context, player: Player, face: Face, hosts: Some[GameObject]) -> list[GameObject]:
    """An Aura token that has nothing to enchant is not created (CR 303.4i)."""
    host, samples = next(iter(ctx.permanents(hosts)), None), [_token(ctx.game, player, face)]
    return (
        [] if host is None and "Aura" in face.subtypes else await _create(ctx, player, samples, False, False, host=host)
    )


async def create_with_counters(
    ctx: Context, player: Player, card: Card, counters: Mapping[str, int]
) -> list[GameObject]:
    return await _create(ctx, player, [_token(ctx.game, player, card.faces[0], card)], False, False, counters)


async def create_copies(
    ctx: Context,
    player: Player,
    originals: Some[GameObject],
    count: int = 1,
    *,
    tapped: bool = False,
    attacking: Attacking = False,
    but: Sequence[Change] = (),
) -> list[GameObject]:
    """CR 707.2. `but` are the exceptions."""
    copies = [copy_as_token(ctx, original, but) for original in listed(originals)]
    samples = [_token(ctx.game, player, face, card) for card, face in copies]
    # No token is a copy of an instant or sorcery card (CR 111.5).
    return await _create(
        ctx, player, _times([s for s in samples if s.types & PERMANENT_TYPES], count), tapped, attacking
    )


async def populate(ctx: Context, player: Player) -> list[GameObject]:
    """CR 701.36"""
    tokens = [obj for obj in ctx.battlefield if obj.token and CREATURE in obj.types and obj.controller is player]
    return await create_copies(ctx, player, await pick_many(ctx.game, player, "Copy which token?", tokens, 1, 1))


def multiply_tokens(ctx: Context, tokens: Sequence[GameObject], times: int) -> None:
    """In the creation being replaced, there are `times` as many of these tokens."""
    creation, multiplied = ctx.event_as(TokenCreation), set(tokens)
    creation.tokens = [token for token in creation.tokens if token not in multiplied] + _times(tokens, times)


def add_tokens(ctx: Context, face: Face, count: int) -> None:
    creation = ctx.event_as(TokenCreation)
    creation.tokens = creation.tokens + _times([_token(ctx.game, creation.player, face)], count)


async def create_emblem(ctx: Context, player: Player, abilities: Sequence[Ability]) -> None:
    """CR 114"""
    face = Face(name="Emblem", types=(), abilities=abilities)
    emblem = ctx.game.new_object(Card(face.name, (face,)), face, player, OUTSIDE)
    await perform_moves(ctx.game, [ZoneChange(emblem, COMMAND, player)])
