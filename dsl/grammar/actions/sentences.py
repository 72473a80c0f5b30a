"""How verbs become clauses, clauses sentences, and sentences the instructions of an ability."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from cardc.dsl.ast import flow as f
from cardc.dsl.ast.abilities import Instructions, Modal, Triggered
from cardc.dsl.ast.amounts import CountOf, Num, Quantity, ThatMuch, Variable, times
from cardc.dsl.ast.base import (
    Amount,
    Condition,
    Effect,
    EventPattern,
    N,
    Node,
    Ref,
    contains,
    rewritten,
    span_of,
    walk,
)
from cardc.dsl.ast.chance import Outcome
from cardc.dsl.ast.conditions import Compare, Did, OfPlayer, TriggerCondition, negated
from cardc.dsl.ast.costs import CountsAs, RepeatedCost
from cardc.dsl.ast.flow import Does, ForEach, If, Lasting, Steps, steps
from cardc.dsl.ast.mana import PayMana
from cardc.dsl.ast.prevention import DamagedThisWay
from cardc.dsl.ast.qualities import Kind, OtherThan, all_of, conjuncts
from cardc.dsl.ast.refs import Actor, Chosen, Each, Pronoun, Rest, Several, Target, You, each_player, is_plural, sort_of
from cardc.dsl.ast.results import ExcessDamage
from cardc.dsl.ast.spans import keeping_span
from cardc.dsl.ast.tokens import CreateTokens
from cardc.dsl.ast.verbs import Choose, DamageTo, DealDamage, Proliferate, PutCounters
from cardc.dsl.ast.zone_verbs import Exile, Move, ToBattlefield
from cardc.dsl.grammar.phrases import ANY_WORD, Match, Rule, Text, series
from cardc.dsl.grammar.rules import BODY, CLAUSE, SENTENCE
from cardc.terms.mana import ManaCost

Rewrite = Callable[[Effect], Effect | None]
LINK = "(, then | , and then | , and | and | ,)"


def rewrite_last(effect: Effect, change: Rewrite) -> Effect | None:
    """Apply `change` to the last instruction that it accepts, inside whatever arranges it."""
    changed = change(effect)
    if changed is None:
        match effect:
            case Steps(parts):
                for index in reversed(range(len(parts))):
                    if inner := rewrite_last(parts[index], change):
                        changed = type(effect)((*parts[:index], inner, *parts[index + 1 :]))
                        break
            case If(_, then, None):
                changed = (inner := rewrite_last(then, change)) and replace(effect, then=inner)
            case If(_, then, Effect() as otherwise) if (span_of(then) or (0,)) > (span_of(otherwise) or (0,)):
                changed = (inner := rewrite_last(then, change)) and replace(effect, then=inner)  # an "instead"
            case Does() | f.May() | f.Where() | f.UnlessPays() | f.UnlessDoes() | f.ForEach():
                changed = (inner := rewrite_last(effect.effect, change)) and replace(effect, effect=inner)
    return changed and keeping_span(changed, effect)


def _enters(effect: Node) -> bool:
    return isinstance(effect, Move) and isinstance(effect.to, ToBattlefield)


def with_verb(effects: tuple[Effect, ...]) -> Effect:
    """The instructions that one verb governs. A lone one is made afresh, so that its span takes in the verb."""
    if len(effects) == 1:
        return replace(effects[0])  # type: ignore[type-var]
    if all(isinstance(part, CreateTokens) or _enters(part) for part in effects):
        return f.AtOnce(effects)
    flat = tuple(one for part in effects for one in (part.steps if isinstance(part, f.AtOnce) else (part,)))
    if all(isinstance(part, PutCounters) for part in flat):
        return f.AtOnce(flat)
    if all(isinstance(part, Move) and not contains(part, Rest) for part in effects):
        return f.AtOnce(effects)
    return steps(*effects)


def scaled(effect: Effect, factor: Amount) -> Effect | None:
    """ "... for each ..." multiplies an instruction's amount."""
    if isinstance(effect, DealDamage) and len(effect.parts) == 1:
        return replace(effect, parts=(DamageTo(times(effect.parts[0].amount, factor), effect.parts[0].recipients),))
    if isinstance(effect, f.KeywordAction | Proliferate):
        return f.Repeat(effect, factor)
    if isinstance(what := getattr(effect, "what", None), Chosen) and (most := what.quantity.most) is not None:
        several = replace(what, quantity=Quantity(times(what.quantity.least, factor), times(most, factor)))
        return rewritten(effect, lambda part: several if part is what else None)
    if isinstance(effect, f.Pay):
        parts = tuple(more for part in effect.cost.parts if (more := scaled(part, factor)))
        if len(parts) == len(effect.cost.parts) == 1 and not isinstance(getattr(parts[0], "on", None), Chosen):
            return f.Pay(f.Cost(parts))
        return f.Pay(f.Cost((RepeatedCost(effect.cost, factor),)))  # each time's choices are its own (CR 702.24a)
    amount = getattr(effect, "amount", None)
    return replace(effect, amount=times(amount, factor)) if isinstance(amount, Amount) else None  # type: ignore[type-var]


