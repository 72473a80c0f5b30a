"""Applying every continuous effect to every object, layer by layer (CR 613)."""

from bisect import insort
from collections import Counter
from collections.abc import Iterable
from operator import attrgetter

from cardc.runtime.effects.dependency import next_to_apply
from cardc.runtime.effects.layer_sources import add_counted_size, effects_of, new_lasting_effects, roster_of
from cardc.runtime.model.abilities import Static
from cardc.runtime.model.changes import Layer
from cardc.runtime.model.context import Context
from cardc.runtime.model.layering import Effect, Layering, Reading
from cardc.runtime.model.objects import GameObject
from cardc.runtime.model.state import GameState
from cardc.terms.facets import Facet

LAYERS = tuple(Layer)
COUNTED = Layer.SIZE  # looking up an enum's member is slow
BY_ORDER = attrgetter("order")


class Pass:
    """One pass through the layers. It changes characteristics and controllers, and nothing else."""

    def __init__(self, game: GameState, guest: GameObject | None = None) -> None:
        """A `guest` is not yet in its zone. It is worked out as it would be there, and affects no other (CR 614.12)."""
        self.game, self.guest = game, guest
        self.layering = Layering()
        self.touched: dict[GameObject, None] = {}
        self.waiting: list[list[Effect]] = [[] for _ in self.layering.by_layer]
        self.had: dict[GameObject, tuple[Static, ...]] = {}
        """The static abilities of each object, as the last effect that could change them left them."""

    def run(self, changed_before: Iterable[GameObject], *unlisted: GameObject) -> None:
        """The abilities of the `unlisted` count too, though the game may not know that they work where they are."""
        game, layering = self.game, self.layering
        for obj in changed_before:
            obj.wear(obj.face)
            obj.controller = obj.base_controller
        others = [obj for player in game.players for obj in player.exile if obj.counters]
        objects = [*game.battlefield, *game.elsewhere, *others, *unlisted]
        effects = new_lasting_effects(game, layering)
        for obj in objects:
            if (obj.counters or obj.abilities.statics) and obj not in layering.objects and (roster := roster_of(obj)):
                layering.objects[obj] = roster, (own := effects_of(game, obj, roster))
                effects += own
        layering.tally(effects)
        for effect in sorted(effects, key=BY_ORDER):
            for layer in effect.reading.static.parts:
                self.waiting[layer].append(effect)
        for layer in LAYERS:
            if layer is COUNTED:
                for obj in (counted := dict.fromkeys([obj for obj in objects if obj.counters])):
                    add_counted_size(obj)
                self.touched |= counted
            if self.waiting[layer]:
                self._apply_layer(layer)

    def _apply_layer(self, layer: Layer) -> None:
        layering, left = self.layering, self.waiting[layer]
        for effect in left:
            if effect.reading.affected is None and effect.reading.holder is not self.guest:
                layering.share(self.game, effect)
        while left:
            effect = left[0]
            if len(left) > 1 and (effect.reading.facets | Facet.EFFECTS) & layering.writes[layer]:
                effect = next_to_apply(layer, left, self.guest)
                layering.was_reordered |= effect is not left[0]
            left.remove(effect)
            self._apply(effect, layer)

    def _apply(self, effect: Effect, layer: Layer) -> None:
        reading = effect.reading
        if layer not in reading.outcomes:
            if reading.affected is None:
                reading.affected = reading.reach(self.guest)
            reading.outcomes[layer] = reading.outcome(layer, reading.affected)
            self.touched.update(dict.fromkeys(reading.affected))
        self.layering.by_layer[layer].append(effect)
        outcome, ctx = effect.outcome(layer), reading.ctx
        for obj, changes in outcome.items():
            for change in changes:
                change.apply(ctx, obj)
        if reading.static.parts[layer].writes & Facet.EFFECTS:
            for obj in outcome:
                self._follow_abilities(obj, effect, layer)

    def _follow_abilities(self, obj: GameObject, giver: Effect, layer: Layer) -> None:
        """Static abilities that were copied or granted make effects in what is left of the layers, and lost ones none."""
        self.layering.upset.add(obj)
        statics, had = obj.abilities.statics, self.had.get(obj, obj.face.printed[-1].statics)
        self.had[obj] = statics
        kept = [] if layer is Layer.COPY else [static for static in had if static in statics]
        if len(kept) < len(had):
            for effects in self.waiting:
                effects[:] = [effect for effect in effects if not _is_lost(effect.reading, obj, kept)]
        for static in (Counter(statics) - Counter(kept)).elements():
            if obj.zone in static.zones and (layers := [later for later in static.parts if later >= layer]):
                order = (not static.defining, max(obj.timestamp, giver.order[1]), giver.order[1])  # CR 613.7a
                effect = Effect(Reading(static, Context(self.game, obj, obj.controller), obj), order)
                effect.reading.first_layer = layers[0]
                self.layering.count(effect)
                for later in layers:
                    insort(self.waiting[later], effect, key=BY_ORDER)


def _is_lost(reading: Reading, obj: GameObject, kept: list[Static]) -> bool:
    """One that has begun to apply goes on (CR 613.6)."""
    return reading.holder is obj and reading.affected is None and reading.static not in kept
