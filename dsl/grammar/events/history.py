"""What has happened in a turn: "that attacked this turn", "if a creature died this turn", "spells you've cast"."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from cardc.dsl.ast import events as e
from cardc.dsl.ast import qualities as q
from cardc.dsl.ast.amounts import Comparison, CountOf, Num, StatOf, Tally, exactly
from cardc.dsl.ast.base import Amount, Condition, EventPattern, Quality, Ref
from cardc.dsl.ast.casting import PaidWith
from cardc.dsl.ast.comparisons import Who
from cardc.dsl.ast.conditions import Compare, DuringStep, DuringTurn, Is, both, either, negated
from cardc.dsl.ast.history import (
    Arrives,
    AsAnnounced,
    AsCast,
    EnteredUnder,
    Involved,
    NewSinceLastUpkeep,
    NthOf,
    Tested,
    TimesUsed,
    TookPart,
    TurnsBegun,
)
from cardc.dsl.ast.refs import Chosen, Each, Pronoun, This, You, each_player, number_controlled
from cardc.dsl.grammar.events.events import Predicate
from cardc.dsl.grammar.nouns.filters import PREDICATIVE
from cardc.dsl.grammar.phrases import ANY_WORD, Match, Rule, Text
from cardc.dsl.grammar.rules import AMOUNT, CONDITION, FILTER, OBJECT_EVENT, PER, PLAYER_STATE, QUALIFIER, REF

Turn = Literal["this", "last"]
Bound = tuple[Comparison, Amount]
HAVE = "('ve | has | have)"
_ONCE_EACH = (e.Enters, e.Leaves, e.IsPutInto, e.PlayerMoves, e.Casts, e.ActivatesKeyword, e.IsRemoved)
"""Events that no object is in twice, as it is a new object afterwards (CR 400.7)."""

TURN: Rule[Turn] = Rule("turn")
TURN.words({"this turn": "this", "last turn": "last", "so far this turn": "this"})


def _as_it_was(event: EventPattern) -> EventPattern:
    """What entered under a player's control did so, whoever has it now."""
    if not isinstance(event, e.Enters) or not isinstance(event.subject, Chosen | Each):
        return event
    parts = [EnteredUnder(p.player) if isinstance(p, q.ControlledBy) else p for p in q.conjuncts(event.subject.quality)]
    return e.Enters(replace(event.subject, quality=q.all_of(*parts)))


def _is_recorded(event: EventPattern) -> bool:
    """Whether the history can tell. It does not keep the state of the game as each thing happened."""
    return not any(
        isinstance(one, e.EntersAs | e.Nth | e.Provided) or getattr(one, "alone", False)
        for one in e.alternatives(event)
    )


def happened(event: EventPattern | None, turn: Turn) -> Condition | None:
    if event is None or not _is_recorded(event):
        return None
    counts = [
        r.quantity.least for one in e.alternatives(event) for r in e.roles_of(one).values() if isinstance(r, Chosen)
    ]
    least = next((count for count in counts if count != Num(1)), Num(1))
    if isinstance(event, e.EitherEvent):
        first, *rest = (happened(one, turn) for one in event.events)
        for other in rest:
            first = first and other and either(first, other)
        return first if least == Num(1) else None
    if isinstance(event, e.DealsDamage) and event.least is not None:
        if any(isinstance(ref, Chosen) for ref in e.roles_of(event).values()):
            return None  # the total would be for each of them
        return Compare(Tally(replace(event, least=None), True, turn), ">=", event.least)
    if isinstance(event, e.ChangesLife):
        return Compare(Tally(event, True, turn), ">=", Num(1))
    if least != Num(1) and not isinstance(event, _ONCE_EACH):  # count the objects, as one may do it twice
        subject = e.roles_of(event).get("subject")
        is_of_subjects = isinstance(subject, Chosen) and subject.quantity.least == least and turn == "this"
        return Compare(CountOf(Involved(event)), ">=", least) if is_of_subjects else None
    return Compare(Tally(_as_it_was(event), False, turn), ">=", least)


def _never(event: EventPattern | None, turn: Turn) -> Condition | None:
    return (did := happened(event, turn)) and negated(did)


# Events are read in any tense, but "if it dies this turn" is about what is yet to come, which no history can tell.
PAST: Rule[bool] = Rule("past")
_PAST = re.compile(r"(?:\w+(?:ed|en|wn)|was|were|had|has|have|became|become|cast|dealt|drew|left|lost|put|won) ")


@PAST.reader(ANY_WORD)
def read_past(text: Text, at: int) -> Match:
    return (at, True) if _PAST.match(text, at) else None


