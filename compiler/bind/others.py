"""What "other" and "another" are other than."""

from cardc.compiler.bind.antecedents import TYPE_NOUNS, Antecedents, ambiguous
from cardc.compiler.bind.bindings import Referent
from cardc.compiler.bind.whereabouts import zones_of_phrase
from cardc.compiler.problem import Problem
from cardc.dsl.ast import qualities, refs
from cardc.dsl.ast.abilities import Triggered
from cardc.dsl.ast.base import (
    Quality,
    Ref,
    contains,
    walk,
)
from cardc.dsl.ast.comparisons import Shares
from cardc.dsl.ast.flow import Lasting
from cardc.dsl.ast.zones import IN_PLAY
from cardc.dsl.diagnostics import Code


def bind_other(ref: Ref, quality: Quality, binder: Antecedents) -> None:
    """ "Another" is other than the earlier targets, the clause's subject or the source, in that order."""
    others = [p for p in qualities.asserted(quality) if isinstance(p, qualities.OtherThan) and p.what is None]
    if not others:
        return
    pools = [part.group for part in qualities.conjuncts(quality) if isinstance(part, qualities.Among)]
    if pools:  # "all other cards revealed this way" are other than those already picked
        binder.group = pools[0]
        binder.visit(pools[0])
        if (pool := binder.referent_of(pools[0])) and (picks := binder.picked_from(pool)):
            for other in others:
                binder.mean(other, *picks)
            return
        if pool and pool.origin == "result":
            raise Problem(Code.NO_ANTECEDENT, "nothing has been picked from these for the others to be other than")
    sort, nouns = refs.sort_of(ref), binder.nouns_of(ref)
    alike = [r for r in binder.known if sort in (r.sort, "any") or r.sort == "any"]
    alike = [r for r in alike if r.nouns & nouns or "permanent" in r.nouns | nouns or sort != "object"]
    targets = [r for r in alike if isinstance(r.node, refs.Target)]
    if isinstance(ref, refs.Target) and not targets and not binder.own_nouns & nouns:  # one thing can be of both types
        earlier = [r for r in binder.known if isinstance(r.node, refs.Target) and r.sort == sort]
        targets = [r for r in earlier if not r.zones.isdisjoint(zones_of_phrase(ref))]
    if isinstance(ref, refs.Each) or (isinstance(ref, refs.Chosen) and sort == "object" and binder.in_effect):
        picked = [r for r in alike if r.origin == "mention" and isinstance(r.node, refs.Chosen) and not r.moved]
        there = zones_of_phrase(ref)
        targets += [r for r in picked if isinstance(ref, refs.Each) or binder.whereabouts.of(r) == there]
    roles = [r for r in alike if r.origin == "role"]
    source_fits = (sort == "object" and bool(binder.own_nouns & nouns)) or "permanent" in nouns
    is_kin = bool(binder.own_nouns & nouns - TYPE_NOUNS) and not binder.in_effect
    created = [r for r in binder.known if r.word == "created" and "token" in nouns and isinstance(ref, refs.Each)]
    chosen = [r for r in alike if "chosen" in r.also and isinstance(r.node, refs.Chosen) and r.sort == "object"]
    if created or (chosen and isinstance(ref, refs.Each)):
        meant = chosen or created
    elif is_kin and qualities.ControlledBy(refs.You()) in qualities.conjuncts(quality) and not roles:
        meant = [Referent(refs.This(), "mention", sort)]  # "if you control another Knight", said by a Knight
    elif targets and (isinstance(ref, refs.Target) or targets[-1].clause is binder.clause or not source_fits):
        meant = targets
    elif isinstance(binder.owner, Triggered) and roles and _is_any_one(roles[-1]):
        meant = roles[-1:]  # "whenever a creature attacks, if no other creatures are attacking"
    elif "card" in nouns and not targets and (gone := _gone_there(ref, binder)):
        meant = gone  # "sacrifice a creature, then return another creature card"
    elif roles and "card" in nouns and not targets:  # "whenever a creature dies, return another creature card"
        meant = roles[-1:]
    elif binder.subject is not None and sort != "player" and _sets_apart(binder.subject, nouns, source_fits):
        meant = [binder.subject]
        if isinstance(binder.subject.node, refs.Each) and isinstance(binder.verb, Lasting):
            binder.out.loops[id(binder.clause)] = binder.subject  # each of them is other than the rest of them
    elif roles and (not source_fits or isinstance(roles[-1].node, refs.Host)):
        if sort == "player" and "opponent" not in nouns and _is_yours_to_pick(ref, binder):
            hint = 'write "an opponent" or "a player other than that player"'
            raise ambiguous('"other" could be other than you or than the player that the event is about', roles, hint)
        meant = roles[-1:]
    elif targets or (sort == "object" and not source_fits and any(isinstance(r.node, refs.Host) for r in alike)):
        raise ambiguous('"other" could be other than the source or than an earlier object', targets or alike)
    elif sort == "object" and not source_fits and (rivals := _rivals(ref, quality, binder)):
        meant = rivals
    elif source_fits and binder.in_effect and (party := _party_left_in(roles, ref)):
        if not any(isinstance(part, Shares) and contains(part, refs.Pronoun) for part in walk(ref)):
            hint = 'write "other than this creature" or "other than that creature"'
            raise ambiguous('"other" could be other than the source or than what the event is about', [party], hint)
        meant = [party]  # "another creature that shares a color with it"
    elif _leaves_out_nothing(ref, binder):
        hint = 'leave out "other", or say what it is other than'
        raise Problem(Code.NO_ANTECEDENT, "nothing has been named for this to be other than", hint)
    else:
        meant = [Referent(refs.You() if sort == "player" else refs.This(), "mention", sort)]
    for other in others:
        binder.mean(other, *meant)


