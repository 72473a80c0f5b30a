"""Which of a layer's effects applies next (CR 613.8)."""

from cardc.runtime.model.changes import Layer
from cardc.runtime.model.layering import Effect, Outcome
from cardc.runtime.model.objects import GameObject, characteristics_of, restore_characteristics
from cardc.terms.facets import Facet


def next_to_apply(layer: Layer, left: list[Effect], guest: GameObject | None) -> Effect:
    """The earliest effect that waits for no other, but for those in a loop with it (CR 613.8b)."""
    graph = _Dependencies(layer, left, guest)
    return next(effect for effect in left if all(effect in graph.awaited(other) for other in graph.awaited(effect)))


class _Dependencies:
    """As things stand. They are found again after each effect is applied (CR 613.8c)."""

    def __init__(self, layer: Layer, effects: list[Effect], guest: GameObject | None) -> None:
        self.layer, self.effects, self.guest = layer, effects, guest
        self.outcomes: dict[Effect, Outcome] = {}
        self.direct: dict[Effect, list[Effect]] = {}

    def awaited(self, effect: Effect) -> list[Effect]:
        """Those that it depends on, directly or through others."""
        found = self._direct(effect).copy()
        for one in found:
            found += [other for other in self._direct(one) if other not in found]
        return found

    def _direct(self, effect: Effect) -> list[Effect]:
        if effect not in self.direct:
            reading, layer = effect.reading, self.layer
            reads = reading.reads_in(layer) | (Facet.EFFECTS if reading.holder and reading.affected is None else 0)
            self.direct[effect] = [
                other
                for other in (self.effects if reads else ())
                if other.reading.static.parts[layer].writes & reads
                and other is not effect
                and other.order[0] == effect.order[0]
                and self._depends(effect, other)
            ]
        return self.direct[effect]

    def _depends(self, effect: Effect, other: Effect) -> bool:
        """Whether applying `other` would change whether `effect` exists, what it reaches or what it does (CR 613.8a)."""
        if not (trial := self._as_things_stand(other)):
            return False
        before = self._as_things_stand(effect)
        saved = {obj: characteristics_of(obj) for obj in trial}
        for obj, changes in trial.items():
            for change in changes:
                change.apply(other.reading.ctx, obj)
        after = self._outcome(effect)
        restore_characteristics(saved)
        return before != after

    def _as_things_stand(self, effect: Effect) -> Outcome:
        if effect not in self.outcomes:
            self.outcomes[effect] = self._outcome(effect)
        return self.outcomes[effect]

    def _outcome(self, effect: Effect) -> Outcome:
        reading = effect.reading
        affected = reading.reach(self.guest) if reading.affected is None else reading.affected
        own = [obj for obj in affected if obj is not effect.spared and effect.only in (None, obj)]
        return reading.outcome(self.layer, own)
