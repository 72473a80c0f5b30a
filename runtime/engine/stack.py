"""Putting triggered abilities on the stack (CR 603.3) and resolving its top object (CR 608)."""

from bisect import insort
from collections import defaultdict

from cardc.runtime.casting.activation import ability_object
from cardc.runtime.casting.announce import arrival_events, can_announce
from cardc.runtime.casting.gifts import keep_gifts_as_it_resolves
from cardc.runtime.casting.modes import choose_modes
from cardc.runtime.casting.spells import enter_on_terms
from cardc.runtime.casting.targets import choose_targets, is_legal_target, legal_as_a_group
from cardc.runtime.effects.asking import Cancelled, pick_option
from cardc.runtime.effects.continuous import carry_over
from cardc.runtime.effects.durations import watch_durations
from cardc.runtime.effects.entering import plan_entry
from cardc.runtime.effects.pipeline import commit, perform_moves
from cardc.runtime.model.abilities import Triggered
from cardc.runtime.model.context import Announced, Context
from cardc.runtime.model.events import LeftStack, PutOnStack, ZoneChange
from cardc.runtime.model.events.narration import MomentEnds, ResolutionBegins, ResolutionEnds, narrate
from cardc.runtime.model.forms import stop_being_bestowed
from cardc.runtime.model.objects import Entity, GameObject, Player
from cardc.runtime.model.state import GameState, Waiting
from cardc.runtime.verbs.library import shuffle
from cardc.runtime.verbs.queries import targets_of
from cardc.terms.facets import Facet
from cardc.terms.words import BATTLEFIELD, EXILE, GRAVEYARD, LIBRARY, PERMANENT_TYPES


async def stack_triggers(game: GameState) -> None:
    """Each player in turn order puts their own on the stack, in the order that they choose (CR 603.3b)."""
    waiting = list(game.waiting)
    for player in game.in_turn_order:
        own = [entry for entry in waiting if entry.ctx.you is player]
        if len(own) > 1:
            await _stack_in_order(game, player, own)
        elif own:
            await _stack_trigger(game, own[0])
    # They count as waiting until now, so that a state trigger cannot trigger again on its way (CR 603.8).
    del game.waiting[: len(waiting)]


async def _stack_in_order(game: GameState, player: Player, entries: list[Waiting]) -> None:
    """Of triggers that nothing tells apart, only the earliest that is left is on offer."""
    options = [(f"{one.ctx.source}: {one.ability.text}", one) for one in entries]
    positions = {one.ctx: position for position, one in enumerate(entries)}
    alike: defaultdict[object, list[tuple[str, Waiting]]] = defaultdict(list)
    for option in options:
        alike[_likeness(option[1])].append(option)
    on_offer = [same[0] for same in alike.values()]
    while on_offer:
        entry = on_offer[0][1]
        if len(on_offer) > 1:
            entry = await pick_option(game, player, "Which trigger goes on the stack next?", on_offer, "order")
        same = alike[_likeness(entry)]
        on_offer.remove(same.pop(0))
        if same:
            insort(on_offer, same[0], key=lambda option: positions[option[1].ctx])
        await _stack_trigger(game, entry)


def _likeness(entry: Waiting) -> object:
    return entry.ability, entry.ctx.source, *entry.ctx.events


async def _stack_trigger(game: GameState, entry: Waiting) -> None:
    ability, ctx = entry
    obj = ability_object(ctx, ability)
    _follow_aura(ctx)
    try:
        if not can_announce(ctx, ability.effect):
            raise Cancelled
        await choose_targets(ctx, await choose_modes(ctx, ability.effect))
    except Cancelled:
        obj.live = False
    if ctx.you.lost:  # CR 800.4d
        obj.live = False
    elif obj.live:
        game.add(obj)
        commit(game, arrival_events(obj))
    else:
        commit(game, [PutOnStack(obj), LeftStack(obj, "removed", "no legal choices")])  # CR 603.3d


def _follow_aura(ctx: Context) -> None:
    """An Aura's ability can find it in the graveyard, where the enchanted permanent's leaving sent it (CR 400.7f)."""
    aura = ctx.source
    host_left = any(isinstance(event, ZoneChange) and event.subject is aura.attached_to for event in ctx.events)
    if host_left and "Aura" in aura.subtypes and aura.successor and aura.successor.zone == GRAVEYARD:
        ctx.followed |= {aura.id}


