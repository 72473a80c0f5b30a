"""Whether something can be announced, its X, and its arrival: the part of CR 601.2 that spells and abilities share."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from operator import attrgetter

from cardc.runtime.casting.modes import has_modes, open_modes, suppose_modes
from cardc.runtime.casting.targets import has_targets, legal_targets, needs_a_target
from cardc.runtime.effects.asking import Cancelled, ask
from cardc.runtime.effects.durations import start_watching
from cardc.runtime.model.abilities import Instructions, Modes
from cardc.runtime.model.context import Announced, Context
from cardc.runtime.model.costs import Cost
from cardc.runtime.model.events import Event, PlayerAction, PutOnStack, Targeting
from cardc.runtime.model.objects import Entity, GameObject, Player
from cardc.runtime.model.prompts import Number
from cardc.runtime.verbs.queries import targets_of
from cardc.terms.words import BATTLEFIELD, GRAVEYARD, STACK

MOST_X = 1000
"""The largest X on offer when no cost bounds it."""
_MOST_MANA_VALUE = 20
_HAS_X = attrgetter("has_x")


def can_announce(ctx: Context, effect: Instructions | Modes) -> bool:
    return has_targets(ctx, effect) if isinstance(effect, Instructions) else has_modes(ctx, effect)


def can_go_through(
    ctx: Context,
    effects: Sequence[Instructions | Modes],
    costs: Sequence[Cost],
    affordable: Callable[[], bool],
    follows_choices: bool = False,
    may_need_more_x: Callable[[], bool] | None = None,
) -> bool:
    """Whether some X, modes and targets are legal and can be paid for.

    `follows_choices` if that depends on the modes and targets. `may_need_more_x` says whether a greater X may do where
    a lesser one does not.
    """
    if follows_choices and effects:
        affordable = partial(_is_affordable_somehow, ctx, effects[0], affordable)
    for effect in effects:
        if not can_announce(ctx, effect):
            break
    else:
        if affordable():
            return True
    return has_x(costs) and next(_workable_xs(ctx, effects, costs, affordable, may_need_more_x), None) is not None


def has_x(costs: Sequence[Cost]) -> bool:
    return any(map(_HAS_X, costs))


def _is_affordable_somehow(ctx: Context, effect: Instructions | Modes, affordable: Callable[[], bool]) -> bool:
    """Tries each mode by itself with each one target, as the cheapest choice is among those."""
    modes = [effect] if isinstance(effect, Instructions) else [effect.modes[n] for n in open_modes(ctx, effect)]
    try:
        if isinstance(effect, Modes) and ctx.takes_all_modes:
            suppose_modes(ctx, modes)
            return affordable()
        for mode in modes:
            suppose_modes(ctx, [mode])
            if not needs_a_target(ctx, mode) and affordable():
                return True
            for target in mode.targets:
                ctx.targets = [[] for _ in mode.targets]
                for entity in legal_targets(ctx, target):
                    ctx.announced = [Announced(mode, [[entity]], {})]
                    if affordable():
                        return True
        return False
    finally:
        suppose_modes(ctx, ())


def _workable_xs(
    ctx: Context,
    effects: Sequence[Instructions | Modes],
    costs: Sequence[Cost],
    affordable: Callable[[], bool],
    may_need_more_x: Callable[[], bool] | None,
) -> Iterator[int]:
    def holds_at(x: int, test: Callable[[], bool]) -> bool:
        ctx.x = x
        holds = test()
        ctx.x = 0
        return holds

    def is_announceable() -> bool:
        return all(can_announce(ctx, effect) for effect in effects)

    is_uneven = any(cost.x_in_filter for cost in costs) or (may_need_more_x is not None and may_need_more_x())
    sure_from = _MOST_MANA_VALUE if is_uneven else 0
    for x in range(_MOST_MANA_VALUE + 1):
        if holds_at(x, affordable):
            if holds_at(x, is_announceable):
                yield x
        elif x >= sure_from:
            return
    # From here on a larger X only costs more, and trying each against a large pool takes seconds.
    large = range(_MOST_MANA_VALUE + 1, MOST_X + 1)
    too_dear = bisect_left(large, True, key=lambda x: not holds_at(x, affordable))
    yield from (x for x in large[:too_dear] if holds_at(x, is_announceable))


def possible_xs(
    ctx: Context,
    effects: Sequence[Instructions | Modes],
    costs: Sequence[Cost],
    affordable: Callable[[], bool],
    follows_choices: bool = False,
    may_need_more_x: Callable[[], bool] | None = None,
) -> list[int]:
    if follows_choices and effects:
        affordable = partial(_is_affordable_somehow, ctx, effects[0], affordable)
    return list(_workable_xs(ctx, effects, costs, affordable, may_need_more_x))


async def choose_x(ctx: Context, possible: Sequence[int], chooser: Player | None = None) -> int:
    """X is fixed here, once, before targets (CR 601.2b)."""
    if not possible:
        raise Cancelled
    return int(await ask(ctx.game, chooser or ctx.you, "number", "Choose X", {Number(x): x for x in possible}))


def first_targets(spell: GameObject) -> list[GameObject]:
    """The objects that it targeted as it was put on the stack, if they are still there."""
    return [one for one in spell.first_targets if isinstance(one, GameObject) and one.live]


def arrival_events(obj: GameObject, *, announced: bool = True) -> list[Event]:
    """What it means for a spell or ability, with its choices made, to be on the stack. A copy is not `announced`."""
    events: list[Event] = [PutOnStack(obj)]
    player = obj.controller
    if (targets := targets_of(obj)) or obj.first_targets:
        obj.first_targets = tuple(dict.fromkeys(targets))
        events += [Targeting(entity, obj, player) for entity in obj.first_targets]
    if (ctx := obj.context) is not None:
        for part in ctx.announced:
            if part.instructions.durations:
                start_watching(ctx, part.instructions)
            for measure in part.instructions.noted if announced else ():
                ctx.targets = part.targets
                obj.measured = {measure: measure(ctx), **obj.measured}
    if announced and targets and any(_is_opposing(entity, player) for entity in targets):
        events.append(PlayerAction(player, "commit a crime"))
    return events


def _is_opposing(target: Entity, player: Player) -> bool:
    """Whether targeting it is a crime (CR 700.13)."""
    if isinstance(target, Player):
        return target is not player
    if target.zone == GRAVEYARD:
        return target.owner is not player
    return target.zone in (BATTLEFIELD, STACK) and target.controller is not player
