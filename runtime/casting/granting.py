"""A card and its spell as the layers would make them (CR 601.2a, 601.3e)."""

from collections.abc import Sequence

from cardc.runtime.effects.foresight import foresee_spell, with_face
from cardc.runtime.model.abilities import Ability
from cardc.runtime.model.cards import Face
from cardc.runtime.model.context import Context
from cardc.runtime.model.events import SpellCast
from cardc.runtime.model.objects import CastRecord, GameObject, Player
from cardc.runtime.model.state import GameState
from cardc.terms.facets import Facet
from cardc.terms.words import STACK


def proposed_spell(
    game: GameState, player: Player, card: GameObject, face: Face, cast: CastRecord | None = None
) -> GameObject:
    """The spell that the card would be. It is on no stack."""
    spell = GameObject(0, card.card, face, card.owner, STACK, card.token)
    spell.controller = spell.base_controller = player
    spell.cast = cast or CastRecord(card.zone, player.seat)
    spell.context = Context(game, spell, player)
    spell.context.being_cast = card
    if game.layers_read & Facet.SPELLS or spell.abilities.changes_as_spell:
        foresee_spell(game, spell, card)
    return spell


def _could_be_affected(game: GameState, card: GameObject) -> bool:
    return bool(game.layers_read & Facet.CARDS) or card.abilities is not card.face.printed[-1]


def considered_as(game: GameState, card: GameObject, face: Face) -> GameObject:
    """The card where it is, when only this face of it is considered (CR 601.3e)."""
    if face is card.face:
        return card
    if _could_be_affected(game, card) or card.zone in face.printed[-1].elsewhere:
        return with_face(game, card, face)
    return GameObject(card.id, card.card, face, card.owner, card.zone, card.token)


def gained_as(game: GameState, card: GameObject, face: Face) -> tuple[Ability, ...]:
    return gained_abilities(considered_as(game, card, face)) if _could_be_affected(game, card) else ()


def gained_abilities(obj: GameObject) -> tuple[Ability, ...]:
    printed = obj.face.printed[-1]
    if obj.abilities is printed:
        return ()
    gained = list(obj.abilities.all)
    for ability in printed.all:
        if ability in gained:
            gained.remove(ability)
    return tuple(gained)


def cast_lately(ctx: Context) -> list[GameObject]:
    """The spells that you have cast since this effect began."""

    return [e.subject for e in ctx.game.this_turn(SpellCast) if e.player is ctx.you and e.subject.id > ctx.since]


def is_first_cast(spell: GameObject, cast: Sequence[GameObject]) -> bool:
    """Whether it is the first of those cast, or is being cast and would be."""
    return spell is cast[0] if cast else spell.context is not None and spell.context.being_cast is not None
