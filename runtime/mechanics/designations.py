"""Designations of permanents: markers that are neither abilities nor copiable values."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardc.runtime.combat.rules import CANT_BLOCK, GOADED
from cardc.runtime.effects.changes import Gain
from cardc.runtime.effects.continuous import establish, modify
from cardc.runtime.effects.pipeline import commit
from cardc.runtime.model.abilities import Keyword, ObjectRule
from cardc.runtime.model.context import Context, Some
from cardc.runtime.model.durations import YOUR_NEXT_TURN
from cardc.runtime.model.events import Designation, Event
from cardc.runtime.model.objects import GameObject
from cardc.runtime.model.state import GameState
from cardc.runtime.verbs.permanents import designate
from cardc.terms.keywords import MENACE

CANT_BE_SUSPECTED = "can't become suspected"


@dataclass(eq=False)
class DesignationLost(Event):
    subject: GameObject
    name: str

    def happen(self, game: GameState) -> Sequence[Event]:
        self.subject.designations -= {self.name}
        return ()


def undesignate(ctx: Context, objects: Some[GameObject], designation: str) -> None:
    commit(ctx.game, [DesignationLost(obj, designation) for obj in ctx.permanents(objects)])


def _is_itself(ctx: Context, obj: GameObject) -> bool:
    return obj is ctx.source


_UNDER_SUSPICION = Gain(
    Keyword(keyword=MENACE), ObjectRule(text="This creature can't block.", kind=CANT_BLOCK, applies=_is_itself)
)


def _stays_suspected(ctx: Context) -> bool:
    return not ctx.game.has_left(ctx.source) and "suspected" in ctx.source.designations


def suspect(ctx: Context, objects: Some[GameObject]) -> None:
    """CR 701.60"""
    for obj in ctx.permanents(objects):
        if "suspected" not in obj.designations and not ctx.game.ruled(CANT_BE_SUSPECTED, obj):
            designate(ctx, obj, "suspected")
            modify(Context(ctx.game, obj, obj.controller), obj, _UNDER_SUSPICION, until=_stays_suspected)


@dataclass(eq=False)
class Saddling(Event):
    subject: GameObject

    def happen(self, game: GameState) -> Sequence[Event]:
        self.subject.saddled_on_turn = game.turn
        return [Designation(self.subject, "saddled")]


def saddle(ctx: Context, objects: Some[GameObject]) -> None:
    """CR 702.171b"""
    commit(ctx.game, [Saddling(obj) for obj in ctx.permanents(objects) if not is_saddled(ctx, obj)])


def is_saddled(ctx: Context, obj: GameObject) -> bool:
    return obj.saddled_on_turn == ctx.game.turn


def _is_restrained(ctx: Context, obj: GameObject) -> bool:
    return obj in ctx.kept_objects("restrained")


def restrain(ctx: Context, objects: Some[GameObject], *kinds: str) -> None:
    """Put these permanents, and none that come later, under some rules until your next turn (CR 701.15a, 701.35a)."""
    ctx.keep(restrained=ctx.permanents(objects))
    for kind in kinds:
        establish(ctx, ObjectRule(text=kind, kind=kind, applies=_is_restrained), YOUR_NEXT_TURN)


def is_goaded(ctx: Context, obj: GameObject) -> bool:
    return ctx.game.ruled(GOADED, obj)
