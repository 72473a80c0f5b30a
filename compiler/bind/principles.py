"""Which of several candidates a pronoun means. `docs/wording.md` states these principles for authors."""

from collections.abc import Callable

from cardc.compiler.bind.antecedents import SOURCE_OR_HOST, TYPE_NOUNS, Antecedents, ambiguous
from cardc.compiler.bind.bindings import Referent
from cardc.compiler.bind.candidates import fits
from cardc.compiler.bind.sense import may_be, most_sensible
from cardc.compiler.bind.whereabouts import identity
from cardc.dsl.ast import conditions, flow, qualities, refs, stack
from cardc.dsl.ast.base import (
    Node,
    Ref,
    children,
    walk,
)
from cardc.dsl.ast.tokens import CreateTokens
from cardc.dsl.ast.verbs import Attach, DamageTo, DealDamage, DivideDamage, Fight
from cardc.dsl.ast.zone_verbs import Exile, Move

PARTIES = ("subject", "other", "recipient")
_VERBS_FOR_SPELLS = (stack.CounterSpell, stack.Copy, stack.CopyForEach, stack.Retarget)


def likeliest(binder: Antecedents, pronoun: refs.Pronoun, fitting: list[Referent]) -> list[Referent]:
    """Those that the words around the pronoun favour, latest first."""

    def preferring(test: Callable[[Referent], bool]) -> list[Referent]:
        return [referent for referent in fitting if test(referent)] or fitting

    if pronoun.noun and not pronoun.participle:
        if pronoun.sort == "player" and len(fitting) > 1:
            others = _set_against(binder, pronoun, fitting)
            fitting = preferring(lambda referent: referent not in others)
        fitting = preferring(lambda r: not isinstance(r.node, refs.This))  # that would be "this card", or "it"
        called = (pronoun.noun, "opponent") if pronoun.noun == "player" else (pronoun.noun,)
        fitting = preferring(lambda r: any(map(r.is_called, called)) or is_player_reached(binder, r))
        if pronoun.noun in TYPE_NOUNS:  # the damage to "any target" is not measured by that target
            fitting = preferring(lambda r: r.sort != "any" or not (binder.defining_x or r.clause is binder.clause))
        if _is_victim(binder, pronoun):  # the subject would be "itself"
            fitting = preferring(lambda referent: referent is not binder.subject)
    if isinstance(binder.verb, flow.Lasting) and getattr(binder.clause, "subject", None) is pronoun:
        fitting = preferring(lambda referent: not _has_gone(referent))
    if isinstance(binder.verb, CreateTokens) and pronoun.noun not in ("", "token"):  # a copy is of the original
        fitting = preferring(lambda referent: referent.word != "created")
    if not binder.in_effect and not pronoun.participle and pronoun.noun != "token":
        # A second "if it's" asks about the same thing as the first, not about what the first made or named.
        fitting = preferring(
            lambda r: (
                (r.word != "created" and not isinstance(r.node, SOURCE_OR_HOST))
                or r.branch is binder.branch
                or not _asks_about_one(r.branch)
            )
        )
    fitting = preferring(lambda r: r.origin != "result" or not _exclude_each_other(r.branch, binder.branch))
    if pronoun.sort == "player" and pronoun.possessive:  # "takes it from its owner's graveyard into their hand"
        fitting = preferring(lambda referent: not _only_places(binder, referent))
    if pronoun.participle and pronoun.noun in TYPE_NOUNS:  # "the sacrificed creature" is not the land
        fitting = preferring(lambda r: may_be(binder, r.same_as or r, frozenset({pronoun.noun})))
    if pronoun is binder.paid_for:
        fitting = preferring(lambda referent: not isinstance(referent.node, refs.Target) or "spell" in referent.nouns)
        fitting = preferring(lambda referent: referent.word != "created")
    if pronoun.sort == "any" and pronoun.plural is False:  # "that permanent or player"
        fitting = preferring(lambda referent: referent.sort == "any")
    if pronoun.participle or pronoun.sort != "object":
        return fitting
    if not pronoun.noun:
        fitting = preferring(lambda referent: not referent.is_oblique)
    fitting = most_sensible(binder, binder.demand_on(pronoun), fitting)
    if pronoun.noun:
        return fitting
    if isinstance(binder.verb, stack.Copy):
        fitting = preferring(lambda referent: not referent.is_given_up)
    if named_next := _named_next(binder, pronoun):
        fitting = preferring(lambda referent: referent is not named_next)
    fitting = _without_its_object(binder, pronoun, fitting)
    if fitting and isinstance(fitting[0].node, refs.Each) and not pronoun.plural:
        # A word that the clause has used before means the same again, rather than each of some things.
        before = [meant[0] for word, meant in binder.out.pronouns if word == pronoun and _is_in_clause(binder, word)]
        fitting = preferring(lambda referent: referent in before)
    is_for_spell = pronoun.possessive or isinstance(binder.verb, (*_VERBS_FOR_SPELLS, Exile, Move))
    if binder.in_effect and not is_for_spell and fitting and (aimed_at := _aimed_at(binder, fitting[0])):
        return [aimed_at]
    is_subject = isinstance(binder.clause, flow.Does) and binder.clause.subject is pronoun
    if is_subject and isinstance(binder.verb, DealDamage | DivideDamage) and binder.dealer in fitting:
        return [binder.dealer]
    if pronoun.possessive and binder.subject in fitting and not _is_spell(binder, binder.subject):
        if (
            fitting[0].clause is not binder.clause
            or isinstance(fitting[0].node, SOURCE_OR_HOST)
            or fitting[0] is binder.subject
        ):
            return [binder.subject]
    elif not pronoun.possessive and binder.in_effect:
        # A fellow argument of the same verb would be "itself": "attach this Equipment to it".
        fellows = [binder.referent_of(p) for p in children(binder.verb) if isinstance(p, Ref)] if binder.verb else []
        fitting = [referent for referent in fitting if referent not in fellows]
    if not pronoun.possessive and binder.tested is not None:
        tested = binder.tested.node
        fitting = preferring(
            lambda r: r.node is not tested and not (isinstance(tested, SOURCE_OR_HOST) and r.node == tested)
        )
    if not pronoun.possessive and not isinstance(binder.verb, _VERBS_FOR_SPELLS):
        # After "becomes the target of a spell", "it" is what was targeted.
        fitting = preferring(lambda referent: referent.word != "other" or not referent.nouns & {"spell", "ability"})
    return fitting if is_subject else preferring(lambda referent: not _is_spell(binder, referent))


