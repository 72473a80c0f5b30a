"""Abilities that effects give to spells as they are cast, and to cards that might be."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardc.runtime.effects.changes import Gain
from cardc.runtime.model.abilities import Ability, ObjectTest, Standing
from cardc.runtime.model.cards import Face
from cardc.runtime.model.changes import Change
from cardc.runtime.model.context import Context
from cardc.runtime.model.events import SpellCast
from cardc.runtime.model.objects import GameObject
from cardc.runtime.model.state import GameState


@dataclass(eq=False, kw_only=True)
class SpellsGain(Standing):
    """It counts from the moment that the spell is proposed, and stays with the permanent (CR 400.7b, 611.2f)."""

    applies: ObjectTest
    gain: Change
    once: bool = False
    """It is an alternative cost, so a second instance could do nothing (CR 118.9a, 702.152b)."""


@dataclass(eq=False, kw_only=True)
class CardsGain(Standing):
    """What a `Static` beside it gives to cards, for asking about the faces that are not up (CR 601.3e)."""

    applies: ObjectTest
    gain: Gain


def gained_as(game: GameState, card: GameObject, face: Face) -> tuple[Ability, ...]:
    """The abilities that effects give a card when only this face of it is considered."""
    gained = gained_abilities(card)
    if face is card.face or CardsGain not in game.standing:
        return gained
    considered, effects = GameObject(0, card.card, face, card.owner, card.zone), list(game.in_force(CardsGain))
    fixed = [ability for ability in gained if not any(ability in effect.gain.abilities for effect, _ in effects)]
    return (*fixed, *(a for effect, ctx in effects if effect.applies(ctx, considered) for a in effect.gain.abilities))


def gains_for(game: GameState, spell: GameObject) -> list[tuple[Change, Context]]:
    found: list[tuple[Change, Context]] = []
    for effect, ctx in game.in_force(SpellsGain):
        is_idle = effect.once and any(gain is effect.gain for gain, _ in found)
        if not is_idle and effect.applies(ctx, spell):
            found.append((effect.gain, ctx))
    return found


def gained_abilities(obj: GameObject) -> tuple[Ability, ...]:
    printed = obj.face.printed[-1]
    return () if obj.abilities is printed else tuple(a for a in obj.abilities.all if a not in printed.all)


def cast_lately(ctx: Context) -> list[GameObject]:
    """The spells that you have cast since this effect began."""

    return [e.subject for e in ctx.game.this_turn(SpellCast) if e.player is ctx.you and e.subject.id > ctx.since]


def is_first_cast(spell: GameObject, cast: Sequence[GameObject]) -> bool:
    """Whether it is the first of those cast, or is being cast and would be."""
    return spell is cast[0] if cast else spell.context is not None and spell.context.being_cast is not None
