"""What authors usually say of what, where the last thing named would be an odd one to mean."""

from collections.abc import Iterator

from cardc.compiler.bind.antecedents import TYPE_NOUNS, Antecedents, ambiguous, spans_of
from cardc.compiler.bind.bindings import Referent
from cardc.compiler.bind.demands import CREATURE
from cardc.compiler.bind.rivals.standing import is_called_creature, is_named_apart, is_unspoken_subject
from cardc.compiler.bind.sense import is_for_host, may_be, printed_token
from cardc.compiler.problem import Problem
from cardc.dsl.ast import conditions, flow, qualities, refs
from cardc.dsl.ast.abilities import Instructions
from cardc.dsl.ast.base import walk
from cardc.dsl.ast.costs import RemoveSomeCounters
from cardc.dsl.ast.mana import TapSymbol
from cardc.dsl.ast.stack import Copy
from cardc.dsl.ast.verbs import PutCounters, Regenerate, RemoveCounters, Tap, Transform, Untap
from cardc.dsl.ast.zone_verbs import Exile, Move, Sacrifice, Shuffle
from cardc.dsl.ast.zones import IN_PLAY, OF_CARDS, ON_STACK, zone
from cardc.dsl.diagnostics import Code

_GRAVEYARD = zone("graveyard")


def refuse_if_odd(binder: Antecedents, pronoun: refs.Pronoun, best: Referent) -> None:
    """Authors also write "it" for a source or a host that they have not named, so the only candidate must suit."""
    if pronoun.noun or pronoun.participle:
        return
    demand, is_party = binder.demand_on(pronoun), best.origin == "role" and isinstance(best.node, refs.Chosen)
    is_changed = is_party and binder.in_effect and demand.is_idle_on_noncreatures and not demand.asks
    if is_for_host(binder, demand, best):
        hint = 'name what is meant, as in "enchanted creature" or "this Aura"'
        message = "these words suit what this is attached to, which has not been named"
        raise Problem(Code.NO_ANTECEDENT, message, hint, spans_of([best]))
    if is_changed and not may_be(binder, best, CREATURE):
        message = "this would have to be a creature, and what it could mean is not said to be one"
        raise Problem(Code.NO_ANTECEDENT, message, "name what is meant", spans_of([best]))
    if demand.is_dealer and is_party and isinstance(binder.owner, Instructions) and _is_no_dealer(best):
        hint = 'name the one meant, as in "this creature deals" or "that spell deals"'
        raise ambiguous("this could mean what the event is about, or the object that has this ability", [best], hint)
    is_while_tapped = getattr(binder.verb, "duration", None) == conditions.Is(pronoun, qualities.Status("tapped"))
    if is_while_tapped and isinstance(best.node, refs.Target) and binder.ability_has(TapSymbol):
        hint = 'write "this creature remains tapped" or "that creature remains tapped"'
        raise ambiguous("this could mean the target, or what was tapped to pay the cost", [best], hint)


def _is_no_dealer(party: Referent) -> bool:
    return "creature" not in party.nouns and not party.nouns.isdisjoint(TYPE_NOUNS | {"card", "spell"})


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


def left_waiting(
    binder: Antecedents, pronoun: refs.Pronoun, best: Referent, others: list[Referent]
) -> Iterator[Referent]:
    """What such an instruction is usually about, though something else has been named since."""
    verb = binder.verb
    if best.clause is None or getattr(verb, "what", None) is not pronoun:
        return
    where, subjects = binder.whereabouts.of(best), [r for r in others if is_unspoken_subject(r)]
    dead = [r for r in subjects if binder.whereabouts.of(r) == _GRAVEYARD]
    if isinstance(verb, Move | Exile | Shuffle) and best.moved and where == zone("hand"):
        yield from dead
    if isinstance(verb, Copy) and where == zone("hand"):
        yield from (r for r in subjects if r.zones == ON_STACK)
    if best.used:
        return
    is_buried = (where == _GRAVEYARD and best.zones != _GRAVEYARD) or best.word == "milled"
    if isinstance(verb, Move) and (is_buried or (isinstance(best.node, refs.Chosen) and where == zone("exile"))):
        yield from dead
    standing = [r for r in subjects if binder.whereabouts.of(r) >= IN_PLAY]
    is_bounced = isinstance(verb, Move) and verb.to.zone == "hand"
    if is_bounced and is_buried and best.zones == IN_PLAY and not best.is_given_up:  # it was destroyed
        yield from standing
    is_passing = binder.is_delayed and _is_brought_in(best)  # "create a token ... Exile it at the next end step"
    if isinstance(verb, Move | Exile | Shuffle) and best.zones == IN_PLAY <= where and not is_passing:
        is_returned = isinstance(verb, Move) and verb.to.zone == "battlefield"
        gone = [r for r in subjects if binder.whereabouts.of(r) <= OF_CARDS]
        yield from (r for r in gone if is_returned or (r in dead and not r.is_given_up and "chosen" not in best.also))
    if isinstance(verb, Sacrifice | Exile) and binder.is_delayed and not is_passing:
        yield from filter(_is_brought_in, others)
    is_taken_later = binder.is_delayed and (is_bounced or isinstance(verb, Sacrifice | Exile))
    if is_taken_later and (is_buried or not may_be(binder, best, CREATURE)):  # "at end of combat"
        yield from (r for r in standing if is_called_creature(binder, r))


def _is_brought_in(referent: Referent) -> bool:
    return referent.entered or (referent.word == "created" and "creature" in referent.nouns)
