"""Whether what a scenario expects is so."""

from typing import assert_never

from cardc.runtime.model.abilities import Triggered
from cardc.runtime.model.objects import GameObject
from cardc.runtime.model.state import GameState
from cardc.runtime.scenarios.naming import fold, is_named, player_named, shown
from cardc.runtime.scenarios.possibility import is_possible
from cardc.terms import scenario as model
from cardc.terms.words import BATTLEFIELD, STACK, Zone


def holds(state: GameState, that: model.Expectation) -> bool:
    match that:
        case model.Count():
            total = count(state, that)
            return total >= that.total if that.or_more else total == that.total
        case model.Permanent():
            return any(observed(that, obj) == that for obj in objects_in(state, BATTLEFIELD, that.player, that.name))
        case model.Life(player, total):
            return player_named(state, player).life == total
        case model.PlayerCounters(player, kind, total):
            return player_named(state, player).counters.get(kind, 0) == total
        case model.Attached(player, name, to, expected):
            hosts = [*objects_in(state, BATTLEFIELD, player, to), *(one for one in state.players if is_named(one, to))]
            return expected == any(obj.attached_to in hosts for obj in objects_in(state, BATTLEFIELD, None, name))
        case model.Outcome(player, result, expected):
            who = player_named(state, player)
            return expected == (who.lost if result == "lost" else state.winner is who)
        case model.Drawn(expected):
            return expected == state.is_drawn
        case model.Can(player, play, expected):
            return expected == is_possible(play, state, player_named(state, player))
        case model.StackHolds(objects):
            return len(state.stack) == len(objects) and all(map(_is_stacked, reversed(state.stack), objects))
        case _:
            assert_never(that)


def objects_in(state: GameState, zone: Zone, player: str | None, name: str | None) -> list[GameObject]:
    if zone in (BATTLEFIELD, STACK):
        shared = state.battlefield if zone == BATTLEFIELD else state.stack
        found = [obj for obj in shared if player in (None, obj.controller.name)]
    else:
        found = [obj for one in state.players if player in (None, one.name) for obj in one.zones.get(zone, ())]
    return found if name is None else [obj for obj in found if obj.ability is None and is_named(obj, name)]


def count(state: GameState, that: model.Count) -> int:
    found = objects_in(state, that.zone, that.player, that.name)
    if that.tapped is not None:
        found = [obj for obj in found if obj.tapped == that.tapped]
    return len(found) if that.token is None else sum(obj.token == that.token for obj in found)


def observed(that: model.Permanent, obj: GameObject) -> model.Permanent:
    """The traits that are asked about, as `obj` has them."""
    keywords = {*map(fold, obj.keywords)}
    types = {*map(fold, (*obj.supertypes, *obj.types, *obj.subtypes))}
    return model.Permanent(
        that.name,
        that.player,
        None if that.power is None else obj.power,
        None if that.toughness is None else obj.toughness,
        None if that.tapped is None else obj.tapped,
        None if that.damage is None else obj.damage,
        {kind: obj.counter_count(kind) for kind in that.counters},
        {word: fold(word) in keywords for word in that.keywords},
        {word: fold(word) in types for word in that.types},
        {word: word in obj.colors for word in that.colors},
    )


def stacked(obj: GameObject) -> model.Stacked:
    if obj.ability is None:
        return model.Stacked("spell", obj.name)
    return model.Stacked("trigger" if isinstance(obj.ability, Triggered) else "ability", shown(obj), obj.ability.text)


def _is_stacked(obj: GameObject, wanted: model.Stacked) -> bool:
    actual = stacked(obj)
    return actual.kind == wanted.kind and is_named(obj, wanted.name) and fold(wanted.text) in fold(actual.text)
