"""Refusing a pronoun whose words suit a source or a host that the ability has not named."""

from cardc.compiler.bind.antecedents import TYPE_NOUNS, Antecedents, ambiguous, spans_of
from cardc.compiler.bind.bindings import Referent
from cardc.compiler.bind.demands import CREATURE
from cardc.compiler.bind.sense import is_for_host, may_be
from cardc.compiler.problem import Problem
from cardc.dsl.ast import conditions, qualities, refs
from cardc.dsl.ast.abilities import Instructions
from cardc.dsl.ast.mana import TapSymbol
from cardc.dsl.diagnostics import Code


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
