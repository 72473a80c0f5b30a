"""Filters, conditions and amounts about what was done "this way"."""

from collections.abc import Callable
from dataclasses import replace

from cardc.dsl.ast import qualities as q
from cardc.dsl.ast import results as w
from cardc.dsl.ast.abilities import Body
from cardc.dsl.ast.amounts import Num, ThatMuch
from cardc.dsl.ast.base import Condition, Effect, Quality, Ref, rewritten, walk
from cardc.dsl.ast.conditions import Compare, Is, negated
from cardc.dsl.ast.counters import CountersRemoved
from cardc.dsl.ast.prevention import DamagedThisWay
from cardc.dsl.ast.refs import Chosen, Each, Pronoun, This, You, is_plural
from cardc.dsl.grammar.actions.sentences import reflexive
from cardc.dsl.grammar.conditions import Bound, counted
from cardc.dsl.grammar.nouns.refs import PARTICIPLE
from cardc.dsl.grammar.phrases import Rule
from cardc.dsl.grammar.rules import AMOUNT, CONDITION, PER, PLAYER_STATE, QUALIFIER, REF, SENTENCE
from cardc.terms.words import Zone

PARTICIPLE.words({"chosen": "chosen"})
_BE = "(is | are | was | were)"


def _results(participle: str) -> Pronoun:
    return Pronoun("object", None, participle=participle)


def _sent(zone: Zone, owner: Ref | None = None) -> Quality:
    (word,) = w.sent_to(zone)
    return q.all_of(q.Among(_results(word)), w.WentTo(zone), q.OwnedBy(owner) if owner else None)


def _done_by(player: Ref, done: Quality) -> Quality:
    group = q.conjuncts(done)[0]
    assert isinstance(group, q.Among) and isinstance(group.group, Pronoun)
    return q.all_of(done, w.DoneBy(player, group.group))


WHERE_TO: Rule[Quality] = Rule("where_to")
WHERE_TO.add("(to | into) <zone>", lambda zone: _sent(*zone))
WHERE_TO.add("(to | into) (its owner's | their owner's | their owners ') <owned_zone>", _sent)
WHERE_TO.add("(to | onto) the battlefield", lambda: _sent("battlefield"))

DONE: Rule[Quality] = Rule("done")  # what goes before "this way"
DONE.add("<participle>", lambda word: q.Among(_results(word)))
DONE.add("(put | returned | shuffled) <where_to>")

QUALIFIER.add("(put | returned | shuffled) <where_to> this way")
QUALIFIER.add(f"that {_BE} <done> this way")
QUALIFIER.add("that (wasn't | weren't) <done> [this way]", q.Not)
QUALIFIER.add(
    "<participle> from <zone> this way", lambda word, zone: q.all_of(q.Among(_results(word)), w.CameFrom(*zone))
)
QUALIFIER.add("that died this way", lambda: _sent("graveyard"))
QUALIFIER.add("<player> (<done> | <past_deed>) this way", _done_by)
QUALIFIER.add(
    f"<player> controlled [that {_BE}] <done> this way", lambda player, done: q.all_of(done, q.ControlledBy(player))
)

PAST_DEED: Rule[Quality] = Rule("past_deed")
PAST_DEED.add("drew", lambda: q.Among(_results("drawn")))


def _is_about_results(quality: Quality) -> bool:
    return any(isinstance(part, Pronoun) and bool(part.participle) for part in walk(quality))


@REF.phrase("the <filter>")
def the_results(what: Quality) -> Ref | None:
    match q.conjuncts(what):
        case (q.Kind("card"), q.Among(Pronoun() as results)) if results.participle:
            return results
        case _:
            return Each(what) if _is_about_results(what) else None


Some = tuple[Bound, Quality]
OUTCOME: Rule[Condition] = Rule("outcome")


@OUTCOME.phrase(f"<some> {_BE} <done> this way")
def some_done(some: Some, done: Quality) -> Condition:
    return w.TurnedOut(counted(q.all_of(done, some[1]), some[0]))


@OUTCOME.phrase(f"<object> {_BE} <done> this way")
def that_done(what: Ref, done: Quality) -> Condition | None:
    return w.TurnedOut(Is(what, done)) if isinstance(what, This | Pronoun) and not is_plural(what) else None


