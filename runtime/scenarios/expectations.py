"""Holding a game to what a scenario expects."""

from typing import NamedTuple, assert_never

from cardc.runtime.model.abilities import Triggered
from cardc.runtime.model.objects import GameObject
from cardc.runtime.model.state import GameState
from cardc.runtime.priority import priority_actions
from cardc.runtime.scenarios.failure import Failure
from cardc.runtime.scenarios.naming import fold, is_named, player_named, shown
from cardc.runtime.scenarios.plays import actions_for
from cardc.terms import scenario as model
from cardc.terms.words import BATTLEFIELD, COLOR_NAMES, STACK, Zone


class _Traits(NamedTuple):
    """What a permanent is, and what it has, in words."""

    being: list[str]
    having: list[str]


def verify(state: GameState, check: model.Check) -> None:
    holds, expected, actual = _compare(state, check.that)
    if not holds:
        raise Failure(f"expected {expected}, but {actual}{_unresolved(state, check)}", check.place)


def _unresolved(state: GameState, check: model.Check) -> str:
    """What had yet to resolve, which is the likeliest cause, and for an author how to let it."""
    if not state.stack or isinstance(check.that, model.StackHolds):
        return ""
    were, them = ("was", "it") if len(state.stack) == 1 else ("were", "them")
    fact = f"; {_stack([_stacked(obj)._replace(text='') for obj in state.stack[::-1]])} {were} still on the stack"
    if not check.place or state.over:
        return fact
    return f"{fact}. To let {them} resolve, put `A waits` before this line, or move the line out level with `turn`"


def _compare(state: GameState, that: model.Expectation) -> tuple[bool, str, str]:
    """Whether it holds, what was expected, and a clause for what is so."""
    match that:
        case model.Life(player, total):
            life = player_named(state, player).life
            return life == total, f"{player} at {total} life", f"found {life}"
        case model.Count():
            return _count(state, that)
        case model.Permanent(name, controller):
            wanted = _traits(that)
            found = [_traits(that, obj) for obj in _objects(state, BATTLEFIELD, controller, name)]
            subject = "it" if len(found) == 1 else "one"
            actual = ", and ".join(dict.fromkeys(f"{subject} {_said(traits, 'is', 'has')}" for traits in found))
            expected = f"{name} {_said(wanted, 'to be', 'to have') or 'on the battlefield'}"
            return wanted in found, expected, actual or "found no permanent of that name"
        case model.PlayerCounters(player, kind, total):
            held = player_named(state, player).counters.get(kind, 0)
            return held == total, f"{player} to have {_counted(total, f'{kind} counter')}", f"found {held}"
        case model.Attached(player, name, to, holds):
            hosts = _objects(state, BATTLEFIELD, player, to)
            attached = any(obj.attached_to in hosts for obj in _objects(state, BATTLEFIELD, None, name))
            return _whether(name, f"be attached to {player}'s {to}", "it is", holds, attached)
        case model.Outcome(player, result, holds):
            lost = player_named(state, player).lost
            happened = lost if result == "lost" else state.over and not lost
            return _whether(player, f"have {result}", "they have", holds, happened)
        case model.Can(player, play, holds):
            able = bool(actions_for(play, priority_actions(state, player_named(state, player))))
            verb = {"use": "activate", "play_land": "play"}.get(play.verb, play.verb)
            return _whether(player, f"be able to {verb} {play.card}", "they are", holds, able)
        case model.StackHolds(objects):
            stack = state.stack[::-1]
            same = len(stack) == len(objects) and all(map(_is_stacked, stack, objects))
            expected = f"the stack to hold {_stack(list(objects))}" if objects else "the stack to be empty"
            return same, expected, f"found {_stack([_stacked(obj) for obj in stack])}"
        case _:
            assert_never(that)


def _whether(subject: str, claim: str, echo: str, expected: bool, actual: bool) -> tuple[bool, str, str]:
    return expected == actual, f"{subject} {'' if expected else 'not '}to {claim}", echo if actual else f"{echo} not"


def _counted(total: int, noun: str) -> str:
    return f"{total or 'no'} {noun}{'' if total == 1 else 's'}"


def _objects(state: GameState, zone: Zone, player: str | None, name: str | None) -> list[GameObject]:
    if zone in (BATTLEFIELD, STACK):
        shared = state.battlefield if zone == BATTLEFIELD else state.stack
        found = [obj for obj in shared if player in (None, obj.controller.name)]
    else:
        found = [obj for one in state.players if player in (None, one.name) for obj in one.zones.get(zone, ())]
    return found if name is None else [obj for obj in found if obj.ability is None and is_named(obj, name)]


def _count(state: GameState, that: model.Count) -> tuple[bool, str, str]:
    named = _objects(state, that.zone, that.player, that.name)
    total = sum(that.tapped in (None, obj.tapped) and that.token in (None, obj.token) for obj in named)
    qualities = {"tapped ": that.tapped, "untapped ": that.tapped is False, "token ": that.token}
    kind = "".join(word for word, applies in {**qualities, "nontoken ": that.token is False}.items() if applies)
    if that.zone in (BATTLEFIELD, STACK):
        where = f"on {that.player}'s side of the {that.zone}" if that.player else f"on the {that.zone}"
    else:
        where = f"in {that.player}'s {that.zone}" if that.player else f"in either player's {that.zone}"
    present = ", ".join(dict.fromkeys(map(shown, _objects(state, that.zone, that.player, None)))) or "nothing"
    holds = total >= that.total if that.or_more else total == that.total
    what = f"{that.total or 'no'} {kind}{that.name}" if that.name else _counted(that.total, f"{kind}card")
    return holds, f"{'at least ' if that.or_more else ''}{what} {where}", f"found {total} (it holds {present})"


def _traits(that: model.Permanent, obj: GameObject | None = None) -> _Traits:
    """The traits that are asked about: as expected, or as `obj` has them."""
    source, being, having = obj or that, [], []
    if that.power is not None and that.toughness is not None:
        being.append(f"{source.power}/{source.toughness}")
    else:
        having += [f"{n} {getattr(source, n)}" for n in ("power", "toughness") if getattr(that, n) is not None]
    if that.tapped is not None:
        being.append("tapped" if source.tapped else "untapped")
    if that.damage is not None:
        having.append(f"{source.damage or 'no'} damage")
    having += [_counted(obj.counter_count(kind) if obj else n, f"{kind} counter") for kind, n in that.counters.items()]
    for word, has in that.keywords.items():
        has = fold(word) in map(fold, obj.keywords) if obj else has
        having.append(word if has else f"no {word}")
    for word, has in that.types.items():
        has = fold(word) in map(fold, (*obj.supertypes, *obj.types, *obj.subtypes)) if obj else has
        having.append(f"{'the' if has else 'no'} type {word}")
    for word, has in that.colors.items():
        name = next((name for color, name in COLOR_NAMES.items() if color == word), word)
        being.append(name if (word in obj.colors if obj else has) else f"not {name}")
    return _Traits(being, having)


def _said(traits: _Traits, be: str, have: str) -> str:
    return " and ".join(f"{verb} {', '.join(words)}" for verb, words in zip((be, have), traits, strict=True) if words)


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
