"""A card seldom helps what it is set against, or harms its own side, so such words may be for another candidate."""

from collections.abc import Iterator

from cardc.compiler.bind.antecedents import SOURCE_OR_HOST, Antecedents
from cardc.compiler.bind.bindings import Referent
from cardc.compiler.bind.candidates import is_opponent, is_opponents, is_yours
from cardc.compiler.bind.principles import PARTIES
from cardc.compiler.bind.rivals.standing import is_called_creature, is_unspoken_subject
from cardc.dsl.ast import flow, refs
from cardc.dsl.ast.abilities import RulesKeyword
from cardc.dsl.ast.amounts import Num
from cardc.dsl.ast.base import Node, walk
from cardc.dsl.ast.continuous import Boost, Control, Gain, Lose, Restriction, SetSize
from cardc.dsl.ast.verbs import DealDamage, PutCounters, Regenerate, RemoveCounters, SkipUntap, Tap, Untap
from cardc.dsl.ast.zone_verbs import Destroy
from cardc.dsl.ast.zones import IN_PLAY
from cardc.terms import keywords

_HINDRANCES = ("CANT_ATTACK", "CANT_BLOCK", "DOESNT_UNTAP")


def on_the_other_side(
    binder: Antecedents, pronoun: refs.Pronoun, best: Referent, others: list[Referent]
) -> Iterator[Referent]:
    if not others or (verb := binder.verb) is None or not _is_done_to(pronoun, verb, binder.clause) or best.used:
        return
    ours = [r for r in others if _is_ours(r) and is_called_creature(binder, r)]
    if is_help(verb) and _is_set_against(binder, best) and not binder.ability_has(Control):
        yield from ours
    if is_unspoken_subject(best) and not _is_ours(best) and (is_help(verb) or isinstance(verb, Tap)):
        yield from (r for r in ours if r.clause is None)  # it is the source that this one blocks or damages
    if _is_harm(verb) and isinstance(best.node, SOURCE_OR_HOST):
        parties = [r for r in others if r.origin == "role" and r.word in PARTIES and r.sort == "object"]
        yield from (r for r in parties if not _is_ours(r) and not r.used and r.zones == IN_PLAY)


def _is_done_to(pronoun: refs.Pronoun, verb: Node, clause: Node | None) -> bool:
    if isinstance(verb, flow.Lasting | SkipUntap):
        return getattr(clause, "subject", None) is pronoun
    return pronoun is (verb.on if isinstance(verb, PutCounters) else getattr(verb, "what", None))


def _is_ours(referent: Referent) -> bool:
    return isinstance(referent.node, SOURCE_OR_HOST) or is_yours(referent.node)


def _is_set_against(binder: Antecedents, referent: Referent) -> bool:
    """It is an opponent's, or the instruction that brought it up did it harm."""
    if is_opponents(referent.node):
        return True
    if (clause := referent.clause) is None or _is_ours(referent):
        return False
    if referent.word == "created":
        return isinstance(clause, flow.Does) and is_opponent(binder, clause.subject)
    return has_been_harmed(referent)


def has_been_harmed(referent: Referent) -> bool:
    """By the instruction that brought it up, or as the price of what follows."""
    clause = referent.clause
    verb = clause.effect if isinstance(clause, flow.Does) else clause
    if isinstance(verb, DealDamage):
        return any(part.recipients is referent.node for part in verb.parts)
    return verb is not None and (_is_harm(verb) or (isinstance(verb, RemoveCounters) and verb.kind == "+1/+1"))


def _sizes(verb: Node) -> list[int]:
    """The printed changes to power and toughness."""
    boosts = [part for part in walk(verb) if isinstance(part, Boost)]
    return [size.value for one in boosts for size in (one.power, one.toughness) if isinstance(size, Num)]


def _is_harm(verb: Node) -> bool:
    match verb:
        case flow.Lasting():
            if sizes := _sizes(verb):
                return max(sizes) <= 0 and min(sizes) < 0
            return any(map(_hinders, walk(verb)))
        case PutCounters(_, kind):
            return kind in ("-1/-1", "stun")
        case SkipUntap(_, yours):
            return not yours
    return isinstance(verb, Destroy | Tap)


def _hinders(change: Node) -> bool:
    if isinstance(change, SetSize):
        return change.power in (Num(0), Num(1))
    if isinstance(change, Lose):
        return change.keywords != (keywords.DEFENDER,)
    return isinstance(change, Restriction) and change.rule in _HINDRANCES


def is_help(verb: Node) -> bool:
    """Or it makes sense only for your own, as "doesn't untap during your next untap step" does."""
    match verb:
        case flow.Lasting():
            if sizes := _sizes(verb):
                return min(sizes) >= 0 and max(sizes) > 0
            return any(map(_strengthens, walk(verb)))
        case PutCounters(_, kind):
            return kind == "+1/+1"
        case SkipUntap(_, yours):
            return yours
    return isinstance(verb, Regenerate | Untap)


def _strengthens(change: Node) -> bool:
    if isinstance(change, Gain):
        return any(isinstance(one, RulesKeyword) and one.name != keywords.DEFENDER for one in change.abilities)
    return isinstance(change, Restriction) and change.rule in ("CANT_BE_BLOCKED", "MUST_BE_BLOCKED")
