"""Binding of the nodes in `dsl/ast/results.py` that need more than the usual."""

from cardc.compiler.bind.binder import Binder, binds
from cardc.compiler.bind.bindings import Referent
from cardc.compiler.problem import Problem, unsupported
from cardc.dsl.ast import results as w
from cardc.dsl.ast.base import Node, walk
from cardc.dsl.ast.qualities import Among, Kind, conjuncts
from cardc.dsl.ast.refs import Each, Pronoun, is_plural
from cardc.dsl.ast.zone_verbs import Mill
from cardc.dsl.diagnostics import Code


def _is_of_several(results: Referent) -> bool:
    what = getattr(results.node, "what", None)
    return bool(results.plural or (what is not None and is_plural(what)))


@binds(w.TurnedOut)
def bind_turned_out(test: w.TurnedOut, binder: Binder) -> None:
    """It is asked even if the instruction was under an "if" that did not hold, so it continues no sentence."""
    sentence, binder.sentence = binder.sentence, None
    binder.visit_as_usual(test)
    binder.sentence = sentence
    words = [part for part in walk(test) if isinstance(part, Pronoun) and part.participle]
    results = [binder.out.meaning[id(word)][0] for word in words]
    if any(_is_of_several(result) and not _stops_at_one(result) for result in results):
        if test.of_one:
            raise unsupported("this after an instruction about several objects")
        binder.known.append(Referent(test, "mention", word="either"))  # "it" could be any one of them
        if _narrows(test, results[0]):
            binder.known.append(Referent(test, "number", word="either"))  # "that many" would be only those that fit
    elif not test.of_one and any(isinstance(result.node, Mill) and _narrows(test, result) for result in results):
        binder.known.append(Referent(test, "mention", word="either"))  # milling one card can mill more (CR 701.17d)


def _narrows(test: w.TurnedOut, results: Referent) -> bool:
    """It asks about some kind that not all the results are of."""
    asked = [part for each in walk(test) if isinstance(each, Each) for part in conjuncts(each.quality)]
    given = conjuncts(getattr(getattr(results.node, "what", None), "quality", Kind("card")))
    return any(part not in given and not isinstance(part, Among | Kind | w.DoneBy | w.WentTo) for part in asked)


def _stops_at_one(results: Referent) -> bool:
    return f"last {results.word}" in {word for pick in results.picks for word in pick.also}


@binds(w.ExcessDamage, w.SearchedThisWay)
def bind_needing_action(item: Node, binder: Binder) -> None:
    word, action = ("found", "search") if isinstance(item, w.SearchedThisWay) else ("dealt", "damage")
    if not any(referent.word == word for referent in binder.known):
        raise Problem(Code.NO_ANTECEDENT, f"there is no earlier {action} for this to be about")
    binder.visit_as_usual(item)
