"""Rivals for a bare "it", "its" or "them"."""

from collections.abc import Iterator

from cardc.compiler.bind.antecedents import Antecedents
from cardc.compiler.bind.bindings import Referent
from cardc.compiler.bind.candidates import is_opponents, is_yours
from cardc.compiler.bind.demands import CREATURE
from cardc.compiler.bind.principles import PARTIES
from cardc.compiler.bind.rivals.measures import also_measurable
from cardc.compiler.bind.rivals.misses import near_misses
from cardc.compiler.bind.rivals.moves import left_waiting
from cardc.compiler.bind.rivals.sides import on_the_other_side
from cardc.compiler.bind.rivals.source import subject_passed_over
from cardc.compiler.bind.rivals.standing import is_called_creature, is_each, is_in_this_sentence, is_unspoken_subject
from cardc.compiler.bind.rivals.usage import hardly_suits
from cardc.compiler.bind.sense import holds_counters, may_be, printed_token
from cardc.dsl.ast import flow, refs
from cardc.dsl.ast.abilities import Instructions
from cardc.dsl.ast.base import Node, walk
from cardc.dsl.ast.continuous import Control
from cardc.dsl.ast.verbs import Fight
from cardc.dsl.ast.zone_verbs import Exile, Move, Sacrifice
from cardc.dsl.ast.zones import IN_PLAY, OF_CARDS, ON_STACK


def for_it(
    binder: Antecedents, pronoun: refs.Pronoun, best: Referent, others: list[Referent], passed_over: list[Referent]
) -> Iterator[Referent]:
    demand, is_source = binder.demand_on(pronoun), isinstance(best.node, refs.This)
    if demand.is_creature and not may_be(binder, best, CREATURE):
        yield from (r for r in others if may_be(binder, r, CREATURE))
    yield from _other_parties(binder, pronoun, best, others)
    yield from near_misses(binder, pronoun, best)
    yield from left_waiting(binder, pronoun, best, others)
    yield from on_the_other_side(binder, pronoun, best, others)
    yield from subject_passed_over(binder, pronoun, best, others, passed_over)
    if hardly_suits(binder, pronoun, best):
        creatures = [r for r in others if is_called_creature(binder, r)]
        yield from (r for r in creatures if is_unspoken_subject(r) or (demand.is_dealer and is_yours(r.node)))
    is_new_noncreature = printed_token(best) and not best.used and "creature" not in best.nouns
    if demand.gains and (is_new_noncreature or (best.origin == "role" and best.zones == ON_STACK)):
        yield from (r for r in others if is_called_creature(binder, r))
    if demand.counter and passed_over and not holds_counters(binder, best, demand.counter):
        yield from (r for r in passed_over if holds_counters(binder, r, demand.counter))
        if isinstance(best.node, refs.Target) and not best.used:  # "if it had a counter on it", of what has died
            yield from (r for r in passed_over if r.clause is None and binder.whereabouts.of(r) <= OF_CARDS)
    if demand.asks == "counters" and is_in_this_sentence(binder, best) and isinstance(best.node, refs.Target):
        yield from (r for r in passed_over if is_unspoken_subject(r))
    if demand.asks in ("size", "mana value"):
        yield from also_measurable(binder, pronoun, best, passed_over)
    if is_source and demand.asks in ("mana value", "kind", "nature") and not best.used:
        yield from others
    if is_each(best) and not pronoun.plural:
        yield from _listed_with(pronoun, best)
    if pronoun.possessive:
        return
    if (subject := _subject_beside(binder, best)) and subject in others:
        yield subject
    if isinstance(binder.verb, Sacrifice) and binder.clause is binder.verb and _stays_anothers(binder, best):
        yield from others  # you can sacrifice only your own (CR 701.21a)
    if binder.in_effect and best.is_given_up and isinstance(best.node, refs.Chosen):  # "the sacrificed creature"
        yield from (r for r in others if r.origin != "result" and binder.whereabouts.of(r) == IN_PLAY)
    if is_source and best.is_given_up and best.clause and _is_removed_again(binder.verb):
        yield from (r for r in others if is_unspoken_subject(r))
    if is_source and best.clause and not best.used and binder.in_effect and isinstance(binder.verb, Move | Exile):
        yield from (r for r in others if is_unspoken_subject(r) and r.zones <= OF_CARDS)
    if demand.asks == "casting" and isinstance(best.node, refs.Target) and "spell" not in best.nouns:
        yield from (r for r in others if isinstance(r.node, refs.This))


def _is_removed_again(verb: Node | None) -> bool:
    """A source that has just been sacrificed may well be returned to the battlefield."""
    return isinstance(verb, Exile) or (isinstance(verb, Move) and verb.to.zone != "battlefield")


def _listed_with(pronoun: refs.Pronoun, each: Referent) -> Iterator[Referent]:
    """In "each land and each card with mana value less than the number of counters on it", it is hardly each land."""
    for listing in walk(each.clause or pronoun):
        if isinstance(listing, refs.Several) and any(part is each.node for part in listing.parts):
            holders = (part for part in listing.parts if any(word is pronoun for word in walk(part)))
            yield from (Referent(part, "mention") for part in holders if isinstance(part, refs.Each))


def _subject_beside(binder: Antecedents, target: Referent) -> Referent | None:
    """In "it deals damage to target creature", or in any fight, the subject is named in one clause with the target."""
    clause = target.clause
    if not isinstance(clause, flow.Does) or clause is binder.clause or binder.known.count(target) > 1:
        return None
    is_beside = isinstance(clause.subject, refs.Pronoun) or isinstance(clause.effect, Fight)
    return binder.referent_of(clause.subject) if is_beside and isinstance(target.node, refs.Target) else None


def _other_parties(
    binder: Antecedents, pronoun: refs.Pronoun, best: Referent, others: list[Referent]
) -> list[Referent]:
    """After "whenever this creature blocks a creature", only a clause's subject is surely the event's subject again."""
    is_named_since = best in binder.out.made.values() or binder.known.count(best) > 1
    is_subject = getattr(binder.clause, "subject", None) is pronoun
    if is_named_since or is_subject or not isinstance(binder.owner, Instructions) or binder.clause is None:
        return []
    parties = [r for r in others if r.origin == "role" and r.word in PARTIES and isinstance(r.node, refs.Chosen)]
    return [r for r in parties if r.sort == "object" and r.zones == IN_PLAY]


def _stays_anothers(binder: Antecedents, referent: Referent) -> bool:
    """Its words say that an opponent controls it, and the ability changes no one's control."""
    return is_opponents(referent.node) and not binder.ability_has(Control) and not referent.moved
