"""Choosing objects, players, colours, types, names and numbers."""

from dataclasses import replace

from cardc.dsl.ast import choices as c
from cardc.dsl.ast import qualities as q
from cardc.dsl.ast.base import Effect, Quality
from cardc.dsl.ast.comparisons import Shares
from cardc.dsl.ast.refs import Actor, Pronoun
from cardc.dsl.ast.verbs import Choose, ChooseWord
from cardc.dsl.grammar.nouns.filters import FEATURE
from cardc.dsl.grammar.nouns.refs import CHOSEN
from cardc.dsl.grammar.phrases import Rule, series
from cardc.dsl.grammar.rules import AMOUNT, QUALIFIER, REF, VERB
from cardc.terms.subtypes import BASIC_LAND_TYPES, CREATURE_TYPES

VERB.add("choose(s) <recipients>", Choose)
REF.add("the chosen (player | opponent)", lambda: Pronoun("player", False, "player", "chosen"))

CHOOSER: Rule[object] = Rule("chooser")
CHOOSER.add("of their choice", Actor)
CHOOSER.add("of <player> 's choice")
CHOSEN.add("<chosen> <chooser>", lambda chosen, by: replace(chosen, by=by))
CHOSEN.add(
    "<chosen> <qualifier>",
    lambda chosen, more: replace(chosen, quality=q.all_of(chosen.quality, more)) if chosen.by else None,
)

series("listed_colors", "color", "or")
series("listed_card_types", "card_type", "or")
series("listed_subtypes", "subtype", "or")
WORD: Rule[ChooseWord] = Rule("word_to_choose")
WORD.add("a color", lambda: ChooseWord("color"))
WORD.add("a creature type", lambda: ChooseWord("creature type"))
WORD.add("a basic land type", lambda: ChooseWord("basic land type"))
WORD.add("a land type", lambda: ChooseWord("land type"))
WORD.add("a card type", lambda: ChooseWord("card type"))
WORD.add("a color other than <listed_colors>", lambda colors: ChooseWord("color", excluded=colors))
WORD.add("a creature type other than <listed_subtypes>", lambda kinds: ChooseWord("creature type", excluded=kinds))
WORD.add("a card type other than <listed_card_types>", lambda kinds: ChooseWord("card type", excluded=kinds))
WORD.add("<listed_colors> <!noun>", lambda colors: ChooseWord("color", colors) if len(colors) > 1 else None)
WORD.add("<listed_card_types> <!noun>", lambda kinds: ChooseWord("card type", kinds) if len(kinds) > 1 else None)


@WORD.phrase("<listed_subtypes> <!noun>")
def one_of_these_subtypes(subtypes: tuple[str, ...]) -> ChooseWord | None:
    if len(subtypes) > 1 and CREATURE_TYPES.issuperset(subtypes):
        return ChooseWord("creature type", subtypes)
    return (
        ChooseWord("basic land type", subtypes)
        if len(subtypes) > 1 and BASIC_LAND_TYPES.keys() >= {*subtypes}
        else None
    )


VERB.add("choose(s) <word_to_choose>", replace, wins=True)

VERB.add("choose(s) (a | any) card name", lambda: c.ChooseName(None))


@VERB.phrase("choose(s) (a | an) <nominal> name")
def choose_name(kind: Quality) -> Effect | None:
    return c.ChooseName(kind) if q.Kind("card") in q.conjuncts(kind) else None


@VERB.phrase("choose(s) a card name other than (a | an) <nominal> name")
def choose_other_name(kind: Quality) -> Effect:
    return c.ChooseName(q.Not(kind))


QUALIFIER.add("with the chosen name", c.HasChosenName)
QUALIFIER.add("with that name", lambda: c.HasChosenName(or_else=Shares("name", Pronoun("object", False, "card"))))
FEATURE.add("the chosen name", c.HasChosenName)
VERB.add(
    "choose(s) a number between <number> and <number>", lambda a, b: c.ChooseNumber(a, b) if a <= b <= 100 else None
)
AMOUNT.add("the chosen number", c.ChosenNumber)
