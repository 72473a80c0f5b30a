"""Choosing modes, X and targets: the part of CR 601.2 that spells and all abilities share."""

from collections.abc import Callable
from functools import partial

from cardc.runtime.choices import Cancelled, can_make_up, divide, pick_many, pick_number, pick_option
from cardc.runtime.effects.events import Event, PlayerAction, PutOnStack, Targeting
from cardc.runtime.effects.legality import can_target
from cardc.runtime.model.abilities import Instructions, Modes, Target, evaluate
from cardc.runtime.model.context import Announced, Context
from cardc.runtime.model.objects import Entity, GameObject, Player
from cardc.terms.words import BATTLEFIELD, GRAVEYARD, STACK

MOST_X = 1000
"""The largest X on offer when no cost bounds it."""


def legal_targets(ctx: Context, target: Target) -> list[Entity]:
    # A spell is not a legal target for itself (CR 115.5).
    itself = ctx.source if ctx.source.is_spell and ctx.source.context is ctx else None
    return [entity for entity in target.find(ctx) if entity is not itself and can_target(ctx, entity)]


def _applies(ctx: Context, target: Target) -> bool:
    return target.only_if is None or target.only_if(ctx)


def has_targets(ctx: Context, instructions: Instructions) -> bool:
    """Whether every "target" can be given enough legal choices."""
    return not instructions.targets or _completes(ctx, instructions.targets, [])


def _completes(ctx: Context, targets: tuple[Target, ...], chosen: list[list[Entity]]) -> bool:
    if len(chosen) == len(targets):
        return True
    ctx.targets, target = chosen, targets[len(chosen)]
    least = evaluate(target.least, ctx) if _applies(ctx, target) else 0
    if least == 0:
        return _completes(ctx, targets, [*chosen, []])
    options = legal_targets(ctx, target)
    if target.together is not None and not can_make_up([], options, least, partial(target.together, ctx)):
        return False
    # Later targets can depend on this one: "another target creature".
    starts = range(len(options) - least + 1)
    return any(_completes(ctx, targets, [*chosen, options[start : start + least]]) for start in starts)


def can_announce(ctx: Context, effect: Instructions | Modes) -> bool:
    if isinstance(effect, Instructions):
        return has_targets(ctx, effect)
    legal = sum(has_targets(ctx, mode) for mode in effect.modes)
    return legal >= min(evaluate(effect.least, ctx), 1 if effect.repeats else len(effect.modes))


async def choose_modes(ctx: Context, effect: Instructions | Modes) -> list[Instructions]:
    """CR 700.2. Modes are followed in the order printed, whatever the order chosen."""
    if isinstance(effect, Instructions):
        return [effect]
    chosen: list[int] = []
    legal = [index for index, mode in enumerate(effect.modes) if has_targets(ctx, mode)]
    while len(chosen) < evaluate(effect.most, ctx):
        open_modes = [index for index in legal if effect.repeats or index not in chosen]
        options = [(f"{index + 1}. {effect.modes[index].text}", index) for index in open_modes]
        if len(chosen) >= evaluate(effect.least, ctx):
            if not options:
                break
            options.append(("no more", -1))
        elif not options:
            raise Cancelled
        if (index := await pick_option(ctx.game, ctx.you, "Choose a mode", options, "mode")) < 0:
            break
        chosen.append(index)
    return [effect.modes[index] for index in sorted(chosen)]


def possible_xs(ctx: Context, affordable: Callable[[], bool]) -> range:
    most = -1
    while most < MOST_X:
        ctx.x = most + 1
        if not affordable():
            break
        most += 1
    ctx.x = 0
    return range(most + 1)


def can_announce_for_some_x(ctx: Context, effect: Instructions | Modes, affordable: Callable[[], bool]) -> bool:
    for x in possible_xs(ctx, affordable):
        ctx.x = x
        if can_announce(ctx, effect):
            return True
    return False


async def choose_x(ctx: Context, affordable: Callable[[], bool], chooser: Player | None = None) -> int:
    """X is fixed here, once, before targets (CR 601.2b)."""
    if not (possible := possible_xs(ctx, affordable)):
        raise Cancelled
    return await pick_number(ctx.game, chooser or ctx.you, "Choose X", 0, possible[-1])


async def choose_targets(ctx: Context, modes: list[Instructions]) -> None:
    """CR 601.2c, d"""
    announced = []
    for instructions in modes:
        chosen: list[list[Entity]] = []
        shares: dict[Entity, int] = {}
        for target in instructions.targets:
            chosen.append(await _choose_for(ctx, instructions.targets, chosen) if _applies(ctx, target) else [])
            if target.divides is not None:
                shares = await divide(ctx.game, ctx.you, evaluate(target.divides, ctx), chosen[-1], 1)
        announced.append(Announced(instructions, chosen, shares))
    ctx.announced = announced


async def _choose_for(ctx: Context, targets: tuple[Target, ...], chosen: list[list[Entity]]) -> list[Entity]:
    ctx.targets, target = chosen, targets[len(chosen)]
    least = evaluate(target.least, ctx)
    most = None if target.most is None else evaluate(target.most, ctx)
    if target.divides is not None:
        total = evaluate(target.divides, ctx)
        least, most = min(least, total), total if most is None else min(most, total)
    options = legal_targets(ctx, target)
    if least == 1 and len(targets) > len(chosen) + 1:
        options = [option for option in options if _completes(ctx, targets, [*chosen, [option]])]
    together = None if target.together is None else partial(target.together, ctx)
    if len(options) < least or (together is not None and not can_make_up([], options, least, together)):
        raise Cancelled
    return await pick_many(
        ctx.game, ctx.you, f"Choose {target.text}", options, least, most, "target", together=together
    )


def targets_of(obj: GameObject) -> list[Entity]:
    announced = obj.context.announced if obj.context else ()
    return [entity for part in announced for group in part.targets for entity in group]


def arrival_events(obj: GameObject, *, announced: bool = True) -> list[Event]:
    """What it means for a spell or ability, with its choices made, to be on the stack. A copy is not `announced`."""
    targets, player = list(dict.fromkeys(targets_of(obj))), obj.controller
    events: list[Event] = [PutOnStack(obj), *(Targeting(entity, obj, player) for entity in targets)]
    if announced and any(_is_opposing(entity, player) for entity in targets):
        events.append(PlayerAction(player, "commit a crime"))
    return events


def _is_opposing(target: Entity, player: Player) -> bool:
    """Whether targeting it is a crime (CR 700.13)."""
    if isinstance(target, Player):
        return target is not player
    if target.zone == GRAVEYARD:
        return target.owner is not player
    return target.zone in (BATTLEFIELD, STACK) and target.controller is not player
