"""Finds a target that nothing can be, such as "target noncreature creature" or "target tapped creature card"."""

from collections.abc import Iterator
from itertools import islice
from math import inf

from cardc.dsl.ast import qualities as q
from cardc.dsl.ast.amounts import Num
from cardc.dsl.ast.base import Quality
from cardc.dsl.ast.refs import Chosen, Each, Target, You

_MOST_READINGS = 64
_SPELL_TYPES = (q.IsType("Instant"), q.IsType("Sorcery"))
_IN_COMBAT = tuple(map(q.Status, ("attacking", "blocking", "blocked", "unblocked")))
_EXCLUSIVE = {
    (q.Status("attacking"), q.Status("blocking")): "no creature both attacks and blocks",  # CR 506.2
    (q.Status("blocked"), q.Status("unblocked")): "no creature is both blocked and unblocked",  # CR 509.1h
    (q.Status("monocolored"), q.Status("multicolored")): "nothing is both monocolored and multicolored",  # CR 105.2
    (q.Status("token"), q.Kind("card")): "a token is not a card",  # CR 111.6
    (q.IsType("Land"), q.Kind("spell")): "a land is never a spell",  # CR 305.9
}


def why_impossible(target: Target) -> str | None:
    """None unless every one of its alternatives is impossible."""
    reason = None
    for count, tests in enumerate(islice(_readings(target.quality), _MOST_READINGS), 1):
        if count == _MOST_READINGS or (reason := _contradiction(tests)) is None:
            return None
    return reason


def _readings(quality: Quality, before: tuple[Quality, ...] = ()) -> Iterator[tuple[Quality, ...]]:
    """Each way to take one side of every "or"."""
    parts = q.conjuncts(quality)
    index = next((n for n, part in enumerate(parts) if isinstance(part, q.AnyOf)), None)
    if index is None:
        yield (*before, *parts)
    elif isinstance(choice := parts[index], q.AnyOf):
        for option in choice.parts:
            yield from _readings(q.all_of(option, *parts[index + 1 :]), (*before, *parts[:index]))


def _contradiction(tests: tuple[Quality, ...]) -> str | None:
    if len(tests) == 1 and tests[0] not in _SPELL_TYPES:
        return None
    if any(isinstance(test, q.Not) and test.quality in tests for test in tests):
        return "it asks for a quality and for its opposite"
    for (one, other), reason in _EXCLUSIVE.items():
        if one in tests and other in tests:
            return reason
    colors = {test.color for test in tests if isinstance(test, q.IsColor)}
    if q.Status("colorless") in tests and (colors or {q.Status("monocolored"), q.Status("multicolored")} & {*tests}):
        return "nothing is both colorless and colored"  # CR 105.2c
    if q.Status("monocolored") in tests and len(colors) > 1:
        return "nothing monocolored has two colors"  # CR 105.2a
    for relation in (q.ControlledBy, q.OwnedBy):
        players = [test.player for test in tests if isinstance(test, relation)]
        opponents = [one for one in players if isinstance(one, Chosen | Each) and one.quality == q.Kind("opponent")]
        if opponents and You() in players:
            return "it has only one controller and one owner"
    return _misplaced(tests) or _out_of_range(tests)


def _misplaced(tests: tuple[Quality, ...]) -> str | None:
    zones = {test.zone for test in tests if isinstance(test, q.InZone)}
    if len(zones) > 1:
        return "nothing is in two zones"
    kinds = {test.kind for test in tests if isinstance(test, q.Kind)}
    elsewhere = bool(zones - {"battlefield"}) or "spell" in kinds
    if elsewhere and any(test in tests for test in (q.Status("tapped"), *_IN_COMBAT)):
        return "only a permanent can be tapped or in combat"  # CR 110.5d, 506.4
    is_permanent = "permanent" in kinds or not (kinds or elsewhere or any(isinstance(t, q.Among) for t in tests))
    if is_permanent and any(test in tests for test in _SPELL_TYPES):
        return "an instant or sorcery is never a permanent; say `spell` or `card`"  # CR 109.2, 110.4
    if q.Not(q.IsType("Creature")) in tests and any(test in tests for test in _IN_COMBAT):
        return "only a creature attacks or blocks"  # CR 506.3
    return None


def _out_of_range(tests: tuple[Quality, ...]) -> str | None:
    ranges: dict[str, tuple[float, float]] = {"mana_value": (0, inf)}
    for test in tests:
        if isinstance(test, q.HasStat) and isinstance(test.amount, Num):
            value, (low, high) = test.amount.value, ranges.get(test.stat, (-inf, inf))
            low = max(low, {">": value + 1, ">=": value, "==": value}.get(test.comparison, low))
            high = min(high, {"<": value - 1, "<=": value, "==": value}.get(test.comparison, high))
            if low > high:
                return f"no {test.stat.replace('_', ' ')} is in that range"
            ranges[test.stat] = low, high
    return None
