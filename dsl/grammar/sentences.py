"""How verbs become clauses, clauses sentences, and sentences the instructions of an ability."""

import re
from collections.abc import Callable
from dataclasses import replace

from cardc.dsl.ast import flow as f
from cardc.dsl.ast.abilities import Instructions, Modal, Triggered
from cardc.dsl.ast.amounts import Num, times
from cardc.dsl.ast.base import Amount, Condition, Effect, EventPattern, Node, Ref, span_of, walk
from cardc.dsl.ast.conditions import TriggerCondition, negated
from cardc.dsl.ast.flow import Does, If, Lasting, Steps, steps
from cardc.dsl.ast.refs import Each, Several, Target, You
from cardc.dsl.ast.verbs import DamageTo, DealDamage
from cardc.dsl.grammar.kit import ANY_WORD, Match, Rule, Text
from cardc.dsl.grammar.rules import BODY, CLAUSE, OBJECT_VERB, RIDER, SENTENCE, VERB

Rewrite = Callable[[Effect], Effect | None]
LINK = "(, then | , and then | , and | and | ,)"


def keeping_span(new: Effect, old: Node) -> Effect:
    if span := span_of(old):
        object.__setattr__(new, "span", span)
    return new


def rewrite_last(effect: Effect, change: Rewrite) -> Effect | None:
    """Apply `change` to the last instruction that it accepts, inside whatever arranges it."""
    changed = change(effect)
    if changed is None:
        match effect:
            case Steps(parts):
                for index in reversed(range(len(parts))):
                    if inner := rewrite_last(parts[index], change):
                        changed = Steps((*parts[:index], inner, *parts[index + 1 :]))
                        break
            case If(_, then, None):
                changed = (inner := rewrite_last(then, change)) and replace(effect, then=inner)
            case Does() | f.May() | f.Where() | f.UnlessPays() | f.ForEach():
                changed = (inner := rewrite_last(effect.effect, change)) and replace(effect, effect=inner)
    return changed and keeping_span(changed, effect)


def scaled(effect: Effect, factor: Amount) -> Effect | None:
    """ "... for each ..." multiplies an instruction's amount."""
    if isinstance(effect, DealDamage) and len(effect.parts) == 1:
        return replace(effect, parts=(DamageTo(times(effect.parts[0].amount, factor), effect.parts[0].recipients),))
    if isinstance(effect, f.KeywordAction):
        return f.Repeat(effect, factor)
    if isinstance(effect, f.Pay):
        parts = tuple(more for part in effect.cost.parts if (more := scaled(part, factor)))
        return f.Pay(f.Cost(parts)) if len(parts) == len(effect.cost.parts) == 1 else None
    amount = getattr(effect, "amount", None)
    return replace(effect, amount=times(amount, factor)) if isinstance(amount, Amount) else None  # type: ignore[type-var]


VERB.add("<verb> for each <per>", scaled)
OBJECT_VERB.add("<object_verb> for each <per>", scaled)
VERB.add("<verb> twice", lambda action: f.Repeat(action, Num(2)) if isinstance(action, f.KeywordAction) else None)
VERB.add("<verb> <count> times", f.Repeat)

# Agreement says whose verb comes next: in "target player mills two cards, then draw a card", you draw.
THIRD_PERSON: Rule[bool] = Rule("third_person")
_THIRD_PERSON = re.compile(r"(?:\w*[^\Ws]s|\w+sses|may|can't) ")


@THIRD_PERSON.reader(ANY_WORD)
def read_third_person(text: Text, at: int) -> Match:
    return (at, True) if _THIRD_PERSON.match(text, at) else None


ACT: Rule[Effect] = Rule("act")
ACT.add("<verb>")
ACT.add("<verb> or <verb>", lambda one, other: f.OneOf((one, other)))
ACT.add("may <plain_acts>", f.May)
ACT.add("have <subjects> <object_verbs>", Does)
ACT.add("have <player> <plain_acts>", Does)

PLAIN_ACTS: Rule[Effect] = Rule("plain_acts")
PLAIN_ACTS.add("<act>")
PLAIN_ACTS.add(f"<plain_acts> {LINK} <!third_person> <act>", steps)
THEIR_ACTS: Rule[Effect] = Rule("their_acts")
THEIR_ACTS.add("<&third_person> <act>")
THEIR_ACTS.add(f"<their_acts> {LINK} <&third_person> <act>", steps)

OBJECT_VERBS: Rule[Effect] = Rule("object_verbs")
OBJECT_VERBS.add("<object_verb>")
OBJECT_VERBS.add(f"<object_verbs> {LINK} <object_verb>", steps)

