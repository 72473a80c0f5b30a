"""Rivals for "its power" and "its mana value"."""

from collections.abc import Iterator

from cardc.compiler.bind.antecedents import Antecedents
from cardc.compiler.bind.bindings import Referent
from cardc.compiler.bind.demands import CREATURE
from cardc.compiler.bind.principles import PARTIES
from cardc.compiler.bind.rivals.standing import (
    is_called_creature,
    is_each,
    is_in_this_sentence,
    is_named_apart,
    is_unspoken_subject,
)
from cardc.compiler.bind.sense import may_be, printed_token
from cardc.dsl.ast import flow, refs
from cardc.dsl.ast.verbs import DealDamage
from cardc.dsl.ast.zones import OF_CARDS


def also_measurable(
    binder: Antecedents, pronoun: refs.Pronoun, best: Referent, passed_over: list[Referent]
) -> Iterator[Referent]:
    """ "Its power" is as often that of what died or was sacrificed as that of what the sentence acts on."""
    is_size, is_source = binder.demand_on(pronoun).asks == "size", isinstance(best.node, refs.This)
    rivals = [r for r in passed_over if not is_size or is_called_creature(binder, r)]
    if is_source and not best.used:
        yield from (r for r in rivals if printed_token(r) and is_size)
    if best is binder.subject and not binder.defining_x:  # "it deals damage equal to its power"
        if is_source and not best.used:
            subjects = [r for r in rivals if is_unspoken_subject(r) and not is_named_apart(binder, r)]
            yield from (r for r in rivals if r.origin == "cost" or r in subjects)
    elif (is_source and not best.used) or (best.clause is not None and is_in_this_sentence(binder, best)):
        yield from (r for r in rivals if r.origin == "cost" or is_unspoken_subject(r))
    if is_source or is_in_this_sentence(binder, best):
        yield from (r for r in rivals if _was_turned_up(binder, r) and not best.used)
    if binder.defining_x and _is_what_x_is_for(binder, best):  # "it gets +X/+0, where X is its power"
        gone = [r for r in passed_over if binder.whereabouts.of(r) <= OF_CARDS and not isinstance(r.node, refs.This)]
        yield from (r for r in gone if r.origin != "cost" and (not is_size or may_be(binder, r, CREATURE)))
    if is_size and is_unspoken_subject(best) and binder.clause is None:  # "whenever it blocks a creature, if its power"
        yield from (r for r in rivals if r.origin == "role" and r.word in PARTIES)
    if is_each(best) and binder.subject in rivals and isinstance(binder.verb, DealDamage) and is_size:
        yield binder.subject
    doer = best.clause.subject if isinstance(best.clause, flow.Does) and not best.used else None
    if best.origin == "result" and isinstance(doer, refs.ControllerOf | refs.OwnerOf):  # "its controller mills a card"
        yield from (r for r in rivals if r is binder.referent_of(doer.what))


def _is_what_x_is_for(binder: Antecedents, referent: Referent) -> bool:
    match binder.verb:
        case flow.Where(flow.Does(subject, flow.Lasting())):
            return binder.referent_of(subject) is referent
    return False


def _was_turned_up(binder: Antecedents, referent: Referent) -> bool:
    """An earlier instruction has revealed it or put it away, and nothing has been made of it since."""
    is_earlier = referent.clause is not None and referent.clause is not binder.clause
    is_card = binder.whereabouts.of(referent) <= OF_CARDS and not isinstance(referent.node, refs.This)
    return is_earlier and is_card and not referent.used