def _mentions_x(item: Node) -> bool:
    return contains(item, Variable)


def _x_as_amount(part: Node) -> Node | None:
    """An {X} that the text defines is {1} that many times."""
    if not isinstance(part, f.Cost):
        return None
    parts: list[Effect] = []
    for price in part.parts:
        if isinstance(price, PayMana) and price.cost.xs:
            parts += [PayMana(fixed, price.amount)] if (fixed := price.cost.with_x(0)) != ManaCost() else []
            price = PayMana(ManaCost(price.cost.xs), times(price.amount, Variable()))
        parts.append(price)
    return f.Cost(tuple(parts))


def where_x_is(effect: Effect, definition: Amount) -> Effect:
    """X is measured just before the first clause that uses it (CR 608.2h)."""
    if isinstance(effect, If) and effect.otherwise is None:
        return replace(effect, then=where_x_is(effect.then, definition))
    effect = rewritten(effect, _x_as_amount)
    if isinstance(effect, Steps):
        first = next((n for n, step in enumerate(effect.steps) if _mentions_x(step)), 0)
        return steps(*effect.steps[:first], f.Where(steps(*effect.steps[first:]), definition))
    return f.Where(effect, definition)


# Agreement says whose verb comes next: in "target player mills two cards, then draw a card", you draw.
THIRD_PERSON: Rule[bool] = Rule("third_person")
_THIRD_PERSON = re.compile(r"(?:\w*[^\Ws]s|\w+sses|may|can't) ")


@THIRD_PERSON.reader(ANY_WORD)
def read_third_person(text: Text, at: int) -> Match:
    return (at, True) if _THIRD_PERSON.match(text, at) else None


ACT: Rule[Effect] = Rule("act")
ACT.add("<verb>")
series("verb_choice", "verb", "or", single=False)
ACT.add("<verb_choice>", f.OneOf)
ACT.add("may [then | each] <plain_acts>", f.May)
ACT.add("(have | has) <subjects> <object_verbs>", Does)
ACT.add("(have | has) <player> <plain_acts>", Does)
ACT.add("<act> , where x is <amount> <&comma>", lambda act, x: where_x_is(act, x) if _mentions_x(act) else None)

PLAIN_ACTS: Rule[Effect] = Rule("plain_acts")
PLAIN_ACTS.add("<act>")
PLAIN_ACTS.add(f"<plain_acts> {LINK} <!third_person> <act>", steps)
THEIR_ACTS: Rule[Effect] = Rule("their_acts")
THEIR_ACTS.add("<&third_person> <act>")
THEIR_ACTS.add(f"<their_acts> {LINK} <&third_person> <act>", steps)

OBJECT_VERBS: Rule[Effect] = Rule("object_verbs")
OBJECT_VERBS.add("<object_verb>")
OBJECT_VERBS.add(f"<object_verbs> {LINK} <object_verb>", steps)


