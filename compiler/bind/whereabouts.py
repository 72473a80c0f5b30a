"""The zones that each thing may be in, as an ability's instructions move it. They are part of a referent's type."""

from cardc.compiler.bind.bindings import Referent
from cardc.dsl.ast import abilities, conditions, events, flow, qualities, refs
from cardc.dsl.ast.base import Ability, Effect, EventPattern, Node, Quality, Ref, contains, walk_all
from cardc.dsl.ast.zones import ANYWHERE, IN_PLAY, OF_CARDS, ON_STACK, Zones, zone

_BY_NOUN = {"permanent": IN_PLAY, "spell": ON_STACK, "ability": ON_STACK, "card": OF_CARDS}
_AFTER_A_PLAYER = {"sacrifice": OF_CARDS, "discard": OF_CARDS, "mill": OF_CARDS, "draw": zone("hand")}

Snapshot = dict[object, Zones]


class Whereabouts:
    def __init__(self, source: Zones) -> None:
        self.moved: Snapshot = {refs.This: source}
        """Where things are that are no longer where their words found them."""

    def of(self, referent: Referent) -> Zones:
        if referent.parts:
            return Zones().union(*map(self.of, referent.parts))
        return self.moved.get(identity(referent), referent.zones)

    def put(self, referent: Referent, zones: Zones) -> None:
        for part in referent.parts or (referent,):
            self.moved[identity(part)] = zones

    def snapshot(self) -> Snapshot:
        return dict(self.moved)

    def allow_also(self, other: Snapshot, existing: list[Referent]) -> None:
        """Join the way that led to `other`. What is not among the `existing` referents there exists only on this way."""
        for key, found_in in [(refs.This, ANYWHERE), *((identity(one), one.zones) for one in existing)]:
            if key in self.moved or key in other:
                self.moved[key] = self.moved.get(key, found_in) | other.get(key, found_in)


def identity(referent: Referent) -> object:
    """The source is one object however often it is named, and so is its host."""
    named = referent.node.what if isinstance(referent.node, refs.Located) else referent.node
    return type(named) if isinstance(named, refs.This | refs.Host) else referent.same_as or referent


def home_of(ability: Ability) -> Zones:
    """Where the source is: on the battlefield, unless the ability says or needs otherwise (CR 113.6)."""
    if not contains(ability, refs.Pronoun, flow.Later, flow.Reflexive):  # no word depends on it
        return ANYWHERE
    return ANYWHERE if any(map(_puts_source_elsewhere, walk_all(ability))) else IN_PLAY


def works_only_in_play(ability: Ability) -> bool:
    """False where that is not sure, as it is not for flashback, suspend or any other way to cast a card."""
    if isinstance(ability, abilities.DeclaredKeyword):
        return all(map(works_only_in_play, ability.abilities))
    if not isinstance(ability, abilities.Triggered | abilities.Activated):
        return isinstance(ability, abilities.Protection)
    return not any(map(_puts_source_elsewhere, walk_all(ability)))


def _puts_source_elsewhere(part: Node) -> bool:
    match part:
        case refs.Located():
            return True
        case conditions.Is(refs.This(), quality):
            return zones_of_quality(quality) not in (None, IN_PLAY)
        case Effect():
            return any(isinstance(ref, refs.This) and zones.isdisjoint(IN_PLAY) for ref, zones in part.takes())
    return False


def zones_of_phrase(ref: Ref) -> Zones:
    match ref:
        case refs.Target(quality) | refs.Each(quality) | refs.Chosen(quality) if refs.sort_of(ref) == "object":
            return zones_of_quality(quality) or IN_PLAY  # CR 109.2
        case refs.Host() if refs.sort_of(ref) == "object":
            return IN_PLAY if ref.noun != "card" else OF_CARDS
        case refs.TopCards():
            return zone("library")
        case refs.Several(parts):
            return Zones().union(*map(zones_of_phrase, parts))
    return ANYWHERE


def zones_of_quality(quality: Quality) -> Zones | None:
    """None if its words do not say. A member of a group is wherever the group is, so it may be anywhere."""
    match quality:
        case qualities.InZone(where):
            return zone(where)
        case qualities.Kind(noun):
            return _BY_NOUN.get(noun, ANYWHERE)
        case qualities.Among() | qualities.ExiledWith():
            return ANYWHERE
        case qualities.AnyOf(parts):
            said = [zones_of_quality(part) for part in parts]
            return Zones().union(*(one or IN_PLAY for one in said)) if any(said) else None
        case qualities.AllOf(parts):
            for test in (qualities.InZone, qualities.Among):
                if stated := [zones_of_quality(part) for part in parts if isinstance(part, test)]:
                    return stated[0]
            told = [one for part in parts if (one := zones_of_quality(part))]
            # In "permanent card" and "permanent spell", the last noun says where.
            return Zones().union(*([one for one in told if one != IN_PLAY] or told)) or None
    return None


def zones_after(event: EventPattern, role: str, ref: Ref) -> Zones:
    """Where a party to an event is once it has happened."""
    match events.plain(event):
        case events.Leaves(_, origin, destination, _, elsewhere) if role == "subject":
            return zone(destination) if destination and not elsewhere else ANYWHERE - zone(origin)
        case events.IsPutInto(_, destination) if role == "subject":
            return zone(destination)
        case events.PlayerMoves(_, how) if role == "subject":
            return _AFTER_A_PLAYER.get(how, ANYWHERE)
        case events.IsRemoved() if role == "subject":
            return OF_CARDS
        case events.Casts() if role == "subject":
            return ON_STACK
        case events.Enters() | events.Attacks() | events.Blocks() | events.BecomesBlocked() if role != "recipient":
            return IN_PLAY
    return zones_of_phrase(ref)
