"""Holding a game to what a scenario expects."""

from typing import NamedTuple, assert_never

from cardc.runtime.model.state import GameState
from cardc.runtime.scenarios.facts import count, holds, objects_in, observed, stacked
from cardc.runtime.scenarios.failure import Failure
from cardc.runtime.scenarios.naming import player_named, shown, spoken
from cardc.terms import scenario as model
from cardc.terms.words import BATTLEFIELD, COLOR_NAMES, STACK


class _Traits(NamedTuple):
    """What a permanent is, and what it has, in words."""

    being: list[str]
    having: list[str]


def verify(state: GameState, check: model.Check) -> None:
    if not holds(state, check.that):
        expected, actual = _contrast(state, check.that)
        raise Failure(f"expected {expected}, but {actual}{_unresolved(state, check)}", check.place)


def _unresolved(state: GameState, check: model.Check) -> str:
    """What had yet to resolve, which is the likeliest cause, and for an author how to let it."""
    if not state.stack or isinstance(check.that, model.StackHolds):
        return ""
    were, them = ("was", "it") if len(state.stack) == 1 else ("were", "them")
    fact = f"; {_stack([stacked(obj)._replace(text='') for obj in state.stack[::-1]])} {were} still on the stack"
    if not check.place or state.over:
        return fact
    return f"{fact}. To let {them} resolve, put `A waits` before this line, or move the line out level with `turn`"


def _contrast(state: GameState, that: model.Expectation) -> tuple[str, str]:
    """For one that does not hold: what was expected, and a clause for what is so."""
    match that:
        case model.Life(player, total):
            return f"{player} at {total} life", f"found {player_named(state, player).life}"
        case model.Count():
            return _count(state, that)
        case model.Permanent(name, controller):
            found = [_traits(observed(that, obj)) for obj in objects_in(state, BATTLEFIELD, controller, name)]
            subject = "it" if len(found) == 1 else "one"
            actual = ", and ".join(dict.fromkeys(f"{subject} {_said(traits, 'is', 'has')}" for traits in found))
            name = f"{controller}'s {name}" if controller else name
            expected = f"{name} {_said(_traits(that), 'to be', 'to have') or 'on the battlefield'}"
            return expected, actual or "found no permanent of that name"
        case model.PlayerCounters(player, kind, total):
            held = player_named(state, player).counters.get(kind, 0)
            return f"{player} to have {_counted(total, f'{kind} counter')}", f"found {held}"
        case model.Attached(player, name, to, wanted):
            host = f"{player}'s {to}" if player else spoken(to)
            return _whether(spoken(name), f"be attached to {host}", "it is", wanted)
        case model.Outcome(player, result, wanted):
            return _whether(player, f"have {result}", "they have", wanted)
        case model.Drawn(wanted):
            return _whether("the game", "be a draw", "it is", wanted)
        case model.Can(player, play, wanted):
            verb = {"use": "activate", "play_land": "play"}.get(play.verb, play.verb)
            how = f" with {play.keyword}" if play.keyword else ""
            how += f" targeting {', '.join(map(spoken, play.targets))}" if play.targets else ""
            return _whether(player, f"be able to {verb} {spoken(play.card)}{how}", "they are", wanted)
        case model.StackHolds(objects):
            expected = f"the stack to hold {_stack(list(objects))}" if objects else "the stack to be empty"
            return expected, f"found {_stack([stacked(obj) for obj in state.stack[::-1]])}"
        case _:
            assert_never(that)


def _whether(subject: str, claim: str, echo: str, wanted: bool) -> tuple[str, str]:
    return (f"{subject} to {claim}", f"{echo} not") if wanted else (f"{subject} not to {claim}", echo)


def _counted(total: int, noun: str) -> str:
    return f"{total or 'no'} {noun}{'' if total == 1 else 's'}"


def _count(state: GameState, that: model.Count) -> tuple[str, str]:
    qualities = {"tapped ": that.tapped, "untapped ": that.tapped is False, "token ": that.token}
    kind = "".join(word for word, applies in {**qualities, "nontoken ": that.token is False}.items() if applies)
    if that.zone in (BATTLEFIELD, STACK):
        where = f"on {that.player}'s side of the {that.zone}" if that.player else f"on the {that.zone}"
    else:
        where = f"in {that.player}'s {that.zone}" if that.player else f"in either player's {that.zone}"
    present = ", ".join(dict.fromkeys(map(shown, objects_in(state, that.zone, that.player, None)))) or "nothing"
    what = f"{that.total or 'no'} {kind}{that.name}" if that.name else _counted(that.total, f"{kind}card")
    return f"{'at least ' if that.or_more else ''}{what} {where}", f"found {count(state, that)} (it holds {present})"


def _traits(that: model.Permanent) -> _Traits:
    being, having = [], []
    if that.power is not None and that.toughness is not None:
        being.append(f"{that.power}/{that.toughness}")
    else:
        having += [f"{n} {getattr(that, n)}" for n in ("power", "toughness") if getattr(that, n) is not None]
    if that.tapped is not None:
        being.append("tapped" if that.tapped else "untapped")
    if that.damage is not None:
        having.append(f"{that.damage or 'no'} damage")
    having += [_counted(n, f"{kind} counter") for kind, n in that.counters.items()]
    having += [word if has else f"no {word}" for word, has in that.keywords.items()]
    having += [f"{'the' if has else 'no'} type {word}" for word, has in that.types.items()]
    for word, has in that.colors.items():
        name = next((name for color, name in COLOR_NAMES.items() if color == word), word)
        being.append(name if has else f"not {name}")
    return _Traits(being, having)


def _said(traits: _Traits, be: str, have: str) -> str:
    return " and ".join(f"{verb} {', '.join(words)}" for verb, words in zip((be, have), traits, strict=True) if words)


def _stack(objects: list[model.Stacked]) -> str:
    prefixes = {"spell": "", "trigger": "a trigger of ", "ability": "an ability of "}
    described = [prefixes[kind] + spoken(name) + (f' "{text}"' if text else "") for kind, name, text in objects]
    return ", ".join(described) or "nothing"
