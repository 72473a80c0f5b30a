"""Day and night (CR 731), and the permanents that turn with them (CR 702.145)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from cardc.runtime.effects.pipeline import commit
from cardc.runtime.effects.replacement import BACK_FACE_RANK
from cardc.runtime.model.abilities import Ability, ObjectRule, Replacement
from cardc.runtime.model.components import components, turned_over
from cardc.runtime.model.context import Context
from cardc.runtime.model.events import Entry, Event, SpellCast, Transformation
from cardc.runtime.model.mandates import Mandate
from cardc.runtime.model.objects import GameObject
from cardc.runtime.model.state import GameState
from cardc.runtime.verbs.permanents import CANT_TRANSFORM

DAY: Final = "day"
NIGHT: Final = "night"


class DayNightChange(Event):
    """Day becomes night, or night becomes day (CR 731.1a)."""


@dataclass(eq=False)
class TimeOfDay(Event):
    time: str

    def happen(self, game: GameState) -> Sequence[Event]:
        before, game.time_of_day = game.time_of_day, self.time
        return () if before in (None, self.time) else [DayNightChange()]


def make_it(ctx: Context, time: str) -> None:
    commit(ctx.game, [TimeOfDay(time)])


def check_time_of_day(game: GameState) -> None:
    """CR 731.2"""
    spells = sum(cast.player is game.last_active for cast in game.during_last_turn(SpellCast))
    if game.time_of_day == DAY and not spells:
        commit(game, [TimeOfDay(NIGHT)])
    elif game.time_of_day == NIGHT and spells >= 2:
        commit(game, [TimeOfDay(DAY)])


def _turning_from(obj: GameObject, side: int) -> Sequence[Event]:
    """Its transformation, if it has this face up and another that it could turn to."""
    before = components(obj)
    after = tuple(
        turned_over(one) if one.card.double_faced and one.face is one.card.faces[side] else one for one in before
    )
    return () if after == before else [Transformation(obj, after)]


def _daybound_due(ctx: Context) -> Sequence[Event]:
    time, obj = ctx.game.time_of_day, ctx.source
    if time is None:
        return [TimeOfDay(DAY)]
    return _turning_from(obj, 0) if time == NIGHT else ()


def _nightbound_due(ctx: Context) -> Sequence[Event]:
    time, obj = ctx.game.time_of_day, ctx.source
    if time is None and not any("daybound" in other.keywords for other in ctx.battlefield):
        return [TimeOfDay(NIGHT)]
    return _turning_from(obj, 1) if time == DAY else ()


async def _enter_transformed(ctx: Context) -> None:
    permanent = ctx.event.subject
    permanent.face = permanent.card.faces[1]
    permanent.wear(permanent.face)


def _bound(keyword: str) -> Ability:
    return ObjectRule(text=keyword, keyword=keyword, kind=CANT_TRANSFORM, applies=lambda ctx, it: it is ctx.source)


DAYBOUND = (
    _bound("daybound"),
    Mandate(text="daybound", keyword="daybound", due=_daybound_due),
    Replacement(
        text="If it is night, this permanent enters transformed.",
        keyword="daybound",
        event=Entry,
        matches=lambda ctx, entry: ctx.game.time_of_day == NIGHT and bool(_turning_from(entry.subject, 0)),
        replace=_enter_transformed,
        own_entry=True,
        rank=BACK_FACE_RANK,
    ),
)
NIGHTBOUND = (_bound("nightbound"), Mandate(text="nightbound", keyword="nightbound", due=_nightbound_due))
