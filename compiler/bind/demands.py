"""What the words around a noun phrase ask of it. A verb says where it can act in `takes`."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from cardc.compiler.bind.whereabouts import works_only_in_play, zones_of_quality
from cardc.dsl.ast import amounts, conditions, continuous, counters, events, flow, qualities, refs
from cardc.dsl.ast.abilities import RulesKeyword
from cardc.dsl.ast.base import Change, Effect, EventPattern, Node, Quality, Ref, walk
from cardc.dsl.ast.combat import BecomeBlocked, CombatRestriction, RemoveFromCombat
from cardc.dsl.ast.designations import Marked, Restrain
from cardc.dsl.ast.keyword_actions import Connive, Endure, Explore
from cardc.dsl.ast.verbs import Attach, DealDamage, DivideDamage, Fight, PutCounters, RemoveCounters
from cardc.dsl.ast.zone_verbs import Move, ToZone
from cardc.dsl.ast.zones import ANYWHERE, IN_PLAY, OF_CARDS, ON_STACK, Zones, zone
from cardc.terms import keywords
from cardc.terms.subtypes import NONCREATURE_SUBTYPES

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
_COMBAT_STATUSES = frozenset(
    map(qualities.Status, ("attacking", "attacking alone", "blocking", "blocked", "unblocked"))
)
_IN_PLAY_STATUSES = _COMBAT_STATUSES.union(
    map(qualities.Status, ("tapped", "enchanted", "equipped", "modified", "monstrous", "renowned"))
)
_WITH_COUNTERS = IN_PLAY | zone("exile")
_CASTINGS = (qualities.Status("cast"), qualities.Status("cast by you"))
_KINDS = (qualities.IsType, qualities.IsSubtype, qualities.IsSupertype, qualities.IsColor)
_COLORINGS = frozenset(map(qualities.Status, ("colorless", "monocolored", "multicolored")))
_NATURES = (qualities.IsType("Creature"), qualities.Status("token"))
_SPELL_TYPES = frozenset({qualities.IsType("Instant"), qualities.IsType("Sorcery")})
_SIZES = ("power", "toughness")  # which only a creature has on the battlefield (CR 208.3)
_PLACES = {
    "battlefield": "on the battlefield",
    "stack": "on the stack",
    "exile": "in exile",
    "command": "in the command zone",
    "outside": "outside the game",
}


CREATURE = frozenset({"creature"})
_ATTACHMENTS = frozenset({"artifact", "enchantment"})

Question = Literal[
    "", "controller", "owner", "size", "mana value", "counters", "kind", "nature", "card", "casting", "state"
]
"""What the words ask about a thing. Its `kind` is a colour or a type that it seldom gains or loses. Its `nature` is
being a creature or a token, or having a keyword. `card` is whether it is some card, and `state` is anything else."""


class Demand(NamedTuple):
    needed: Zones = ANYWHERE
    """Anywhere else, the words could do nothing."""
    favoured: Zones = ANYWHERE
    """The words can also go by what was last known of it (CR 608.2h), but would rather be about something here."""
    types: frozenset[str] = frozenset()
    """The card types that the words suit, if they do not suit all."""
    asks: Question = ""
    is_dealer: bool = False
    """It deals damage, which something that was never more than a card hardly does."""
    gains: frozenset[str] = frozenset()
    """The keywords that it is given."""
    counter: str | None = None
    """The kind of counter that is asked about."""
    once_in: Zones = ANYWHERE
    """What the words say could be true only of something that is or was here."""

    @property
    def is_creature(self) -> bool:
        return self.types == CREATURE

    @property
    def is_idle_on_noncreatures(self) -> bool:
        """Haste is often given to whatever has just entered, creature or not, so it does not count as `is_creature`."""
        return self.is_creature or self.gains == {keywords.HASTE}


NO_DEMAND = Demand()
_OF_PERMANENT = Demand(once_in=IN_PLAY)
_OF_COMBATANT = Demand(once_in=IN_PLAY, types=CREATURE)
DEMANDING = (
    *(Effect, continuous.Affects, conditions.Is, amounts.StatOf, amounts.CountersOn, refs.ControllerOf),
    *(refs.OwnerOf, EventPattern, continuous.Restriction, qualities.InCombatWith, qualities.AttachedTo),
)
"""The kinds of node that `demands_of` has anything to say about."""


def demands_of(item: Node) -> Iterator[tuple[Ref, Demand]]:
    """For the phrases that stand directly in this node."""
    match item:
        case flow.Does(subject, inner) if refs.sort_of(subject) == "object":
            first = inner.steps[0] if isinstance(inner, flow.Steps) else inner
            made = (one for part in walk(first) for ref, one in demands_of(part) if isinstance(ref, refs.Subject))
            demand = next(made, NO_DEMAND)
            yield subject, demand._replace(types=CREATURE) if any(map(_is_its_size, walk(first))) else demand
        case amounts.StatOf(stat, objects):
            yield objects, _of_stat(stat)
        case amounts.CountersOn(kind, holders):
            yield holders, Demand(asks="counters", counter=kind, once_in=_WITH_COUNTERS)
        case refs.ControllerOf(what):
            yield what, Demand(asks="controller")
        case refs.OwnerOf(what):
            yield what, Demand(asks="owner")
        case continuous.Affects(subject, changes):
            yield subject, _of_changes(changes)
        case conditions.Is(what, quality, past):
            tests = qualities.conjuncts(quality)
            counter = next((test.kind for test in tests if isinstance(test, qualities.HasCounters)), None)
            demand = _of_test(quality)._replace(counter=counter, once_in=_only_true_in(tests))
            demand = demand if _COMBAT_STATUSES.isdisjoint(tests) else demand._replace(types=CREATURE)
            is_left = past and demand.asks != "casting"
            yield what, demand._replace(needed=ANYWHERE, favoured=ANYWHERE - IN_PLAY) if is_left else demand
        case qualities.InCombatWith(_, creature):
            yield creature, _OF_COMBATANT
        case qualities.AttachedTo(host):
            yield host, _OF_PERMANENT
        case continuous.Restriction(rule, refs.Pronoun() as against) if "BLOCK" in rule:
            yield against, _OF_COMBATANT
        case EventPattern():
            parties = events.roles_of(item).items()
            yield from ((ref, _of_party(item, role)) for role, ref in parties if isinstance(ref, refs.Pronoun))
        case Effect():
            needed = item.takes()
            yield from ((ref, _of_object(item, zones)) for ref, zones in needed)
            yield from _favoured_by(item)


def _of_party(event: EventPattern, role: str) -> Demand:
    match event:
        case events.Attacks() | events.Blocks() | events.BecomesBlocked() | events.IsUnblocked() if role != "recipient":
            return _OF_COMBATANT
        case events.DealsDamage() if event.combat or role == "recipient":
            return _OF_COMBATANT
        case events.Enters() | events.Leaves(_, "battlefield") | events.BecomesTapped() | events.DealsDamage():
            return Demand(once_in=IN_PLAY | ON_STACK)
    return NO_DEMAND


def _is_its_size(part: Node) -> bool:
    its = refs.Pronoun("object", False, possessive=True)
    return isinstance(part, amounts.StatOf) and part.stat in _SIZES and part.objects == its


def _of_stat(stat: str) -> Demand:
    if stat in _SIZES:
        return Demand(types=CREATURE, asks="size")
    return Demand(asks="mana value" if stat == "mana_value" else "state")


def _of_object(verb: Effect, needed: Zones) -> Demand:
    match verb:
        case Fight() | RemoveFromCombat() | BecomeBlocked():
            return Demand(needed, types=CREATURE)
        case Restrain(_, rules) if "GOADED" in rules:
            return Demand(needed, types=CREATURE)
        case PutCounters(_, "loyalty"):
            return Demand(needed, IN_PLAY, frozenset({"planeswalker"}))
        case PutCounters(_, kind) if "/" in kind or kind in _FOR_COMBAT:
            return Demand(needed, IN_PLAY, CREATURE)
        case PutCounters(_, kind) if kind in keywords.RULES_KEYWORDS or kind in ("shield", "stun"):  # CR 122.1
            return Demand(needed, IN_PLAY)
    return Demand(needed, types=_ATTACHMENTS if isinstance(verb, Attach) else frozenset())


def _favoured_by(verb: Effect) -> Iterator[tuple[Ref, Demand]]:
    match verb:
        case DealDamage(source) | DivideDamage(source):
            yield source, Demand(is_dealer=True)
        case Explore(what) | Connive(what) | Endure(what):
            yield what, Demand(favoured=IN_PLAY, types=CREATURE)
        case RemoveCounters(off=what) | counters.RemoveEveryCounter(off=what) | counters.DoubleCounters(on=what):
            yield what, Demand(favoured=IN_PLAY | zone("exile"))
        case counters.MatchCounters(kind, of, onto):
            yield of, Demand(asks="counters", counter=kind)
            yield onto, Demand(favoured=IN_PLAY)
        case Attach(what, to):
            is_equipment = qualities.IsSubtype("Equipment") in walk(what)
            yield to, Demand(favoured=IN_PLAY, types=CREATURE if is_equipment else frozenset())
        case Move(what, ToZone(destination)):
            yield what, Demand(favoured=ANYWHERE - zone(destination))


def _of_changes(changes: tuple[Change, ...]) -> Demand:
    """A spell can be given what it will have as a permanent (CR 400.7a), and a card abilities such as flashback."""
    gains = [change for change in changes if isinstance(change, continuous.Gain)]
    gained = {one.name for gain in gains for one in gain.abilities if isinstance(one, RulesKeyword)}
    if any(map(_is_for_creatures, changes)):
        return Demand(IN_PLAY, types=CREATURE)
    if gained - {keywords.FLASH} or any(isinstance(change, _OF_SPELLS_TOO) for change in changes):
        types = CREATURE if gained & _FOR_COMBAT else frozenset()
        return Demand(IN_PLAY | ON_STACK, types=types, gains=frozenset(gained))
    is_for_cards = not all(works_only_in_play(one) for gain in gains for one in gain.abilities)
    return NO_DEMAND if is_for_cards else Demand(favoured=IN_PLAY | ON_STACK)


def _is_for_creatures(change: Change) -> bool:
    rule = change.rule if isinstance(change, continuous.Restriction) else ""
    return isinstance(change, _OF_CREATURES) or "BLOCK" in rule or "ATTACK" in rule


def _of_test(quality: Quality) -> Demand:
    tests, asserted = qualities.conjuncts(quality), qualities.asserted(quality)
    if any(isinstance(test, qualities.CastFrom | qualities.EnteredFrom) or test in _CASTINGS for test in walk(quality)):
        return Demand(asks="casting")
    if qualities.Kind("spell") in tests:
        return Demand(zones_of_quality(quality) or ANYWHERE, asks="state")
    if qualities.Kind("card") in tests or _SPELL_TYPES.issuperset(asserted):
        return Demand(favoured=ANYWHERE - IN_PLAY, asks="card")
    bare = [test.quality if isinstance(test, qualities.Not) else test for test in asserted]
    if any(test in _NATURES or isinstance(test, qualities.HasKeyword) for test in bare):
        return Demand(asks="nature")
    if all(isinstance(test, _KINDS) or test in _COLORINGS for test in bare):
        return Demand(types=_types_with(asserted), asks="kind")
    has_size_counters = any(isinstance(test, qualities.HasCounters) and "/" in (test.kind or "") for test in tests)
    is_in_play = has_size_counters or _IN_PLAY_STATUSES.intersection(tests)
    return Demand(favoured=IN_PLAY if is_in_play else ANYWHERE, asks="state")


def _only_true_in(tests: tuple[Quality, ...]) -> Zones:
    if qualities.Kind("spell") in tests or any(isinstance(test, qualities.Targets) for test in tests):
        return ON_STACK
    bare = [test.quality if isinstance(test, qualities.Not) else test for test in tests]
    if qualities.Status("token") in bare or _IN_PLAY_STATUSES.intersection(bare):
        return IN_PLAY
    if any(isinstance(test, Marked | qualities.ControlledBy) for test in bare):
        return IN_PLAY | ON_STACK
    return _WITH_COUNTERS if any(isinstance(test, qualities.HasCounters) for test in bare) else ANYWHERE


def _types_with(tests: list[Quality]) -> frozenset[str]:
    """Only a land is a Forest (CR 205.3d). Many a land or artifact is a creature too, so those types say little."""
    if not all(isinstance(test, qualities.IsSubtype) and test.subtype in NONCREATURE_SUBTYPES for test in tests):
        return frozenset()
    return frozenset().union(*map(qualities.nouns_of, tests))


def describe(zones: Zones) -> str:
    if len(zones) > 2:
        return "a card off the battlefield" if zones <= OF_CARDS else f"anywhere but {describe(ANYWHERE - zones)}"
    return " or ".join(_PLACES.get(one, f"in a {one}") for one in sorted(zones))