def done_by_actor(item: N) -> N:
    """A keyword action's "you" is whoever is told to take it."""

    def as_actor(part: Node) -> Node | None:
        return Actor() if isinstance(part, You) else part if isinstance(part, Does | OfPlayer) else None

    def change(part: Node) -> Node | None:
        is_action = isinstance(part, f.KeywordAction) or (
            isinstance(part, f.Cost) and any(isinstance(price, CountsAs) for price in part.parts)
        )
        return rewritten(part, as_actor) if is_action else None

    return rewritten(item, change)


# Each of them gets the choice, in turn order, whatever those before them chose (CR 101.4).
ANYONE: Rule[Ref] = Rule("anyone")
ANYONE.add("any player", each_player)
ANYONE.add("any opponent", lambda: Each(Kind("opponent")))
ANYONE.add("any other player", lambda: Each(all_of(OtherThan(), Kind("player"))))
CLAUSE.add("<anyone> may <plain_acts>", lambda players, acts: Does(players, f.May(done_by_actor(acts))))
CLAUSE.add("<!third_person> <act>")


@CLAUSE.phrase("<subjects> [also] <object_verbs>")
def with_objects(subject: Ref, effect: Effect) -> Effect:
    """ "A creature dealt damage this way" is any that was, and nobody picks it."""
    if isinstance(subject, Chosen) and DamagedThisWay() in conjuncts(subject.quality) and not is_plural(subject):
        return Does(keeping_span(Each(subject.quality), subject), effect)
    return Does(subject, effect)


CLAUSE.add("<player> and <player> each <plain_acts>", lambda a, b, acts: Does(Several((a, b)), acts))


@CLAUSE.phrase(
    "<player> [each | also | then] <their_acts>", "<player> [each | also | then] <!third_person> <plain_acts>"
)
def with_subject(player: Ref, acts: Effect) -> Effect:
    return acts if isinstance(player, You) else Does(player, done_by_actor(acts))


@CLAUSE.phrase("<clause> at <next_moment>")
def at_next(effect: Effect, moment: EventPattern) -> Effect | None:
    """A target that is named before the moment is chosen now, and the delayed trigger only refers to it."""
    targets = {id(part): part for part in walk(effect) if isinstance(part, Target)}
    if not targets:
        return _later(effect, moment)
    target, *others = targets.values()
    if others:
        return None
    word = Pronoun(sort_of(target), is_plural(target), participle="chosen")
    return steps(Choose(target), _later(rewritten(effect, lambda part: word if part is target else None), moment))


def _later(effect: Effect, moment: EventPattern) -> Effect:
    return f.Later(Triggered(moment, None, Instructions(effect)), "none printed", once=True)


def _is_open(effect: Effect) -> bool:
    return any(isinstance(part, Lasting) and part.duration == "none printed" for part in walk(effect))


def lasting_for(effect: Effect, duration: f.Duration | Condition) -> Effect | None:
    """Give a duration to each continuous effect that has none printed. There must be one."""

    def fill(part: Effect) -> Effect | None:
        if isinstance(part, f.OneOf):
            options = tuple(lasting_for(option, duration) or option for option in part.options)
            return None if options == part.options else replace(part, options=options)
        return replace(part, duration=duration) if isinstance(part, Lasting) and _is_open(part) else None

    filled = None if duration == "none printed" else rewrite_last(effect, fill)
    return filled and (lasting_for(filled, duration) or filled)


CLAUSES: Rule[Effect] = Rule("clauses")
CLAUSES.add("<clause>")


def _within_later(first: Effect, second: Effect, belongs: Callable[[Effect], bool]) -> Effect | None:
    """`first` with `second` added to its delayed trigger, if it `belongs` after what that does."""

    def take_in(part: Effect) -> Effect | None:
        match part:
            case f.Later(Triggered(body=Instructions(effect)) as ability) if belongs(effect):
                return replace(part, ability=replace(ability, body=Instructions(Steps((effect, second)))))
        return None

    return rewrite_last(first, take_in)


