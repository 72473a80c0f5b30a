"""Decorators that make an ability of its resolver. Each takes the ability's text first."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypedDict, Unpack

from cardc.runtime.model.abilities import (
    Activated,
    Check,
    Instructions,
    On,
    PlayerTest,
    Replacement,
    Resolver,
    SpellAbility,
    Target,
    Triggered,
)
from cardc.terms.words import Zone

if TYPE_CHECKING:
    from cardc.runtime.model.context import Context
    from cardc.runtime.model.costs import Cost
    from cardc.runtime.model.events import Event

_Measures = tuple[Callable[["Context"], int], ...]
_Checks = tuple[Check, ...]


class _Terms(TypedDict, total=False):
    """These are the fields of the same names, which the abilities' classes explain."""

    keyword: str
    link: str
    condition: Check


class _ActivatedTerms(_Terms, total=False):
    zone: Zone
    sorcery: bool
    instant: bool
    per_turn: int
    once: bool
    activators: PlayerTest
    loyalty: bool


class _TriggeredTerms(_Terms, total=False):
    zones: tuple[Zone, ...]
    own: bool
    state: Check
    per_turn: int


class _ReplacementTerms(_Terms, total=False):
    zones: tuple[Zone, ...]
    per: Literal["subject", "recipient"]
    shield: bool
    own_entry: bool
    own_counters: bool
    acts: bool
    rank: int


def spell_ability(
    text: str,
    *,
    targets: Sequence[Target] = (),
    noted: _Measures = (),
    durations: _Checks = (),
    keyword: str = "",
    only_if: Check | None = None,
) -> Callable[[Resolver], SpellAbility]:
    return lambda resolve: SpellAbility(
        text=text,
        keyword=keyword,
        only_if=only_if,
        effect=Instructions(resolve, tuple(targets), noted=noted, durations=durations),
    )


def activated(
    text: str, *costs: Cost, targets: Sequence[Target] = (), durations: _Checks = (), **terms: Unpack[_ActivatedTerms]
) -> Callable[[Resolver], Activated]:
    return lambda resolve: Activated(
        text=text, costs=costs, effect=Instructions(resolve, tuple(targets), durations=durations), **terms
    )


def triggered(
    text: str, *on: On, targets: Sequence[Target] = (), durations: _Checks = (), **terms: Unpack[_TriggeredTerms]
) -> Callable[[Resolver], Triggered]:
    return lambda resolve: Triggered(
        text=text, on=on, effect=Instructions(resolve, tuple(targets), durations=durations), **terms
    )


def replacement(
    text: str, event: type[Event], matches: Callable[[Context, Any], bool], **terms: Unpack[_ReplacementTerms]
) -> Callable[[Resolver], Replacement]:
    return lambda replace: Replacement(text=text, event=event, matches=matches, replace=replace, **terms)


def mode(
    text: str,
    *costs: Cost,
    targets: Sequence[Target] = (),
    noted: _Measures = (),
    weight: int = 1,
    apart: bool = False,
    durations: _Checks = (),
) -> Callable[[Resolver], Instructions]:
    return lambda resolve: Instructions(resolve, tuple(targets), text, costs, weight, noted, apart, durations)
