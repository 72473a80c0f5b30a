"""Whole abilities."""

from dataclasses import replace

from cardc.dsl.ast import abilities as a
from cardc.dsl.ast import qualities as q
from cardc.dsl.ast.amounts import exactly
from cardc.dsl.ast.base import Ability, Condition, EventPattern, Quality, walk
from cardc.dsl.ast.conditions import Did, TriggerCondition
from cardc.dsl.ast.refs import Target
from cardc.dsl.grammar.events.events import either
from cardc.dsl.grammar.phrases import Rule, series
from cardc.dsl.grammar.rules import ABILITY, KEYWORD
from cardc.terms.keywords import RULES_KEYWORDS

ABILITY.add("<card_ability>")
ABILITY.add("<static>", a.Static)

TRIGGER: Rule[EventPattern] = Rule("trigger")
TRIGGER.add("(when | whenever) <limited_event>")
TRIGGER.add("at <moment>")
TRIGGER.add("<trigger> and <trigger>", either)

TRIGGERED: Rule[a.Triggered] = Rule("triggered")


@TRIGGERED.phrase("<trigger> , [if <condition> ,] <body>")
def triggered(event: EventPattern | Condition | None, condition: Condition | None, body: a.Body) -> a.Triggered:
    return a.Triggered(event, TriggerCondition(condition) if condition else None, body)


@TRIGGERED.phrase("(when | whenever) <!trigger_event> <condition> , [if <condition> ,] <body>")
def state_trigger(state: Condition, condition: Condition | None, body: a.Body) -> a.Triggered | None:
    """CR 603.8"""
    is_past = any(isinstance(part, EventPattern | Did) for part in walk(state))
    return None if is_past else triggered(state, condition, body)


TRIGGER_EVENT: Rule[EventPattern] = Rule("trigger_event")
TRIGGER_EVENT.add("<limited_event> ,")
TRIGGERED.add("<triggered> . this ability triggers only once each turn", lambda ability: replace(ability, per_turn=1))
TRIGGERED.add("<triggered> . this ability triggers only twice each turn", lambda ability: replace(ability, per_turn=2))
ABILITY.add("<triggered>")

ROMAN: Rule[int] = Rule("roman")
ROMAN.words({"i": 1, "ii": 2, "iii": 3, "iv": 4, "v": 5, "vi": 6})
CHAPTERS: Rule[tuple[int, ...]] = Rule("chapters")
CHAPTERS.add("<roman>", lambda number: (number,))
CHAPTERS.add("<chapters> , <roman>", lambda before, number: (*before, number))
ABILITY.add("<chapters> — <body>", a.Chapter)

RULES_KEYWORD: Rule[str] = Rule("rules_keyword")
RULES_KEYWORD.words({keyword: keyword for keyword in RULES_KEYWORDS})
KEYWORD.add("<rules_keyword>", a.RulesKeyword)
KEYWORD.add("enchant <filter>", lambda what: a.Enchant(Target(what, exactly(1))))

KEYWORD_NAME: Rule[str] = Rule("keyword_name")
KEYWORD_NAME.add("<rules_keyword>")
series("keyword_names", "keyword_name", "and")

SHUNNED: Rule[Quality] = Rule("shunned")  # what follows "protection from"
SHUNNED.add("<modifiers> | <group_filter>")
SHUNNED.add("the chosen color", lambda: q.OfChosen("color"))
SHUNNED.add("(all colors | each color)", lambda: q.Not(q.Status("colorless")))
SHUNNED.add("<shunned> (, | , and | and) from <shunned>", q.any_of)
KEYWORD.add("protection from <shunned>", a.Protection)
KEYWORD.add("protection from everything", lambda: a.Protection(None))

GRANT: Rule[tuple[Ability, ...]] = Rule("grant")
GRANT.add("<keyword>", lambda keyword: (keyword,))
GRANT.add("“ <paragraph> ”")
series("grants", "grant", "and")
GRANTED: Rule[tuple[Ability, ...]] = Rule("granted")
GRANTED.add("<grants>", lambda grants: tuple(ability for grant in grants for ability in grant))

KEYWORDS: Rule[tuple[Ability, ...]] = Rule("keywords")
KEYWORDS.add("<keyword>", lambda keyword: (keyword,))
KEYWORDS.add("<keywords> (, | ;) <keyword>", lambda before, keyword: (*before, keyword))

PARAGRAPH: Rule[tuple[Ability, ...]] = Rule("paragraph")
PARAGRAPH.add("<keywords>")
PARAGRAPH.add("<ability>", lambda ability: (ability,))

SPELL_PARAGRAPH: Rule[tuple[Ability, ...]] = Rule("spell_paragraph")  # on an instant or sorcery, but not its effect
SPELL_PARAGRAPH.add("<keywords>")
SPELL_PARAGRAPH.add("<card_ability>", lambda ability: (ability,))
SPELL_PARAGRAPH.add("<triggered>", lambda ability: (ability,))

SPELL_EFFECT: Rule[tuple[Ability, ...]] = Rule("spell_effect")
SPELL_EFFECT.add("<spell>", lambda spell: (spell,))
SPELL: Rule[Ability] = Rule("spell")
SPELL.add("<body>", a.Spell)
