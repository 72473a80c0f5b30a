"""Searching, digging through a library, and piles."""

from cardc.dsl.ast import library as lib
from cardc.dsl.ast import qualities as q
from cardc.dsl.ast.amounts import Arithmetic, CountOf, Half, Num, exactly
from cardc.dsl.ast.base import Amount, Effect, Ref
from cardc.dsl.ast.refs import Actor, Chosen, Each, Pronoun, Several, TopCards
from cardc.dsl.ast.zone_verbs import Mill, Search
from cardc.dsl.grammar.phrases import Rule, series
from cardc.dsl.grammar.rules import QUALIFIER, REF, VERB
from cardc.terms.words import Zone


def _cards_in_library(owner: Ref) -> Ref:
    return Each(q.all_of(q.Kind("card"), q.InZone("library", owner)))


LIBRARY: Rule[Ref] = Rule("library")  # whose it is
LIBRARY.add("<whose> library")
LIBRARY.add("that library", lambda: Pronoun("player", None, "library"))

REF.add("<count> card(s) from the top of <library>", lambda count, owner: TopCards(owner, count))
REF.add("[a number of] cards from the top of <library> equal to <amount>", TopCards)
REF.add("[a number of] cards equal to <amount> from the top of <library>", lambda count, owner: TopCards(owner, count))
REF.add("the top card of that library", lambda: TopCards(Pronoun("player", None, "library"), Num(1)))
REF.add(
    "all but the bottom [<count>] card(s) of <library>",
    lambda kept, owner: TopCards(owner, Arithmetic(CountOf(_cards_in_library(owner)), "-", kept or Num(1))),
)
REF.add("the bottom card of <library>", lib.BottomCard)
REF.add("the top <filter> of <whose> graveyard", lambda what, owner: lib.EndOfGraveyard(True, what, owner))
REF.add("the bottom <filter> of <whose> graveyard", lambda what, owner: lib.EndOfGraveyard(False, what, owner))


def _half_of_library(round_up: bool) -> Amount:
    return Half(CountOf(_cards_in_library(Actor())), round_up)


VERB.add("mill(s) half (your | their) library <rounding>", lambda how: Mill(_half_of_library(*how)))
REF.add("the top half of (your | their) library <rounding>", lambda how: TopCards(Actor(), _half_of_library(*how)))

for _verb in ("reveal", "exile"):
    VERB.add(
        f"{_verb}(s) cards from the top of <library> until (you | they | that player) {_verb}(s) <chosen>",
        lambda owner, wanted, exile=_verb == "exile": _turn_over(exile, owner, wanted),
    )
VERB.add(
    "reveal(s) cards from the top of <library> until <chosen> (is | are) revealed",
    lambda owner, wanted: _turn_over(False, owner, wanted),
)


def _turn_over(exile: bool, owner: Ref, wanted: Chosen) -> Effect | None:
    is_fixed = wanted.quantity.least == wanted.quantity.most and not wanted.at_random
    return lib.TurnOverUntil(exile, owner, wanted) if is_fixed else None


series("all_zones", "owned_zone", "and")
series("any_zones", "owned_zone", "and/or", single=False)
SEARCHED: Rule[tuple[tuple[Zone, ...], bool]] = Rule("searched")
SEARCHED.add("<all_zones>", lambda zones: (zones, False))
SEARCHED.add("<any_zones>", lambda zones: (zones, True))

series("chosen_list", "chosen", "(and | and/or)", single=False)
series("chosen_choice", "chosen", "or", single=False)
SOUGHT: Rule[Ref] = Rule("sought")
SOUGHT.add("<chosen>")
SOUGHT.add("any card", lambda: Chosen(q.Kind("card"), exactly(1)))
SOUGHT.add("all <group_filter>", Each)
SOUGHT.add("<chosen_list>", lambda kinds: Several(kinds) if _are_single(kinds) else None)
SOUGHT.add(
    "<chosen_choice>",
    lambda kinds: Chosen(q.any_of(*(kind.quality for kind in kinds)), exactly(1)) if _are_single(kinds) else None,
)


def _are_single(kinds: tuple[Chosen, ...]) -> bool:
    return all(kind.quantity.most == Num(1) and not kind.at_random for kind in kinds)


@VERB.phrase("search(es) <whose> <searched> for <sought>")
def search(owner: Ref, where: tuple[tuple[Zone, ...], bool], wanted: Ref) -> Effect | None:
    zones, optional = where
    return Search(owner, zones, wanted, optional) if zones == ("library",) or not isinstance(wanted, Several) else None


VERB.add(
    "search(es) that library for <sought>", lambda what: Search(Pronoun("player", None, "library"), ("library",), what)
)

QUALIFIER.add(
    "<player> own(s) from outside the game", lambda owner: q.all_of(q.Among(lib.OutsideCards()), q.OwnedBy(owner))
)

VERB.add("separate(s) <objects> into two piles", lib.Separate)
PILE: Rule[Ref] = Rule("pile")
PILE.add("(one pile | one of those piles | the pile of (your | their) choice)", lambda: lib.Pile(Actor()))
PILE.add("the pile of <player> 's choice", lib.Pile)
PILE.add("(that | the chosen) pile", lambda: Pronoun("object", True, "pile"))
REF.add("<pile>")
QUALIFIER.add("(in | from) <pile>", q.Among)
