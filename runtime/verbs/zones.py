"""Moving objects between zones. Each verb returns the objects that it moved, as they were."""

from collections.abc import Mapping, Sequence

from cardc.runtime.effects.asking import pick_many
from cardc.runtime.effects.continuous import modify
from cardc.runtime.effects.entering import plan_entry
from cardc.runtime.effects.pipeline import perform, perform_moves
from cardc.runtime.effects.replacement import is_forbidden, reroute
from cardc.runtime.effects.turn_order import is_in_step, move_with_others
from cardc.runtime.model.abilities import ObjectTest
from cardc.runtime.model.changes import Change
from cardc.runtime.model.context import Context, Some, listed
from cardc.runtime.model.durations import FOREVER
from cardc.runtime.model.events import Cause, Destruction, ZoneChange
from cardc.runtime.model.knowledge import draw_conclusions, learn, lose_track, remember_what_is_shown
from cardc.runtime.model.links import link_of
from cardc.runtime.model.objects import Entity, GameObject, Player
from cardc.runtime.model.state import GameState
from cardc.terms.keywords import INDESTRUCTIBLE
from cardc.terms.words import BATTLEFIELD, EXILE, GRAVEYARD, HAND, LIBRARY, STACK, Zone

CANT_BE_REGENERATED = "can't be regenerated"


async def carry_out(ctx: Context, moves: Sequence[ZoneChange]) -> list[GameObject]:
    """Make the moves as one event, and let the rest of the ability follow the objects (CR 400.7j)."""
    # A token that has left the battlefield stays where it is (CR 111.8).
    moves = [m for m in moves if not (m.subject.token and m.origin not in (BATTLEFIELD, STACK))]
    for move in moves:
        move.culprits = (ctx.you,)
    done = await reroute(ctx, moves) if ctx.events and ctx.event.cancelled else None
    if done is None:
        done = await (move_with_others(moves) if is_in_step(ctx) else perform_moves(ctx.game, moves))
    moved = [move.subject for move in done]
    ctx.followed = ctx.followed.union([obj.id for obj in moved])
    return moved


async def move(
    ctx: Context, objects: Some[GameObject], zone: Zone, cause: Cause = "effect", by: Player | None = None
) -> list[GameObject]:
    return await carry_out(ctx, [ZoneChange(obj, zone, by or ctx.you, cause) for obj in ctx.locate(objects)])


async def put_into_hand(ctx: Context, objects: Some[GameObject]) -> list[GameObject]:
    return await move(ctx, objects, HAND)


async def put_into_graveyard(ctx: Context, objects: Some[GameObject]) -> list[GameObject]:
    return await move(ctx, objects, GRAVEYARD)


async def exile(
    ctx: Context, objects: Some[GameObject], *, until_source_leaves: bool = False, face_down: bool = False
) -> list[GameObject]:
    if until_source_leaves and ctx.game.has_left(ctx.source):  # CR 610.3a, b
        return []
    moved = await carry_out(ctx, [ZoneChange(obj, EXILE, ctx.you, face_down=face_down) for obj in ctx.locate(objects)])
    arrived = note_exiled(ctx, moved)
    if until_source_leaves:
        ctx.game.borrowed += [(ctx.source, card, zone) for card, zone in arrived]
    return moved


async def exile_one_by_one(ctx: Context, cards: Sequence[GameObject]) -> list[GameObject]:
    """Each card decides whether another follows (CR 608.2f). Players who act in step share one move."""
    if is_in_step(ctx):
        return await exile(ctx, cards)
    return [moved for card in cards for moved in await exile(ctx, card)]


def note_exiled(ctx: Context, moved: Sequence[GameObject]) -> list[tuple[GameObject, Zone]]:
    """Link the cards to the source (CR 607.2a). Returns each with the zone that it came from."""
    arrived = [(obj.successor, obj.zone) for obj in moved if obj.successor and obj.successor.zone == EXILE]
    earlier, link = ctx.source.exiled, link_of(ctx, ctx.link)
    ctx.source.exiled = {**earlier, link: (*earlier.get(link, ()), *(card for card, _ in arrived))}
    return arrived


def exiled_with(ctx: Context, link: str = "") -> list[GameObject]:
    """The cards that the source's linked abilities exiled and that are still there (CR 607.2a)."""
    return [card for card in ctx.source.exiled.get(link_of(ctx, link), ()) if card.live]


async def put_into_library(
    ctx: Context, objects: Some[GameObject], depth: int | None, *, random_order: bool = False, by: Player | None = None
) -> list[GameObject]:
    """Put cards under `depth` others, or on the bottom for None. Their owner orders them by default (CR 401.4)."""
    game, cards = ctx.game, ctx.locate(objects)
    remember_what_is_shown(game)
    _take_up_found_cards(ctx, cards)
    if random_order:
        game.random.shuffle(cards)
    elif len({card.name for card in cards}) > 1:
        question = "Put which card next? The last is the outermost."
        cards = await pick_many(game, by or cards[0].owner, question, cards, len(cards), None, "order")
        cards = [card for card in cards if card.live]  # their owner may have conceded
    for card in cards:
        if card.zone == LIBRARY:  # within one zone it stays the same object
            library = card.owner.library
            library.remove(card)
            library.insert(0 if depth is None else max(len(library) - depth, 0), card)
    arriving = [ZoneChange(card, LIBRARY, ctx.you, depth=depth) for card in cards if card.zone != LIBRARY]
    placed = [card for card in cards if card.zone == LIBRARY] + await carry_out(ctx, arriving)
    if len(cards) > 1:
        unaware = [player for player in game.players if random_order or player is not (by or cards[0].owner)]
        now = [card.successor or card for card in cards]
        for owner in game.players:
            lose_track([card for card in now if card.owner is owner and card.zone == LIBRARY and card.live], unaware)
        for player in unaware:
            draw_conclusions(game, player)
    return placed