OUTCOME.add("<some> (dies | die | died) this way", lambda some: some_done(some, _sent("graveyard")))
OUTCOME.add("<object> (dies | died) this way", lambda what: that_done(what, _sent("graveyard")))
OUTCOME.add(f"<some> {_BE} dealt damage this way", lambda some: counted(q.all_of(some[1], DamagedThisWay()), some[0]))
OUTCOME.add(
    f"<ref> {_BE} dealt damage this way",
    lambda what: None if isinstance(what, Chosen | Each) or is_plural(what) else Is(what, DamagedThisWay()),
)
_EXCESS: Rule[w.ExcessDamage] = Rule("excess_dealt")
_EXCESS.add("dealt [to (that creature | that permanent | a permanent | it)] this way", w.ExcessDamage)
_EXCESS.add("dealt to a creature this way", lambda: w.ExcessDamage(to_creatures=True))
OUTCOME.add(f"excess damage {_BE} <excess_dealt>", lambda excess: Compare(excess, ">=", Num(1)))
AMOUNT.add("the [amount of] excess damage <excess_dealt>")
AMOUNT.add("that excess damage", w.ExcessDamage)
CONDITION.add("<outcome>")

DOING: Rule[str] = Rule("doing")
for _verb, _participle in {
    **{verb: f"{verb}ed" for verb in ("destroy", "discard", "counter", "return", "mill", "reveal")},
    **{verb: f"{verb}d" for verb in ("exile", "sacrifice", "create")},
    "draw": "drawn",
    "tap": "tapped",
}.items():
    DOING.words(dict.fromkeys((_verb, f"{_verb}s", _participle), _participle))
DOING.words({"drew": "drawn"})

Deed = Callable[[Ref], Condition]
DEED: Rule[Deed] = Rule("deed")  # (you) discard a land card


def _deed(some: Some, done: Quality) -> Deed:
    return lambda player: some_done(some, _done_by(player, done))


DEED.add("<doing> <some>", lambda word, some: _deed(some, q.Among(_results(word))))
DEED.add("<doing> cards", lambda word: _deed(((">=", Num(1)), q.Kind("card")), q.Among(_results(word))))
DEED.add("(put(s) | return(s) | returned) <some> <where_to>", _deed)
DEED.add("(search(es) | searched) (your | their | a) library", lambda: w.SearchedThisWay)
PLAYER_STATE.add("<deed> this way")
PLAYER_STATE.add("(don't | doesn't | didn't) <deed> this way", lambda deed: lambda player: negated(deed(player)))
PLAYER_STATE.add("didn't <deed> <&comma>", lambda deed: lambda player: negated(deed(player)))


@PLAYER_STATE.phrase("(don't | didn't) put (it | that card | the [revealed] card) <where_to> [this way]")
def left_alone(there: Quality) -> Deed:
    """The instruction that is asked about was for one card, so any card that it moved is that one."""
    return lambda player: negated(w.TurnedOut(counted(_done_by(player, there), (">=", Num(1))), of_one=True))


REPORT: Rule[Condition] = Rule("report")
REPORT.add("<outcome>")
REPORT.add("you <deed> this way", lambda deed: deed(You()))
BATCH: Rule[bool] = Rule("batch_ahead")
BATCH.add("[you [put]] one or more", lambda: True)
BATCH.add("you <doing> one or more", lambda _: True)


def _among_reported(report: Condition, body: Body) -> Body:
    """A first instruction's "one of them" is one of those that triggered it, whatever was mentioned in between."""
    reported = next((part for part in walk(report) if isinstance(part, Each)), None)
    first = next((part for part in walk(body) if isinstance(part, Effect) and not part.composite), None)
    if reported is None or first is None:
        return body
    them = [part for part in walk(first) if part == q.Among(Pronoun("any", None))]
    return rewritten(body, lambda part: q.Among(reported) if them and part is them[0] else None)


@SENTENCE.phrase("when <report> , [if <condition> ,] <body>")
def when_done(report: Condition, condition: Condition | None, body: Body) -> Effect:
    """For "a card", it would trigger once for each of several (CR 603.12a)."""
    return reflexive(replace(report, of_one=True) if isinstance(report, w.TurnedOut) else report, condition, body)


SENTENCE.add(
    "when <&batch_ahead> <report> , [if <condition> ,] <body>",
    lambda report, condition, body: reflexive(report, condition, _among_reported(report, body)),
    wins=True,
)

PER.add("<counter> removed this way", lambda kind: CountersRemoved(kind, ThatMuch("removed")))
PER.add("counter(s) removed this way", lambda: ThatMuch("removed"))
PER.add("1 life [you] lost this way", lambda: ThatMuch("lost"))
PER.add("1 damage dealt this way", lambda: ThatMuch("dealt"))
AMOUNT.add("the [amount of] life [you] gained this way", lambda: ThatMuch("gained"))
