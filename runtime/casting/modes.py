"""Choosing modes (CR 700.2)."""

from collections.abc import Callable, Sequence
from itertools import repeat
from operator import attrgetter

from cardc.runtime.casting.targets import can_keep_apart, has_targets
from cardc.runtime.effects.asking import Cancelled, pick_option
from cardc.runtime.model.abilities import Instructions, Modes, evaluate
from cardc.runtime.model.context import Announced, Context

_TARGETS = attrgetter("targets")


def suppose_modes(ctx: Context, modes: Sequence[Instructions]) -> None:
    """Let the cost be worked out as if these had been chosen."""
    ctx.announced, ctx.modes_chosen = [Announced(mode, [], {}) for mode in modes], len(modes)


def open_modes(ctx: Context, effect: Modes) -> list[int]:
    used = ctx.source.modes_used if effect.fresh else ()
    stale = [mode for mode, turn in used if not effect.only_this_turn or turn == ctx.game.turn]
    return [n for n, mode in enumerate(effect.modes) if mode not in stale and has_targets(ctx, mode)]


def mode_counts(ctx: Context, effect: Modes) -> tuple[int, int]:
    if ctx.takes_all_modes:  # CR 702.42a
        return len(effect.modes), len(effect.modes)
    return evaluate(effect.least, ctx), evaluate(effect.most, ctx)


def has_modes(ctx: Context, effect: Modes) -> bool:
    needed = min(mode_counts(ctx, effect)[0], 1 if effect.repeats else len(effect.modes))
    if needed == 1 and not effect.fresh:  # a mode with no target is the quickest to try
        return not all(map(_TARGETS, effect.modes)) or any(map(has_targets, repeat(ctx), effect.modes))
    return len(open_modes(ctx, effect)) >= needed


async def choose_modes(
    ctx: Context, effect: Instructions | Modes, affordable: Callable[[], bool] | None = None
) -> list[Instructions]:
    """Modes are followed in the order printed, whatever the order chosen. None is offered that cannot be paid for."""
    return [effect] if isinstance(effect, Instructions) else await _choose_among(ctx, effect, affordable)


async def _choose_among(ctx: Context, effect: Modes, affordable: Callable[[], bool] | None) -> list[Instructions]:
    (least, most), legal, modes = mode_counts(ctx, effect), open_modes(ctx, effect), effect.modes
    chosen = legal[:] if least == len(legal) == len(modes) and not effect.repeats else []

    def fits(index: int) -> bool:
        trial = [modes[n] for n in (*chosen, index)]
        if (index in chosen and not effect.repeats) or sum(mode.weight for mode in trial) > most:
            return False
        suppose_modes(ctx, trial)
        return can_keep_apart(ctx, trial, ()) and (affordable is None or affordable())

    while options := [(f"{index + 1}. {modes[index].text}", index) for index in legal if fits(index)]:
        if effect.random:
            chosen.append(ctx.game.random.choice(options)[1])
            continue
        if len(chosen) >= least or (effect.optional and not chosen):
            options.append(("no more", -1))
        if (index := await pick_option(ctx.game, ctx.you, "Choose a mode", options, "mode")) < 0:
            break
        chosen.append(index)
    if len(chosen) < least or (not chosen and not ctx.source.is_spell and affordable is None):  # CR 603.3c
        raise Cancelled
    picked = [modes[index] for index in sorted(chosen)]
    suppose_modes(ctx, picked)
    if effect.fresh:
        ctx.source.modes_used += tuple((mode, ctx.game.turn) for mode in picked)
    return [*picked, effect.after] if effect.after else picked
