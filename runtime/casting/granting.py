"""A card and its spell as the layers would make them, and the abilities that the spell keeps (CR 601.2a, 601.3e)."""

from collections.abc import Sequence

from cardc.runtime.effects.foresight import foresee_spell, with_face
from cardc.runtime.effects.layers import refresh
from cardc.runtime.model.abilities import Ability
from cardc.runtime.model.cards import Face
from cardc.runtime.model.changes import Change, Layer
from cardc.runtime.model.context import Context
from cardc.runtime.model.events import SpellCast
from cardc.runtime.model.objects import CastRecord, GameObject, Player
from cardc.runtime.model.state import GameState
from cardc.terms.facets import Facet
from cardc.terms.words import PERMANENT_TYPES, STACK

Gifts = dict[tuple[Change, int], Context]
"""What static abilities give a spell, by the id of the object or effect that gives it."""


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


def spells_open_to_gains(ctx: Context) -> list[GameObject]:
    """A permanent spell has for good what it was given as it was cast (CR 400.7b, 610.5), and so is given no more."""
    return [
        obj for obj in ctx.stack if obj.types.isdisjoint(PERMANENT_TYPES) or (obj.context and obj.context.being_cast)
    ]


def gifts_to(game: GameState, spell: GameObject) -> Gifts:
    """What a permanent spell that is being cast has been given, as it now stands."""
    if not game.layers_read & Facet.SPELLS:
        return {}
    game.note_change(Facet.STACK)
    refresh(game)
    if game.layering is None or spell.types.isdisjoint(PERMANENT_TYPES):
        return {}
    return {
        (change, effect.reading.ctx.since or effect.source.id): Context(game, effect.source, effect.reading.ctx.you)
        for effect in game.layering.by_layer[Layer.ABILITY]
        if effect.reading.facets & Facet.SPELLS
        for change in effect.outcome(Layer.ABILITY).get(spell, ())
    }


def cast_lately(ctx: Context) -> list[GameObject]:
    """The spells that you have cast since this effect began."""

    return [e.subject for e in ctx.game.this_turn(SpellCast) if e.player is ctx.you and e.subject.id > ctx.since]


def is_first_cast(spell: GameObject, cast: Sequence[GameObject]) -> bool:
    """Whether it is the first of those cast, or is being cast and would be."""
    return spell is cast[0] if cast else spell.context is not None and spell.context.being_cast is not None