def party_meant(pronoun: refs.Pronoun, fitting: list[Referent]) -> Referent:
    """ "It" is an event's subject, but "that creature" may as well be its other party."""
    parties = [r for r in fitting if r.origin == "role" and r.word in PARTIES]
    if len(parties) < 2 or fitting[0] not in parties or not (pronoun.noun or pronoun.sort == "any"):
        return fitting[0]
    subject = next((r for r in parties if r.word == "subject"), None)
    if subject and pronoun.plural is False and (pronoun.sort == "any" or isinstance(subject.node, refs.Host)):
        return next(r for r in parties if r is not subject)
    raise ambiguous("this could mean either party to the event", parties)


def _named_next(binder: Antecedents, pronoun: refs.Pronoun) -> Referent | None:
    """What the verb's other object is going to mean, as in "attach it to that token"."""
    words = [part for part in children(binder.verb) if isinstance(part, refs.Pronoun)] if binder.verb else []
    if len(words) != 2 or words[0] is not pronoun or not words[1].noun:
        return None
    return next((r for r in reversed(binder.known) if r.is_called(words[1].noun) and fits(binder, words[1], r)), None)


def _without_its_object(binder: Antecedents, pronoun: refs.Pronoun, fitting: list[Referent]) -> list[Referent]:
    """Nothing fights, damages or is attached to itself, unless the text says "itself"."""
    is_subject = getattr(binder.clause, "subject", None) is pronoun
    match binder.verb:
        case Fight(_, other) | DealDamage(_, (DamageTo(_, other),)) if is_subject:
            pass
        case Attach(what, other) if what is pronoun:
            pass
        case _:
            return fitting
    if isinstance(other, SOURCE_OR_HOST):
        return [r for r in fitting if identity(r) is not type(other)]
    if not isinstance(other, refs.Pronoun) or not other.noun or other.sort != "object":
        return fitting
    meant = {identity(r) for r in binder.known if fits(binder, other, r)}
    return [r for r in fitting if {identity(r)} != meant]


