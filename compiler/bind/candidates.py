"""Which things a pronoun can mean by type: they agree with its words, and are where its verb can act."""

from cardc.compiler.bind.antecedents import SOURCE_OR_HOST, Antecedents
from cardc.compiler.bind.bindings import Referent
from cardc.dsl.ast import qualities, refs
from cardc.dsl.ast.amounts import Num
from cardc.dsl.ast.base import (
    Node,
    Quality,
    walk,
)
from cardc.dsl.ast.zone_verbs import Discard, Exile, Move, Reveal
from cardc.dsl.ast.zones import IN_PLAY, OF_CARDS, ON_STACK
from cardc.terms.words import LAND

_ANY_OBJECT = ("", "card", "permanent", "source", "hand")


def fits(binder: Antecedents, pronoun: refs.Pronoun, referent: Referent) -> bool:
    return agrees(binder, pronoun, referent) and is_in_reach(binder, pronoun, referent)


def is_in_reach(binder: Antecedents, pronoun: refs.Pronoun, referent: Referent) -> bool:
    """Whether it may be where the verb can act on it."""
    needed = binder.demand_on(pronoun).needed
    return referent.sort != "object" or not binder.whereabouts.of(referent).isdisjoint(needed)


def agrees(binder: Antecedents, pronoun: refs.Pronoun, referent: Referent) -> bool:
    """In sort, number, noun and participle."""
    if binder.defining_x and any(id(part) in binder.out.x for part in walk(referent.node)):
        return False  # X cannot be measured by what X decides
    if pronoun.is_land is not None and _is_land(referent) is (not pronoun.is_land):
        return False
    if pronoun.is_opponent and not is_opponent(binder, referent.node):
        return False
    if pronoun.participle:
        if pronoun.participle == "chosen" and pronoun.sort == "player":
            return referent.sort == "player" and "chosen" in referent.also
        if pronoun.participle == "chosen" and pronoun.noun and not referent.is_called(pronoun.noun):
            return pronoun.noun == "permanent" and "chosen" in referent.also
        if pronoun.plural is False:  # "the revealed card" is the one that the revealing stopped at
            if f"last {pronoun.participle}" in referent.also:
                return True
            if any(f"last {pronoun.participle}" in pick.also for pick in referent.picks):
                return False
        named = referent.origin in ("result", "cost") and referent.word == pronoun.participle
        return named or pronoun.participle in referent.also
    if referent.origin == "number" or (pronoun is binder.group and referent.sort == "player"):
        return False
    if not referent.salient and not _is_called_up(binder, pronoun, referent):
        return False
    if "any" not in (pronoun.sort, referent.sort) and pronoun.sort != referent.sort:
        return False
    if pronoun.noun and isinstance(referent.node, refs.This) and pronoun.noun != "card":
        return False
    is_asked_as_card = isinstance(referent.node, refs.This) and binder.demand_on(pronoun).asks == "card"
    if (pronoun.noun == "card" or is_asked_as_card) and not _may_be_card(binder, referent):
        return False
    plural = referent.plural
    if isinstance(referent.node, refs.Each) and referent.origin == "mention":
        in_reach = (
            referent.clause is None
            or binder.clause is referent.clause
            or id(referent.clause) in binder.out.loops
            or (referent.sort == "player" and any(part is pronoun for part in walk(referent.clause)))
        )
        is_zone = all(
            isinstance(part, qualities.Kind | qualities.InZone) for part in qualities.conjuncts(referent.node.quality)
        )
        is_zone = is_zone and "card" in referent.nouns and id(referent.clause) not in binder.out.loops
        plural = None if in_reach and not is_zone else True  # a hand is not gone through card by card
    wanted = pronoun.plural
    if wanted is None:  # "they" is several objects, or one player, or each player who goes on to do something else
        wanted = referent.sort == "object" or (bool(plural) and getattr(binder.clause, "subject", None) is pronoun)
    if plural is not None and plural != wanted:
        return False
    if referent.nouns == {"ability"} and pronoun.noun in ("permanent", "card"):
        return False
    if pronoun.noun == "token" and referent.origin == "result" and referent.word != "created":
        return False
    if pronoun.noun == "pile" or "pile" in referent.nouns:
        return pronoun.noun in ("pile", "", "card") and "pile" in referent.nouns
    if pronoun.sort != "object" or pronoun.noun in _ANY_OBJECT or not referent.nouns:
        return True
    return pronoun.noun in referent.nouns or (pronoun.noun == "creature" and "card" in referent.nouns)


def _is_called_up(binder: Antecedents, pronoun: refs.Pronoun, referent: Referent) -> bool:
    """A question can be about what paid a cost. The card just drawn is meant only by words that are for a card."""
    demand = binder.demand_on(pronoun)
    if referent.origin == "cost":
        what = getattr(referent.node, "what", None)
        is_several = refs.is_plural(what) if what else getattr(referent.node, "amount", None) != Num(1)
        is_bare = not pronoun.noun and is_several == (pronoun.plural is not False)
        return is_bare and bool(demand.asks) and not isinstance(what, SOURCE_OR_HOST)
    if referent.word != "drawn" or referent is not binder.known[-1]:
        return False
    is_for_card = demand.asks in ("card", "mana value") or (pronoun.noun == "card" and bool(demand.asks))
    taken = walk(binder.verb.what) if isinstance(binder.verb, Discard | Reveal) else ()
    return is_for_card or any(word is pronoun for word in taken)


def is_for_drawn(verb: Node | None) -> bool:
    """It could take a card out of a hand."""
    return isinstance(verb, Exile) or (isinstance(verb, Move) and verb.to.zone != "hand")


def is_opponent(binder: Antecedents, player: Node) -> bool:
    """Whether the words for a player say that it is an opponent."""
    match player:
        case refs.ControllerOf(what):
            return (meant := binder.referent_of(what)) is not None and is_opponents(meant.node)
        case refs.OwnerOf(what) if meant := binder.referent_of(what):
            places = [part for part in _said_of(meant.node) if isinstance(part, qualities.InZone)]
            return any(place.owner and is_opponent(binder, place.owner) for place in places)
    return qualities.Kind("opponent") in _said_of(player)


def is_opponents(thing: Node) -> bool:
    """Whether the words for an object say that an opponent controls it."""
    said = _said_of(thing)
    controllers = [part.player for part in said if isinstance(part, qualities.ControlledBy)]
    is_named = any(
        player == refs.Defending() or qualities.Kind("opponent") in _said_of(player) for player in controllers
    )
    return is_named or qualities.Not(qualities.ControlledBy(refs.You())) in said


def is_yours(thing: Node) -> bool:
    """Whether the words for an object say that you control it."""
    return qualities.ControlledBy(refs.You()) in _said_of(thing)


def _said_of(phrase: Node) -> tuple[Quality, ...]:
    return qualities.conjuncts(phrase.quality) if isinstance(phrase, refs.Target | refs.Each | refs.Chosen) else ()


def _may_be_card(binder: Antecedents, referent: Referent) -> bool:
    """A permanent is not "that card" until it has left, and neither is the spell that says so."""
    zones = binder.whereabouts.of(referent)
    is_in_place = (
        zones == IN_PLAY or referent.sort == "any" or (zones == ON_STACK and isinstance(referent.node, refs.This))
    )
    return not is_in_place or referent.is_called("card") or referent.zones <= OF_CARDS


def _is_land(referent: Referent) -> bool | None:
    """None if its words do not say."""
    quality = getattr(referent.node, "quality", None)
    said, land = qualities.conjuncts(quality) if quality else (), qualities.IsType(LAND)
    return True if land in said else False if qualities.Not(land) in said else None