def _take_up_found_cards(ctx: Context, cards: Sequence[GameObject]) -> None:
    """They were left out of the shuffle that followed the search (CR 701.24b), so they are still known."""
    for card, seats in ctx.set_aside:
        if card in cards:
            card.owner.library.remove(card)
            card.owner.library.append(card)
            for seat in seats:
                learn([card], ctx.game.players[seat])
    if ctx.set_aside:
        ctx.set_aside = tuple(entry for entry in ctx.set_aside if entry[0] not in cards)


async def put_onto_battlefield(
    ctx: Context,
    objects: Some[GameObject],
    controller: Player | None,
    *,
    by: Player | None = None,
    tapped: bool = False,
    attacking: bool = False,
    transformed: bool = False,
    counters: Mapping[str, int] | None = None,
    attached_to: Some[Entity] | None = None,
    being: Sequence[Change] = (),
    being_if: ObjectTest | None = None,
) -> list[GameObject]:
    """With no `controller`, each enters under its owner's control."""
    moves = []
    for card in ctx.locate(objects):
        if card.zone == BATTLEFIELD or (transformed and not card.card.double_faced):  # CR 712.14a
            continue
        if controller and controller.lost:  # CR 800.4b
            continue
        entry = plan_entry(ctx.game, card, controller or card.owner, card.card.faces[1] if transformed else None)
        entry.subject.tapped = tapped
        if being:  # CR 611.2e
            modify(ctx, entry.subject, *being, until=FOREVER, entering_as=being_if)
        for kind, count in (counters or {}).items():
            entry.add_counters(kind, count)
        if attacking:
            entry.subject.attacking = await choose_defender(ctx.game, entry.subject)
        if attached_to is not None:
            hosts = [ctx.permanents(host) if isinstance(host, GameObject) else [host] for host in listed(attached_to)]
            entry.subject.attached_to = next((found[0] for found in hosts if found), None)
            if entry.subject.attached_to is None and "Aura" in entry.subject.subtypes:  # CR 303.4i
                continue
        moves.append(ZoneChange(card, BATTLEFIELD, by or ctx.you, entry=entry))
    return await carry_out(ctx, moves)


async def choose_defender(
    game: GameState, creature: GameObject, among: Sequence[Entity] | None = None
) -> Entity | None:
    """What a creature that enters attacking attacks (CR 508.4)."""
    if creature.controller is not game.active or not game.in_combat:  # CR 506.3b
        return None
    question, among = (
        f"What does {creature} attack?",
        among if game.defenders_allowed is None else game.defenders_allowed,
    )
    options = [defender for defender in game.attackable() if among is None or defender in among]
    return next(iter(await pick_many(game, creature.controller, question, options, 1, 1, "defender", creature)), None)


async def moves_to_destroy(game: GameState, doomed: Sequence[Destruction]) -> list[ZoneChange]:
    """The moves that these destructions come to, after indestructible and regeneration (CR 701.8, 702.12b)."""
    events = await perform(game, [event for event in doomed if INDESTRUCTIBLE not in event.subject.keywords])
    return [ZoneChange(event.subject, GRAVEYARD, event.subject.controller, "destroy") for event in events]


async def destroy(ctx: Context, objects: Some[GameObject], *, regenerable: bool = True) -> list[GameObject]:
    doomed = [Destruction(obj, regenerable) for obj in ctx.permanents(objects)]
    return await carry_out(ctx, await moves_to_destroy(ctx.game, doomed))


def can_be_made_to_sacrifice(ctx: Context, permanent: GameObject) -> bool:
    """CR 614.17b"""
    move = ZoneChange(permanent, GRAVEYARD, permanent.controller, "sacrifice", caused_by=ctx.you)
    return not is_forbidden(ctx.game, move)


async def sacrifice(ctx: Context, objects: Some[GameObject], by: Player | None = None) -> list[GameObject]:
    """A player can sacrifice only what they control (CR 701.21a). With no `by`, each controller sacrifices."""
    permanents = [obj for obj in ctx.permanents(objects) if by is None or obj.controller is by]
    moves = [ZoneChange(obj, GRAVEYARD, obj.controller, "sacrifice", caused_by=ctx.you) for obj in permanents]
    return await carry_out(ctx, moves)


async def discard(ctx: Context, cards: Some[GameObject]) -> list[GameObject]:
    in_hand = [card for card in ctx.locate(cards) if card.zone == HAND]
    return await carry_out(
        ctx, [ZoneChange(card, GRAVEYARD, card.owner, "discard", caused_by=ctx.you) for card in in_hand]
    )


def went_to(obj: GameObject, zone: Zone) -> bool:
    """Where an object that an instruction moved ended up. A card moved within a library is the same object."""
    return (obj.successor or obj).zone == zone
