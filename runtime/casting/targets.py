"""Choosing targets, and dividing among them (CR 601.2c, d)."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import repeat

from cardc.runtime.effects.asking import Cancelled, can_make_up, divide, pick_many
from cardc.runtime.effects.legality import MUST_TARGET, can_target
from cardc.runtime.model.abilities import Instructions, Target, evaluate
from cardc.runtime.model.context import Announced, Context
from cardc.runtime.model.objects import Entity, GameObject
from cardc.runtime.verbs.queries import objects_among


def legal_targets(ctx: Context, target: Target) -> list[Entity]:
    return [entity for entity in target.find(ctx) if is_legal_target(ctx, entity)]


def is_legal_target(ctx: Context, entity: Entity) -> bool:
    """Of one that fits the words. A spell is not a legal target for itself (CR 115.5)."""
    source = ctx.source
    return not (entity is source and source.context is ctx and source.is_spell) and can_target(ctx, entity)


def _applies(ctx: Context, target: Target) -> bool:
    return target.only_if is None or target.only_if(ctx)


def has_targets(ctx: Context, instructions: Instructions) -> bool:
    """Whether every "target" can be given enough legal choices."""
    return not instructions.targets or _completes(ctx, instructions.targets, [])


def needs_a_target(ctx: Context, instructions: Instructions) -> bool:
    ctx.targets = [[] for _ in instructions.targets]
    return any(_applies(ctx, target) and evaluate(target.least, ctx) > 0 for target in instructions.targets)


def _completes(ctx: Context, targets: tuple[Target, ...], chosen: list[list[Entity]]) -> bool:
    if len(chosen) == len(targets):
        return True
    ctx.targets, target = chosen, targets[len(chosen)]
    least = evaluate(target.least, ctx) if target.only_if is None or target.only_if(ctx) else 0
    if least == 0:
        return _completes(ctx, targets, [*chosen, []])
    if target.divides is not None and 0 < evaluate(target.divides, ctx) < least:  # each gets at least 1 (CR 601.2d)
        return False
    if least == 1 and target.together is None and len(chosen) + 1 == len(targets):
        return any(map(is_legal_target, repeat(ctx), target.find(ctx)))
    return _completes_with_some(ctx, targets, chosen, least)


def _completes_with_some(ctx: Context, targets: tuple[Target, ...], chosen: list[list[Entity]], least: int) -> bool:
    target = targets[len(chosen)]
    options = legal_targets(ctx, target)
    if target.together is not None and not can_make_up([], options, least, partial(target.together, ctx)):
        return False
    # Later targets can depend on this one: "another target creature".
    starts = range(len(options) - least + 1)
    return any(_completes(ctx, targets, [*chosen, options[start : start + least]]) for start in starts)


def can_keep_apart(ctx: Context, modes: Sequence[Instructions], taken: Sequence[Entity]) -> bool:
    """Whether the modes that must each target a different player can."""
    for at, mode in enumerate(modes):
        if mode.apart:
            free = [player for player in legal_targets(ctx, mode.targets[0]) if player not in taken]
            return any(can_keep_apart(ctx, modes[at + 1 :], (*taken, player)) for player in free)
    return True


async def choose_targets(ctx: Context, modes: list[Instructions], affordable: Callable[[], bool] | None = None) -> None:
    """With `affordable`, the last "target" is offered only the choices that can be paid for."""
    announced: list[Announced] = []
    ctx.announced, last = announced, 0
    for at, mode in enumerate(modes):
        announced.append(Announced(mode, [], {}))
        last = at if mode.targets else last
    for at, (mode, chosen, shares) in enumerate(announced):
        for target in mode.targets:
            fits = None
            if mode.apart and not chosen:
                taken = [part.targets[0][0] for part in announced[:at] if part.instructions.apart]
                fits = partial(_stays_apart, ctx, modes[at + 1 :], taken)
            elif affordable is not None and at == last and target is mode.targets[-1]:
                fits = partial(_is_affordable_with, chosen, affordable)
            chosen.append(await _choose_for(ctx, mode.targets, chosen, fits) if _applies(ctx, target) else [])
            if target.one_each:
                note_whose(ctx, chosen[-1])
            if target.divides is not None and chosen[-1]:
                shares.update(await divide(ctx.game, ctx.you, evaluate(target.divides, ctx), chosen[-1], 1))


def note_whose(ctx: Context, targets: Sequence[Entity]) -> None:
    """For one "target" for each player. A card in a graveyard has its owner as `controller`."""
    ctx.target_seats = {**ctx.target_seats, **{one.id: one.controller.seat for one in objects_among(targets)}}


def can_replace(ctx: Context, target: Target, earlier: list[Entity], old: Entity, new: Entity) -> bool:
    """Whether `new`, legal by itself, can take the place of `old` after these targets of the same word (CR 115.7)."""
    if target.one_each:
        assert isinstance(old, GameObject) and isinstance(new, GameObject)
        return new.controller.seat == ctx.target_seats.get(old.id, old.controller.seat)
    return target.together is None or target.together(ctx, [*earlier, new])


def legal_as_a_group(ctx: Context, target: Target, group: list[Entity]) -> list[Entity]:
    """Of targets that are each still legal, those that are when the others are taken into account."""
    if target.one_each:
        objects = [one for one in group if isinstance(one, GameObject)]
        return [one for one in objects if ctx.target_seats.get(one.id) in (None, one.controller.seat)]
    return group if target.together is None or target.together(ctx, group) else []


def _stays_apart(ctx: Context, later: Sequence[Instructions], taken: list[Entity], group: Sequence[Entity]) -> bool:
    return not any(player in taken for player in group) and can_keep_apart(ctx, later, [*taken, *group])


def _is_affordable_with(chosen: list[list[Entity]], affordable: Callable[[], bool], group: Sequence[Entity]) -> bool:
    chosen.append(list(group))
    try:
        return not group or affordable()
    finally:
        chosen.pop()


def _required(
    ctx: Context, targets: tuple[Target, ...], chosen: list[list[Entity]], options: Sequence[Entity]
) -> list[Entity]:
    """Those that a player must target if able, when this "target" is the last chance to choose one (CR 601.2c)."""

    def wanted(entities: Sequence[Entity]) -> list[Entity]:
        return [e for e in entities if isinstance(e, GameObject) and ctx.game.ruled(MUST_TARGET, ctx.you, e)]

    if ctx.game.announcing is not ctx.you or any(wanted(group) for part in ctx.announced for group in part.targets):
        return []
    ctx.targets = [*chosen, *([] for _ in targets[len(chosen) :])]
    later = [t for t in targets[len(chosen) + 1 :] if _applies(ctx, t) and evaluate(t.least, ctx) > 0]
    can_wait = any(wanted(legal_targets(ctx, target)) for target in later)
    ctx.targets = chosen
    return [] if can_wait else wanted(options)


async def _choose_for(
    ctx: Context,
    targets: tuple[Target, ...],
    chosen: list[list[Entity]],
    fits: Callable[[Sequence[Entity]], bool] | None,
) -> list[Entity]:
    ctx.targets, target = chosen, targets[len(chosen)]
    least = evaluate(target.least, ctx)
    most = None if target.most is None else evaluate(target.most, ctx)
    if target.divides is not None:
        total = evaluate(target.divides, ctx)
        least, most = min(least, total), total if most is None else min(most, total)
    options = legal_targets(ctx, target)
    if least == 1 and len(targets) > len(chosen) + 1:
        options = [option for option in options if _completes(ctx, targets, [*chosen, [option]])]
    as_a_group = None if target.of_one_opponent and len(ctx.opponents) == 1 else target.together
    tests = [test for test in (fits, as_a_group and partial(as_a_group, ctx)) if test is not None]
    together = (lambda group: all(test(group) for test in tests)) if tests else None
    if len(options) < least or (together is not None and not can_make_up([], options, least, together)):
        raise Cancelled
    if MUST_TARGET in ctx.game.standing and (required := _required(ctx, targets, chosen, options)):
        options.sort(key=lambda option: option not in required)

        def led_by_required(group: list[Entity]) -> bool:
            return not group or (group[0] in required and all(test(group) for test in tests))

        together = led_by_required if can_make_up([], options, max(least, 1), led_by_required) else together
    return await pick_many(
        ctx.game, ctx.you, f"Choose {target.text}", options, least, most, "target", together=together
    )