PLAYER_STATE.add("<&past> <player_event> <turn>", lambda event, turn: lambda p: happened(event(p), turn))
PLAYER_STATE.add(
    "(didn't | haven't | hasn't) <player_event> <turn>", lambda event, turn: lambda p: _never(event(p), turn)
)
PLAYER_STATE.add("gained <how_many> life <turn>", lambda b, turn: lambda p: Compare(life_changed(p, True, turn), *b))
PLAYER_STATE.add("lost <how_many> life <turn>", lambda b, turn: lambda p: Compare(life_changed(p, False, turn), *b))
PLAYER_STATE.add(
    "gained and lost life this turn",
    lambda: lambda p: both(Compare(life_changed(p, True), ">=", Num(1)), Compare(life_changed(p, False), ">=", Num(1))),
)
PLAYER_STATE.add(
    "(was | were | been) dealt <damage> this turn by <doer>",
    lambda kind, source: lambda p: happened(e.DealsDamage(source, p, kind[0]), "this"),
)
PLAYER_STATE.add("descended this turn", lambda: lambda p: Compare(_descents(p), ">=", Num(1)))
PLAYER_STATE.add(
    "(<moving> | <casting_word>) more than <number> <group_filter> this turn",
    lambda how, least, what: lambda p: Compare(Tally(_moved(p, how, what)), ">", Num(least)),
)
PLAYER_STATE.add(
    "cast <number> or more <group_filter> this turn",
    lambda least, what: lambda p: Compare(Tally(_moved(p, "cast", what)), ">=", Num(least)),
)
PLAYER_STATE.add(
    "cast [both] <chosen> and <chosen> this turn",
    lambda one, two: (
        lambda p: (a := happened(e.Casts(p, one), "this")) and (b := happened(e.Casts(p, two), "this")) and both(a, b)
    ),
)
CASTING: Rule[str] = Rule("casting_word")
CASTING.words({"cast": "cast"})


@PLAYER_STATE.phrase("had <chosen> <had_happen> <turn>")
def had_happen(what: Ref, event: Predicate, turn: Turn) -> Callable[[Ref], Condition | None]:
    """ "You had a land enter under your control": the event must say itself whose it is."""
    found = event(what)
    return lambda player: happened(found, turn) if _says_whose(found, player) else None


def _says_whose(event: EventPattern | None, player: Ref) -> bool:
    subject = event and e.roles_of(event).get("subject")
    tests = q.conjuncts(subject.quality) if isinstance(subject, Chosen) else ()
    named = [getattr(event, "owner", None), *(test.player for test in tests if isinstance(test, q.ControlledBy))]
    return any(isinstance(one, You if isinstance(player, You) else Pronoun) for one in named)


HAD_HAPPEN: Rule[Predicate] = Rule("had_happen")
HAD_HAPPEN.add("<object_event>")
HAD_HAPPEN.add("<put_somewhere>")

CONDITION.add(
    "<doer> [has | have] <&past> <object_event> <turn>", lambda what, event, turn: happened(event(what), turn)
)
CONDITION.add("<object> (didn't | hasn't) <object_event> <turn>", lambda what, event, turn: _never(event(what), turn))
CONDITION.add("no <filter> <&past> <object_event> <turn>", lambda what, event, turn: _never(event(Each(what)), turn))
CONDITION.add(
    "your opponents [have] lost <how_many> life this turn",
    lambda bound: Compare(life_changed(Each(q.Kind("opponent")), False), *bound),
)
CONDITION.add("<impersonal_event> <turn>", happened)
CONDITION.add(
    "no <filter> (was | were) cast <turn>",
    lambda what, turn: Compare(Tally(e.Casts(each_player(), Each(what)), False, turn), "==", Num(0)),
)
CONDITION.add(
    "<object> entered under <whose> control",
    lambda what, who: Is(what, EnteredUnder(who)) if isinstance(what, This | Pronoun) else None,
)
CONDITION.add(
    "<object> entered under <whose> control this turn",
    lambda what, who: (
        both(Is(what, EnteredUnder(who)), Is(what, TookPart(e.Enters(Tested()))))
        if isinstance(what, This | Pronoun)
        else None
    ),
)
CONDITION.add(
    "it 's the first end step of the turn",
    lambda: both(DuringStep(("end",)), Compare(Tally(e.StepBegins("end", None)), "==", Num(1))),
)


NTH: Rule[Bound] = Rule("nth_time")
NTH.add("the <ordinal> time", lambda nth: ("==", Num(nth)))
NTH.add("the first or second time", lambda: ("<=", Num(2)))
CONDITION.add(
    "this is <nth_time> this ability has resolved this turn", lambda nth: Compare(TimesUsed("resolved"), *nth)
)
CONDITION.add("it 's <nth_time>", lambda nth: Compare(TimesUsed("resolved", abbreviated=True), *nth))
CONDITION.add(
    "this ability has been activated <how_many> times this turn", lambda b: Compare(TimesUsed("activated"), *b)
)
PER.add("time(s) this ability has resolved this turn", lambda: TimesUsed("resolved"))


