"""Binding of the nodes in `dsl/ast/comparisons.py` that need more than the usual."""

from cardc.compiler.bind.binder import Binder, binds
from cardc.compiler.bind.bindings import Referent
from cardc.compiler.bind.candidates import is_yours
from cardc.compiler.bind.whereabouts import zones_of_phrase
from cardc.compiler.problem import Problem
from cardc.dsl.ast import comparisons as m
from cardc.dsl.ast.amounts import CountOf, Num
from cardc.dsl.ast.base import Node
from cardc.dsl.ast.conditions import Compare, OfPlayer
from cardc.dsl.ast.refs import Actor, Chosen, Each
from cardc.dsl.diagnostics import Code


def with_actor_in_mind(item: Node, binder: Binder) -> None:
    """Inside it, "they" and "their" are the player being asked about."""
    actor = Referent(Actor(), "mention", "player")
    binder.known.append(actor)
    binder.visit_as_usual(item)
    binder.known[:] = [referent for referent in binder.known if referent is not actor]


binds(m.Who)(with_actor_in_mind)


@binds(OfPlayer)
def bind_of_player(test: OfPlayer, binder: Binder) -> None:
    if isinstance(test.player, Chosen | Each):
        with_actor_in_mind(test, binder)
        binder.known[:] = [r for r in binder.known if r.node is not test.condition]
    else:
        binder.visit_as_usual(test)
        if isinstance(test.condition, Compare):
            _note_comparison(test, binder)


@binds(Compare)
def bind_compare(test: Compare, binder: Binder) -> None:
    binder.visit_as_usual(test)
    _note_comparison(test, binder)
    match test:
        case Compare(CountOf(Each() as things), ">=", Num(1)) if not is_yours(things):  # "if there is a creature card"
            nouns, zones = binder.nouns_of(things), zones_of_phrase(things)
            binder.near_misses.append(Referent(test, "mention", nouns=nouns, zones=zones))


def _note_comparison(test: Compare | OfPlayer, binder: Binder) -> None:
    binder.known.append(Referent(test, "outcome", word="compared", salient=False))


@binds(m.Difference)
def bind_difference(amount: m.Difference, binder: Binder) -> None:
    compared = [referent for referent in binder.known if referent.word == "compared"]
    if not compared:
        raise Problem(Code.NO_ANTECEDENT, "nothing has been compared, so there is no difference")
    binder.mean(amount, compared[-1])
