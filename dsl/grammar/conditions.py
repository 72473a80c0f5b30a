"""Conditions in English. `dsl.specs` builds the same trees from specs, through the functions here."""

from collections.abc import Callable

from cardc.dsl.ast import conditions as c
from cardc.dsl.ast import qualities as q
from cardc.dsl.ast.amounts import Comparison, CountersOn, CountOf, KindsAmong, LifeOf, Num, Tally, exactly
from cardc.dsl.ast.base import Amount, Condition, EventPattern, Quality, Ref
from cardc.dsl.ast.conditions import Compare, negated
from cardc.dsl.ast.events import Casts, ChangesLife, roles_of
from cardc.dsl.ast.qualities import all_of
from cardc.dsl.ast.refs import Actor, Chosen, Each, Pronoun, This, You
from cardc.dsl.grammar.amounts import life_changed
from cardc.dsl.grammar.kit import Rule
from cardc.dsl.grammar.rules import CONDITION, PLAYER_STATE
from cardc.terms.words import COMBAT_STEPS

Bound = tuple[Comparison, Amount]

JOINED: Rule[Condition] = Rule("condition")
JOINED.add("<simple_condition>")
JOINED.add("<condition> and [if] <simple_condition>", lambda a, b: None if isinstance(a, c.Or) else c.both(a, b))
JOINED.add("<condition> or [if] <simple_condition>", lambda a, b: None if isinstance(a, c.And) else c.either(a, b))


def counted(quality: Quality, bound: Bound) -> Condition:
    return Compare(CountOf(Each(quality)), *bound)


@CONDITION.phrase("your opponents control <some>")
def opponents_control(some: tuple[Bound, Quality]) -> Condition:
    """They count together, unlike in "each opponent controls"."""
    return controls(Each(q.Kind("opponent")), *some)


@CONDITION.phrase("<player> ['ve | has | have] <player_state>", "<player> <player_state>")
def of_player(player: Ref, state: Callable[[Ref], Condition | None]) -> Condition | None:
    if isinstance(player, You):
        return state(player)
    condition = state(Actor())
    return condition and c.OfPlayer(player, condition)


@CONDITION.phrase("no opponent <player_state>")
def of_no_opponent(state: Callable[[Ref], Condition | None]) -> Condition | None:
    some = of_player(Chosen(q.Kind("opponent"), exactly(1)), state)
    return some and negated(some)


def controls(player: Ref, bound: Bound, what: Quality) -> Condition:
    return counted(all_of(what, q.ControlledBy(player)), bound)


def _cards_in_hand(player: Ref) -> Amount:
    return CountOf(Each(all_of(q.Kind("card"), q.InZone("hand", player))))


SOME: Rule[tuple[Bound, Quality]] = Rule("some")  # two or more other lands
SOME.add("<how_many> <group_filter>", lambda bound, what: (bound, what))
SOME.add("<chosen>", lambda one: ((">=", Num(1)), one.quality) if one.quantity == exactly(1) else None)

PLAYER_STATE.add("control(s) <some>", lambda some: lambda p: controls(p, *some))
PLAYER_STATE.add("(don't | doesn't) control <some>", lambda some: lambda p: negated(controls(p, *some)))
PLAYER_STATE.add(
    "control(s) <some> and <some>", lambda one, two: lambda p: c.both(controls(p, *one), controls(p, *two))
)
PLAYER_STATE.add(
    "control(s) more <filter> than <player> [do | does]",
    lambda what, other: lambda p: controls(p, (">", CountOf(Each(all_of(what, q.ControlledBy(other))))), what),
)
PLAYER_STATE.add("(has | have) <bound> life", lambda bound: lambda p: Compare(LifeOf(p), *bound))
PLAYER_STATE.add("(has | have) more life than <player> [do | does]", lambda o: lambda p: _richer(p, o))
PLAYER_STATE.add("(has | have) less life than <player> [do | does]", lambda o: lambda p: _richer(o, p))
PLAYER_STATE.add("(has | have) <how_many> card(s) in hand", lambda bound: lambda p: Compare(_cards_in_hand(p), *bound))
PLAYER_STATE.add("(has | have) <some>", lambda some: lambda p: _has_in_zone(*some))
PLAYER_STATE.add(
    "(has | have) <how_many> <counter>", lambda bound, kind: lambda p: Compare(CountersOn(kind, p), *bound)
)
PLAYER_STATE.add("gained <how_many> life this turn", lambda bound: lambda p: Compare(life_changed(p, True), *bound))
PLAYER_STATE.add("lost <how_many> life this turn", lambda bound: lambda p: Compare(life_changed(p, False), *bound))


def _richer(one: Ref, other: Ref) -> Condition | None:
    if isinstance(one, Chosen | Each) or isinstance(other, Chosen | Each):
        return None
    return Compare(LifeOf(one), ">", LifeOf(other))


def _has_in_zone(bound: Bound, what: Quality) -> Condition | None:
    return counted(what, bound) if any(isinstance(part, q.InZone) for part in q.conjuncts(what)) else None