def _brings_back(effect: Effect, earlier: Effect) -> bool:
    return isinstance(effect, Move) and isinstance(effect.what, Pronoun) and isinstance(earlier, Exile)


@CLAUSES.phrase(f"<clauses> {LINK} <clause>")
def one_after_another(first: Effect, second: Effect) -> Effect:
    """In "exile it at end of combat, then return it", the return waits for the exile."""
    joined = _within_later(first, second, partial(_brings_back, second)) if isinstance(second, Move) else None
    return joined or steps(first, second)


def sharing_duration(first: Effect, second: Effect) -> Effect:
    """In "A gets +1/+1 and B gets -1/-1 until end of turn", both last until then."""
    durations = [part.duration for part in walk(second) if isinstance(part, Lasting)]
    return one_after_another((durations and lasting_for(first, durations[-1])) or first, second)


CLAUSES.add("<clauses> and <clause>", sharing_duration, wins=True)
OBJECT_VERBS.add("<object_verbs> and <object_verb>", sharing_duration, wins=True)

SENTENCE.add("<clauses>")
SENTENCE.add("<duration> , <sentence>", lambda duration, effect: lasting_for(effect, duration))


@SENTENCE.phrase("if <condition> , <sentence>")
def conditional(condition: Condition, effect: Effect) -> Effect:
    """Straight after "if excess damage was dealt", "that many" is the excess (CR 120.10)."""
    if isinstance(condition, Compare) and isinstance(excess := condition.left, ExcessDamage):
        first = next((part for part in walk(effect) if isinstance(part, Effect) and not part.composite), effect)
        words = {id(part) for part in walk(first) if part == ThatMuch()}
        effect = rewritten(effect, lambda part: excess if id(part) in words else None)
    if (damaged := _those_damaged(condition)) and any(_stands_for(part, damaged) for part in walk(effect)):
        return ForEach(damaged, effect)  # "it" is what took the damage, which need not be the target (CR 614.9)
    return If(condition, effect)


def _those_damaged(condition: Condition) -> Each | None:
    """The things in "a creature is dealt damage this way"."""
    match condition:
        case Compare(CountOf(Each(quality) as things), ">=", Num(1)) if DamagedThisWay() in conjuncts(quality):
            return things
    return None


def _stands_for(word: Node, things: Each) -> bool:
    """Whether it is a word for one of them."""
    if not isinstance(word, Pronoun) or word.plural or word.participle:
        return False
    return word.sort in ("any", sort_of(things))


SENTENCE.add("also <clauses>")
SENTENCE.add("at <next_moment> , <sentence> <&last>", lambda moment, effect: _later(effect, moment))
SENTENCE.add(
    "at <next_moment> , <sentence> . <&sequel> <sentence> <&last>",
    lambda moment, first, second: _later(Steps((first, second)), moment),
)
SEQUEL: Rule[bool] = Rule("sequel")  # the start of a sentence that can only be about the one before it
SEQUEL.add("(if (you do | you don't | it | it 's | they) | it | they)", lambda: True)
SENTENCE.add("<sentence> [,] where x is <amount>", where_x_is)
SENTENCE.add("<clauses> , then <sentence>", one_after_another)


@SENTENCE.phrase("<clauses> if <condition>")
def trailing_if(effect: Effect, condition: Condition) -> Effect | None:
    """After several clauses, it is not clear how many of them the condition governs."""
    match effect:
        case f.Later(Triggered(body=Instructions(inner)) as ability):  # it is asked when the delayed trigger resolves
            asked = trailing_if(inner, condition)
            return asked and replace(effect, ability=replace(ability, body=Instructions(asked)))
    return None if isinstance(effect, Steps) else If(condition, effect)


SENTENCE.add("<clauses> unless <condition>", lambda effect, condition: trailing_if(effect, negated(condition)))
SENTENCE.add("<clauses> , then <clause> if <condition>", lambda first, then, cond: steps(first, If(cond, then)))
LAST: Rule[bool] = Rule("last")


