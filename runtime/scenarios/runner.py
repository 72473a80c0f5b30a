"""Giving a scenario its verdict."""

import heapq
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Literal, NamedTuple

from cardc.runtime.errors import CardError
from cardc.runtime.model.cards import Card
from cardc.runtime.scenarios.choosers import Answers, Chooser, Fork, Guesses
from cardc.runtime.scenarios.failure import Failure
from cardc.runtime.scenarios.playthrough import Playthrough
from cardc.terms.scenario import Scenario

MOST_REPLAYS = 256


class Verdict(NamedTuple):
    result: Literal["pass", "loose", "fail", "unsupported"]
    reason: str = ""


class _Route(NamedTuple):
    """A playthrough still to try. Routes sort nearest to the hints first."""

    overrides: int
    distance: int
    detours: tuple[tuple[int, int], ...]


def run(scenario: Scenario, cards: Mapping[str, Card]) -> Verdict:
    """`cards` holds those that compile, by full name."""
    if missing := [name for name in scenario.cards if name not in cards]:
        return Verdict("unsupported", f"does not compile: {'; '.join(missing)}")
    try:
        if not scenario.exact:
            return _search(scenario, cards)
        failure = _attempt(scenario, cards, Answers(scenario))
        return Verdict("fail", failure) if failure else Verdict("pass")
    except CardError as error:
        return Verdict("fail", str(error))
    except Exception as error:  # noqa: BLE001 - one scenario's crash must not hide the other verdicts
        return Verdict("fail", f"the runtime raised {type(error).__name__}: {error}")


def record(scenario: Scenario, cards: Mapping[str, Card]) -> str:
    """The log of the playthrough that a failure's reason speaks of, or nothing if the position cannot be laid out."""
    from cardc.runtime.recorder import Recorder

    recorders: list[Recorder] = []
    chooser = Answers(scenario) if scenario.exact else Guesses(scenario, {})
    try:
        Playthrough(scenario, cards, chooser, lambda state: recorders.append(Recorder(state))).play()
        ending = "the scenario passes"
    except Exception:  # noqa: BLE001 - `run` reports the cause; the log shows what led up to it
        ending = "the scenario fails here"
    return recorders[0].finish(ending) if recorders else ""


def _attempt(scenario: Scenario, cards: Mapping[str, Card], chooser: Chooser) -> str | None:
    try:
        Playthrough(scenario, cards, chooser).play()
    except Failure as failure:
        return str(failure)
    return None


def _search(scenario: Scenario, cards: Mapping[str, Card]) -> Verdict:
    routes, nearest = [_Route(0, 0, ())], ""
    for left in range(MOST_REPLAYS, -1, -1):
        if not routes:
            break
        route = routes.pop(0)
        chooser = Guesses(scenario, dict(route.detours))
        if (failure := _attempt(scenario, cards, chooser)) is None:
            return Verdict("loose", f"with every hint followed: {nearest}") if route.overrides else Verdict("pass")
        nearest = nearest or failure
        routes = heapq.nsmallest(left, chain(routes, _branches(route, chooser.forks)))
    return Verdict("fail", nearest)


def _branches(route: _Route, forks: Sequence[Fork]) -> Iterator[_Route]:
    """Branching only after the last detour reaches each route once."""
    first = route.detours[-1][0] + 1 if route.detours else 0
    for number, fork in enumerate(forks[first:], first):
        for option in range(1, min(fork.options, MOST_REPLAYS)):
            overrides = route.overrides + (0 < fork.hinted <= option)
            distance = route.distance + 2 + 2 * fork.payment + option.bit_length()
            yield _Route(overrides, distance, (*route.detours, (number, option)))
