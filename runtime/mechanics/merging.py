"""Mutate (CR 702.140), and permanents that are several cards merged (CR 730)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from cardc.runtime.effects.asking import confirm
from cardc.runtime.effects.continuous import carry_over
from cardc.runtime.effects.pipeline import commit
from cardc.runtime.model.abilities import Instructions, SpellAbility, Target
from cardc.runtime.model.cards import Face
from cardc.runtime.model.components import components, represent
from cardc.runtime.model.context import Context
from cardc.runtime.model.events import Event, LeftStack, ObjectAction, ZoneChange
from cardc.runtime.model.forms import MUTATING
from cardc.runtime.model.objects import GameObject
from cardc.runtime.model.state import GameState
from cardc.terms.facets import Facet
from cardc.terms.words import CREATURE, OUTSIDE


@dataclass(eq=False)
class Merging(Event):
    """`subject` takes in the card `other`. It is the topmost card, and keeps those beneath outside the game."""

    subject: GameObject
    other: GameObject
    on_top: bool

    def happen(self, game: GameState) -> Sequence[Event]:
        host, part = self.subject, self.other
        parts = (*components(part), *components(host)) if self.on_top else (*components(host), *components(part))
        if self.on_top:  # CR 730.2a, d
            host.card, part.card, host.token, part.token = part.card, host.card, part.token, host.token
            part.face = part.card.resting_face
            part.wear(part.face)
        represent(host, parts)
        host.merged += (part,)
        game.note_change(Facet.EVERYTHING)
        return [ObjectAction.of(host, host.controller, "mutate")]


def times_mutated(obj: GameObject) -> int:
    return len(obj.merged)


def _hosts(ctx: Context) -> list[GameObject]:
    creatures = [obj for obj in ctx.battlefield if CREATURE in obj.types and "Human" not in obj.subtypes]
    return [obj for obj in creatures if obj.owner is ctx.source.owner]


async def _merge(ctx: Context) -> None:
    """CR 702.140c"""
    spell, (host,) = ctx.source, ctx.target_objects(0)
    on_top = await confirm(ctx.game, ctx.you, f"Put {spell} on top of {host}?")
    carry_over(ctx.game, spell, host)  # CR 702.140f
    leaving = ZoneChange(spell, OUTSIDE, ctx.you, "resolve")
    commit(ctx.game, [leaving])
    assert leaving.arrived is not None
    commit(ctx.game, [Merging(host, leaving.arrived, on_top), LeftStack(spell, "resolved")])


_MERGES = SpellAbility(effect=Instructions(_merge, (Target("a non-Human creature with the same owner", _hosts),)))


@lru_cache(1024)
def mutating(face: Face) -> Face:
    """CR 702.140a"""
    return replace(face, abilities=(*face.abilities, _MERGES), form=MUTATING, beneath=face)