def _gone_there(ref: Ref, binder: Antecedents) -> list[Referent]:
    """What the ability has sacrificed, discarded or milled into the zone that the phrase picks from."""
    if isinstance(ref, refs.Target):  # it is chosen before any of that (CR 601.2c)
        return []
    known, there = dict.fromkeys(binder.known), zones_of_phrase(ref)
    if any(r.origin == "mention" and r.zones == there and r.moved for r in known):
        return []  # "return a creature card from your graveyard, then return another"
    given_up = [r for r in known if _is_given_up(r)]
    gone = [r for r in given_up if binder.whereabouts.of(r) == there]
    earlier = [r for r in known if r.clause is None and r.origin != "cost" and binder.whereabouts.of(r) == there]
    if gone and earlier:
        raise ambiguous('"other" could be other than either of two cards', [earlier[-1], gone[-1]])
    return gone


def _is_given_up(referent: Referent) -> bool:
    if referent.origin == "cost":
        return not isinstance(getattr(referent.node, "what", None), refs.This)
    return referent.word == "milled" or (referent.is_given_up and isinstance(referent.node, refs.Chosen))


def _is_yours_to_pick(ref: Ref, binder: Antecedents) -> bool:
    return isinstance(ref, refs.Chosen) and isinstance(getattr(binder.clause, "subject", refs.You()), refs.You)


def _party_left_in(roles: list[Referent], ref: Ref) -> Referent | None:
    """The event's subject, if it is in the zone that the phrase picks from."""
    subjects = [r for r in roles if r.word == "subject" and isinstance(r.node, refs.Chosen)]
    return next((r for r in subjects if r.zones == zones_of_phrase(ref)), None)


def _leaves_out_nothing(ref: Ref, binder: Antecedents) -> bool:
    """You are never an opponent, and an instant or a sorcery is never a permanent (CR 110.4)."""
    if refs.sort_of(ref) == "player":
        return "opponent" in binder.nouns_of(ref)
    return binder.own_nouns & TYPE_NOUNS - {"kindred"} in ({"instant"}, {"sorcery"}) and zones_of_phrase(ref) == IN_PLAY


def _sets_apart(subject: Referent, nouns: frozenset[str], source_fits: bool) -> bool:
    """In "enchanted creature gets +2/+2 for each other enchantment", the Aura is one and its creature is not."""
    is_of_kind = not subject.nouns or "permanent" in nouns | subject.nouns or bool(subject.nouns & nouns)
    return not isinstance(subject.node, refs.This) and (is_of_kind or not source_fits)


def _rivals(ref: Ref, quality: Quality, binder: Antecedents) -> list[Referent]:
    """What "other" sets apart where the source is not of its kind, and so might set apart nothing."""
    nouns, phrases = binder.nouns_of(ref), list(walk(next(iter(binder.seen.values()))))
    if "creature" in nouns and binder.own_nouns & {"vehicle", "spacecraft"}:
        return []
    is_linked = any(isinstance(part, qualities.ExiledWith) for part in qualities.conjuncts(quality))
    results = [r for r in dict.fromkeys(binder.known) if r.origin == "result"]
    made = [r for r in results if (r.word == "exiled" if is_linked else r.word == "created" and r.nouns & nouns)]
    if made:
        return made
    hosts = [part for part in phrases if isinstance(part, refs.Host) and part.noun in nouns]
    if not hosts and binder.host_noun in nouns and zones_of_phrase(ref) == IN_PLAY:
        hosts = [refs.Host(binder.host_noun)]
    if hosts:
        return [Referent(hosts[0], "mention", nouns=nouns)]
    groups = [r for r in dict.fromkeys(binder.known) if isinstance(r.node, refs.Each) and r.nouns & nouns]
    groups = [r for r in groups if r.clause is not None and r.clause is not binder.clause]
    if groups and isinstance(ref, refs.Each):
        return groups  # "Zombies get +2/+1. Other creatures get +1/+1."
    described = [part for part in phrases if isinstance(part, refs.Target | refs.Each | refs.Chosen)]
    alike = [part for part in described if part != ref and binder.nouns_of(part) & nouns]
    if nouns & {"card", "spell"}:  # the source is one, and an earlier card has gone from its zone
        alike = [part for part in alike if any(inner is ref for inner in walk(part))]
    if alike:
        rivals = [Referent(part, "mention") for part in alike]
        raise ambiguous('"other" could be other than the source or than something else that is named', rivals)
    return []


def _is_any_one(role: Referent) -> bool:
    """The event's subject is one that the source itself could be."""
    is_one = isinstance(role.node, refs.Chosen) and role.word == "subject" and not role.plural
    return is_one and not any(isinstance(part, qualities.OtherThan) for part in walk(role.node))
