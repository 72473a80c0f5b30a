"""Binding of the nodes in `dsl/ast/library.py` that need more than the usual."""

from cardc.compiler.bind.binder import Binder, binds
from cardc.compiler.bind.bindings import Referent
from cardc.compiler.problem import Problem
from cardc.dsl.ast import library as lib
from cardc.dsl.ast.base import walk
from cardc.dsl.ast.refs import Rest, is_plural
from cardc.dsl.diagnostics import Code


@binds(lib.TurnOverUntil)
def bind_turn_over(effect: lib.TurnOverUntil, binder: Binder) -> None:
    """ "That card" is the one wanted. "Those cards" are all of them, unless the text goes on to "the rest"."""
    binder.visit_as_usual(effect)
    found, cards = binder.out.made[id(effect.wanted), "mention"], binder.out.made[id(effect), "result"]
    cards.picks.append(found)
    if not is_plural(effect.wanted):
        found.also |= {f"last {cards.word}"}
    elif binder.owner is not None and any(isinstance(part, Rest) for part in walk(binder.owner)):
        cards.salient = False


@binds(lib.Pile)
def bind_pile(pile: lib.Pile, binder: Binder) -> None:
    whole = next((referent for referent in reversed(binder.known) if referent.word == "separated"), None)
    if whole is None:
        raise Problem(Code.NO_ANTECEDENT, "nothing has been separated into piles")
    binder.visit_children(pile)
    chosen = Referent(pile, "mention", plural=True, nouns=frozenset({"pile"}))
    binder.introduce(chosen, "mention")
    whole.picks.append(chosen)
