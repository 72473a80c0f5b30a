"""Keeping characteristics up to date (CR 613), and the index of standing abilities that follows from them."""

from bisect import insort
from contextlib import suppress
from functools import lru_cache
from operator import attrgetter

from cardc.runtime.effects.durations import end_lapsed
from cardc.runtime.effects.layer_pass import Pass
from cardc.runtime.effects.layer_patch import Before, Entangled, Patch
from cardc.runtime.model.abilities import Abilities, Standing, Static, reads_of
from cardc.runtime.model.context import Context
from cardc.runtime.model.objects import GameObject
from cardc.runtime.model.state import GameState, Index
from cardc.terms.facets import Facet, joined
from cardc.terms.words import BATTLEFIELD, STACK, Zone

_ALWAYS_WATCHED = Facet.EFFECTS | Facet.LASTING | Facet.RULES
_BY_ID, _STANDING = attrgetter("id"), attrgetter("abilities.standing")


def refresh(game: GameState) -> None:
    """Work out what follows from all that has changed. What nothing reads costs nothing."""
    stale = game.stale | Facet.UNLISTED
    while stale & game.watched or game.changed:
        changed, game.changed, game.stale = game.changed, [], stale & Facet.RULES
        if changed or stale & (game.layers_read | Facet.EFFECTS | Facet.LASTING):
            stale |= _update_layers(game, stale, changed)
        if stale & Facet.LASTING:
            game.durations_read = _read_by_durations(game)
        game.watched = game.layers_read | game.durations_read | _ALWAYS_WATCHED
        if stale & game.durations_read:
            end_lapsed(game)
        if game.stale == Facet.RULES:
            game.standing, game.stale = _index(game), Facet.NOTHING
        if not game.stale:
            return
        stale = game.stale | Facet.UNLISTED


def rebuild(game: GameState) -> None:
    """Work out every cache from the position alone, which stays as it is."""
    owned = [obj for player in game.players for zone in player.zones.values() for obj in zone]
    others = [*owned, *(obj for obj in game.stack if obj.ability is None)]
    game.spells = [obj for obj in others if obj.zone == STACK]
    game.strays = [obj for obj in owned if obj.token and not obj.lingers]
    game.elsewhere = sorted((obj for obj in others if obj.zone in obj.face.printed[-1].elsewhere), key=_BY_ID)
    game.touched = dict.fromkeys((*game.battlefield, *others))
    _apply_all(game, {})
    for obj in game.touched:
        _note_elsewhere(game, obj)
    game.standing, game.durations_read = _index(game), _read_by_durations(game)
    game.watched = game.layers_read | game.durations_read | _ALWAYS_WATCHED
    game.stale, game.changed, game.screens = Facet.NOTHING, [], {}


def _update_layers(game: GameState, stale: int, changed: list[GameObject]) -> int:
    """Returns the facets that this may have changed in turn."""
    before: Before = {}
    written = None
    if game.layering is not None and not stale & Facet.EFFECTS:
        patch = Patch(game, game.layering, stale, changed, before)
        with suppress(Entangled):
            patch.run()
            written, game.layers_read = patch.stale | Facet.SIZE, game.layering.read
    if written is None:
        game.touched.update(dict.fromkeys(changed))
        _apply_all(game, before)
        written = Facet.CHARACTERISTICS | Facet.CONTROL
    for obj, (controller, abilities) in before.items():
        if obj.controller is not controller:
            obj.summoning_sick = True  # CR 302.6
            obj.control_changed_at = game.next_id()
            obj.attacking, obj.blocking = None, ()  # CR 506.4
            game.stale |= Facet.RULES | Facet.COMBAT
        if obj.abilities is not abilities:
            game.frozen = None
            if obj.zone != BATTLEFIELD:
                game.screens = {}
            if obj.abilities.standing != abilities.standing:
                game.stale |= Facet.RULES
            _note_elsewhere(game, obj)
    return written


def _apply_all(game: GameState, before: Before) -> None:
    """`before` gains the objects that this may change, as they were."""
    reset = [obj for obj in game.touched if obj.live]
    for obj in reset:
        before.setdefault(obj, (obj.controller, obj.abilities))
    whole, game.layering = Pass(game), None
    game.touched, game.frozen, game.selections = whole.touched, None, {}
    whole.run(reset)
    for obj in whole.touched:
        before.setdefault(obj, (obj.base_controller, obj.face.printed[-1]))
    game.layering, game.layers_read = whole.layering, whole.layering.read


def _note_elsewhere(game: GameState, obj: GameObject) -> None:
    if obj.zone in obj.abilities.elsewhere and obj not in game.elsewhere:
        insort(game.elsewhere, obj, key=_BY_ID)


def _read_by_durations(game: GameState) -> int:
    return joined([reads_of(effect.until) | Facet.LASTING for effect in game.lasting if callable(effect.until)])


@lru_cache(4096)
def _to_index(abilities: Abilities, zone: Zone) -> list[tuple[Standing, str, int, tuple[object, ...]]]:
    """Those that work in the zone, each with its link, which instance of it this is, and its keys."""
    standing = abilities.standing
    return [
        (one, one.link, standing[:position].count(one), one.indexed_under)
        for position, one in enumerate(standing)
        if zone in one.zones
    ]


def _index(game: GameState) -> Index:
    index: Index = {}
    for obj in filter(_STANDING, game.battlefield + game.elsewhere):
        you = obj.controller if obj.zone == BATTLEFIELD else obj.base_controller
        for ability, link, instance, keys in _to_index(obj.abilities, obj.zone):
            entry = ability, (ctx := Context(game, obj, you))
            if link:
                ctx.link, ctx.instance = link, instance
            for key in keys:
                if key in index:
                    index[key].append(entry)
                else:
                    index[key] = [entry]
    for effect in game.lasting:
        if not isinstance(effect.ability, Static):
            for key in effect.ability.indexed_under:
                index.setdefault(key, []).append((effect.ability, effect.ctx))
    return index
