"""Where continuous effects come from: static abilities, counters, and spells and abilities that have resolved."""

from collections.abc import Sequence
from functools import cache

from cardc.runtime.effects.changes import Boost, Gain
from cardc.runtime.model.abilities import Keyword, Static, this_object
from cardc.runtime.model.context import Context
from cardc.runtime.model.layering import Effect, Layering, Reading, Roster
from cardc.runtime.model.objects import GameObject
from cardc.runtime.model.state import GameState
from cardc.terms.keywords import COUNTER_KEYWORDS


def _equipped(ctx: Context) -> Sequence[GameObject]:
    return ctx.host if "Equipment" in ctx.source.subtypes else ()


def _honing(ctx: Context, host: GameObject) -> int:
    return ctx.source.counter_count("hone")


_COUNTER_EFFECTS = {  # CR 122.1b, j
    keyword: Static(affects=this_object, changes=(Gain(Keyword(keyword=keyword)),), reads="nothing")
    for keyword in COUNTER_KEYWORDS
} | {"hone": Static(affects=_equipped, changes=(Boost(_honing, 0),), reads="subtypes counters attachments source")}


def roster_of(obj: GameObject) -> Roster:
    if not obj.live:
        return []
    statics, zone = obj.face.printed[-1].statics, obj.zone
    roster = [(one, (not one.defining, obj.timestamp, 0)) for one in statics if zone in one.zones] if statics else []
    for kind in obj.counters:
        if kind in _COUNTER_EFFECTS:
            timestamp = obj.counter_timestamps.get(kind, obj.id)
            roster.append((_COUNTER_EFFECTS[kind], (True, timestamp, timestamp + 1)))  # just after it (CR 613.7c)
    return roster


def effects_of(game: GameState, obj: GameObject, roster: Roster) -> list[Effect]:
    printed = obj.face.printed[-1].statics
    return [
        Effect(Reading(static, Context(game, obj, obj.controller), obj if static in printed else None), order)
        for static, order in roster
    ]


def new_lasting_effects(game: GameState, layering: Layering) -> list[Effect]:
    """Those that `layering` did not know of, and now does."""
    known = layering.lasting
    new = {
        lasting.ctx: Effect(Reading(lasting.ability, lasting.ctx), (True, lasting.timestamp, 0))
        for lasting in game.lasting
        if lasting.ctx not in known and isinstance(lasting.ability, Static)
    }
    known |= new
    return [*new.values()]


def add_counted_size(obj: GameObject) -> None:
    """CR 122.1a. Counters depend on nothing, and whatever could tell when they apply depends on them (CR 613.8a)."""
    for kind, count in obj.counters.items():
        power, toughness = _counter_size(kind)
        obj.power += power * count
        obj.toughness += toughness * count


@cache
def _counter_size(kind: str) -> tuple[int, int]:
    power, slash, toughness = kind.partition("/")
    return (int(power), int(toughness)) if slash else (0, 0)
