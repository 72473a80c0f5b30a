"""Casting a card with other characteristics or other text, and permanents that are face down."""

from dataclasses import replace

from cardc.dsl.ast import forms as f
from cardc.dsl.ast.amounts import Num
from cardc.dsl.ast.base import Ability, Amount, Node, Ref
from cardc.dsl.ast.casting import AlternativeCost
from cardc.dsl.ast.events import TakesAction
from cardc.dsl.ast.qualities import Not
from cardc.dsl.ast.refs import is_plural
from cardc.dsl.grammar.costs.casting import ALTERNATIVE
from cardc.dsl.grammar.phrases import ANY_WORD, Match, Rule, Text
from cardc.dsl.grammar.rules import ABILITY, ADJECTIVE, CARD_ABILITY, KEYWORD, OBJECT_EVENT, PLAYER_EVENT, VERB
from cardc.terms.mana import ManaCost

FORM: Rule[Node] = Rule("cast_form")
FORM.add("bestowed", f.Bestowed)
FORM.add("as a 2/2 face-down creature [with <granted>]", lambda abilities: f.FaceDownForm(abilities or ()))
ALTERNATIVE.add(
    "you may cast this card <cast_form> by paying <cost> rather than paying its mana cost",
    lambda form, cost: AlternativeCost(cost, form=form),
)


@KEYWORD.phrase("prototype <mana> — <size>")
def prototype(cost: ManaCost, size: tuple[Amount, Amount]) -> Ability | None:
    power, toughness = size
    return (
        f.Prototype(cost, power.value, toughness.value)
        if isinstance(power, Num) and isinstance(toughness, Num)
        else None
    )


WORD: Rule[str] = Rule("any_word")
WORD.reader(ANY_WORD)(lambda text, at: (at + len(word) + 1, word) if (word := text.word(at)).isalpha() else None)
CARD_ABILITY.add("if <condition> , change its text by replacing “ <any_word> ” with “ <any_word> ”", f.TextChange)
CARD_ABILITY.add("if <condition> , change its text by removing all text within square brackets", f.TextChange)

TURNS_UP: Rule[f.TurnsUp] = Rule("turns_up")
TURNS_UP.add("any time you have priority , you may turn this permanent face up by paying <cost>", f.TurnsUp)
TURNS_UP.add(
    "<turns_up> . if you do , <sentence> as it is turned face up", lambda way, bonus: replace(way, bonus=bonus)
)
ABILITY.add("<turns_up>")
ABILITY.add("as <this> is turned face up , <instructions>", lambda this, body: f.AsTurnedUp(this, body.effect))

ADJECTIVE.add("(face-down | face down)", f.IsFaceDown)
ADJECTIVE.add("(face-up | face up)", lambda: Not(f.IsFaceDown()))
OBJECT_EVENT.add("(is | are | 's | was) turned face up", lambda: f.IsTurnedUp)
PLAYER_EVENT.add("(turn(s) | turned) <object> face up", lambda what: lambda player: f.IsTurnedUp(what, player))
VERB.add("turn(s) <objects> face up", lambda what: f.Turn(what, up=True))
VERB.add("turn(s) <objects> face down", lambda what: f.Turn(what, up=False))

WARD_TWO: Rule[Ability] = Rule("ward_two")


@WARD_TWO.reader(ANY_WORD, "")
def read_ward_two(text: Text, at: int) -> Match:
    """What a cloaked card has, though the verb does not say so (CR 701.58a)."""
    ward = KEYWORD.whole(Text.of("Ward {2} ", text.vocabulary))
    return ward and (at, ward)


def _manifest(what: Ref, *abilities: Ability) -> f.Manifest:
    return f.Manifest(what, abilities, is_plural(what))


VERB.add("manifest(s) <object>", _manifest)
VERB.add("cloak(s) <object> <ward_two>", _manifest)
VERB.add("manifest(s) dread", lambda: f.Manifest(None))
PLAYER_EVENT.add("manifest(s) dread", lambda: lambda player: TakesAction(player, "manifest dread"))
