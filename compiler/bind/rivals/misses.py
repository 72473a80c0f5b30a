"""Things that an author would call "it", though by number or by zone they are no candidates."""

from collections.abc import Iterator

from cardc.compiler.bind.antecedents import Antecedents
from cardc.compiler.bind.bindings import Referent
from cardc.compiler.bind.candidates import is_for_drawn, is_in_reach
from cardc.compiler.bind.rivals.standing import is_unspoken_subject
from cardc.compiler.bind.sense import most_sensible
from cardc.dsl.ast import refs
from cardc.dsl.ast.verbs import Tap
from cardc.dsl.ast.zone_verbs import Destroy, Exile, Move, Sacrifice
from cardc.dsl.ast.zones import IN_PLAY


def near_misses(binder: Antecedents, pronoun: refs.Pronoun, best: Referent) -> Iterator[Referent]:
    """ "It" does not reach back to the event over something that an author would call "it", though it is no candidate."""
    if not is_unspoken_subject(best):
        return
    demand = binder.demand_on(pronoun)
    if binder.known and (last := binder.known[-1]).word == "drawn" and bool(last.plural) == bool(best.plural):
        is_moved = is_for_drawn(binder.verb) and (best.plural or binder.whereabouts.of(best) == IN_PLAY)
        if demand.asks == "kind" or (binder.in_effect and is_moved):
            yield last
    if pronoun.plural:
        return
    is_removed = binder.in_effect and isinstance(binder.verb, Destroy | Exile | Move | Sacrifice | Tap)
    for missed in binder.near_misses:
        is_fit = (is_removed or missed.clause is not None) and is_in_reach(binder, pronoun, missed)
        if is_fit and missed in most_sensible(binder, demand, [missed, best]):
            yield missed
    several = [r for r in binder.known if r.plural and r.sort == "object" and r.clause not in (None, binder.clause)]
    if isinstance(best.node, refs.This) and demand.asks in ("controller", "mana value", "kind"):
        yield from (r for r in several if isinstance(r.node, refs.Target | refs.Each))
    elif isinstance(best.node, refs.This) and binder.in_effect and not pronoun.possessive:
        yield from (r for r in several if _may_be_one(r) and is_in_reach(binder, pronoun, r))


def _may_be_one(referent: Referent) -> bool:
    """As "up to two target creatures" may."""
    target = referent.node
    return isinstance(target, refs.Target) and target.quantity.least != target.quantity.most
