"""The layer system (CR 613), and the index of standing abilities that follows from it."""

from collections.abc import KeysView, Sequence
from functools import cache
from operator import attrgetter

from cardc.runtime.effects.changes import CopyOf, Gain
from cardc.runtime.effects.durations import end_lapsed
from cardc.runtime.effects.steady import are_steady, gives_blindly, is_pointwise, only_gives
from cardc.runtime.model.abilities import Keyword, Static
from cardc.runtime.model.changes import Change, Layer
from cardc.runtime.model.context import Context
from cardc.runtime.model.objects import GameObject
from cardc.runtime.model.state import GameState, Index
from cardc.terms.facets import Facet
from cardc.terms.keywords import RULES_KEYWORDS
from cardc.terms.words import BATTLEFIELD

_LAYERS = tuple(Layer)
_ABILITY, _SIZE = Layer.ABILITY, Layer.SIZE  # looking up an enum's member is slow
_GIVE_ABILITIES = (Layer.COPY, Layer.ABILITY)
_KEYWORD_COUNTERS = {keyword: Gain(Keyword(keyword=keyword)) for keyword in RULES_KEYWORDS}  # CR 122.1b
_CHARACTERISTICS = ("controller", "copiable", "colors", "supertypes", "types", "subtypes", "abilities", "keywords")


class _Effect:
    """One continuous effect during one pass through the layers."""

    __slots__ = ("affected", "ctx", "from_object", "order", "static")

    def __init__(self, static: Static, ctx: Context, timestamp: int, from_object: bool) -> None:
        self.static, self.ctx, self.from_object = static, ctx, from_object
        self.order = (not static.defining, timestamp)  # CR 613.3
        self.affected: Sequence[GameObject] | None = None

    def reach(self) -> Sequence[GameObject]:
        """What it would apply to now. Once it has begun to apply, that is settled (CR 613.6)."""
        if self.affected is not None:
            return self.affected
        static, ctx = self.static, self.ctx
        if self.from_object:
            if static not in ctx.source.abilities.statics:
                return ()
            ctx.you = ctx.source.controller
        if static.condition is not None and not static.condition(ctx):
            return ()
        return [obj for obj in static.affects(ctx) if obj.live]


def refresh(game: GameState) -> None:
    """Bring characteristics and the index up to date. With no continuous effects in play, this costs nothing."""
    if game.stale & Facet.RULES:
        game.statics = [obj for obj in (*game.battlefield, *game.elsewhere) if obj.face.printed[-1].statics]
    if game.changed and not game.stale & ~Facet.RULES:
        _apply_to_changed(game)
    if game.stale & ~Facet.RULES or game.layers_unsteady:
        effects = _apply_layers(game)
        game.changed, game.stale, game.frozen, game.selections = [], game.stale & Facet.RULES, None, {}
        game.layers_unsteady = not all(are_steady(obj.abilities) for obj in game.statics)
        game.layers_pointwise = not game.layers_unsteady and _are_pointwise(game, effects)
    if game.lasting:
        end_lapsed(game)
        if game.stale & ~Facet.RULES:
            refresh(game)
    if game.stale & Facet.RULES:
        game.standing = _index(game)
        game.stale &= ~Facet.RULES


def _are_pointwise(game: GameState, effects: list[_Effect]) -> bool:
    """A hone counter on one permanent changes another (CR 122.1j)."""
    return all(is_pointwise(e.static) for e in effects) and not any("hone" in obj.counters for obj in game.touched)


def _apply_to_changed(game: GameState) -> None:
    """Apply the layers as though nothing else were on the battlefield, if that comes to the same."""
    changed, board = dict.fromkeys(game.changed), game.battlefield
    permanents = [obj for obj in changed if obj.live]
    if not game.layers_pointwise or any(obj.attached_to or obj not in board for obj in permanents):
        game.stale |= Facet.EFFECTS
        return
    game.battlefield = permanents
    try:
        _apply_layers(game, changed.keys())
    finally:  # a size limit may stop the game here
        game.battlefield, game.changed = board, []
    game.drop_selections_of(permanents)


def _apply_layers(game: GameState, only: KeysView[GameObject] | None = None) -> list[_Effect]:
    reset = [*game.touched] if only is None else [obj for obj in only if obj in game.touched]
    before = {obj: (obj.controller, obj.abilities) for obj in reset if obj.live}
    for obj in reset:
        del game.touched[obj]
    for obj in before:
        obj.wear(obj.face)
        obj.controller = obj.base_controller
    effects = [
        _Effect(static, ctx, timestamp, False)
        for static, ctx, _, timestamp, _ in game.lasting
        if isinstance(static, Static) and (only is None or not only.isdisjoint(static.affects(ctx)))
    ]
    gathered: set[tuple[Static, GameObject, int]] = set()
    effects += _gather(game, game.statics, gathered)
    if only is not None:
        for effect in effects:
            effect.affected = [obj for obj in effect.reach() if obj in only]
    with_counters = [obj for obj in game.battlefield if obj.counters]
    touched = dict.fromkeys(with_counters)
    layers = _by_layer(effects)
    for layer in _LAYERS if effects or with_counters else ():
        if layer in layers:
            _apply_layer(layer, layers[layer], touched)
        if layer is _ABILITY:
            for obj in with_counters:
                for kind in obj.counters.keys() & _KEYWORD_COUNTERS.keys():
                    _KEYWORD_COUNTERS[kind].apply(Context(game, obj, obj.controller), obj)
        elif layer is _SIZE:
            for obj in with_counters:
                for kind, count in obj.counters.items():
                    power, toughness = _counter_size(kind)
                    obj.power += power * count
                    obj.toughness += toughness * count
                host = obj.attached_to
                if (
                    "hone" in obj.counters
                    and "Equipment" in obj.subtypes
                    and isinstance(host, GameObject)
                    and host.live
                ):
                    host.power += obj.counters["hone"]  # CR 122.1j
                    touched[host] = None
        # Copied and granted static abilities take effect in the layers that are left.
        while layer in layers and layer in _GIVE_ABILITIES and (gained := _gather(game, list(touched), gathered)):
            for effect in gained:  # CR 613.7a
                given_at = [giver.order[1] for giver in layers[layer] if _gives(giver, effect)]
                effect.order = (effect.order[0], max([effect.order[1], *given_at]))
            effects += gained
            layers = _by_layer(effects)
            _apply_layer(layer, _by_layer(gained).get(layer, []), touched)  # one that was granted can grant in turn
    game.touched |= touched
    for obj in {**before, **touched}:
        controller, abilities = before.get(obj) or (obj.base_controller, obj.face.printed[-1])
        if obj.controller is not controller:
            game.stale |= Facet.RULES
            obj.summoning_sick = True  # CR 302.6
            obj.control_changed_at = game.next_id()
            obj.attacking, obj.blocking = None, ()  # CR 506.4
        if obj.abilities is not abilities and obj.abilities.standing != abilities.standing:
            game.stale |= Facet.RULES
        if obj.zone in obj.abilities.elsewhere and obj not in game.elsewhere:
            game.elsewhere.append(obj)
        if obj.abilities.statics and obj not in game.statics:
            game.statics.append(obj)
    return effects