CLAUSE.add("<!third_person> <act>")
CLAUSE.add("<subjects> [also] <object_verbs>", Does)
CLAUSE.add("<player> [each | also | then] <their_acts>", Does)
CLAUSE.add("<player> and <player> each <plain_acts>", lambda a, b, acts: Does(Several((a, b)), acts))


@CLAUSE.phrase("<player> [each | also] <!third_person> <plain_acts>")
def plural_subject(player: Ref, acts: Effect) -> Effect:
    return acts if isinstance(player, You) else Does(player, acts)


CLAUSE.add("<clause> unless <player> <payment>", f.UnlessPays)


@CLAUSE.phrase("<clause> at <next_moment>")
def at_next(effect: Effect, moment: EventPattern) -> Effect | None:
    if any(isinstance(part, Target) for part in walk(effect)):
        return None  # it is not clear whether the target is chosen now or then
    return f.Later(Triggered(moment, None, Instructions(effect)), "none printed", once=True)


def _is_open(effect: Effect) -> bool:
    return any(isinstance(part, Lasting) and part.duration == "none printed" for part in walk(effect))


def lasting_for(effect: Effect, duration: f.Duration | Condition) -> Effect | None:
    """Give a duration to each continuous effect that has none printed. There must be one."""

    def fill(part: Effect) -> Effect | None:
        return replace(part, duration=duration) if isinstance(part, Lasting) and _is_open(part) else None

    filled = rewrite_last(effect, fill)
    return filled and (lasting_for(filled, duration) or filled)


CLAUSES: Rule[Effect] = Rule("clauses")
CLAUSES.add("<clause>")
CLAUSES.add(f"<clauses> {LINK} <clause>", steps)


@CLAUSES.phrase("<clauses> and <clause>")
def sharing_duration(first: Effect, second: Effect) -> Effect:
    """In "A gets +1/+1 and B gets -1/-1 until end of turn", both last until then."""
    durations = [part.duration for part in walk(second) if isinstance(part, Lasting)]
    return steps((durations and lasting_for(first, durations[-1])) or first, second)


CLAUSES.patterns.reverse()  # so that "and" prefers the phrase that shares a duration

SENTENCE.add("<clauses>")
SENTENCE.add("<duration> , <sentence>", lambda duration, effect: lasting_for(effect, duration))
SENTENCE.add("if <condition> , <sentence>", If)
SENTENCE.add("for each <filter> , <sentence>", lambda what, effect: f.ForEach(Each(what), effect))
SENTENCE.add("at <next_moment> , <sentence> <&last>", lambda moment, effect: at_next(effect, moment))
SENTENCE.add("<sentence> [,] where x is <amount>", lambda effect, x: _last_branch(effect, lambda e: f.Where(e, x)))
SENTENCE.add("<clauses> , then <sentence>", steps)


def _last_branch(effect: Effect, wrap: Callable[[Effect], Effect]) -> Effect:
    return replace(effect, then=wrap(effect.then)) if isinstance(effect, If) else wrap(effect)


@SENTENCE.phrase("<clauses> if <condition>")
def trailing_if(effect: Effect, condition: Condition) -> Effect | None:
    """After several clauses, it is not clear how many of them the condition governs."""
    return None if isinstance(effect, Steps) else If(condition, effect)


SENTENCE.add("<clauses> unless <condition>", lambda effect, condition: trailing_if(effect, negated(condition)))
SENTENCE.add("<clauses> , then <clause> if <condition>", lambda first, then, cond: steps(first, If(cond, then)))
LAST: Rule[bool] = Rule("last")


@LAST.reader("", "”", "•", ".")
def read_last(text: Text, at: int) -> Match:
    """Nothing follows that might belong inside a delayed trigger."""
    return (at, True) if re.match(r"(?:\. )?(?:$|”|•|activate )", text[at : at + 12]) else None


@SENTENCE.phrase("whenever <event> this turn , <instructions>", "until end of turn , whenever <event> , <instructions>")
def whenever_this_turn(event: EventPattern, body: Instructions) -> Effect:
    return f.Later(Triggered(event, None, body), "end of turn", once=False)


SENTENCE.add(
    "when <event> this turn , <instructions>",
    lambda event, body: f.Later(Triggered(event, None, body), "end of turn", once=True),
)


@SENTENCE.phrase("when <did> , [if <condition> ,] <body>")
def reflexive(did: Condition, condition: Condition | None, body: Instructions | Modal) -> Effect:
    return If(did, f.Reflexive(Triggered(None, TriggerCondition(condition) if condition else None, body)))


