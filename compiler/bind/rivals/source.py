"""Rivals for the source, where it is named in an ability whose event is about something else."""

from collections.abc import Iterator

from cardc.compiler.bind.antecedents import Antecedents
from cardc.compiler.bind.bindings import Referent
from cardc.compiler.bind.candidates import is_yours
from cardc.compiler.bind.rivals.sides import has_been_harmed, is_help
from cardc.compiler.bind.rivals.standing import is_named_apart, is_unspoken_subject
from cardc.dsl.ast import refs
from cardc.dsl.ast.base import contains
from cardc.dsl.ast.continuous import BecomeTypes, Gain
from cardc.dsl.ast.flow import Lasting
from cardc.dsl.ast.verbs import Transform
from cardc.dsl.ast.zone_verbs import Move
from cardc.dsl.ast.zones import OF_CARDS


def subject_passed_over(
    binder: Antecedents, pronoun: refs.Pronoun, best: Referent, others: list[Referent], passed_over: list[Referent]
) -> Iterator[Referent]:
    """Authors say "this creature" again for the source, and keep "it" for what the event is about."""
    if not isinstance(best.node, refs.This) or best.used:
        return
    demand = binder.demand_on(pronoun)
    for subject in passed_over if demand.asks else others:
        if subject.origin != "role" or not is_unspoken_subject(subject) or is_named_apart(binder, subject):
            continue
        if not _goes_on_about_source(binder, pronoun, best, subject):
            yield subject


def _goes_on_about_source(binder: Antecedents, pronoun: refs.Pronoun, source: Referent, subject: Referent) -> bool:
    demand, verb = binder.demand_on(pronoun), binder.verb if binder.in_effect else None
    if demand.asks == "counters" or demand.counter:  # what has died may have had some that change a size
        return not (subject.zones <= OF_CARDS and "/" in (demand.counter or "/"))
    if verb is not None and is_help(verb) and not contains(verb, BecomeTypes):
        return not has_been_harmed(source) if source.clause else not is_yours(subject.node)
    if source.clause is None:  # "if this permanent is an enchantment, it becomes a creature"
        return verb is not None or not demand.asks
    is_brought_back = isinstance(verb, Move) and verb.to.zone == "battlefield" and source.moved
    is_measured = source is binder.subject and demand.asks == "size"
    is_changed_further = isinstance(verb, Lasting) and contains(source.clause, Lasting) and contains(verb, Gain)
    return is_brought_back or is_measured or is_changed_further or demand.is_dealer or isinstance(verb, Transform)