def _is_in_clause(binder: Antecedents, word: Node) -> bool:
    return binder.clause is not None and any(part is word for part in walk(binder.clause))


def _only_places(binder: Antecedents, player: Referent) -> bool:
    """A player who is named only to say where something is, in a clause that has a subject of its own."""
    parts = walk(binder.clause) if isinstance(binder.clause, flow.Does) else ()
    return any(isinstance(part, refs.Located) and part.owner is player.node for part in parts)


def _aimed_at(binder: Antecedents, spell: Referent) -> Referent | None:
    """After "whenever you cast a spell that targets this creature", what is done to "it" is done to that."""
    parts = qualities.conjuncts(getattr(spell.node, "quality", qualities.Kind("card")))
    aims = [part.what for part in parts if isinstance(part, qualities.Targets) and spell.origin == "role"]
    return next((r for r in binder.last_resorts if any(r.node is aim for aim in aims)), None)


def is_player_reached(binder: Antecedents, referent: Referent) -> bool:
    """Under "for each opponent" or "each opponent does", "that player" is that opponent, not an earlier player."""
    if isinstance(referent.node, refs.Each) and referent.node is getattr(binder.clause, "subject", None):
        return referent.sort == "player"
    is_each = referent.sort == "player" and "each" in referent.also
    return (
        is_each
        and binder.verb is not None
        and any(part is binder.verb for part in walk(referent.clause or binder.verb))
    )


def _set_against(binder: Antecedents, pronoun: refs.Pronoun, fitting: list[Referent]) -> set[Referent]:
    """In "its controller and that player" and "players other than that player", they are not the same."""
    lists = [{*map(id, item.parts)} for item in binder.seen.values() if isinstance(item, refs.Several)]
    beside = set[int]().union(*(parts for parts in lists if id(pronoun) in parts))
    return {
        referent
        for referent in fitting
        if id(referent.node) in beside
        or (referent.clause is binder.clause and qualities.OtherThan(pronoun) in walk(referent.node))
    }


def _is_victim(binder: Antecedents, pronoun: refs.Pronoun) -> bool:
    if isinstance(binder.verb, DealDamage):
        return any(part.recipients is pronoun for part in binder.verb.parts)
    return isinstance(binder.verb, Fight) and binder.verb.other is pronoun


def _is_spell(binder: Antecedents, referent: Referent | None) -> bool:
    return bool(referent and isinstance(referent.node, refs.This) and binder.own_nouns & {"instant", "sorcery"})


def _asks_about_one(branch: flow.If | None) -> bool:
    return branch is not None and any(isinstance(part, refs.Pronoun) for part in walk(branch.condition))


def _exclude_each_other(one: flow.If | None, other: flow.If | None) -> bool:
    """Two "if you do"s may be about different instructions."""
    if one is None or other is None or any(isinstance(part, conditions.Did) for part in walk(one.condition)):
        return False
    return other.condition == conditions.negated(one.condition)


def _has_gone(referent: Referent) -> bool:
    """As "each Spirit sacrificed this way" has, so that no continuous effect is for it."""
    words = walk(referent.node) if isinstance(referent.node, refs.Each) and not referent.entered else ()
    return any(isinstance(word, refs.Pronoun) and word.participle in ("sacrificed", "destroyed") for word in words)