TURN: Rule[str] = Rule("turn")
TURN.words({"this turn": "this", "last turn": "last"})


def happened(event: EventPattern | None, turn: str) -> Condition | None:
    if event is None:
        return None
    if isinstance(event, ChangesLife):
        return Compare(Tally(event, True, turn), ">=", Num(1))  # type: ignore[arg-type]
    counts = [ref.quantity.least for ref in roles_of(event).values() if isinstance(ref, Chosen)]
    least = next((count for count in counts if count != Num(1)), Num(1))
    return Compare(Tally(event, False, turn), ">=", least)  # type: ignore[arg-type]


PLAYER_STATE.add("<player_event> <turn>", lambda event, turn: lambda p: happened(event(p), turn))
PLAYER_STATE.add(
    "(didn't | haven't | hasn't) <player_event> <turn>",
    lambda event, turn: lambda p: (did := happened(event(p), turn)) and negated(did),
)
CONDITION.add("<object> [has | have] <object_event> <turn>", lambda what, event, turn: happened(event(what), turn))
CONDITION.add(
    "<object> (didn't | hasn't) <object_event> <turn>",
    lambda what, event, turn: (did := happened(event(what), turn)) and negated(did),
)
CONDITION.add(
    "no <filter> (was | were) cast <turn>",
    lambda what, turn: Compare(Tally(Casts(Each(q.Kind("player")), Each(what)), False, turn), "==", Num(0)),
)

CONDITION.add("there (are | is | 's) <some>", lambda some: counted(some[1], some[0]))
CONDITION.add(
    "<some> (is | are) (in | on) <zone>", lambda some, zone: counted(all_of(some[1], q.InZone(*zone)), some[0])
)
CONDITION.add("<some> (is | are) on the battlefield", lambda some: counted(some[1], some[0]))
CONDITION.add("there (are | is) <how_many> <per>", lambda b, n: Compare(n, *b) if not isinstance(n, CountOf) else None)
CONDITION.add("<amount> is <bound>", lambda amount, bound: Compare(amount, *bound))
CONDITION.add(
    "<object> (has | have) <how_many> card types", lambda what, b: Compare(KindsAmong("card types", what), *b)
)


def _is(what: Ref, quality: Quality) -> Condition:
    if isinstance(what, Chosen):
        return counted(all_of(what.quality, quality), (">=", what.quantity.least))
    return c.Is(what, quality)


CONDITION.add("<object> (is | 's | was | remains | are) <predicative>", _is)
CONDITION.add("<object> (isn't | 's not | is not | wasn't) <predicative>", lambda w, test: negated(_is(w, test)))
CONDITION.add("<object> (has | had) <feature>", _is)
CONDITION.add("<object> (doesn't | didn't) have <feature>", lambda what, test: negated(_is(what, test)))
CONDITION.add(
    "<player> control(s) <object>",
    lambda who, what: (
        c.Is(what, all_of(q.InZone("battlefield"), q.ControlledBy(who))) if isinstance(what, This | Pronoun) else None
    ),
)
CONDITION.add(
    "you cast <object>", lambda what: c.Is(what, q.Status("cast")) if isinstance(what, This | Pronoun) else None
)
CONDITION.add("<object> was cast", lambda what: c.Is(what, q.Status("cast")))
CONDITION.add("<its> <keyword_name> cost was paid", lambda spell, keyword: c.Paid(keyword, spell))
CONDITION.patterns.insert(0, ("<object> was kicked", lambda spell: c.Paid("kicker", spell)))
CONDITION.patterns.insert(0, ("<object> wasn't kicked", lambda spell: negated(c.Paid("kicker", spell))))

CONDITION.add("<object> was bargained", lambda spell: c.Paid("bargain", spell))

DID: Rule[Condition] = Rule("did")
DID.add("<player> (do | does)", c.Did)
DID.add("<player> (don't | doesn't | can't)", lambda player: negated(c.Did(player)))
CONDITION.add("<did> <&comma>")
COMMA: Rule[bool] = Rule("comma")
COMMA.words({",": True})

DURING: Rule[Condition] = Rule("during")  # what follows "during"
DURING.add("<whose> turn(s)", c.DuringTurn)
DURING.add("turns other than yours", lambda: negated(c.DuringTurn(You())))
DURING.add("combat", lambda: c.DuringStep(COMBAT_STEPS))
DURING.add("<whose> <step>", lambda player, step: c.both(c.DuringTurn(player), c.DuringStep((step,))))
DURING.add("(the | any) <step>", lambda step: c.DuringStep((step,)))
DURING.add("<whose> main phase", lambda player: c.both(c.DuringTurn(player), c.DuringStep(("main1", "main2"))))
DURING.add(
    "your turn , before attackers are declared",
    lambda: c.both(c.DuringTurn(You()), c.DuringStep(("upkeep", "draw", "main1", "begin_combat"))),
)
CONDITION.add("it 's <during>")
CONDITION.add("it ('s not | isn't) <during>", negated)
