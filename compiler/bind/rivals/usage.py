"""What authors usually say of what, where the last thing named would be an odd one to mean."""

from cardc.compiler.bind.antecedents import TYPE_NOUNS, Antecedents
from cardc.compiler.bind.bindings import Referent
from cardc.compiler.bind.demands import CREATURE
from cardc.compiler.bind.rivals.standing import is_named_apart
from cardc.compiler.bind.sense import may_be, printed_token
from cardc.dsl.ast import conditions, flow, qualities, refs
from cardc.dsl.ast.base import walk
from cardc.dsl.ast.costs import RemoveSomeCounters
from cardc.dsl.ast.verbs import PutCounters, Regenerate, RemoveCounters, Tap, Transform, Untap
from cardc.dsl.ast.zones import IN_PLAY


def hardly_suits(binder: Antecedents, pronoun: refs.Pronoun, best: Referent) -> bool:
    """The words could be said of it, but are more often said of the creature that the event is about."""
    demand, verb = binder.demand_on(pronoun), binder.verb
    is_subject, is_creature = getattr(binder.clause, "subject", None) is pronoun, may_be(binder, best, CREATURE)
    if isinstance(verb, flow.Lasting) and _is_kept_until(verb.duration, pronoun):
        return isinstance(best.node, refs.Target)
    if isinstance(verb, Transform) and not isinstance(best.node, refs.This) and not best.used:
        return bool(printed_token(best)) or not is_creature
    if (best.used and (is_creature or not demand.is_dealer)) or best.clause is None:
        return False
    if demand.is_dealer:
        is_standing = is_creature and IN_PLAY <= binder.whereabouts.of(best)
        return not isinstance(best.node, refs.This) and (is_named_apart(binder, best) or not is_standing)
    if not is_creature and isinstance(best.node, refs.This):
        return bool(demand.gains) or (isinstance(verb, Tap | Untap) and "enchantment" in best.nouns)
    if best.nouns & TYPE_NOUNS == {"land"} and not is_creature:
        return bool(demand.gains) or isinstance(verb, Regenerate)
    is_price = any(isinstance(part, Tap | RemoveCounters | RemoveSomeCounters) for part in walk(best.clause))
    is_rewarded = is_subject or (isinstance(verb, PutCounters) and verb.kind == "+1/+1" and verb.on is pronoun)
    return is_rewarded and is_price and isinstance(best.node, refs.Chosen)


def _is_kept_until(duration: object, pronoun: refs.Pronoun) -> bool:
    """As in "for as long as you control it", which says nothing of what the effect is on."""
    if not isinstance(duration, conditions.Is) or duration.what is not pronoun:
        return False
    staying = {qualities.ControlledBy(refs.You()), qualities.InZone("battlefield")}
    return staying.issuperset(qualities.conjuncts(duration.quality))
