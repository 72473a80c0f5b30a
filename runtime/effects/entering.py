"""Settling how a permanent will enter the battlefield, before it does (CR 614.12)."""

from collections.abc import Sequence

from cardc.runtime.effects.asking import pick
from cardc.runtime.effects.foresight import foresee_permanent
from cardc.runtime.effects.legality import can_attach, enchantable
from cardc.runtime.effects.replacement import COPY_RANK, Candidate, apply_replacements, holds, inherent
from cardc.runtime.model.abilities import Replacement
from cardc.runtime.model.cards import Face
from cardc.runtime.model.context import Context
from cardc.runtime.model.events import CountersPut, Entry, ZoneChange
from cardc.runtime.model.objects import GameObject, Player
from cardc.runtime.model.state import GameState
from cardc.terms.facets import Facet, joined
from cardc.terms.words import BATTLE, BATTLEFIELD, HAND, LIBRARY, PERMANENT_TYPES, PLANESWALKER

_BEARS_ON_ENTERING = Facet.CONTROL | Facet.TYPES | Facet.SUBTYPES | Facet.COLORS | Facet.EFFECTS | Facet.RULES
"""What matters even when no replacement effect is there to look at the permanent."""


def plan_entry(game: GameState, card: GameObject, controller: Player, face: Face | None = None) -> Entry:
    """The entry that an effect proposes. The effect may go on to tap its subject, or add counters."""
    permanent = game.new_object(card.card, card.card.entering_face(face), card.owner, BATTLEFIELD, card.token)
    permanent.controller = permanent.base_controller = controller
    return Entry(permanent, card)


def _own_replacements(game: GameState, permanent: GameObject, kind: type) -> list[Candidate]:
    """Those that affect only it, which are all that work before it is there (CR 614.12, 614.17d)."""
    return [
        (ability, Context(game, permanent, permanent.controller))
        for ability in permanent.abilities.standing
        if isinstance(ability, Replacement) and ability.event is kind and (ability.own_entry or ability.own_counters)
    ]


@inherent(Entry)
def _replacements_as_it_would_be(game: GameState, entry: Entry) -> Sequence[Candidate]:
    permanent = entry.subject
    if entry.counters or permanent.counters:
        permanent.counters = {kind: count for kind, count in entry.counters.items() if count > 0}
    if entry.is_foreseen or _layers_could_matter(game, permanent):
        foresee_permanent(game, permanent)
        entry.is_foreseen = True
    return _own_replacements(game, permanent, Entry) if permanent.abilities.standing else ()


@inherent(CountersPut)
def _replacements_of_entering(game: GameState, event: CountersPut) -> Sequence[Candidate]:
    holder = event.recipient
    if isinstance(holder, GameObject) and holder.zone == BATTLEFIELD and holder.abilities.standing:
        own = _own_replacements(game, holder, CountersPut)
        return own if own and holder not in game.battlefield else ()
    return ()


def _layers_could_matter(game: GameState, permanent: GameObject) -> bool:
    abilities = permanent.abilities
    if permanent in game.touched or permanent in game.changed:  # CR 400.7a, 611.2e
        return True
    if not (abilities.statics or permanent.counters or game.layers_read & Facet.BATTLEFIELD):
        return False
    if game.layering is None or (Replacement, Entry) in game.standing or (Replacement, CountersPut) in game.standing:
        return True
    own = [part.writes for static in abilities.statics for part in static.parts.values()]
    return bool(joined([*own, *game.layering.writes]) & _BEARS_ON_ENTERING) or any(
        isinstance(ability, Replacement) for ability in abilities.standing
    )


async def prepare_entries(game: GameState, moves: list[ZoneChange]) -> list[ZoneChange]:
    """The moves that can go ahead, each with its entry settled."""
    entering = [move for move in moves if move.destination == BATTLEFIELD]
    entries, together = [], tuple([move.subject for move in entering])
    for move in entering:
        entry = move.entry = move.entry or plan_entry(game, move.subject, move.subject.owner)
        entry.move, entry.together = move, together
        entries.append(entry)
    if len(entries) > 1 or (entries and len(entries[0].subject.abilities.standing) > 1):
        entries = _in_settling_order(game, entries)
    stopped = set()
    for entry in entries:
        if not await _prepare(game, entry):
            stopped.add(entry.move)
            entry.subject.live = False  # so that effects which waited for it can end
    if len(entries) > 1:
        _stamp_in_turn_order(game, [entry.subject for entry in entries])
    return [move for move in moves if move not in stopped] if stopped else moves


def _place_in_turn(game: GameState, permanent: GameObject) -> int:
    return (permanent.controller.seat - game.active.seat) % len(game.players)


def _in_settling_order(game: GameState, entries: list[Entry]) -> list[Entry]:
    """They enter in one event, so none may see what is paid or done for another (CR 614.4, 614.12).

    Those for which nothing is done come first, and the others have their conditions asked now. Within that, players
    choose in turn order (CR 616.1).
    """
    places = {}
    for entry in entries:
        standing = [*game.standing.get((Replacement, Entry), ()), *_own_replacements(game, entry.subject, Entry)]
        candidates = [(one, ctx) for one, ctx in standing if one.matches(ctx, entry)]
        acts = any(one.acts for one, _ in candidates)
        may_come_to_act = any(one.rank == COPY_RANK for one, _ in candidates)
        if acts:
            entry.verdicts = {(one, ctx.source.id): holds(one, ctx, entry) for one, ctx in candidates if not one.acts}
        places[entry] = acts, may_come_to_act, _place_in_turn(game, entry.subject)
    return sorted(entries, key=places.__getitem__)


def _stamp_in_turn_order(game: GameState, permanents: list[GameObject]) -> None:
    """CR 613.7m. One that an effect has changed already stays earlier than that effect (CR 613.7n)."""
    free = sorted((obj for obj in permanents if obj not in game.touched), key=lambda obj: obj.timestamp)
    timestamps = [obj.timestamp for obj in free]
    for obj, timestamp in zip(sorted(free, key=lambda obj: _place_in_turn(game, obj)), timestamps, strict=True):
        obj.timestamp = timestamp


async def _apply_to_entry(game: GameState, entry: Entry) -> bool:
    """What is entering can't be discarded, revealed from a hand or milled for its entering (CR 614.13a, c)."""
    withheld = []
    if entry.subject.abilities.standing:
        cards = [card for card in entry.together if card.zone == LIBRARY or (card.zone == HAND and card is entry.other)]
        withheld = [(card, game.zone_of(card).index(card)) for card in cards if card.live]
        withheld.sort(key=lambda pair: pair[1])
    for card, _ in withheld:
        game.zone_of(card).remove(card)
    enters = bool(await apply_replacements(game, (entry,)))
    for card, position in withheld:
        game.zone_of(card).insert(position, card)
        game.stale |= Facet.HAND | Facet.LIBRARY
    if entry.subject.counters:
        entry.subject.counters = {}  # it was only being looked at with them
    return enters


async def _prepare(game: GameState, entry: Entry) -> bool:
    permanent, move = entry.subject, entry.move
    assert move is not None
    if not permanent.types & PERMANENT_TYPES:  # CR 400.4a
        return False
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
    if entry.is_foreseen:  # the layers do it again once it is there
        permanent.wear(permanent.face)
        permanent.controller = permanent.base_controller
    return True
