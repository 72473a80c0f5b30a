"""Forgetting effects that a later one says over again, so that a free ability cannot pile them up without end."""

from cardc.runtime.effects import changes as c
from cardc.runtime.effects.durations import expire
from cardc.runtime.model.abilities import Keyword, Static
from cardc.runtime.model.changes import Change
from cardc.runtime.model.durations import END_OF_TURN, FOREVER, Lasting
from cardc.runtime.model.state import GameState

_SAME_TWICE = (
    c.CopyOf,
    c.Control,
    c.GiveControl,
    c.Rename,
    c.AddTypes,
    c.LoseTypes,
    c.SetColors,
    c.SetSize,
    c.Lose,
    c.LoseAllAbilities,
)


def forget_restated(game: GameState) -> None:
    """Of like effects on the objects of the newest one, the first and the last are enough."""
    if len(game.lasting) < 3 or not _can_be_restated(newest := game.lasting[-1]):
        return
    objects = {*newest.ctx.modified}
    history = [one for one in game.lasting if isinstance(one.ability, Static) and objects & {*one.ctx.modified}]
    later: list[Lasting] = []
    needless = []
    for position, effect in reversed([*enumerate(history)]):
        if any(_are_alike(effect, one) for one in later) and any(_are_alike(effect, one) for one in history[:position]):
            needless.append(effect.ctx)
            continue
        if any(map(_leans_on_types, _changes(effect))):
            later = [one for one in later if not any(map(_gives_types, _changes(one)))]
        if _can_be_restated(effect):
            later.append(effect)
    expire(game, lambda effect: effect.ctx in needless)


def _changes(effect: Lasting) -> tuple[Change, ...]:
    return effect.ability.changes if isinstance(effect.ability, Static) else ()


def _can_be_restated(effect: Lasting) -> bool:
    is_plain = isinstance(effect.ability, Static) and effect.ability.condition is None
    return is_plain and effect.until in (FOREVER, END_OF_TURN) and all(map(_is_same_twice, _changes(effect)))


def _is_same_twice(change: Change) -> bool:
    if isinstance(change, c.Gain):  # a second flying adds nothing (CR 702.9c), but a second trigger does
        return all(type(ability) is Keyword for ability in change.abilities)
    return isinstance(change, _SAME_TWICE)


def _are_alike(one: Lasting, other: Lasting) -> bool:
    return (
        _changes(one) == _changes(other)
        and (one.until, one.ctx.you, one.ctx.modified) == (other.until, other.ctx.you, other.ctx.modified)
        and one.ability.condition is other.ability.condition
    )


def _gives_types(change: Change) -> bool:
    return isinstance(change, c.AddTypes) and bool(change.types)


def _leans_on_types(change: Change) -> bool:
    """Which subtypes it leaves goes by the card types that earlier effects gave (CR 205.3d)."""
    return isinstance(change, c.LoseTypes) or (isinstance(change, c.AddTypes) and not change.types)