@LAST.reader("", "”", "•", ".")
def read_last(text: Text, at: int) -> Match:
    """Nothing follows that might belong inside a delayed trigger."""
    return (at, True) if re.match(r"(?:\. )?(?:$|”|•|activate )", text[at : at + 12]) else None


SENTENCE.add(
    "until your next turn , whenever <event> , <instructions>",
    lambda event, body: f.Later(Triggered(event, None, body), "your next turn", once=False),
)


@SENTENCE.phrase(
    "(when | whenever) <event> this turn , <instructions>", "until end of turn , whenever <event> , <instructions>"
)
def whenever_this_turn(event: EventPattern, body: Instructions) -> Effect:
    """With a stated duration, even "when" triggers each time (CR 603.7b)."""
    return f.Later(Triggered(event, None, body), "end of turn", once=False)


AFRESH: Rule[bool] = Rule("afresh")  # the start of a sentence that is no part of the delayed trigger before it
AFRESH.add("target", lambda: True)
AFRESH.add("(when | whenever) <event> this turn", lambda _: True)
SENTENCE.add(
    "(when | whenever) <event> this turn , <sentence> . <&afresh> <sentences>",
    lambda event, body, later: Steps((whenever_this_turn(event, Instructions(body)), *later)),
    wins=True,
)


@SENTENCE.phrase("when <did> , [if <condition> ,] <body>")
def reflexive(did: Condition, condition: Condition | None, body: Instructions | Modal) -> Effect:
    return If(did, f.Reflexive(Triggered(None, TriggerCondition(condition) if condition else None, body)))


SENTENCES: Rule[tuple[Effect, ...]] = Rule("sentences")
SENTENCES.add("<sentence>", lambda sentence: (sentence,))


@SENTENCES.phrase("<sentences> . [then] <sentence> <&end>")
def followed_by(before: tuple[Effect, ...], sentence: Effect) -> tuple[Effect, ...]:
    """What is said of an object that is only to enter or be exiled later is part of the delayed trigger."""

    def belongs(earlier: Effect) -> bool:
        return _enters(earlier) or _brings_back(sentence, earlier)

    is_about_it = any(isinstance(part, Pronoun) and part.sort != "player" for part in walk(sentence))
    stands_alone = not is_about_it or contains(sentence, Target, Did, Outcome)
    longer = None if stands_alone else _within_later(before[-1], sentence, belongs)
    if not stands_alone and _may_enter(before[-1]) and not isinstance(sentence, If):
        return (*before, If(Did(You()), sentence))
    return (*before[:-1], longer) if longer else (*before, sentence)


def _may_enter(effect: Effect) -> bool:
    """What is then said of "it" is not true of a target card that was left where it was."""
    match effect:
        case f.May(Move(Target(), ToBattlefield())):
            return True
    return False


SENTENCES.add("<sentences> . x is <amount> <&end>", lambda before, x: (*before[:-1], where_x_is(before[-1], x)))

INSTRUCTIONS: Rule[Instructions] = Rule("instructions")


def in_order(sentences: tuple[Effect, ...]) -> Effect:
    return sentences[0] if len(sentences) == 1 else Steps(sentences)


@INSTRUCTIONS.phrase("<sentences>")
def instructions(sentences: tuple[Effect, ...]) -> Instructions:
    """The process that a sentence says to repeat is all that has been said so far."""
    for count, sentence in enumerate(sentences, 1):
        if contains(sentence, f.RepeatProcess):
            return Instructions(in_order((f.Process(in_order(sentences[:count])), *sentences[count:])))
    return Instructions(in_order(sentences))


BODY.add("<instructions>")

DURATION: Rule[f.Duration | Condition] = Rule("duration")
DURATION.words(
    {"until end of turn": "end of turn", "this turn": "end of turn", "until your next turn": "your next turn"}
)
DURATION.words({"until end of combat": "end of combat", "this combat": "end of combat"})
DURATION.words({"until the end of your next turn": "end of your next turn"})
DURATION.words({"until your next end step": "your next end step"})
DURATION.add("for as long as <condition>")
