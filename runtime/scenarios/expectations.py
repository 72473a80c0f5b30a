"""Holding a game to what a scenario expects."""

from typing import assert_never

from cardc.runtime.model.abilities import Triggered
from cardc.runtime.model.objects import GameObject
from cardc.runtime.model.state import GameState
from cardc.runtime.priority import priority_actions
from cardc.runtime.scenarios.failure import Failure
from cardc.runtime.scenarios.naming import fold, is_named, player_named, shown
from cardc.runtime.scenarios.plays import actions_for
from cardc.terms import scenario as model
from cardc.terms.words import BATTLEFIELD, STACK, Zone


def verify(state: GameState, check: model.Check) -> None:
    holds, expected, actual = _compare(state, check.that)
    if not holds:
        raise Failure(f"expected {expected}, but found {actual}", check.place)


def _compare(state: GameState, that: model.Expectation) -> tuple[bool, str, object]:
    match that:
        case model.Life(player, total):
            life = player_named(state, player).life
            return life == total, f"{player} at {total} life", life
        case model.Count():
            return _count(state, that)
        case model.Permanent(name, controller):
            wanted = _traits(that)
            found = [_traits(that, obj) for obj in _objects(state, BATTLEFIELD, controller, name)]
            actual = "; ".join(dict.fromkeys(map(_listed, found))) or "no permanent of that name"
            return wanted in found, f"{name} with {_listed(wanted)}", actual
        case model.PlayerCounters(player, kind, total):
            held = player_named(state, player).counters.get(kind, 0)
            return held == total, f"{player} to have {total} {kind} counters", held
        case model.Attached(player, name, to, holds):
            hosts = _objects(state, BATTLEFIELD, player, to)
            attached = any(obj.attached_to in hosts for obj in _objects(state, BATTLEFIELD, None, name))
            return _whether(f"{name} is attached to {player}'s {to}", holds, attached)
        case model.Outcome(player, result, holds):
            lost = player_named(state, player).lost
            return _whether(f"{player} has {result}", holds, lost if result == "lost" else state.over and not lost)
        case model.Can(player, play, holds):
            able = bool(actions_for(play, priority_actions(state, player_named(state, player))))
            return _whether(f"{player} can {play.verb} {play.card}", holds, able)
        case model.StackHolds(objects):
            stack = state.stack[::-1]
            same = len(stack) == len(objects) and all(map(_is_stacked, stack, objects))
            return same, f"the stack to hold {_stack(list(objects))}", _stack([_stacked(obj) for obj in stack])
        case _:
            assert_never(that)


def _whether(claim: str, expected: bool, actual: bool) -> tuple[bool, str, object]:
    return expected == actual, f'"{claim}" to be {str(expected).lower()}', f"it {str(actual).lower()}"


def _objects(state: GameState, zone: Zone, player: str | None, name: str | None) -> list[GameObject]:
    if zone in (BATTLEFIELD, STACK):
        shared = state.battlefield if zone == BATTLEFIELD else state.stack
        found = [obj for obj in shared if player in (None, obj.controller.name)]
    else:
        found = [obj for one in state.players if player in (None, one.name) for obj in one.zones.get(zone, ())]
    return found if name is None else [obj for obj in found if obj.ability is None and is_named(obj, name)]


def _count(state: GameState, that: model.Count) -> tuple[bool, str, object]:
    named = _objects(state, that.zone, that.player, that.name)
    total = sum(that.tapped in (None, obj.tapped) and that.token in (None, obj.token) for obj in named)
    qualities = {"tapped ": that.tapped, "untapped ": that.tapped is False, "token ": that.token}
    kind = "".join(word for word, applies in {**qualities, "nontoken ": that.token is False}.items() if applies)
    where = f"{that.player}'s {that.zone}" if that.player else f"the {that.zone}"
    present = ", ".join(dict.fromkeys(map(shown, _objects(state, that.zone, that.player, None)))) or "nothing"
    holds = total >= that.total if that.or_more else total == that.total
    return holds, f"{that.total} {kind}{that.name or 'cards'} in {where}", f"{total} (it holds {present})"


def _traits(that: model.Permanent, obj: GameObject | None = None) -> dict[str, object]:
    """The traits that are asked about: as expected, or as `obj` has them."""
    asked = [name for name in ("power", "toughness", "tapped", "damage") if getattr(that, name) is not None]
    traits: dict[str, object] = {name: getattr(obj or that, name) for name in asked}
    traits |= {f"{kind} counters": obj.counter_count(kind) if obj else n for kind, n in that.counters.items()}
    traits |= {word: fold(word) in map(fold, obj.keywords) if obj else has for word, has in that.keywords.items()}
    for word, has in that.types.items():
        traits[word] = fold(word) in map(fold, (*obj.supertypes, *obj.types, *obj.subtypes)) if obj else has
    return traits | {f"color {word}": word in obj.colors if obj else has for word, has in that.colors.items()}


def _listed(traits: dict[str, object]) -> str:
    return ", ".join(
        f"{name} {value}" if not isinstance(value, bool) else name if value else f"not {name}"
        for name, value in traits.items()
    )


def _stacked(obj: GameObject) -> model.Stacked:
    if obj.ability is None:
        return model.Stacked("spell", obj.name)
    return model.Stacked("trigger" if isinstance(obj.ability, Triggered) else "ability", shown(obj), obj.ability.text)


def _is_stacked(obj: GameObject, wanted: model.Stacked) -> bool:
    actual = _stacked(obj)
    return actual.kind == wanted.kind and is_named(obj, wanted.name) and fold(wanted.text) in fold(actual.text)


def _stack(objects: list[model.Stacked]) -> str:
    prefixes = {"spell": "", "trigger": "a trigger of ", "ability": "an ability of "}
    described = [prefixes[kind] + name + (f' "{text}"' if text else "") for kind, name, text in objects]
    return ", ".join(described) or "nothing"
