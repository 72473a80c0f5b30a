"""Giving a scenario its verdict."""

import heapq
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Literal, NamedTuple

from cardc.runtime.errors import CardError
from cardc.runtime.model.cards import Card
from cardc.runtime.scenarios.choosers import Answers, Fork, Guesses
from cardc.runtime.scenarios.failure import Failure
from cardc.runtime.scenarios.playthrough import Playthrough
from cardc.terms.scenario import Scenario

MOST_REPLAYS = 256
_Detours = tuple[tuple[int, int], ...]


class Verdict(NamedTuple):
    result: Literal["pass", "loose", "fail", "unsupported"]
    reason: str = ""


class _Route(NamedTuple):
    """A playthrough still to try. Routes sort nearest to the hints first."""

    overrides: int
    distance: int
    detours: _Detours
    since: int = 0
    """The decision from which it is played, as all before it is the same as in a route already tried."""


class _Replays:
    """Starts each route from where it parts from those already tried, which saves playing their beginning again."""

    def __init__(self, scenario: Scenario, cards: Mapping[str, Card]) -> None:
        self._scenario, self._cards = scenario, cards
        self._paused: dict[tuple[int, _Detours], tuple[Playthrough, Guesses]] = {}
        """By the decision that each is at and the detours that led there. They are only ever branched from."""

    def start(self, route: _Route) -> tuple[Playthrough, Guesses]:
        playthrough, chooser = self._latest_on(route)
        if playthrough.decisions < route.since:
            playthrough.play(until=route.since)
            twin = chooser.branch({})
            self._paused[route.since, _before(route, chooser)] = playthrough.branch(twin), twin
        return playthrough, chooser

    def _latest_on(self, route: _Route) -> tuple[Playthrough, Guesses]:
        for decision, taken in sorted(self._paused, reverse=True):
            playthrough, chooser = self._paused[decision, taken]
            if decision <= route.since and taken == _before(route, chooser):
                chooser = chooser.branch(dict(route.detours))
                return playthrough.branch(chooser), chooser
        chooser = Guesses(self._scenario, dict(route.detours))
        return Playthrough(self._scenario, self._cards, chooser), chooser


def _before(route: _Route, chooser: Guesses) -> _Detours:
    """The route's detours at the forks that the chooser has passed."""
    return tuple(detour for detour in route.detours if detour[0] < len(chooser.forks))


def run(scenario: Scenario, cards: Mapping[str, Card]) -> Verdict:
    """`cards` holds those that compile, by full name."""
    if missing := [name for name in scenario.cards if name not in cards]:
        return Verdict("unsupported", f"does not compile: {'; '.join(missing)}")
    try:
        if not scenario.exact:
            return _search(scenario, cards)
        failure = _attempt(Playthrough(scenario, cards, Answers(scenario)))
        return Verdict("fail", failure) if failure else Verdict("pass")
    except (CardError, Failure) as error:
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


def _attempt(playthrough: Playthrough) -> str | None:
    try:
        playthrough.play()
    except Failure as failure:
        return str(failure)
    return None


def _search(scenario: Scenario, cards: Mapping[str, Card]) -> Verdict:
    routes, nearest, replays = [_Route(0, 0, ())], "", _Replays(scenario, cards)
    for left in range(MOST_REPLAYS, -1, -1):
        if not routes:
            break
        route = routes.pop(0)
        playthrough, chooser = replays.start(route)
        if (failure := _attempt(playthrough)) is None:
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
            yield _Route(overrides, distance, (*route.detours, (number, option)), fork.since)
