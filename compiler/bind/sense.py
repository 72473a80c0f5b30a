"""Which candidates the words around a pronoun make most sense of."""

from collections.abc import Callable

from cardc.compiler.bind.antecedents import TYPE_NOUNS, Antecedents
from cardc.compiler.bind.bindings import Referent
from cardc.compiler.bind.candidates import is_yours
from cardc.compiler.bind.demands import CREATURE, Demand
from cardc.compiler.bind.whereabouts import identity
from cardc.dsl.ast import refs
from cardc.dsl.ast.abilities import Static
from cardc.dsl.ast.amounts import Num
from cardc.dsl.ast.base import walk
from cardc.dsl.ast.continuous import BecomeColors, BecomeTypes, Control, LoseTypes
from cardc.dsl.ast.tokens import CreateTokens, TokenFace
from cardc.dsl.ast.verbs import PutCounters, Regenerate, RemoveCounters, SkipUntap, Tap, Untap
from cardc.dsl.ast.zone_verbs import Move
from cardc.dsl.ast.zones import IN_PLAY, OF_CARDS, ON_STACK, Zones
from cardc.terms.keywords import DEATHTOUCH, LIFELINK


def _preferring(test: Callable[[Referent], bool], fitting: list[Referent]) -> list[Referent]:
    return [referent for referent in fitting if test(referent)] or fitting


def most_sensible(binder: Antecedents, demand: Demand, fitting: list[Referent]) -> list[Referent]:
    if len(fitting) < 2:
        return fitting
    where = binder.whereabouts.of
    fitting = _preferring(lambda r: not (_found_in(r) | where(r)).isdisjoint(demand.once_in), fitting)
    if demand.counter and "/" not in demand.counter:  # any creature may have counters that change its size
        fitting = _preferring(lambda r: holds_counters(binder, r, demand.counter), fitting)
    fitting = _preferring(lambda r: not where(r).isdisjoint(demand.favoured), fitting)
    if demand.types:  # a target may well be a creature besides, so it is left for `rivals` to refuse
        fitting = _preferring(
            lambda r: may_be(binder, r, demand.types) or (demand.is_creature and _is_target(r)), fitting
        )
    if demand.asks == "controller":  # CR 108.4
        fitting = _preferring(lambda r: "card" not in r.nouns or not where(r) <= OF_CARDS, fitting)
    if demand.is_dealer:
        fitting = _preferring(lambda r: not r.zones <= OF_CARDS or IN_PLAY <= where(r), fitting)
    return _preferring(lambda r: not _is_foregone(binder, demand, r) and not _is_wasted_on(binder, demand, r), fitting)


def _found_in(referent: Referent) -> Zones:
    return IN_PLAY if isinstance(referent.node, refs.This) else referent.zones


def may_be(binder: Antecedents, referent: Referent, wanted: frozenset[str]) -> bool:
    """Of one of these card types, by its words. A land or an artifact can be a creature too, but then the text says so."""
    types = referent.nouns & TYPE_NOUNS | ({"creature"} if "vehicle" in referent.nouns else set())
    return not types or not types.isdisjoint(wanted) or binder.ability_has(BecomeTypes)


def holds_counters(binder: Antecedents, referent: Referent, kind: str | None) -> bool:
    """The ability has put counters of this kind on it, or taken some off."""
    verbs = [part for part in binder.whole_ability() if isinstance(part, PutCounters | RemoveCounters)]
    holders = [binder.referent_of(v.on if isinstance(v, PutCounters) else v.off) for v in verbs if v.kind == kind]
    return any(holder and identity(holder) == identity(referent) for holder in holders)


def printed_token(referent: Referent) -> TokenFace | None:
    """Its description, if it is a token that copies nothing."""
    token = referent.node.token if isinstance(referent.node, CreateTokens) else None
    return token if isinstance(token, TokenFace) else None


def _is_target(referent: Referent) -> bool:
    return isinstance(referent.node, refs.Target)


def _is_foregone(binder: Antecedents, demand: Demand, referent: Referent) -> bool:
    """The card itself gives the answer, so its author would not ask."""
    token, is_source = printed_token(referent), isinstance(referent.node, refs.This)
    is_made = isinstance(referent.node, CreateTokens)
    match demand.asks:
        case "owner":
            return is_made and isinstance(referent.clause, CreateTokens)  # you made it (CR 111.2)
        case "casting":  # nor how the source was cast, when the event is that another spell is
            return is_made or (is_source and any(r.origin == "role" and r.zones == ON_STACK for r in binder.known))
        case "state" | "counters":
            return bool(token) and not referent.used
        case "controller":
            return (is_made or is_source or is_yours(referent.node)) and not binder.ability_has(Control)
        case "mana value" if referent.nouns & TYPE_NOUNS == {"land"}:
            return True
        case "mana value" | "kind":
            is_printed = bool(token) or (is_source and not binder.is_granted)
            return is_printed and not binder.ability_has(BecomeTypes, BecomeColors, LoseTypes)
        case "nature":
            return bool(token) and not referent.used
        case "size":
            return token is not None and isinstance(token.power, Num) and not _was_acted_on(binder, referent)
    return False


def _was_acted_on(binder: Antecedents, referent: Referent) -> bool:
    """By an earlier instruction than the one being read."""
    here = set(map(id, walk(binder.verb))) if binder.verb and referent.used else set()
    return any(referent in meant and id(word) not in here for word, meant in binder.out.pronouns)


def is_for_host(binder: Antecedents, demand: Demand, referent: Referent) -> bool:
    """It is an Aura or an Equipment that has this ability, and the words are for what that is attached to."""
    if not isinstance(referent.node, refs.This) or binder.own_nouns.isdisjoint({"aura", "equipment"}):
        return False
    is_done = binder.in_effect and "aura" in binder.own_nouns and isinstance(binder.verb, Tap | Untap | SkipUntap)
    is_asked = demand.asks in ("kind", "controller") and demand.types.isdisjoint(binder.own_nouns)
    is_asked = is_asked and not binder.ability_has(Control, Static)
    is_for_creature = demand.is_idle_on_noncreatures or not demand.gains.isdisjoint({DEATHTOUCH, LIFELINK})
    is_regenerated = binder.in_effect and isinstance(binder.verb, Regenerate)
    return (is_done or is_asked or is_for_creature or is_regenerated) and not may_be(binder, referent, CREATURE)


def _is_wasted_on(binder: Antecedents, demand: Demand, referent: Referent) -> bool:
    """A new token is untapped already, would cease to exist if moved (CR 111.7), and needs haste only as a creature."""
    if is_for_host(binder, demand, referent):
        return True
    if not isinstance(made := referent.node, CreateTokens) or referent.used or printed_token(referent) is None:
        return False
    if demand.is_idle_on_noncreatures and not may_be(binder, referent, CREATURE):
        return True
    is_untapped = not made.tapped and isinstance(binder.verb, Untap | SkipUntap)
    return is_untapped or (isinstance(binder.verb, Move) and binder.demand_on(binder.verb.what) is demand)
