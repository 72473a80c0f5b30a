"""What a continuous effect makes of an object's types, colours, name, abilities, size and controller (CR 613)."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace
from typing import TypeVar

from cardc.dsl.ast import characteristics as k
from cardc.dsl.ast import continuous as c
from cardc.dsl.ast import qualities as q
from cardc.dsl.ast.abilities import DeclaredKeyword, Instructions, Protection, RulesKeyword, Static, Triggered
from cardc.dsl.ast.amounts import Arithmetic, Num, StatOf
from cardc.dsl.ast.base import (
    Ability,
    Amount,
    Change,
    Condition,
    Continuous,
    Effect,
    Node,
    Quality,
    Ref,
    rewritten,
    walk,
)
from cardc.dsl.ast.conditions import Did, Is
from cardc.dsl.ast.continuous import Affects
from cardc.dsl.ast.flow import Does, Duration, ForEach, If, Lasting, Later, OneOf, steps
from cardc.dsl.ast.refs import Each, Pronoun, Subject, is_plural
from cardc.dsl.ast.spans import keeping_span
from cardc.dsl.ast.verbs import PutCounters
from cardc.dsl.ast.zone_verbs import Move, ToBattlefield
from cardc.dsl.grammar.actions.sentences import lasting_for, rewrite_last
from cardc.dsl.grammar.actions.tokens import Types
from cardc.dsl.grammar.phrases import Rule, series
from cardc.dsl.grammar.rules import (
    CARD_ABILITY,
    CHANGE,
    CLAUSE,
    CONTINUOUS,
    FILTER,
    OBJECT_VERB,
    QUALIFIER,
    RIDER,
    STATIC,
    VERB,
)
from cardc.terms.words import COLOR_NAMES, Color, Supertype

N = TypeVar("N", bound=Node)
Changes = tuple[Change, ...]
BECOME = "(become(s) | is | are | 's | 're)"
HAVE = "(gain(s) | has | have)"

FAMILY: Rule[k.Family] = Rule("family")
_FAMILIES: tuple[k.Family, ...] = ("creature type", "land type", "basic land type", "nonbasic land type")
FAMILY.words({family + ending: family for family in _FAMILIES for ending in ("", "s")})

COLOR_CHOICE: Rule[k.Choice] = Rule("color_choice")
COLOR_CHOICE.add("(the chosen | that) color", lambda: k.Choice("color"))
COLOR_CHOICE.add("the color of <whose> choice", lambda chooser: k.Choice("color", chooser))
CHOICE: Rule[k.Choice] = Rule("choice_of_characteristic")
CHOICE.add("<color_choice>")
CHOICE.add("the color or colors of <whose> choice", lambda chooser: k.Choice("colors", chooser))
CHOICE.add("(the chosen | that) [creature] type", lambda: k.Choice("type"))
CHOICE.add("the creature type of <whose> choice", lambda chooser: k.Choice("creature type", chooser))
CHOICE.add("the basic land type of <whose> choice", lambda chooser: k.Choice("basic land type", chooser))

QUALIFIER.add("of the color of your choice", lambda: k.OfYourChoice("color"))
QUALIFIER.add("of the creature type of your choice", lambda: k.OfYourChoice("creature type"))

NEW_NAME: Rule[Change] = Rule("new_name")
NEW_NAME.add("~", lambda: c.Rename(None))
NEW_NAME.add("<name>", c.Rename)

TRAIT: Rule[Changes] = Rule("trait")  # what follows "has" and "with"
TRAIT.add("protection from <color_choice>", lambda choice: (k.GainProtection(choice),))
TRAIT.add("<granted>", lambda abilities: (c.Gain(abilities),))
TRAIT.add("base power and toughness <size>", lambda size: (c.SetSize(*size),))
TRAIT.add("base power <count>", lambda power: (c.SetSize(power, None),))
TRAIT.add("base toughness <count>", lambda toughness: (c.SetSize(None, toughness),))
TRAIT.add("[base] power and [base] toughness each equal to <amount>", lambda size: (c.SetSize(size, size),))
TRAIT.add("all <family>", lambda family: (k.BecomeEvery(family),))
TRAIT.add("all activated abilities of <objects>", lambda others: (k.GainActivated(others),))
TRAITS: Rule[Changes] = Rule("traits")
TRAITS.add("<trait>")
TRAITS.add("<traits> (and | , | , and) <trait>", lambda before, more: before + more)
CHANGE.add(f"{HAVE} <traits>")

SHAPE: Rule[Changes] = Rule("shape")  # what follows "becomes"
SHAPE.add("<paint>", lambda colors: (c.BecomeColors(colors, adding=False),))
SHAPE.add("all colors", lambda: (c.BecomeColors(tuple(COLOR_NAMES), adding=False),))
SHAPE.add("<choice_of_characteristic>", lambda choice: (k.BecomeChosen(choice, adding=False),))
SHAPE.add("(every | all) <family>", lambda family: (k.BecomeEvery(family),))
SHAPE.add("<supertype> and <supertype>", lambda *words: (c.BecomeTypes(words, (), (), adding=True),))
series("subtype_list", "subtype", "and", single=False)
SHAPE.add("(a | an) <subtype_list>", lambda subtypes: (c.BecomeTypes((), (), subtypes, adding=False),))


@SHAPE.phrase("[a | an] [<size>] [<paint>] <types>")
def described(size: tuple[Amount, Amount] | None, colors: tuple[Color, ...] | None, types: Types) -> Changes:
    return (
        c.BecomeTypes(*types, adding=False),
        *([] if size is None else [c.SetSize(*size)]),
        *([] if colors is None else [c.BecomeColors(colors, adding=False)]),
    )


@SHAPE.phrase("[a | an] <supertype> [<size>] [<paint>] <types>")
def with_supertype(
    word: Supertype, size: tuple[Amount, Amount] | None, colors: tuple[Color, ...] | None, types: Types
) -> Changes:
    return described(size, colors, ((word, *types[0]), types[1], types[2]))


def _adding(changes: Changes, *, types: bool = True, colors: bool = False) -> Changes | None:
    """CR 105.3, 205.1b"""

    def adds(change: Change) -> Change:
        if isinstance(change, k.BecomeChosen):
            return replace(change, adding=colors if change.choice.what in ("color", "colors") else types)
        if isinstance(change, c.BecomeTypes) and types:
            return replace(change, adding=True)
        return replace(change, adding=True) if isinstance(change, c.BecomeColors) and colors else change

    kept = tuple(map(adds, changes))
    already = any(isinstance(x, k.BecomeEvery) or (isinstance(x, c.BecomeTypes) and x.adding) for x in changes)
    return kept if kept != changes or already else None


IN_ADDITION = "in addition to (its | their | his | her) other"
STILL = "('s | is | 're | are) still (a land | lands | a planeswalker | an enchantment | an artifact)"
SHAPE.add("<shape> with <traits>", lambda shape, traits: shape + traits)
SHAPE.add("<shape> named <new_name>", lambda shape, name: (*shape, name))
SHAPE.add(f"<shape> {IN_ADDITION} [creature | land] types", _adding)
SHAPE.add(f"<shape> {IN_ADDITION} colors", lambda shape: _adding(shape, types=False, colors=True))
SHAPE.add(f"<shape> {IN_ADDITION} colors and types", lambda shape: _adding(shape, colors=True))
SHAPE.add(f"<shape> that {STILL}", _adding)
CHANGE.add(f"{BECOME} <shape>")
CHANGE.add("(is | are) also <shape>", _adding)
CHANGE.add(
    "(isn't | aren't | (is | are | 's | 're) (not | no longer)) [a | an] <types>",
    lambda types: None if types[2] else (c.LoseTypes(types[0], types[1]),),
)
CARD_ABILITY.add("<this> is <paint>", lambda this, colors: Static(Affects(this, (c.BecomeColors(colors, False),))))


def _still(continuous: Continuous) -> Continuous | None:
    if isinstance(continuous, c.AsLongAs):
        return (inner := _still(continuous.continuous)) and replace(continuous, continuous=inner)
    changes = _adding(continuous.changes) if isinstance(continuous, Affects) else None
    return replace(continuous, changes=changes) if changes and isinstance(continuous, Affects) else None


def _still_for_a_time(effect: Effect) -> Effect | None:
    continuous = _still(effect.continuous) if isinstance(effect, Lasting) else None
    return replace(effect, continuous=continuous) if continuous and isinstance(effect, Lasting) else None


RIDER.add(f"(it | they | he | she) {STILL}", lambda: lambda before: rewrite_last(before, _still_for_a_time))
STATIC.add(f"<static> . (it | they | he | she) {STILL}", _still)


_ENTERED = (
    "(it | they | he | she | each of them | (that | the) (creature | permanent)"
    " | [each of] those (creatures | permanents)) <&is_ahead>"
)


@RIDER.phrase(f"{_ENTERED} <changes>")
def being(changes: Changes, only_if: Quality | None = None) -> Callable[[Effect], Effect | None]:
    """What a permanent "is" or "has" when an effect puts it onto the battlefield, it is as it enters (CR 611.2e)."""

    def rewrite(before: Effect) -> Effect | None:
        verbs = [part for part in walk(before) if isinstance(part, Effect) and not part.composite]
        last = next(
            (v for v in reversed(verbs) if not (isinstance(v, PutCounters) and isinstance(v.on, Pronoun))), None
        )
        entering: Effect | None = None
        match last:
            case Later(Triggered(body=Instructions(effect)) as ability) if later := rewrite(effect):
                entering = replace(last, ability=replace(ability, body=Instructions(later)))
            case Move(to=ToBattlefield() as to) if not any(isinstance(change, c.Restriction) for change in changes):
                entering = replace(last, to=replace(to, being=changes, being_if=only_if))
        return entering and rewrite_last(before, lambda part: entering if part is last else None)

    return rewrite


@RIDER.phrase(f"{_ENTERED} <changes> and <clauses>")
def being_and(changes: Changes, then: Effect) -> Callable[[Effect], Effect | None]:
    return lambda before: (entering := being(changes)(before)) and steps(entering, then)


@RIDER.phrase(f"if <condition> , {_ENTERED} <changes>")
def being_if(condition: Condition, changes: Changes) -> Callable[[Effect], Effect | None]:
    """A condition that is not about what enters can be checked first."""
    match condition:
        case Is(Pronoun("object" | "any", participle=""), quality, past=False):
            if not any(isinstance(part, Pronoun | q.InZone) or part == q.Kind("card") for part in walk(quality)):
                return being(changes, quality)

    def rewrite(before: Effect) -> Effect | None:
        if not isinstance(before, Move) or any(isinstance(part, Pronoun | Did) for part in walk(condition)):
            return None
        return (entering := being(changes)(before)) and If(condition, entering, before)

    return rewrite


IS_AHEAD: Rule[bool] = Rule("is_ahead")
IS_AHEAD.add("(is | are | 's | 're | has | have)", lambda: True)

LOSABLE: Rule[str] = Rule("losable")
LOSABLE.add("<keyword_name>")
LOSABLE.words({"protection": "protection"})
series("losables", "losable", "and")
series("keyword_options", "keyword_name", "or")
CHANGE.add("lose(s) <losables>", lambda keywords: (c.Lose(keywords),))
CHANGE.add("lose(s) all abilities", lambda: (c.Lose("all abilities"),))
CHANGE.add("lose(s) all <family>", lambda family: (k.LoseEvery(family),))
CHANGE.add("lose(s) all <family> and abilities", lambda family: (k.LoseEvery(family), c.Lose("all abilities")))
CHANGE.add("can't have [or gain] <keyword_options>", lambda keywords: (k.CantHave(keywords),))

OTHERS: Rule[str] = Rule("others_lost")
OTHERS.words({word: word for word in ("abilities", "card types", "creature types")})
series("all_others_lost", "others_lost", "and")
LOSING_OTHERS: Rule[Changes] = Rule("losing_others")
LOSING_OTHERS.add("lose(s) all other <all_others_lost>", lambda lost: tuple(map(k.LoseOthers, lost)))
CHANGE.add("<losing_others>")
CHANGE.add("<change> [,] and (it | they) <losing_others>", lambda before, more: before + more)
STATIC.add(
    "<static> . it <losing_others>",
    lambda static, more: replace(static, changes=static.changes + more) if isinstance(static, Affects) else None,
)


def _spares_source(continuous: Continuous) -> Continuous | None:
    """CR 702.16n"""
    if not isinstance(continuous, Affects):
        return None
    match continuous.changes[-1]:
        case k.GainProtection(colors):
            pass
        case c.Gain((Protection(q.IsColor(color)),)):
            colors = (color,)
        case _:
            return None
    return replace(continuous, changes=(*continuous.changes[:-1], k.GainProtection(colors, spares_source=True)))


STATIC.add("<static> . this effect doesn't remove this aura", _spares_source)


def _option(*changes: Change) -> Lasting:
    return Lasting(Affects(Subject(), changes), "none printed")


GAIN_OPTION: Rule[Lasting] = Rule("gain_option")
GAIN_OPTION.add("protection from <color_choice>", lambda choice: _option(k.GainProtection(choice)))
GAIN_OPTION.add("<keyword>", lambda keyword: _option(c.Gain((keyword,))))
FROM_COLOR: Rule[Lasting] = Rule("from_color")
FROM_COLOR.add("from <color_choice>", lambda choice: _option(k.GainProtection(choice)))
SHAPE_OPTION: Rule[Lasting] = Rule("shape_option")
SHAPE_OPTION.add("<shape>", lambda changes: _option(*changes))
series("gain_options", "gain_option", "or", single=False)
series("shape_options", "shape_option", "or", single=False)


@OBJECT_VERB.phrase(
    "gain(s) your choice of <gain_options> [<duration>]", "become(s) [your choice of] <shape_options> [<duration>]"
)
def one_of(options: tuple[Lasting, ...], until: Duration | Condition | None) -> Effect:
    return OneOf(tuple(keeping_span(replace(one, duration=until or "none printed"), one) for one in options))


@OBJECT_VERB.phrase("gain(s) <&protection_ahead> <gain_option> or <from_color> [<duration>]")
def either_protection(one: Lasting, other: Lasting, until: Duration | Condition | None) -> Effect:
    return one_of((one, other), until)


PROTECTION_AHEAD: Rule[bool] = Rule("protection_ahead")
PROTECTION_AHEAD.words({"protection": True})


NEW_SIZE: Rule[Effect] = Rule("new_size")
NEW_SIZE.add("<its> base power and toughness become(s) <size>", lambda what, size: _said_of(what, c.SetSize(*size)))
NEW_SIZE.add(
    "the base power and toughness of <object> become <size>", lambda what, size: _said_of(what, c.SetSize(*size))
)
NEW_SIZE.add("<its> base power become(s) equal to <amount>", lambda what, n: _said_of(what, c.SetSize(n, None)))
NEW_SIZE.add("<its> base toughness become(s) equal to <amount>", lambda what, n: _said_of(what, c.SetSize(None, n)))
NEW_SIZE.add("change <its> base power to <amount>", lambda what, n: _said_of(what, c.SetSize(n, None)))
NEW_SIZE.add("change <its> base toughness to <amount>", lambda what, n: _said_of(what, c.SetSize(None, n)))
NEW_SIZE.add("double <its> power [?and toughness]", lambda what, both: _doubled(both, what))
NEW_SIZE.add("double the power [?and toughness] of <object>", lambda both, what: _doubled(both, what))
for _rule, _lead in ((VERB, "[have]"), (CLAUSE, "")):
    _rule.add(f"{_lead} <new_size> [<duration>]", lambda size, until: lasting_for(size, until) if until else size)


def _said_of(what: Ref, change: Change) -> Effect:
    return Does(what, _option(change))


def _doubled(toughness: bool, what: Ref) -> Effect | None:
    """CR 701.10b. Each creature is measured by itself."""
    if isinstance(what, Each):
        it = Pronoun("object", False)
        boost = c.Boost(StatOf("power", it), StatOf("toughness", it) if toughness else Num(0))
        return ForEach(what, Lasting(Affects(it, (boost,)), "none printed"))
    boost = c.Boost(StatOf("power", Subject()), StatOf("toughness", Subject()) if toughness else Num(0))
    return None if is_plural(what) else _said_of(what, boost)


def _defining(what: Ref, power: Amount | None, toughness: Amount | None) -> Continuous:
    return Affects(what, (c.SetSize(power, toughness, defining=True),))


CONTINUOUS.add("<its> power and toughness are each equal to <amount>", lambda what, n: _defining(what, n, n))
CONTINUOUS.add("<its> power is equal to <amount>", lambda what, n: _defining(what, n, None))
CONTINUOUS.add("<its> toughness is equal to <amount>", lambda what, n: _defining(what, None, n))
CONTINUOUS.add("<its> power is equal to <amount> and its toughness is equal to <!that_number> <amount>", _defining)
CONTINUOUS.add(
    "<its> power is equal to <amount> and its toughness is equal to that number plus <number>",
    lambda what, n, more: _defining(what, n, Arithmetic(n, "+", Num(more))),
)
THAT_NUMBER: Rule[bool] = Rule("that_number")
THAT_NUMBER.words({"that number": True})


def _off_battlefield(described: Quality) -> Quality:
    """In "permanent, spell, or card not on the battlefield", it is said of the card alone."""
    elsewhere = q.Among(k.OffBattlefield())
    *shared, last = q.conjuncts(described)
    if isinstance(last, q.AnyOf) and q.Kind("permanent") in last.parts:
        return q.all_of(*shared, q.any_of(*last.parts[:-1], q.all_of(last.parts[-1], elsewhere)))
    return q.all_of(described, elsewhere)


FILTER.add("<filter> (not | that aren't | that isn't) on the battlefield", _off_battlefield, wins=True)


@STATIC.phrase("<static> . the same is true for <subjects>")
def same_for(static: Continuous, others: Ref) -> Continuous | None:
    return c.Together((static, Affects(others, static.changes))) if isinstance(static, Affects) else None


series("same_keywords", "keyword", "and")


def _for_keywords(model: N, keywords: tuple[Ability, ...]) -> list[N] | None:
    """The model once more for each keyword, in place of the one that it both looks for and gives."""
    given = [gain.abilities for gain in walk(model) if isinstance(gain, c.Gain)]
    sought = {test.keyword for test in walk(model) if isinstance(test, q.HasKeyword)}
    named = [keyword for keyword in keywords if isinstance(keyword, RulesKeyword | DeclaredKeyword)]
    if len(sought) != 1 or given != [(RulesKeyword(*sought),)] or len(named) < len(keywords):
        return None
    holders = [
        one for one in walk(model) if isinstance(one, Each) and q.HasKeyword(*sought) in q.conjuncts(one.quality)
    ]
    if RulesKeyword("hexproof") in named and len(holders) != 1:
        return None

    def swapped(keyword: RulesKeyword | DeclaredKeyword) -> N:
        def swap(part: Node) -> Node | None:
            if isinstance(part, c.Gain) and keyword == RulesKeyword("hexproof"):
                return k.GainVariants(keyword.name, rewritten(deepcopy(holders[0]), swap))
            if isinstance(part, c.Gain):
                return c.Gain((keyword,))
            return q.HasKeyword(keyword.name) if isinstance(part, q.HasKeyword) else None

        return rewritten(deepcopy(model), swap)

    return [model, *map(swapped, named)]


STATIC.add(
    "<static> . the same is true for <same_keywords>",
    lambda static, keywords: c.Together(tuple(parts)) if (parts := _for_keywords(static, keywords)) else None,
)
RIDER.add(
    "the same is true for <same_keywords>",
    lambda keywords: lambda before: steps(*parts) if (parts := _for_keywords(before, keywords)) else None,
)
VERB.add("exchange control of <objects>", k.ExchangeControl)