async def resolve_top(game: GameState) -> None:
    obj = game.resolving = game.stack[-1]
    if game.watches:
        watch_durations(game)
    await _resolve(game, obj)
    game.resolving = None


async def _resolve(game: GameState, obj: GameObject) -> None:
    ctx, ability = obj.context, obj.ability
    assert ctx is not None
    ctx.you = obj.controller
    if isinstance(ability, Triggered) and ability.condition is not None and not ability.condition(ctx):
        await _leave(game, obj, LeftStack(obj, "removed", "its condition no longer holds"))  # CR 603.4, 608.2a
        return
    legal = [_still_legal(ctx, part) for part in ctx.announced]
    if any(legal) and not any(map(any, legal)) and targets_of(obj):
        if not stop_being_bestowed(game, obj):
            await _leave(game, obj, LeftStack(obj, "illegal targets"))  # CR 608.2b
            return
        ctx.announced, legal = (), []  # CR 608.3b
    if game.layers_read & Facet.SPELLS:
        keep_gifts_as_it_resolves(game, obj)
    if game.observers:
        narrate(game, ResolutionBegins(obj))
    for part, targets in zip(ctx.announced, legal, strict=True):
        ctx.targets, ctx.shares = targets, part.shares
        for group in targets:
            ctx.stop_following(group)
        await part.instructions.resolve(ctx)
    if game.observers:
        narrate(game, MomentEnds())
    if ability is None and obj.live and not obj.types.isdisjoint(PERMANENT_TYPES):
        await _enter(game, obj, legal[0][0][0] if legal and "Aura" in obj.subtypes else None)
    if obj.live:
        await _leave(game, obj, LeftStack(obj, "resolved"))
    elif game.observers:
        narrate(game, ResolutionEnds())


def _still_legal(ctx: Context, part: Announced) -> list[list[Entity]]:
    ctx.targets = part.targets
    if not part.targets:
        return []
    fitting = [target.find(ctx) for target in part.instructions.targets]
    left = [
        [entity for entity in group if entity in now and is_legal_target(ctx, entity)]
        for group, now in zip(part.targets, fitting, strict=True)
    ]
    return [legal_as_a_group(ctx, target, group) for target, group in zip(part.instructions.targets, left, strict=True)]


async def _enter(game: GameState, spell: GameObject, host: Entity | None) -> None:
    """CR 608.3"""
    entry = plan_entry(game, spell, spell.controller, spell.face)
    entry.subject.cast, entry.subject.attached_to = spell.cast, host
    if "" in spell.exiled:  # what its costs exiled or chose (CR 400.7d, 607.2q)
        entry.subject.exiled = {"": spell.exiled[""]}
    entry.subject.take_choices(spell)
    enter_on_terms(entry, spell.cast.terms)
    carry_over(game, spell, entry.subject)
    if await perform_moves(game, [ZoneChange(spell, BATTLEFIELD, spell.controller, "resolve", entry=entry)]):
        commit(game, [LeftStack(spell, "resolved")])


async def _leave(game: GameState, obj: GameObject, leaving: LeftStack) -> None:
    """CR 608.2n"""
    if obj.ability is not None:
        game.remove(obj)
    elif leaving.reason == "resolved" and "Omen" in obj.subtypes:  # CR 720.3d
        await perform_moves(game, [ZoneChange(obj, LIBRARY, obj.controller, "resolve")])
        shuffle(Context(game, obj, obj.controller), obj.owner)
    else:
        adventure = leaving.reason == "resolved" and "Adventure" in obj.subtypes  # CR 715.3d
        obj.has_resolved = leaving.reason == "resolved"
        await perform_moves(game, [ZoneChange(obj, EXILE if adventure else GRAVEYARD, obj.controller, "resolve")])
        if adventure and obj.successor is not None:
            obj.successor.on_adventure_for = obj.controller
    if not ((obj.owner.lost or obj.controller.lost) and any(e.subject is obj for e in game.this_turn(LeftStack))):
        commit(game, [leaving])
    elif game.observers:  # a player has conceded in the meantime, and taken it along
        narrate(game, ResolutionEnds())
