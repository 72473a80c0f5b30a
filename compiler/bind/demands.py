"""What the words around a noun phrase ask of it. A verb says where it can act in `takes`."""

from collections.abc import Iterator
from typing import NamedTuple

from cardc.compiler.bind.whereabouts import zones_of_quality
from cardc.dsl.ast import amounts, conditions, continuous, counters, flow, qualities, refs
from cardc.dsl.ast.abilities import RulesKeyword
from cardc.dsl.ast.base import Change, Effect, Node, Quality, Ref, walk
from cardc.dsl.ast.combat import CombatRestriction
from cardc.dsl.ast.keyword_actions import Connive, Endure, Explore
from cardc.dsl.ast.verbs import Attach, DealDamage, DivideDamage, Fight, PutCounters, RemoveCounters
from cardc.dsl.ast.zones import ANYWHERE, IN_PLAY, OF_CARDS, ON_STACK, Zones, zone
from cardc.terms import keywords

_OF_CREATURES = (continuous.Boost, continuous.SetSize, continuous.SwitchSize, CombatRestriction)
_OF_SPELLS_TOO = (continuous.Control, continuous.BecomeTypes, continuous.BecomeColors)
_FOR_COMBAT = frozenset(
    {
        keywords.FLYING,
        keywords.TRAMPLE,
        keywords.MENACE,
        keywords.REACH,
        keywords.VIGILANCE,
        keywords.FIRST_STRIKE,
        keywords.DOUBLE_STRIKE,
    }
)
_IN_PLAY_STATUSES = frozenset(map(qualities.Status, ("tapped", "attacking", "blocking", "blocked", "unblocked")))
_KINDS = (qualities.IsSubtype, qualities.IsSupertype, qualities.IsColor)
_SPELL_TYPES = frozenset({qualities.IsType("Instant"), qualities.IsType("Sorcery")})
_SIZES = ("power", "toughness")  # which only a creature has on the battlefield (CR 208.3)
_PLACES = {
    "battlefield": "on the battlefield",
    "stack": "on the stack",
    "exile": "in exile",
    "command": "in the command zone",
    "outside": "outside the game",
}


class Demand(NamedTuple):
    needed: Zones = ANYWHERE
    """Anywhere else, the words could do nothing."""
    favoured: Zones = ANYWHERE
    """The words can also go by what was last known of it (CR 608.2h), but would rather be about something here."""
    is_creature: bool = False
    is_dealer: bool = False
    """It deals damage, which something that was never more than a card hardly does."""
    has_controller: bool = False
    """Its controller is asked for, which a mere card does not have (CR 108.4)."""
    has_cost: bool = False
    """Its mana value is asked for, which is 0 for a token that copies nothing (CR 202.3a)."""
    asks_kind: bool = False
    """The words ask only for a subtype, a supertype or a colour."""
    asks_casting: bool = False
    """The words ask how it was cast."""


NO_DEMAND = Demand()


def demands_of(item: Node) -> Iterator[tuple[Ref, Demand]]:
    """For the phrases that stand directly in this node."""
    match item:
        case flow.Does(subject, inner) if refs.sort_of(subject) == "object":
            first = inner.steps[0] if isinstance(inner, flow.Steps) else inner
            made = (one for part in walk(first) for ref, one in demands_of(part) if isinstance(ref, refs.Subject))
            demand = next(made, NO_DEMAND)
            yield subject, demand._replace(is_creature=True) if any(map(_is_its_size, walk(first))) else demand
        case amounts.StatOf(stat, objects):
            yield objects, Demand(is_creature=stat in _SIZES, has_cost=stat == "mana_value")
        case refs.ControllerOf(what):
            yield what, Demand(has_controller=True)
        case continuous.Affects(subject, changes):
            yield subject, _of_changes(changes)
        case conditions.Is(what, quality, past):
            if any(isinstance(test, qualities.CastFrom) for test in walk(quality)):
                yield what, Demand(asks_casting=True)
            else:
                yield what, Demand(favoured=ANYWHERE - IN_PLAY) if past else _of_test(quality)
        case Effect():
            needed = item.takes()
            yield from ((ref, Demand(zones, is_creature=_needs_creatures(item))) for ref, zones in needed)
            yield from _favoured_by(item)


def _is_its_size(part: Node) -> bool:
    its = refs.Pronoun("object", False, possessive=True)
    return isinstance(part, amounts.StatOf) and part.stat in _SIZES and part.objects == its


def _needs_creatures(verb: Effect) -> bool:
    return isinstance(verb, Fight) or (isinstance(verb, PutCounters) and "/" in verb.kind)


def _favoured_by(verb: Effect) -> Iterator[tuple[Ref, Demand]]:
    match verb:
        case DealDamage(source) | DivideDamage(source):
            yield source, Demand(is_dealer=True)
        case Explore(what) | Connive(what) | Endure(what):
            yield what, Demand(favoured=IN_PLAY, is_creature=True)
        case RemoveCounters(off=what) | counters.RemoveEveryCounter(off=what) | counters.DoubleCounters(on=what):
            yield what, Demand(favoured=IN_PLAY | zone("exile"))
        case Attach(_, to):
            yield to, Demand(favoured=IN_PLAY)


def _of_changes(changes: tuple[Change, ...]) -> Demand:
    """A spell can be given what it will have as a permanent (CR 400.7a), and a card abilities such as flashback."""
    gains = [change for change in changes if isinstance(change, continuous.Gain)]
    gained = {one.name for gain in gains for one in gain.abilities if isinstance(one, RulesKeyword)}
    if any(isinstance(change, _OF_CREATURES) for change in changes):
        return Demand(IN_PLAY, is_creature=True)
    if gained - {keywords.FLASH} or any(isinstance(change, _OF_SPELLS_TOO) for change in changes):
        return Demand(IN_PLAY | ON_STACK, is_creature=bool(gained & _FOR_COMBAT))
    return NO_DEMAND if gains else Demand(favoured=IN_PLAY | ON_STACK)


def _of_test(quality: Quality) -> Demand:
    tests = qualities.conjuncts(quality)
    if qualities.Kind("spell") in tests:
        return Demand(zones_of_quality(quality) or ANYWHERE)
    if qualities.Kind("card") in tests or _SPELL_TYPES.issuperset(qualities.asserted(quality)):
        return Demand(favoured=ANYWHERE - IN_PLAY)
    if all(isinstance(test, _KINDS) for test in qualities.asserted(quality)):
        return Demand(asks_kind=True)
    has_size_counters = any(isinstance(test, qualities.HasCounters) and "/" in (test.kind or "") for test in tests)
    return Demand(favoured=IN_PLAY) if has_size_counters or _IN_PLAY_STATUSES.intersection(tests) else NO_DEMAND


def describe(zones: Zones) -> str:
    if len(zones) > 2:
        return "a card off the battlefield" if zones <= OF_CARDS else f"anywhere but {describe(ANYWHERE - zones)}"
    return " or ".join(_PLACES.get(one, f"in a {one}") for one in sorted(zones))
