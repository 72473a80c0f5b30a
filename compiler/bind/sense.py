"""Which candidates the words around a pronoun make most sense of."""

from collections.abc import Callable

from cardc.compiler.bind.antecedents import TYPE_NOUNS, Antecedents
from cardc.compiler.bind.bindings import Referent
from cardc.compiler.bind.candidates import is_yours
from cardc.compiler.bind.demands import Demand
from cardc.dsl.ast import refs
from cardc.dsl.ast.amounts import Num
from cardc.dsl.ast.base import walk
from cardc.dsl.ast.continuous import BecomeColors, BecomeTypes, Control, LoseTypes
from cardc.dsl.ast.tokens import CreateTokens, TokenFace
from cardc.dsl.ast.verbs import SkipUntap, Untap
from cardc.dsl.ast.zone_verbs import Move
from cardc.dsl.ast.zones import IN_PLAY, OF_CARDS


def _preferring(test: Callable[[Referent], bool], fitting: list[Referent]) -> list[Referent]:
    return [referent for referent in fitting if test(referent)] or fitting


def most_sensible(binder: Antecedents, demand: Demand, fitting: list[Referent]) -> list[Referent]:
    if len(fitting) < 2:
        return fitting
    where = binder.whereabouts.of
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


def may_be(binder: Antecedents, referent: Referent, wanted: frozenset[str]) -> bool:
    """Of one of these card types, by its words. A land or an artifact can be a creature too, but then the text says so."""
    types = referent.nouns & TYPE_NOUNS | ({"creature"} if "vehicle" in referent.nouns else set())
    return not types or not types.isdisjoint(wanted) or binder.ability_has(BecomeTypes)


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
        case "casting":
            return is_made
        case "state" | "counters":
            return bool(token) and not referent.used
        case "controller":
            return (is_made or is_source or is_yours(referent.node)) and not binder.ability_has(Control)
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


def _is_wasted_on(binder: Antecedents, demand: Demand, referent: Referent) -> bool:
    """A token that has just been made is untapped already, and would cease to exist if moved (CR 111.7)."""
    if not isinstance(made := referent.node, CreateTokens) or referent.used or printed_token(referent) is None:
        return False
    is_untapped = not made.tapped and isinstance(binder.verb, Untap | SkipUntap)
    return is_untapped or (isinstance(binder.verb, Move) and binder.demand_on(binder.verb.what) is demand)
