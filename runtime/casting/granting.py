"""Abilities that effects give to spells as they are cast, and to cards that might be."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardc.runtime.effects.changes import Change
from cardc.runtime.effects.events import SpellCast
from cardc.runtime.model.abilities import Ability, ObjectTest, Standing
from cardc.runtime.model.context import Context
from cardc.runtime.model.objects import GameObject
from cardc.runtime.model.state import GameState


@dataclass(eq=False, kw_only=True)
class SpellsGain(Standing):
    """It counts from the moment that the spell is proposed, and stays with the permanent (CR 400.7b, 611.2f)."""

    applies: ObjectTest
    gain: Change


def gains_for(game: GameState, spell: GameObject) -> list[tuple[Change, Context]]:
    return [(effect.gain, ctx) for effect, ctx in game.in_force(SpellsGain) if effect.applies(ctx, spell)]


def gained_abilities(obj: GameObject) -> tuple[Ability, ...]:
    printed = obj.face.printed[-1]
    return () if obj.abilities is printed else tuple(a for a in obj.abilities.all if a not in printed.all)


def cast_by_you(ctx: Context, *, lately: bool = False) -> list[GameObject]:
    """The spells that you have cast this turn or, `lately`, since this effect began."""
    since = ctx.kept["lasting since"] if lately else 0
    return [e.subject for e in ctx.game.this_turn(SpellCast) if e.player is ctx.you and e.subject.id > since]


def is_first_cast(spell: GameObject, cast: Sequence[GameObject]) -> bool:
    """Whether it is the first of those cast, or is being cast and would be."""
    return spell is cast[0] if cast else spell.context is not None and "being cast" in spell.context.kept