@RIDER.phrase("otherwise , <sentence>")
def otherwise(effect: Effect) -> Rewrite:
    return lambda before: rewrite_last(
        before, lambda part: replace(part, otherwise=effect) if isinstance(part, If) and not part.otherwise else None
    )


@RIDER.phrase("if <condition> , <clauses> instead", "if <condition> , instead <clauses>")
def instead(condition: Condition, effect: Effect) -> Rewrite:
    """Only one of the two is done (CR 614.15)."""

    def rewrite(before: Effect) -> Effect | None:
        if isinstance(before, Steps) and not isinstance(effect, Steps):
            # It replaces the one clause that has the same verb, and the others are done either way.
            alike = [n for n, step in enumerate(before.steps) if _verbs(step) == _verbs(effect)]
            if len(alike) != 1 or alike[0] != len(before.steps) - 1:
                return None
            return steps(*before.steps[:-1], If(condition, _with_recipients(effect, before), before.steps[-1]))
        leaves_some_out = set(_verbs(effect)) < set(_verbs(before)) and not isinstance(before, f.UnlessPays)
        if leaves_some_out:
            return None  # it is not clear which of the other clauses are still done
        return None if isinstance(before, If | f.May) else If(condition, _with_recipients(effect, before), before)

    return rewrite


RIDER.add("<clauses> instead if <condition>", lambda effect, condition: instead(condition, effect))


def _verbs(effect: Effect) -> list[type]:
    return [type(part) for part in walk(effect) if isinstance(part, Effect) and not part.composite]


def _with_recipients(effect: Effect, before: Effect) -> Effect:
    """ "It deals 4 damage instead" deals it to the same recipients."""
    earlier = [part for part in walk(before) if isinstance(part, DamageTo)]

    def fill(part: Effect) -> Effect | None:
        if isinstance(part, DealDamage) and len(earlier) == 1 and part.parts[0].recipients is None:
            return replace(part, parts=(DamageTo(part.parts[0].amount, earlier[0].recipients),))
        return None

    return rewrite_last(effect, fill) or effect


SENTENCES: Rule[tuple[Effect, ...]] = Rule("sentences")
SENTENCES.add("<sentence>", lambda sentence: (sentence,))


@SENTENCES.phrase("<sentences> . <rider> <&end>")
def with_rider(before: tuple[Effect, ...], rider: Rewrite) -> tuple[Effect, ...] | None:
    last = rider(before[-1])
    if isinstance(last, If) and last.otherwise is before[-1]:
        verbs = set(_verbs(last.then))
        if any(verbs & (set(_verbs(earlier)) - set(_verbs(before[-1]))) for earlier in before[:-1]):
            return None  # this "instead" may be about an earlier sentence
    return (*before[:-1], last) if last else None


SENTENCES.add("<sentences> . [then] <sentence> <&end>", lambda before, sentence: (*before, sentence))

INSTRUCTIONS: Rule[Instructions] = Rule("instructions")
INSTRUCTIONS.add(
    "<sentences>", lambda sentences: Instructions(sentences[0] if len(sentences) == 1 else Steps(sentences))
)
BODY.add("<instructions>")

MODE_COUNT: Rule[tuple[int, int | None]] = Rule("mode_count")
MODE_COUNT.add("<number>", lambda n: (n, n))
MODE_COUNT.add("up to <number>", lambda n: (0, n))
MODE_COUNT.words({"one or both": (1, 2), "one or more": (1, None), "any number": (0, None)})
MODES: Rule[tuple[Instructions, ...]] = Rule("modes")
MODES.add("• <instructions>", lambda mode: (mode,))
MODES.add("<modes> [.] • <instructions>", lambda before, mode: (*before, mode))
BODY.add("choose <mode_count> (— | .) <modes>", lambda count, modes: Modal(count[0], count[1], modes))
BODY.add(
    "choose <mode_count> . you may choose the same mode more than once . <modes>",
    lambda count, modes: Modal(count[0], count[1], modes, repeats=True),
)

DURATION: Rule[f.Duration | Condition] = Rule("duration")
DURATION.words(
    {"until end of turn": "end of turn", "this turn": "end of turn", "until your next turn": "your next turn"}
)
DURATION.words({"until end of combat": "end of combat", "this combat": "end of combat"})
DURATION.words({"until the end of your next turn": "end of your next turn"})
DURATION.words({"until your next end step": "your next end step"})
DURATION.add("for as long as <condition>")