def _took_part(event: EventPattern | None) -> Quality | None:
    """What has left a zone is no longer there to be picked out, so that is for <involved> to say."""
    if event is None or not _is_recorded(event):
        return None
    if isinstance(event, e.PlayerMoves) and event.how == "mill":
        return TookPart(Arrives(event.subject, cause="mill"))
    gone = any(
        isinstance(one, e.Leaves | e.PlayerMoves | e.IsRemoved) or getattr(one, "least", None)
        for one in e.alternatives(event)
    )
    return None if gone else TookPart(event)


QUALIFIER.add("that [has | have | 's] <object_event> this turn", lambda event: _took_part(event(Tested())))
QUALIFIER.add(
    "that (didn't | hasn't | haven't) <object_event> this turn",
    lambda event: (did := _took_part(event(Tested()))) and q.Not(did),
)
QUALIFIER.add(
    "that entered [the battlefield] under <whose> control this turn",
    lambda player: q.all_of(TookPart(e.Enters(Tested())), EnteredUnder(player)),
)
QUALIFIER.add(
    "dealt <damage> (by <doer> this turn | this turn by <doer>)",
    lambda kind, source: TookPart(e.DealsDamage(source, Tested(), *kind)),
)
QUALIFIER.add("that <this> blocked this turn", lambda blocker: TookPart(e.Blocks(blocker, Tested())))

ARRIVAL: Rule[EventPattern] = Rule("how_it_arrived")
ARRIVAL.add("put there [from anywhere]", lambda: Arrives(Tested()))
ARRIVAL.add("put there from the battlefield", lambda: Arrives(Tested(), "battlefield"))
ARRIVAL.add("put there from ((a | their | your) library | libraries)", lambda: Arrives(Tested(), "library"))
ARRIVAL.add("milled", lambda: Arrives(Tested(), cause="mill"))
ARRIVAL.add("discarded", lambda: Arrives(Tested(), cause="discard"))
ARRIVAL.add("<how_it_arrived> or <how_it_arrived>", lambda one, other: e.EitherEvent((one, other)))
QUALIFIER.add("that (was | were) <how_it_arrived> this turn", TookPart)
QUALIFIER.add(
    "that <player> cycled or discarded this turn",
    lambda p: q.all_of(q.OwnedBy(p), TookPart(Arrives(Tested(), cause="discard"))),
)
QUALIFIER.add("drawn this turn", lambda: TookPart(Arrives(Tested(), cause="draw")))


def _moved(player: Ref, how: str, what: Quality) -> EventPattern:
    one = Chosen(what, exactly(1))
    return e.Casts(player, one) if how == "cast" else e.PlayerMoves(player, how, one)  # type: ignore[arg-type]


def _involved(event: EventPattern | None) -> Involved | None:
    return Involved(_as_it_was(event)) if isinstance(event, e.Enters | e.Leaves | e.IsPutInto) else None


INVOLVED: Rule[Involved] = Rule("involved")  # the things that took part, wherever they are now
INVOLVED.add(
    "<group_filter> that <object_event> this turn", lambda what, event: _involved(event(Chosen(what, exactly(1))))
)
INVOLVED.add("<group_filter> <put_somewhere> this turn", lambda what, event: _involved(event(Chosen(what, exactly(1)))))
INVOLVED.add(
    f"<group_filter> <player> [{HAVE}] (<moving> | <casting_word>) this turn",
    lambda what, player, how: Involved(_moved(player, how, what)),
)
INVOLVED.add(
    "<group_filter> (<moving> | <casting_word>) this turn", lambda what, how: Involved(_moved(each_player(), how, what))
)
INVOLVED.add(
    "<group_filter> <player> had <object_event> this turn",
    lambda what, player, event: (
        _involved(found) if _says_whose(found := event(Chosen(what, exactly(1))), player) else None
    ),
)
INVOLVED.add(
    f"<group_filter> <player> [{HAVE}] cycled or discarded this turn",
    lambda what, p: Involved(_moved(p, "discard", what)),
)
INVOLVED.add(
    "<group_filter> <player> attacked with this turn",
    lambda what, p: Involved(e.PlayerAttacks(p, Chosen(what, exactly(1)))),
)


