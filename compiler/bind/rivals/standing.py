"""How a candidate stands in the text so far."""

from cardc.compiler.bind.antecedents import Antecedents
from cardc.compiler.bind.bindings import Referent
from cardc.dsl.ast import refs
from cardc.dsl.ast.base import walk
from cardc.dsl.ast.zones import ON_STACK


def is_unspoken_subject(referent: Referent) -> bool:
    """It is what the event is about, and no word has referred to it yet."""
    is_source = isinstance(referent.node, refs.This) and referent.clause is None
    return (is_source or (referent.origin == "role" and referent.word == "subject")) and not referent.used


def is_in_this_sentence(binder: Antecedents, referent: Referent) -> bool:
    """It is named in the clause that is being read, or in the one whose X is being defined."""
    if binder.defining_x and binder.verb is not None:
        return any(part is referent.node for part in walk(binder.verb)) and not referent.moved
    return referent.clause is binder.clause


def is_called_creature(binder: Antecedents, referent: Referent) -> bool:
    return "creature" in referent.nouns and binder.whereabouts.of(referent) != ON_STACK


def is_each(referent: Referent) -> bool:
    return isinstance(referent.node, refs.Each) and referent.origin == "mention"


def is_named_apart(binder: Antecedents, referent: Referent) -> bool:
    """The instruction being read has a word such as "that creature" that suits it."""
    words = [word for word in walk(binder.verb) if isinstance(word, refs.Pronoun)] if binder.verb else []
    return any(word.sort == "object" and referent.is_called(word.noun) for word in words)
