"""Settling a pronoun: by type, then by principle, or else by refusing it."""

from dataclasses import replace

from cardc.compiler.bind.antecedents import SOURCE_OR_HOST, TYPE_NOUNS, Antecedents, ambiguous, spans_of, together
from cardc.compiler.bind.bindings import Referent
from cardc.compiler.bind.candidates import agrees, fits, is_for_drawn, is_in_reach, is_opponent
from cardc.compiler.bind.demands import describe
from cardc.compiler.bind.principles import likeliest, party_meant
from cardc.compiler.bind.rivals import rival_of
from cardc.compiler.bind.rivals.unnamed import refuse_if_odd
from cardc.compiler.bind.whereabouts import identity
from cardc.compiler.problem import MissingLink, Problem
from cardc.dsl.ast import flow, qualities, refs
from cardc.dsl.ast.base import (
    Node,
)
from cardc.dsl.ast.choices import LinkedObjects, LinkedPlayer
from cardc.dsl.ast.stack import Copy
from cardc.dsl.ast.tokens import CreateTokens
from cardc.dsl.ast.zones import OF_CARDS
from cardc.dsl.diagnostics import Code


def bind_pronoun(binder: Antecedents, pronoun: refs.Pronoun) -> None:
    worded = [referent for referent in dict.fromkeys(reversed(binder.known)) if agrees(binder, pronoun, referent)]
    fitting = candidates = [referent for referent in worded if is_in_reach(binder, pronoun, referent)]
    fitting = (
        _hosts_called(binder, pronoun, fitting) or likeliest(binder, pronoun, fitting) or _implied(binder, pronoun)
    )
    if candidates and not fitting:
        hint = 'name what is meant, or write "itself"'
        raise Problem(
            Code.NO_ANTECEDENT, "all that this could mean is the verb's other party", hint, spans_of(candidates)
        )
    if worded and not fitting:
        where = describe(binder.whereabouts.of(worded[0]))
        message = (
            f"this would have to be {describe(binder.demand_on(pronoun).needed)}, and what it could mean is {where}"
        )
        raise Problem(Code.NO_ANTECEDENT, message, "name what is meant", spans_of(worded[:1]))
    if not fitting and pronoun.is_opponent:
        hint = 'write "that player", or name an opponent'
        raise Problem(Code.NO_ANTECEDENT, "no opponent has been named for this to mean", hint)
    if not fitting:
        kind = MissingLink if _may_be_linked(binder, pronoun) else Problem
        raise kind(Code.NO_ANTECEDENT, "nothing earlier in the ability fits this", "name what is meant")
    best = party_meant(pronoun, fitting)
    if pronoun.plural and best.word == "created" and len(made := _created_by(binder, best.clause)) > 1:
        fitting = [best := together(made)]
    fitting = [r for r in fitting if r is best or not (isinstance(r.node, SOURCE_OR_HOST) and r.node == best.node)]
    rivals = [r for r in fitting[1:] if r.clause is best.clause is not None and r.origin == best.origin]
    if not pronoun.noun or best.origin != "mention":
        rivals = [r for r in rivals if isinstance(r.node, refs.Target) or r.origin == "result" or r is binder.subject]
    elif isinstance(best.clause, flow.Does):
        rivals = [r for r in rivals if r.node is not best.clause.subject]
    refuse_if_odd(binder, pronoun, best)
    rivals += filter(None, [rival_of(binder, pronoun, best, fitting, candidates)])
    if rivals or (pronoun.plural and best.origin == "result" and _made_twice(binder, best)):
        is_of_both = (
            pronoun.participle and rivals and rivals[0].origin == "result" and rivals[0].clause is not best.clause
        )
        hint = "join the two instructions into one, or put this straight after the one meant" if is_of_both else ""
        raise ambiguous("this could mean either of two things", [best, *rivals], hint)
    if isinstance(best.node, refs.Each) and best.origin == "mention" and not pronoun.plural and best.clause:
        binder.out.loops[id(best.clause)] = best
    binder.mean(pronoun, best)
    if len(candidates) > 1:
        same = set(map(identity, (best, *best.parts)))
        binder.out.passed_over[id(pronoun)] = [one for one in candidates if identity(one) not in same]
    if best.origin == "result" and (binder.in_effect or not pronoun.participle):
        best.salient = True  # once "the exiled cards", they can be "them"
    binder.known.append(replace(best, salient=True) if best.origin == "cost" else best)


def _may_be_linked(binder: Antecedents, pronoun: refs.Pronoun) -> bool:
    """As "the exiled card" may be to another ability, and a spell's "the sacrificed creature" to its cost."""
    is_of_spell = bool(binder.own_nouns & {"instant", "sorcery"})
    return pronoun.participle in ("exiled", "chosen") or (is_of_spell and bool(pronoun.participle))