@INVOLVED.phrase("<group_filter> this turn")
def cast_this_turn(what: Quality) -> Involved | None:
    """In "spells you cast this turn", the filter has already read "you cast"."""
    parts = q.conjuncts(what)
    last = next((part for part in parts if isinstance(part, q.ControlledBy)), None)
    rest = [part for part in parts if part is not last]
    is_cast = isinstance(last, q.ControlledBy) and q.Kind("spell") in rest
    return (
        Involved(_moved(last.player, "cast", q.all_of(*rest))) if is_cast and isinstance(last, q.ControlledBy) else None
    )


@REF.phrase("the <ordinal> <filter> each turn")
def nth_spell(nth: int, what: Quality) -> Ref | None:
    """ "The first creature spell you cast each turn" """
    cast = cast_this_turn(what)
    return cast and Each(q.all_of(what, NthOf(nth, cast)))


CONDITION.add(
    "it 's the <ordinal> <filter> this turn",
    lambda nth, what: (cast := cast_this_turn(what)) and Is(Pronoun("object", False), q.all_of(what, NthOf(nth, cast))),
)


PREDICATIVE.add(
    "the <ordinal> spell cast this turn",
    lambda nth: q.all_of(q.Status("cast"), NthOf(nth, Involved(_moved(each_player(), "cast", q.Kind("spell"))))),
)


def life_changed(player: Ref, gain: bool, turn: Turn = "this") -> Amount:
    return Tally(e.ChangesLife(player, gain), True, turn)


def _descents(player: Ref) -> Amount:
    """CR 700.11"""
    return Tally(e.IsPutInto(Each(q.all_of(q.Kind("permanent"), q.Kind("card"))), "graveyard", player, None))


PER.add("<involved>", CountOf)
PER.add("time(s) <player> descended this turn", _descents)
PER.add(f"time(s) <object> {HAVE} attacked this turn", lambda what: Tally(e.Attacks(what)))
PER.add(f"1 life <player> [{HAVE}] gained this turn", lambda player: life_changed(player, True))
PER.add(f"1 life <player> [{HAVE}] lost this turn", lambda player: life_changed(player, False))
PER.add("1 <damage> dealt to <ref> this turn", lambda kind, to: Tally(e.DealsDamage(None, to, *kind), True))
AMOUNT.add(f"the [total] [amount of] life <player> [{HAVE}] gained this turn", lambda p: life_changed(p, True))
AMOUNT.add(f"the [total] [amount of] life <player> [{HAVE}] lost this turn", lambda p: life_changed(p, False))
AMOUNT.add("the total life lost by <player> this turn", lambda player: life_changed(player, False))
AMOUNT.add(
    "the [total] [amount of] <damage> [already] dealt to <ref> <turn> [by <object>]",
    lambda kind, to, turn, by: Tally(e.DealsDamage(by, to, *kind), True, turn),
)

AS_CAST = "as you cast this spell"
AMOUNT.add(f"<amount> {AS_CAST}", lambda amount: None if isinstance(amount, Num) else AsCast(amount))
PER.add(f"<per> {AS_CAST}", AsCast)
PER.add(f"<filter> <player> controlled {AS_CAST}", lambda what, player: AsCast(number_controlled(what, player)))
AMOUNT.add(
    f"the greatest <stat> among <filter> <player> controlled {AS_CAST}",
    lambda stat, what, player: AsCast(StatOf(stat, Each(q.all_of(what, q.ControlledBy(player))), "greatest")),
)
PLAYER_STATE.add(
    f"controlled <some> {AS_CAST}",
    lambda some: lambda p: Compare(AsCast(number_controlled(some[1], p)), *some[0]) if isinstance(p, You) else None,
)


@CONDITION.phrase(f"you revealed (a | an) <filter> or controlled <some> {AS_CAST}")
def revealed_or_controlled(card: Quality, some: tuple[Bound, Quality]) -> Condition:
    return either(Is(PaidWith("revealed"), card), Compare(AsCast(number_controlled(some[1], You())), *some[0]))


@FILTER.phrase("<filter> as you activate this ability")
def as_announced(players: Quality) -> Quality | None:
    *rest, last = q.conjuncts(players)
    return q.all_of(*rest, AsAnnounced(last)) if isinstance(last, Who) else None


CONDITION.add(
    "it 's your first , second , or third turn of the game",
    lambda: both(DuringTurn(You()), Compare(TurnsBegun(You()), "<=", Num(3))),
)
OBJECT_EVENT.add(
    "was warped",
    lambda: (
        lambda spell: (
            e.Casts(each_player(), replace(spell, quality=q.all_of(spell.quality, q.Status("warped"))))
            if isinstance(spell, Chosen)
            else None
        )
    ),
)


CONDITION.add("you gained control of this permanent after your previous upkeep began", NewSinceLastUpkeep)
