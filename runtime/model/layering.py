"""What the layers last worked out, kept so that a small change needs only a little of it done again."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, cast

from cardc.runtime.model.abilities import Static, this_object
from cardc.runtime.model.changes import Change, Layer
from cardc.runtime.model.context import Context
from cardc.runtime.model.objects import GameObject, Player
from cardc.terms.facets import Facet

if TYPE_CHECKING:
    from cardc.runtime.model.state import GameState

Outcome = dict[GameObject, tuple[Change, ...]]
"""What an effect does to each object in one layer, with every value measured."""
Order = tuple[bool, int, int]
"""Whether it does not define a characteristic (CR 613.3), its timestamp, and its place among those with that one."""
Roster = list[tuple[Static, Order]]
"""The effects that an object's printed abilities and its counters make."""

_NO_SOURCE = cast(GameObject, None)
_SLOTS = max(Layer) + 1


class Reading:
    """What a continuous effect comes to as the game stands. Instances that must come to the same share one."""

    __slots__ = ("affected", "ctx", "facets", "first_layer", "holder", "outcomes", "sharers", "static")

    def __init__(self, static: Static, ctx: Context, holder: GameObject | None = None) -> None:
        self.static, self.ctx, self.facets = static, ctx, static.facets
        self.first_layer = static.first_layer
        """It is a later one for an ability that was granted too late for that."""
        self.holder = holder
        """The object that must have the ability for the effect to exist."""
        self.sharers: list[GameObject] = []
        """The sources of the instances, if it is shared."""
        self.affected: Sequence[GameObject] | None = None
        """Once it has begun to apply, these are settled for the later layers (CR 613.6)."""
        self.outcomes: dict[Layer, Outcome] = {}

    def reach(self, guest: GameObject | None = None) -> Sequence[GameObject]:
        """What it would begin to apply to now. A `guest` can be affected, but is not there to be counted."""
        static, ctx, holder = self.static, self.ctx, self.holder
        if holder is not None:
            if static not in holder.abilities.statics:
                return ()
            ctx.you = holder.controller
        if static.condition is not None and not static.condition(ctx):
            return ()
        if self.sharers and static.affects is this_object:
            return self.sharers.copy()
        if guest is None:
            return [obj for obj in static.affects(ctx) if obj.live]
        zone = ctx.game.zone_of(guest)
        zone.append(guest)
        try:
            found = [obj for obj in static.affects(ctx) if obj.live]
        finally:
            zone.pop()
        return [obj for obj in found if obj is guest] if ctx.source is guest and not ctx.since else found

    def outcome(self, layer: Layer, affected: Sequence[GameObject]) -> Outcome:
        if not affected:
            return {}
        part, ctx = self.static.parts[layer], self.ctx
        if part.is_fixed:
            return dict.fromkeys(affected, part.changes)
        if self.facets & Facet.SOURCE:
            return {obj: tuple([change.fixed(ctx, obj) for change in part.changes]) for obj in affected}
        changes = tuple([change.fixed(ctx, affected[0]) for change in part.changes])
        earlier = next(iter(self.outcomes.get(layer, {}).values()), ())
        return dict.fromkeys(affected, earlier if earlier == changes else changes)  # the same is quick to compare

    def reads_in(self, layer: Layer) -> int:
        return self.facets if layer is self.first_layer or not self.static.parts[layer].is_fixed else Facet.NOTHING


class Effect:
    """One continuous effect. With a shared reading, its part of the outcome is `only` one object, or has one `spared`."""

    __slots__ = ("only", "order", "reading", "source", "spared")

    def __init__(self, reading: Reading, order: Order) -> None:
        self.reading, self.order, self.source = reading, order, reading.ctx.source
        self.only: GameObject | None = None
        self.spared: GameObject | None = None

    def outcome(self, layer: Layer) -> Outcome:
        outcome = self.reading.outcomes.get(layer, {})
        if self.only is not None:
            return {self.only: outcome[self.only]} if self.only in outcome else {}
        if self.spared is not None and self.spared in outcome:
            outcome = outcome.copy()
            del outcome[self.spared]
        return outcome


class Layering:
    """The effects in force, in the order that they were applied in, and what those in each layer read and write."""

    __slots__ = (
        *("by_layer", "lasting", "objects", "read", "reads", "shared"),
        *("upset", "was_reordered", "writes", "writes_from"),
    )

    def __init__(self) -> None:
        self.objects: dict[GameObject, tuple[Roster, list[Effect]]] = {}
        self.lasting: dict[Context, Effect] = {}
        self.shared: dict[tuple[Static, Player], Reading] = {}
        self.upset: set[GameObject] = set()
        """The objects whose static abilities or controller an effect may have changed."""
        self.was_reordered = False
        """Whether an effect waited for a later one (CR 613.8b)."""
        self.by_layer: list[list[Effect]] = [[] for _ in range(_SLOTS)]
        self.tally(())

    def tally(self, effects: Iterable[Effect]) -> None:
        """Start the sums of facets again, from these effects."""
        self.read = Facet.NOTHING
        self.reads, self.writes = [Facet.NOTHING] * _SLOTS, [Facet.NOTHING] * _SLOTS
        self.writes[Layer.SIZE] = Facet.SIZE  # by counters
        self.writes_from = [Facet.SIZE] * _SLOTS
        """For each layer, what is written in it or after it."""
        for effect in {effect.reading.static: effect for effect in effects}.values():
            self.count(effect)

    def count(self, effect: Effect) -> None:
        reading = effect.reading
        self.read |= reading.facets
        for layer, part in reading.static.parts.items():
            self.reads[layer] |= reading.reads_in(layer)
            if part.writes & ~self.writes[layer]:
                self.writes[layer] |= part.writes
                for earlier in range(layer + 1):
                    self.writes_from[earlier] |= part.writes

    def share(self, game: GameState, effect: Effect) -> None:
        """Give an effect that has yet to begin the reading of its like, if nothing still to come can tell them apart."""
        static, source, facets = effect.reading.static, effect.reading.holder, effect.reading.facets
        if source is None or facets & Facet.SOURCE or (facets | Facet.EFFECTS) & self.writes_from[static.first_layer]:
            return
        if static not in source.abilities.statics:
            return
        if (reading := self.shared.get(key := (static, source.controller))) is None:
            reading = self.shared[key] = Reading(static, Context(game, _NO_SOURCE, source.controller))
        reading.sharers.append(source)
        effect.reading = reading
        if static.affects is this_object:
            effect.only = source
        elif facets & Facet.ANOTHER:
            effect.spared = source
