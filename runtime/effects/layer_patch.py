"""The short cut through the layers: ask again only what reads something that changed, and redo only what that alters.

It holds while each effect that is asked reads only what earlier layers settle, and none that comes, goes or changes could
alter another in its layer. Otherwise it gives up, and a whole pass is made.
"""

from bisect import insort
from collections.abc import Iterable

from cardc.runtime.effects.layer_pass import BY_ORDER, COUNTED, LAYERS
from cardc.runtime.effects.layer_sources import add_counted_size, effects_of, new_lasting_effects, roster_of
from cardc.runtime.model.abilities import Abilities
from cardc.runtime.model.changes import Layer
from cardc.runtime.model.layering import Effect, Layering, Reading
from cardc.runtime.model.objects import GameObject, Player
from cardc.runtime.model.state import GameState
from cardc.terms.facets import Facet
from cardc.terms.words import BATTLEFIELD

Before = dict[GameObject, tuple[Player, Abilities]]
_NAMED_OBJECTS = Facet.COUNTERS | Facet.TAPPED
_OTHER_OBJECTS = Facet.ZONES | Facet.ATTACHMENTS | Facet.COMBAT


class Entangled(Exception):
    """Only a whole pass can say what follows."""


class Patch:
    __slots__ = ("before", "changed", "due", "game", "layering", "stale", "unread")

    def __init__(self, game: GameState, layering: Layering, stale: int, changed: list[GameObject], before: Before):
        self.game, self.layering, self.stale, self.changed = game, layering, stale, {*changed}
        self.before = before
        """It gains each object that is redone, as that was."""
        self.due = dict.fromkeys(changed)
        self.unread: set[Reading] = set()

    def run(self) -> None:
        layering = self.layering
        self._take_roll()
        if self.unread or (self.stale | Facet.SIZE) & layering.read:
            for layer in LAYERS:
                if layer is COUNTED and self.stale & Facet.COUNTERS:
                    self.stale |= Facet.SIZE
                if layering.reads[layer] & self.stale or (self.unread and layering.by_layer[layer]):
                    self._ask_again(layer)
        self._redo()

    def _take_roll(self) -> None:
        """Find the effects that have begun or ended."""
        game, layering = self.game, self.layering
        begun: list[Effect] = []
        ended: list[Effect] = []
        for obj in self.due:
            known, effects = layering.objects.get(obj) or ([], [])
            if (roster := roster_of(obj)) != known or not obj.live:
                if obj in layering.upset:
                    raise Entangled
                ended += effects
                layering.objects.pop(obj, None)
                if roster:
                    layering.objects[obj] = roster, (effects := effects_of(game, obj, roster))
                    begun += effects
        if self.stale & Facet.LASTING:
            standing = {lasting.ctx for lasting in game.lasting}
            ended += [layering.lasting.pop(ctx) for ctx in [ctx for ctx in layering.lasting if ctx not in standing]]
            begun += new_lasting_effects(game, layering)
        if (begun or ended) and layering.was_reordered:
            raise Entangled
        if ended:
            self._end(ended)
        for effect in begun:
            layering.count(effect)
        for effect in begun:
            layering.share(game, effect)
            self.unread.add(effect.reading)
            for layer in effect.reading.static.parts:
                insort(layering.by_layer[layer], effect, key=BY_ORDER)
                self._disturb(layer, effect.reading, effect.outcome(layer))

    def _end(self, ended: list[Effect]) -> None:
        layering = self.layering
        for effect in ended:
            reading = effect.reading
            for layer in reading.static.parts:
                layering.by_layer[layer].remove(effect)
                self._disturb(layer, reading, effect.outcome(layer))
            if reading.sharers:
                reading.sharers.remove(effect.source)
                if not reading.sharers:
                    del layering.shared[reading.static, reading.ctx.you]
                elif effect.only is not None:
                    self.unread.add(reading)
        layering.tally([effect for effects in layering.by_layer for effect in effects])

    def _ask_again(self, layer: Layer) -> None:
        layering, stale, unread = self.layering, self.stale, self.unread
        self._redo()
        for reading in dict.fromkeys([effect.reading for effect in layering.by_layer[layer]]):
            if reading not in unread:
                if not (stirred := reading.facets & stale) or not reading.reads_in(layer):
                    continue
                is_inward = not (stirred & ~_NAMED_OBJECTS or reading.facets & _OTHER_OBJECTS or reading.sharers)
                if is_inward and reading.holder is not None and reading.holder not in self.changed:
                    continue  # it reads no object but its source
            needs = reading.reads_in(layer) | (Facet.EFFECTS if reading.holder in layering.upset else 0)
            if needs & layering.writes_from[layer]:
                raise Entangled
            if layer is reading.first_layer and (affected := reading.reach()) != reading.affected:
                reading.affected = affected
                unread.add(reading)
            old, new = reading.outcomes.get(layer, {}), reading.outcome(layer, reading.affected or ())
            if new != old:
                reading.outcomes[layer] = new
                self._disturb(layer, reading, [obj for obj in old | new if old.get(obj) != new.get(obj)])

    def _disturb(self, layer: Layer, reading: Reading, objects: Iterable[GameObject]) -> None:
        """What an effect does to these objects in this layer is no longer what it was."""
        layering = self.layering
        if live := [obj for obj in objects if obj.live]:
            if (
                reading.static.parts[layer].writes & Facet.EFFECTS
                or layering.writes[layer] & layering.reads[layer]
                or (layering.writes_from[layer] & Facet.EFFECTS and not layering.upset.isdisjoint(live))
            ):
                raise Entangled
            self.due.update(dict.fromkeys(live))
            self.stale |= layering.writes[layer] & ~Facet.EFFECTS

    def _redo(self) -> None:
        """Work out the objects that are due, from what each effect is known to do to them."""
        if not self.due:
            return
        game, by_layer = self.game, self.layering.by_layer
        objects, self.due = [obj for obj in self.due if obj.live], {}
        for obj in objects:
            self.before.setdefault(obj, (obj.controller, obj.abilities))
            game.touched[obj] = None
            obj.wear(obj.face)
            obj.controller = obj.base_controller
            for layer in LAYERS:
                if layer is COUNTED and obj.counters:
                    add_counted_size(obj)
                for effect in by_layer[layer]:
                    if (effect.only is None or effect.only is obj) and effect.spared is not obj:
                        reading = effect.reading
                        if layer in reading.outcomes and obj in (outcome := reading.outcomes[layer]):
                            for change in outcome[obj]:
                                change.apply(reading.ctx, obj)
            if obj.zone == BATTLEFIELD:
                game.select_again(obj)
