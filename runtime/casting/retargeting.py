"""Changing the targets of a spell or ability (CR 115.7)."""

from collections.abc import Iterator
from typing import Any

from cardc.runtime.casting.targets import can_replace, legal_targets, note_whose
from cardc.runtime.effects.asking import ask, confirm, pick
from cardc.runtime.effects.pipeline import commit
from cardc.runtime.model.context import Announced, Context, Some, listed
from cardc.runtime.model.events import Targeting
from cardc.runtime.model.objects import Entity, GameObject, Player
from cardc.runtime.model.prompts import DONE, Action, Pick
from cardc.runtime.verbs.queries import targets_of
from cardc.terms.words import STACK

Slot = tuple[int, int, int]
"""One target's place: which mode, which instance of the word "target", and which of that instance's targets."""


def _context(obj: GameObject) -> Context:
    assert obj.context is not None
    obj.context.you = obj.controller
    return obj.context


def _slots(obj: GameObject) -> Iterator[tuple[Slot, Entity]]:
    for mode, part in enumerate(_context(obj).announced):
        for word, group in enumerate(part.targets):
            for place, entity in enumerate(group):
                yield (mode, word, place), entity


def _with(announced: list[Announced], targets: dict[Slot, Entity]) -> list[Announced]:
    """The division stays as it was announced (CR 115.7f)."""
    changed = []
    for mode, part in enumerate(announced):
        groups, shares = [list(group) for group in part.targets], dict[Entity, int]()
        for word, group in enumerate(part.targets):
            for place, old in enumerate(group):
                groups[word][place] = new = targets.get((mode, word, place), old)
                if part.instructions.targets[word].divides is not None:
                    shares[new] = part.shares[old]
        changed.append(part._replace(targets=groups, shares=shares))
    return changed


def _legal(obj: GameObject, slot: Slot, changes: dict[Slot, Entity]) -> list[Entity]:
    """What could fill the slot, given the slots before it."""
    ctx, (mode, word, place) = _context(obj), slot
    part, before = _with(list(ctx.announced), changes)[mode], ctx.targets
    ctx.targets = part.targets
    target, earlier = part.instructions.targets[word], part.targets[word][:place]
    old = ctx.announced[mode].targets[word][place]
    legal = [one for one in legal_targets(ctx, target) if one is not obj and one not in earlier]  # CR 115.5
    legal = [one for one in legal if can_replace(ctx, target, earlier, old, one)]
    ctx.targets = before
    return legal


def _is_sound(obj: GameObject, changes: dict[Slot, Entity]) -> bool:
    """Only the final set counts. A target left alone may be illegal only if it already was (CR 115.7d, e)."""
    for slot, old in _slots(obj):
        new = changes.get(slot, old)
        if new not in _legal(obj, slot, changes) and (new is not old or old in _legal(obj, slot, {})):
            return False
    return True


def _set(obj: GameObject, changes: dict[Slot, Entity]) -> None:
    ctx, before = _context(obj), targets_of(obj)
    for (mode, word, place), new in changes.items():
        part = ctx.announced[mode]
        if part.instructions.targets[word].one_each and new is not part.targets[word][place]:
            note_whose(ctx, [new])
    ctx.announced = _with(list(ctx.announced), changes)
    if obj in ctx.game.stack:
        fresh = [entity for entity in dict.fromkeys(targets_of(obj)) if entity not in before]
        commit(ctx.game, [Targeting(entity, obj, obj.controller) for entity in fresh])


def _on_stack(objects: Some[GameObject]) -> list[GameObject]:
    return [obj for obj in listed(objects) if obj.live and obj.zone == STACK]


async def choose_new_targets(ctx: Context, player: Player, objects: Some[GameObject], *, may: bool = False) -> None:
    """CR 115.7d"""
    for obj in _on_stack(objects):
        slots = list(_slots(obj))
        if not any(entity is not old for slot, old in slots for entity in _legal(obj, slot, {})):
            continue
        if may and not await confirm(ctx.game, player, "Choose new targets?"):
            continue
        changes: dict[Slot, Entity] = {}
        for slot, old in slots:
            legal = _legal(obj, slot, changes)
            answers: dict[Action, Any] = {}
            if old in legal or old not in _legal(obj, slot, {}) or not legal:
                answers[Pick(old.id) if old in legal else DONE] = old
            answers |= {Pick(entity.id): entity for entity in legal}
            changes[slot] = await ask(ctx.game, player, "choice", f"Choose the target in place of {old}", answers)
        if _is_sound(obj, changes):
            _set(obj, changes)


async def change_targets(
    ctx: Context, player: Player, objects: Some[GameObject], to: Some[Entity] | None = None
) -> None:
    """Every target changes to another legal one, or none does (CR 115.7a)."""
    for obj in _on_stack(objects):
        changes: dict[Slot, Entity] = {}
        for slot, old in _slots(obj):
            others = [entity for entity in _legal(obj, slot, changes) if entity is not old]
            if to is not None:
                others = [entity for entity in others if entity in listed(to)]
            if (new := await pick(ctx.game, player, f"Choose the target in place of {old}", others)) is None:
                break
            changes[slot] = new
        else:
            _set(obj, changes)


async def change_a_target(ctx: Context, player: Player, objects: Some[GameObject], to: Some[Entity]) -> None:
    """CR 115.7b"""
    for obj in _on_stack(objects):
        for new in listed(to)[:1]:
            slots = {old: slot for slot, old in _slots(obj) if old is not new and _is_sound(obj, {slot: new})}
            if old := await pick(ctx.game, player, f"Which target becomes {new}?", list(slots)):
                _set(obj, {slots[old]: new})


def aim_at(obj: GameObject, target: Entity) -> bool:
    """Make this each of its targets, if it is legal for all of them (CR 707.10d, e)."""
    changes = {slot: target for slot, _ in _slots(obj)}
    if fits := bool(changes) and all(target in _legal(obj, slot, changes) for slot in changes):
        _set(obj, changes)
    return fits