def _gather(game: GameState, objects: Sequence[GameObject], seen: set[tuple[Static, GameObject, int]]) -> list[_Effect]:
    effects = []
    for obj in objects:
        statics = obj.abilities.statics
        for position, static in enumerate(statics):
            instance = (static, obj, statics[:position].count(static))
            if obj.live and obj.zone in static.zones and instance not in seen:
                seen.add(instance)
                effects.append(_Effect(static, Context(game, obj, obj.controller), obj.timestamp, True))
    return effects


def _gives(giver: _Effect, given: _Effect) -> bool:
    """Whether `giver` made the static ability that `given` comes from."""
    return given.ctx.source in (giver.affected or ()) and any(
        isinstance(change, CopyOf) or (isinstance(change, Gain) and given.static in change.abilities)
        for change in giver.static.changes
    )


def _by_layer(effects: list[_Effect]) -> dict[Layer, list[_Effect]]:
    layers: dict[Layer, list[_Effect]] = {}
    for effect in sorted(effects, key=attrgetter("order")):
        for layer in {change.layer for change in effect.static.changes}:
            layers.setdefault(layer, []).append(effect)
    return layers


def _apply_layer(layer: Layer, effects: list[_Effect], touched: dict[GameObject, None]) -> None:
    left = list(effects)
    may_depend = len(left) > 1 and layer <= _ABILITY
    if may_depend and layer is _ABILITY:
        may_depend = not all(gives_blindly(one.static) if one.from_object else only_gives(one.static) for one in left)
    while left:
        effect = _next_independent(layer, left) if may_depend and len(left) > 1 else left[0]
        left.remove(effect)
        effect.affected = effect.reach()
        touched.update(dict.fromkeys(effect.affected))
        _apply(effect, layer, effect.affected)


def _apply(effect: _Effect, layer: Layer, objects: Sequence[GameObject]) -> None:
    changes: list[Change] = [change for change in effect.static.changes if change.layer is layer]
    for obj in objects:
        for change in changes:
            change.apply(effect.ctx, obj)


def _next_independent(layer: Layer, effects: list[_Effect]) -> _Effect:
    """The earliest effect that waits for no other, or the earliest of all in a loop (CR 613.8b)."""
    for effect in effects:
        if not effect.from_object or effect.affected is not None:
            return effect
        peers = [other for other in effects if other is not effect and other.static.defining == effect.static.defining]
        if not any(_depends(effect, other, layer) and not _depends(other, effect, layer) for other in peers):
            return effect
    return effects[0]


def _depends(effect: _Effect, other: _Effect, layer: Layer) -> bool:
    """Whether applying `other` would change whether `effect` exists, what it reaches or whom it serves (CR 613.8a)."""

    def outlook() -> object:
        return effect.reach(), effect.from_object and layer is Layer.CONTROL and effect.ctx.source.controller

    before, objects = outlook(), other.reach()
    saved = [(obj, name, getattr(obj, name)) for obj in objects for name in _CHARACTERISTICS]
    _apply(other, layer, objects)
    after = outlook()
    for obj, name, value in saved:
        setattr(obj, name, value)
    return before != after


@cache
def _counter_size(kind: str) -> tuple[int, int]:
    """CR 122.1a"""
    power, slash, toughness = kind.partition("/")
    return (int(power), int(toughness)) if slash else (0, 0)


def _index(game: GameState) -> Index:
    index: Index = {}
    for obj in (*game.battlefield, *game.elsewhere):
        for position, ability in enumerate(obj.abilities.standing):
            if obj.zone in ability.zones:
                entry = (
                    ability,
                    Context(game, obj, obj.controller if obj.zone == BATTLEFIELD else obj.base_controller),
                )
                if ability.link:
                    entry[1].link, entry[1].instance = ability.link, obj.abilities.standing[:position].count(ability)
                for key in ability.index_keys():
                    index.setdefault(key, []).append(entry)
    for effect in game.lasting:
        if not isinstance(effect.ability, Static):
            for key in effect.ability.index_keys():
                index.setdefault(key, []).append((effect.ability, effect.ctx))
    return index
