"""Rivals for what is returned, exiled, sacrificed or copied."""

from collections.abc import Iterator

from cardc.compiler.bind.antecedents import Antecedents
from cardc.compiler.bind.bindings import Referent
from cardc.compiler.bind.demands import CREATURE
from cardc.compiler.bind.rivals.standing import is_called_creature, is_unspoken_subject
from cardc.compiler.bind.sense import may_be
from cardc.dsl.ast import refs
from cardc.dsl.ast.stack import Copy
from cardc.dsl.ast.zone_verbs import Exile, Move, Sacrifice, Shuffle
from cardc.dsl.ast.zones import IN_PLAY, OF_CARDS, ON_STACK, zone

_GRAVEYARD = zone("graveyard")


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


def awaiting_return(binder: Antecedents, best: Referent, others: list[Referent]) -> Iterator[Referent]:
    """After "exile target creature. Mill a card", what is put onto the battlefield is as likely the creature."""
    is_returned = isinstance(binder.verb, Move) and binder.verb.to.zone == "battlefield"
    if is_returned and not best.used and (best.word == "milled" or best.is_given_up):
        yield from (r for r in others if r.zones == IN_PLAY and binder.whereabouts.of(r) == zone("exile"))
