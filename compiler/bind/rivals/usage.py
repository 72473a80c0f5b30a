"""What authors usually say of what, where the last thing named would be an odd one to mean."""

from collections.abc import Iterator

from cardc.compiler.bind.antecedents import Antecedents, spans_of
from cardc.compiler.bind.bindings import Referent
from cardc.compiler.bind.candidates import is_opponents
from cardc.compiler.bind.demands import CREATURE
from cardc.compiler.bind.rivals.standing import is_unspoken_subject
from cardc.compiler.bind.sense import may_be
from cardc.compiler.problem import Problem
from cardc.dsl.ast import conditions, flow, qualities, refs
from cardc.dsl.ast.amounts import Num
from cardc.dsl.ast.base import Node, walk
from cardc.dsl.ast.continuous import Boost, Control, Restriction
from cardc.dsl.ast.verbs import PutCounters, RemoveCounters, SkipUntap, Tap, Untap
from cardc.dsl.ast.zone_verbs import Exile, Move, Sacrifice
from cardc.dsl.ast.zones import IN_PLAY, zone
from cardc.dsl.diagnostics import Code


def refuse_if_no_creature(binder: Antecedents, pronoun: refs.Pronoun, best: Referent) -> None:
    """An Aura, or a land as it enters, is not what "gets +2/+2", though nothing else has been named."""
    is_attachment = isinstance(best.node, refs.This) and not binder.own_nouns.isdisjoint({"aura", "equipment"})
    is_new_land = best.origin == "role" and "land" in best.nouns
    is_changed = binder.demand_on(pronoun).is_creature and isinstance(binder.verb, flow.Lasting)
    if is_changed and (is_attachment or is_new_land) and not pronoun.noun and not may_be(binder, best, CREATURE):
        message = "this would have to be a creature, and what it could mean is not said to be one"
        raise Problem(Code.NO_ANTECEDENT, message, "name what is meant", spans_of([best]))


def hardly_suits(binder: Antecedents, pronoun: refs.Pronoun, best: Referent) -> bool:
    """The words could be said of it, but are more often said of the creature that the event is about."""
    demand, verb = binder.demand_on(pronoun), binder.verb
    is_subject, is_creature = getattr(binder.clause, "subject", None) is pronoun, may_be(binder, best, CREATURE)
    if isinstance(verb, flow.Lasting) and _is_kept_until(verb.duration, pronoun):
        return isinstance(best.node, refs.Target)
    if (best.used and (is_creature or not demand.is_dealer)) or best.clause is None:
        return False
    if demand.is_dealer:
        words = [word for word in walk(verb or pronoun) if isinstance(word, refs.Pronoun) and word.noun]
        is_named_apart = any(best.is_called(word.noun) for word in words if word.sort == "object")
        is_standing = is_creature and IN_PLAY <= binder.whereabouts.of(best)
        return not isinstance(best.node, refs.This) and (is_named_apart or not is_standing)
    if not is_creature and isinstance(best.node, refs.This):
        return demand.gains_keyword or (isinstance(verb, Tap | Untap) and "enchantment" in best.nouns)
    if is_subject and isinstance(verb, flow.Lasting) and is_opponents(best.node):
        return _is_help(verb) and not binder.ability_has(Control)
    is_price = any(isinstance(part, Tap | RemoveCounters) for part in walk(best.clause))
    return is_subject and is_price and isinstance(best.node, refs.Chosen)


def _is_kept_until(duration: object, pronoun: refs.Pronoun) -> bool:
    """As in "for as long as you control it", which says nothing of what the effect is on."""
    if not isinstance(duration, conditions.Is) or duration.what is not pronoun:
        return False
    staying = {qualities.ControlledBy(refs.You()), qualities.InZone("battlefield")}
    return staying.issuperset(qualities.conjuncts(duration.quality))


def left_waiting(
    binder: Antecedents, pronoun: refs.Pronoun, best: Referent, others: list[Referent]
) -> Iterator[Referent]:
    """What such an instruction is usually about, though something else has been named since."""
    if best.used or best.clause is None or getattr(binder.verb, "what", None) is not pronoun:
        return
    where, graveyard = binder.whereabouts.of(best), zone("graveyard")
    is_buried = (where == graveyard and best.zones != graveyard) or best.word == "milled"
    is_paid = isinstance(best.node, refs.Chosen) and where == zone("exile")
    is_undone = isinstance(binder.verb, Move) and (is_buried or is_paid)
    if is_undone or (isinstance(binder.verb, Exile) and best.moved and where == zone("hand")):
        yield from (r for r in others if is_unspoken_subject(r) and binder.whereabouts.of(r) == graveyard)  # it died
    if isinstance(binder.verb, Sacrifice | Exile) and binder.is_delayed and not _is_brought_in(best):
        yield from filter(_is_brought_in, others)  # "create a token ... Sacrifice it at the next end step"


def _is_brought_in(referent: Referent) -> bool:
    return referent.entered or (referent.word == "created" and "creature" in referent.nouns)


def is_harm(verb: Node | None) -> bool:
    """What a card seldom does to itself."""
    if isinstance(verb, flow.Lasting) and (boosts := [part for part in walk(verb) if isinstance(part, Boost)]):
        sizes = [size.value for one in boosts for size in (one.power, one.toughness) if isinstance(size, Num)]
        return len(sizes) == 2 * len(boosts) and max(sizes) <= 0
    return isinstance(verb, SkipUntap) and not verb.yours


def is_reward(verb: Node | None) -> bool:
    """What a card seldom gives to what damages or blocks it."""
    return isinstance(verb, PutCounters) and verb.kind == "+1/+1"


def _is_help(verb: flow.Lasting) -> bool:
    """What a card seldom does for an opponent's creature."""
    boosts = [part for part in walk(verb) if isinstance(part, Boost)]
    is_raised = any(all(isinstance(size, Num) and size.value > 0 for size in (b.power, b.toughness)) for b in boosts)
    return is_raised or any(isinstance(part, Restriction) and "BE_BLOCKED" in part.rule for part in walk(verb))
