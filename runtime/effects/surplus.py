"""Leaving out what a loop piles up, so that a copy of the game can come back to a position."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from typing import Any

from cardc.runtime.effects.changes import Boost
from cardc.runtime.effects.likeness import Likenesses
from cardc.runtime.model.abilities import Static, Triggered
from cardc.runtime.model.changes import Change, Layer
from cardc.runtime.model.context import Context
from cardc.runtime.model.durations import Until
from cardc.runtime.model.objects import GameObject
from cardc.runtime.model.ranges import Range
from cardc.runtime.model.state import GameState
from cardc.terms.facets import Facet

PILE = 16
"""Fewer alike than this are not taken to be piling up."""


def bury_triggers(game: GameState, reach: int, floor: int) -> int:
    """Forget the third and later of like triggers that are beneath the top `reach` objects of the stack.

    Returns how many objects must then never come to resolve, which was `floor`.
    """
    seen: Counter[object] = Counter()
    for obj in game.stack[:-reach]:
        if isinstance(obj.ability, Triggered) and obj.context is not None:
            seen[obj.ability, obj.context.source, obj.controller] += 1
            if seen[obj.ability, obj.context.source, obj.controller] > 2:
                place = game.stack.index(obj)
                floor = max(place, floor - 1)
                game.remove(obj)
    return floor


class TokenPiles:
    """One token stands for each pile of like ones. That holds while it is idle, and nothing looks over the board."""

    def __init__(self, game: GameState, likenesses: Likenesses) -> None:
        self.likenesses = likenesses
        alike = self._idle_tokens(game) if len(game.battlefield) >= PILE else {}
        self.kept = {likeness: tokens[0].id for likeness, tokens in alike.items() if len(tokens) >= PILE}

    def thin_out(self, game: GameState) -> bool:
        """False if one that was kept has done something, or had something done to it."""
        alike = self._idle_tokens(game)
        for likeness, kept in self.kept.items():
            if kept not in [token.id for token in alike[likeness]]:
                return False
            for token in alike[likeness]:
                if token.id != kept:
                    game.remove(token)
        return True

    def _idle_tokens(self, game: GameState) -> dict[object, list[GameObject]]:
        alike: dict[object, list[GameObject]] = defaultdict(list)
        used = {owner for _, owner in game.uses}
        for obj in self.likenesses.unmentioned(game):
            if obj.token and obj.id not in used and all(isinstance(one, Triggered) for one in obj.abilities.standing):
                alike[self.likenesses.of_permanent(game, obj)].append(obj)
        return alike


@dataclass(frozen=True)
class _ManyBoosts(Change):
    """A bonus, `times` times or more."""

    layer = Layer.SIZE
    writes = Facet.SIZE
    power: int
    toughness: int
    times: int

    def apply(self, ctx: Context, obj: GameObject) -> None:
        times: Any = Range(low=self.times)
        obj.power += times * self.power
        obj.toughness += times * self.toughness


def merge_boosts(game: GameState) -> None:
    """One effect stands for a pile of like bonuses, and for any number more."""
    piles: dict[tuple[int, int, object], list[int]] = defaultdict(list)
    for place, (ability, ctx, until, *_) in enumerate(game.lasting):
        if isinstance(ability, Static) and ability.condition is None and ctx.modified and isinstance(until, Until):
            match ability.changes:
                case [Boost(int(power), int(toughness))] | [_ManyBoosts(power, toughness)]:
                    piles[power, toughness, (ctx.modified, until)].append(place)
    kept = dict(enumerate(game.lasting))
    for (power, toughness, _), (first, *rest) in piles.items():
        ability = kept[first].ability
        assert isinstance(ability, Static)
        if isinstance(ability.changes[0], Boost):
            if len(rest) < PILE:
                continue
            many = _ManyBoosts(power, toughness, 1 + len(rest))
            kept[first] = kept[first]._replace(ability=replace(ability, changes=(many,)))
        for place in rest:
            del kept[place]
    if len(kept) < len(game.lasting):
        game.lasting = [*kept.values()]
        game.note_change(Facet.EVERYTHING)
