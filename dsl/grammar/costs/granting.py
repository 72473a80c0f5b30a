"""Abilities given to spells and to cards off the battlefield, and what holds for the next spell that you cast."""

from copy import deepcopy

from cardc.dsl.ast import granting as g
from cardc.dsl.ast import qualities as q
from cardc.dsl.ast.abilities import DeclaredKeyword, RulesKeyword
from cardc.dsl.ast.base import Ability, Condition, Continuous, Effect, Quality, Ref
from cardc.dsl.ast.continuous import Affects, Gain, Restriction, Together
from cardc.dsl.ast.flow import Lasting
from cardc.dsl.ast.permissions import LetPlay, MayPlay, OwnPermission, Terms
from cardc.dsl.ast.refs import Each, Subject, You
from cardc.dsl.ast.spans import place_all
from cardc.dsl.grammar.costs.permissions import Term
from cardc.dsl.grammar.phrases import Match, Rule, Text
from cardc.dsl.grammar.rules import CARD_ABILITY, CLAUSE, CONTINUOUS, COST, COST_PART, KEYWORD, OBJECT_VERB, REF
from cardc.terms.keywords import FLASH

COST_PART.add("its own mana cost", g.OwnManaCost)

OWN_COST: Rule[str] = Rule("keyword_at_own_cost")
OWN_COST.add("(the | its) <keyword_name> cost is equal to (its | that card's | the card's) mana cost")
PRICED: Rule[Ability] = Rule("priced_keyword")


@PRICED.reader("the", "its")
def read_priced_keyword(text: Text, at: int) -> Match:
    """ "The flashback cost is equal to its mana cost" is the keyword with that as its <cost>."""
    if (found := OWN_COST.read(text, at)) is None:
        return None
    (end, name), words = found, "its own mana cost"
    if text.word(end) == "plus" and (more := COST.read(text, end + len("plus "))):
        words, end = f"{words} , {text.cased[end + len('plus ') : more[0] - 1]}", more[0]
    spelled_out = Text.of(f"{name} — {words} ", text.vocabulary)
    if (keyword := KEYWORD.read(spelled_out, 0)) is None or keyword[0] < len(spelled_out):
        return None
    place_all(keyword[1], (at, end))
    return end, keyword[1]


def _priced(name: str, keyword: Ability) -> tuple[Ability, ...] | None:
    return (keyword,) if isinstance(keyword, DeclaredKeyword) and keyword.name == name else None


GIVEN: Rule[tuple[Ability, ...]] = Rule("given")
GIVEN.add("<granted>")
GIVEN.add("<keyword_name> . <priced_keyword>", _priced)


@OBJECT_VERB.phrase("gain(s) <keyword_name> <duration> . <priced_keyword>")
def gains_priced(name: str, until: str, keyword: Ability) -> Effect | None:
    abilities = _priced(name, keyword)
    return None if abilities is None else Lasting(Affects(Subject(), (Gain(abilities),)), until)  # type: ignore[arg-type]


GRANTING: Rule[Continuous] = Rule("granting")


@GRANTING.phrase("<object> [from <cast_origins>] [each] (has | have | gain(s)) <given>")
def granting(subjects: Ref, origin: Quality | None, abilities: tuple[Ability, ...]) -> Continuous | None:
    if not isinstance(subjects, Each):
        return None
    parts = q.conjuncts(subjects.quality)
    if q.Kind("spell") in parts:
        return g.SpellsGain(q.all_of(subjects.quality, origin), abilities)
    in_place = any(isinstance(part, q.InZone) and part.zone in ("graveyard", "hand") for part in parts)
    return g.CardsGain(subjects, abilities) if in_place and origin is None else None


@GRANTING.phrase("<object> [from <cast_origins>] [each] (has | have | gain(s)) <given> as you cast (it | them)")
def granting_as_cast(subjects: Ref, origin: Quality | None, abilities: tuple[Ability, ...]) -> Continuous | None:
    gain = granting(subjects, origin, abilities)
    return g.SpellsGain(gain.spells, abilities, as_cast=True) if isinstance(gain, g.SpellsGain) else gain


@CONTINUOUS.phrase("<object> and <granting>", wins=True)
def with_permanents(permanents: Ref, spells: Continuous) -> Continuous | None:
    if not isinstance(spells, g.SpellsGain) or not isinstance(permanents, Each):
        return None
    gain = deepcopy(spells.abilities)
    also = granting(permanents, None, gain) or Affects(permanents, (Gain(gain),))
    return Together((also, spells))


CONTINUOUS.add("<granting>", wins=True)
CLAUSE.add(
    "<granting> [<duration>]",
    lambda gain, until: Lasting(gain, until or "none printed") if isinstance(gain, g.SpellsGain) else None,
    wins=True,
)


def _own_gain(abilities: tuple[Ability, ...], condition: Condition) -> Ability | None:
    """Flash matters before the card is on the stack (CR 601.3d)."""
    return OwnPermission(None, Terms(flash=True), condition) if abilities == (RulesKeyword(FLASH),) else None


def _as_a_spell(abilities: tuple[Ability, ...], condition: Condition) -> Ability:
    return _own_gain(abilities, condition) or g.HasAsSpell(abilities, condition)


CARD_ABILITY.add("this spell has <granted> as long as <condition>", _as_a_spell)
CARD_ABILITY.add("as long as <condition> , this spell has <granted>", lambda when, gain: _as_a_spell(gain, when))
CARD_ABILITY.add("<this> has <granted> as long as <condition>", lambda _, gain, when: _own_gain(gain, when))
CARD_ABILITY.add("as long as <condition> , <this> has <granted>", lambda when, _, gain: _own_gain(gain, when))


def _next(kinds: Quality, before: Quality | None, after: Quality | None) -> Ref | None:
    spells = q.all_of(kinds, before, after)
    if q.Kind("spell") not in q.conjuncts(spells):
        return None
    return Each(q.all_of(spells, q.ControlledBy(You()), g.NextCast(deepcopy(spells))))


CHOSEN_KIND: Rule[Quality] = Rule("of_chosen_type")
CHOSEN_KIND.add("of the chosen type", lambda: q.OfChosen("type"))
NEXT_SPELL: Rule[Ref] = Rule("next_spell")
NEXT_SPELL.add("the next <nominals> [<of_chosen_type>] you cast this turn [<qualifier>]", _next)
REF.add("<next_spell>")

CLAUSE.add("<&next_spell> (<granting> | <rule_change>)", lambda effect: Lasting(effect, "end of turn"), wins=True)
CLAUSE.add(
    "<next_spell> can't be countered",
    lambda spell: Lasting(Affects(spell, (Restriction("CANT_BE_COUNTERED"),)), "end of turn"),
    wins=True,
)


@CLAUSE.phrase("<next_spell> can be cast <term>")
def next_spell_on_terms(spell: Ref, term: Term) -> Effect:
    return LetPlay(MayPlay(You(), spell, Terms(**term)), "end of turn")
