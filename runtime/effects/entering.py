"""Settling how a permanent will enter the battlefield, before it does (CR 614.12)."""

from collections.abc import Sequence

from cardc.runtime.effects.asking import pick
from cardc.runtime.effects.legality import can_attach, enchantable
from cardc.runtime.effects.replacement import Candidate, apply_replacements, inherent
from cardc.runtime.model.abilities import Replacement, Static
from cardc.runtime.model.cards import Face
from cardc.runtime.model.changes import Layer
from cardc.runtime.model.context import Context
from cardc.runtime.model.events import CountersPut, Entry, ZoneChange
from cardc.runtime.model.objects import GameObject, Player
from cardc.runtime.model.state import GameState
from cardc.terms.words import BATTLE, BATTLEFIELD, HAND, PERMANENT_TYPES, PLANESWALKER


def plan_entry(game: GameState, card: GameObject, controller: Player, face: Face | None = None) -> Entry:
    """The entry that an effect proposes. The effect may go on to tap its subject, or add counters."""
    permanent = game.new_object(card.card, card.card.entering_face(face), card.owner, BATTLEFIELD, card.token)
    permanent.controller = permanent.base_controller = controller
    return Entry(permanent, card)


@inherent(Entry)
def _own_replacements(game: GameState, entry: Entry) -> Sequence[Candidate]:
    permanent = entry.subject
    if game.statics or permanent in game.touched:
        _foresee(game, permanent)
    return [
        (ability, Context(game, permanent, permanent.controller))
        for ability in permanent.abilities.standing
        if isinstance(ability, Replacement) and ability.own_entry
    ]


def _foresee(game: GameState, permanent: GameObject) -> None:
    """Give it the types, colours and abilities that continuous effects would give it on the battlefield (CR 614.12)."""
    permanent.wear(permanent.face)
    effects = [
        (change, static, Context(game, source, source.controller))
        for source in sorted((*game.statics, permanent), key=lambda source: source.timestamp)
        for static in source.abilities.statics
        for change in static.changes
        if Layer.TYPE <= change.layer <= Layer.ABILITY and source.zone in static.zones
    ]
    if permanent in game.touched:  # the effect that puts it there says what it is (CR 611.2e)
        effects += [
            (c, e.ability, e.ctx) for e in game.lasting if isinstance(e.ability, Static) for c in e.ability.changes
        ]
    for change, static, ctx in sorted(effects, key=lambda effect: effect[0].layer):
        if static.condition is None or static.condition(ctx):
            game.battlefield.append(permanent)
            reached = permanent in static.affects(ctx)
            game.battlefield.pop()
            if reached:
                change.apply(ctx, permanent)


async def prepare_entries(game: GameState, moves: list[ZoneChange]) -> list[ZoneChange]:
    """The moves that can go ahead, each with its entry settled."""
    going = []
    together = tuple([move.subject for move in moves if move.destination == BATTLEFIELD])
    for move in moves:
        if move.destination != BATTLEFIELD or await _prepare(game, move, together):
            going.append(move)
        elif move.entry is not None:
            move.entry.subject.live = False  # so that effects which waited for it can end
    return going


async def _apply_to_entry(game: GameState, entry: Entry) -> bool:
    """A card can't be discarded or revealed from a hand for its own entering (CR 614.13a)."""
    card = entry.other
    if card.zone != HAND or not entry.subject.abilities.standing:
        return bool(await apply_replacements(game, (entry,)))
    hand = card.owner.hand
    position = hand.index(card)
    del hand[position]
    entering = bool(await apply_replacements(game, (entry,)))
    hand.insert(position, card)
    return entering


async def _prepare(game: GameState, move: ZoneChange, together: tuple[GameObject, ...]) -> bool:
    entry = move.entry = move.entry or plan_entry(game, move.subject, move.subject.owner)
    permanent = entry.subject
    if not permanent.types & PERMANENT_TYPES:  # CR 400.4a
        return False
    entry.move, entry.together = move, together
    if not await _apply_to_entry(game, entry):  # it may be going somewhere else now
        return move.destination != BATTLEFIELD and bool(await apply_replacements(game, (move,)))
    if "Aura" in permanent.subtypes:
        if permanent.attached_to is None:  # CR 303.4f
            hosts = enchantable(game, permanent)
            permanent.attached_to = await pick(game, permanent.controller, f"What does {permanent} enchant?", hosts)
        if permanent.attached_to is None or not can_attach(game, permanent, permanent.attached_to):  # CR 303.4g, i
            return False
    if PLANESWALKER in permanent.types:
        entry.add_counters("loyalty", permanent.copiable.loyalty)  # CR 306.5b
    if BATTLE in permanent.types:
        entry.add_counters("defense", permanent.copiable.defense)  # CR 310.4b
    if "Saga" in permanent.subtypes:
        entry.add_counters("lore", 1)  # CR 714.3a
    if entry.counters:  # CR 122.6
        placing = [CountersPut(permanent, permanent.controller, kind, n) for kind, n in entry.counters.items()]
        entry.counters = {event.kind: event.amount for event in await apply_replacements(game, placing)}
    if game.statics:
        permanent.wear(permanent.face)  # the layers do for real what was foreseen
    return True