def _hosts_called(binder: Antecedents, pronoun: refs.Pronoun, fitting: list[Referent]) -> list[Referent]:
    """ "That creature" is the enchanted creature, mentioned in passing, rather than a card off the battlefield."""
    if pronoun.noun not in TYPE_NOUNS or any(r.entered or r.is_called(pronoun.noun) for r in fitting):
        return []
    hosts = [r for r in binder.last_resorts if isinstance(r.node, refs.Host) and r.is_called(pronoun.noun)]
    return [host for host in hosts if fits(binder, pronoun, host)][-1:]


def _implied(binder: Antecedents, pronoun: refs.Pronoun) -> list[Referent]:
    """What a pronoun can mean when nothing that has been named fits it."""
    if pronoun.participle == "exiled" and pronoun.noun == "card" and binder.exiles_elsewhere():
        return [Referent(pronoun, "linked", plural=None)]  # CR 607.2a
    if pronoun.participle == "chosen" and pronoun.sort in binder.chosen_elsewhere():  # CR 607.2d
        linked = LinkedPlayer() if pronoun.sort == "player" else LinkedObjects()
        return [Referent(linked, "mention", pronoun.sort, pronoun.plural)]
    paid = [replace(r, salient=True) for r in binder.known if r.origin == "cost" and _may_mean_paid(binder, pronoun, r)]
    if fitting := [referent for referent in (*reversed(binder.last_resorts), *paid) if fits(binder, pronoun, referent)]:
        return fitting[:1]
    if drawn := _just_drawn(binder, pronoun):
        return [drawn]
    if pronoun.sort == "player" and not pronoun.plural:
        players = [refs.ControllerOf(target) for target in _someones(binder.known)] or binder.implied_players
        players = [player for player in players if not pronoun.is_opponent or is_opponent(binder, player)]
        fitting = [Referent(player, "mention", "player") for player in players]
        if len(fitting) > 1:
            raise ambiguous("this could be either of two players", fitting)
        return fitting
    if not pronoun.plural or pronoun.participle:
        return []
    one = replace(pronoun, plural=False)
    targets = [r for r in dict.fromkeys(binder.known) if isinstance(r.node, refs.Target) and fits(binder, one, r)]
    # "Those creatures" after several targets, or "them" after a keyword's "create <n> tokens" with 1 for <n>.
    created = [referent for referent in dict.fromkeys(binder.known) if referent.word == "created"]
    group = targets if len(targets) > 1 else created
    return [together(group)] if len(group) > 1 else group


def _may_mean_paid(binder: Antecedents, pronoun: refs.Pronoun, paid: Referent) -> bool:
    """Authors also write "it" for a source that they have not named, so the verb must be one for what was paid."""
    if pronoun.noun:
        return paid.is_called(pronoun.noun)
    demand, what = binder.demand_on(pronoun), getattr(paid.node, "what", None)
    if not isinstance(what, refs.Chosen) or refs.is_plural(what) != (pronoun.plural is not False):
        return False
    is_only = sum(r.origin == "cost" and r.node is not paid.node for r in binder.known) == 0
    is_for_paid = isinstance(binder.verb, CreateTokens | Copy) or (demand.is_dealer and demand.is_creature)
    return is_only and (is_for_paid or demand.needed <= OF_CARDS)


def _just_drawn(binder: Antecedents, pronoun: refs.Pronoun) -> Referent | None:
    """On a permanent, a bare "it" might be a source that has not been named: "draw a card, then put it on top"."""
    if not binder.known or (last := binder.known[-1]).word != "drawn" or not is_for_drawn(binder.verb):
        return None
    is_surely_card = pronoun.noun == "card" or pronoun.plural or not binder.own_nouns.isdisjoint({"instant", "sorcery"})
    return last if is_surely_card and fits(binder, pronoun, replace(last, salient=True)) else None


def _someones(known: list[Referent]) -> list[refs.Target]:
    """The targets like "target creature an opponent controls", which bring up that opponent too."""
    targets = [r.node for r in dict.fromkeys(known) if isinstance(r.node, refs.Target) and not r.plural]
    return [
        target
        for target in targets
        for part in qualities.conjuncts(target.quality)
        if isinstance(part, qualities.ControlledBy) and isinstance(part.player, refs.Chosen)
    ]


def _created_by(binder: Antecedents, clause: Node | None) -> list[Referent]:
    """All the tokens that share a verb with those of this clause."""
    for item in binder.seen.values():
        if isinstance(item, flow.AtOnce) and any(step is clause for step in item.steps):
            return [binder.out.made[id(step), "result"] for step in item.steps]
    return []


def _made_twice(binder: Antecedents, result: Referent) -> bool:
    alike = [r for r in binder.known if r.word == result.word and r is not result]
    return result.word == "created" and bool(alike)
