"""Conditions in English. `dsl.specs` builds the same trees from specs, through the functions here."""

from collections.abc import Callable
from dataclasses import replace

from cardc.dsl.ast import amounts as a
from cardc.dsl.ast import conditions as c
from cardc.dsl.ast import qualities as q
from cardc.dsl.ast.amounts import Comparison, CountersOn, CountOf, KindsAmong, LifeOf, Num, exactly
from cardc.dsl.ast.base import Amount, Condition, Quality, Ref
from cardc.dsl.ast.comparisons import Alike, Joint, MostAlike
from cardc.dsl.ast.conditions import Compare, negated
from cardc.dsl.ast.history import AsCast
from cardc.dsl.ast.qualities import all_of
from cardc.dsl.ast.refs import Actor, Chosen, Each, Host, Pronoun, This, You, is_plural
from cardc.dsl.grammar.phrases import Rule
from cardc.dsl.grammar.rules import CONDITION, PLAYER_STATE
from cardc.terms.words import COMBAT_STEPS

Bound = tuple[Comparison, Amount]
StateOf = Callable[[Ref], Condition | None]

JOINED: Rule[Condition] = Rule("condition")
JOINED.add("<simple_condition>")
JOINED.add("<condition> and [if] <simple_condition>", lambda x, y: None if isinstance(x, c.Or) else c.both(x, y))
JOINED.add("<condition> or [if] <simple_condition>", lambda x, y: None if isinstance(x, c.And) else c.either(x, y))


def counted(quality: Quality, bound: Bound) -> Condition:
    """Three creatures "with different powers" are there if the creatures have three powers among them."""
    joint = [part for part in q.conjuncts(quality) if isinstance(part, Joint)]
    if len(joint) == 1 and bound[0] == ">=" and isinstance(alike := joint[0], Alike):
        things = Each(all_of(*(part for part in q.conjuncts(quality) if part is not alike)))
        if not alike.differ:
            return Compare(MostAlike(alike.aspect, things), *bound)
        if alike.aspect in ("name", "power", "toughness", "mana value"):
            return Compare(KindsAmong(alike.aspect, things), *bound)
    return Compare(CountOf(Each(quality)), *bound)


@CONDITION.phrase("your opponents control <some>")
def opponents_control(some: tuple[Bound, Quality]) -> Condition:
    """They count together, unlike in "each opponent controls"."""
    return controls(Each(q.Kind("opponent")), *some)


TOGETHER: Rule[bool] = Rule("opponents_together")  # what is said of them is not said of each
TOGETHER.words({"your opponents": True})
ONE_BY_ONE: Rule[Ref] = Rule("each_or_any_player")
ONE_BY_ONE.add("<!opponents_together> <player>")


@CONDITION.phrase("<each_or_any_player> ['ve | has | have] <player_state>", "<each_or_any_player> <player_state>")
def of_player(player: Ref, state: StateOf) -> Condition | None:
    if isinstance(player, You):
        return state(player)
    condition = state(Actor())
    return condition and c.OfPlayer(player, condition)


CONDITION.add("any player <player_state>", lambda state: of_player(Chosen(q.Kind("player"), exactly(1)), state))


@CONDITION.phrase("no opponent <player_state>")
def of_no_opponent(state: StateOf) -> Condition | None:
    some = of_player(Chosen(q.Kind("opponent"), exactly(1)), state)
    return some and negated(some)


def controls(player: Ref, bound: Bound, what: Quality) -> Condition:
    return counted(all_of(what, q.ControlledBy(player)), bound)


def cards_in_hand(player: Ref) -> Amount:
    return CountOf(Each(all_of(q.Kind("card"), q.InZone("hand", player))))


SOME: Rule[tuple[Bound, Quality]] = Rule("some")  # two or more other lands
SOME.add("<how_many> <group_filter>", lambda bound, what: (bound, what))
SOME.add("<chosen>", lambda one: ((">=", Num(1)), one.quality) if one.quantity == exactly(1) else None)

PLAYER_STATE.add("control(s) <some>", lambda some: lambda p: controls(p, *some))
PLAYER_STATE.add("(don't | doesn't) control <some>", lambda some: lambda p: negated(controls(p, *some)))
PLAYER_STATE.add(
    "control(s) <some> and <some>", lambda one, two: lambda p: c.both(controls(p, *one), controls(p, *two))
)
PLAYER_STATE.add("(has | have) <some>", lambda some: lambda p: _has_in_zone(*some))
PLAYER_STATE.add("own(s) <some>", lambda some: lambda p: _has_in_zone(some[0], all_of(some[1], q.OwnedBy(p))))
PLAYER_STATE.add("(has | have) a full party", lambda: lambda p: Compare(a.Party(p), "==", Num(4)))  # CR 700.8c
PLAYER_STATE.add("(is | are | 're) poisoned", lambda: lambda p: Compare(CountersOn("poison", p), ">=", Num(1)))
PLAYER_STATE.add("is you", lambda: lambda p: c.Is(p, q.Not(q.Kind("opponent"))))
PLAYER_STATE.add("is (your | an) opponent", lambda: lambda p: c.Is(p, q.Kind("opponent")))
PLAYER_STATE.add(
    "<player_state> and <player_state>", lambda x, y: lambda p: (one := x(p)) and (two := y(p)) and c.both(one, two)
)
CONDITION.add("you have <how_many> opponents", lambda bound: counted(q.Kind("opponent"), bound))


def _has_in_zone(bound: Bound, what: Quality) -> Condition | None:
    return counted(what, bound) if any(isinstance(part, q.InZone) for part in q.conjuncts(what)) else None


CONDITION.add("there (are | is | 's) <some>", lambda some: counted(some[1], some[0]))
CONDITION.add(
    "<some> (is | are) (in | on) <zone>", lambda some, zone: counted(all_of(some[1], q.InZone(*zone)), some[0])
)
CONDITION.add("<some> (is | are) on the battlefield", lambda some: counted(some[1], some[0]))
CONDITION.add(
    "there (are | is) <how_many> <per>", lambda b, n: None if isinstance(n, CountOf | AsCast) else Compare(n, *b)
)
CONDITION.add(
    "there (are | is | 's) <some> and <some>",
    lambda x, y: (
        c.both(counted(all_of(x[1], place), x[0]), counted(y[1], y[0]))
        if isinstance(place := q.conjuncts(y[1])[-1], q.InZone) and not _has_in_zone(*x)
        else None
    ),
)
CONDITION.add("there are <&plural_ahead> <group_filter>", lambda what: counted(what, (">=", Num(1))))
CONDITION.add(
    "<some> and <some> are in <zone>",
    lambda x, y, zone: c.both(*(counted(all_of(what, q.InZone(*zone)), bound) for bound, what in (x, y))),
)
CONDITION.add("<some> (is | are) <predicative>", lambda some, test: counted(all_of(some[1], test), some[0]))
CONDITION.add(
    "<whose> <owned_zone> has <how_many> card(s) in it",
    lambda whose, zone, bound: of_player(whose, lambda p: counted(all_of(q.Kind("card"), q.InZone(zone, p)), bound)),
)
CONDITION.add(
    "a <owned_zone> has <how_many> card(s) in it",
    lambda zone, bound: c.OfPlayer(
        Chosen(q.Kind("player"), exactly(1)), counted(all_of(q.Kind("card"), q.InZone(zone, Actor())), bound)
    ),
)
CONDITION.add("<amount> (is | was) <bound>", lambda amount, bound: Compare(amount, *bound))
CONDITION.add(
    "<amount> is <parity>", lambda amount, odd: Compare(a.Arithmetic(amount, "%", Num(2)), "==", Num(int(odd)))
)
CONDITION.add(
    "<amount> is at least <number> greater than <amount>",
    lambda left, by, right: Compare(left, ">=", a.Arithmetic(right, "+", Num(by))),
)


LIFE_IS: Rule[StateOf] = Rule("life_is")  # what follows "life total is"
LIFE_IS.add("<bound>", lambda bound: lambda player: Compare(LifeOf(player), *bound))
CONDITION.add("<whose> life total is <life_is>", of_player)


@LIFE_IS.phrase("<comparative> half (your | their) starting life total")
def against_half(comparison: Comparison) -> StateOf:
    """The half is not rounded, so the other side is doubled."""
    return lambda player: Compare(a.Arithmetic(Num(2), "*", LifeOf(player)), comparison, a.StartingLife())


CONDITION.add("any of <object> <verdict>", lambda what, test: c.Is(what, test) if isinstance(what, Pronoun) else None)
CONDITION.add(
    "none of <object> <verdict>", lambda what, test: negated(c.Is(what, test)) if isinstance(what, Pronoun) else None
)
VERDICT: Rule[Quality] = Rule("verdict")
VERDICT.add("(is | are | was | were | remain(s)) <predicative>")
VERDICT.add("(has | have) <feature>")
VERDICT.add("share(s) <sharing>")
VERDICT.add("(was | were) cast", lambda: q.Status("cast"))
CONDITION.add("no <filter> (has | have) <feature>", lambda what, test: counted(all_of(what, test), ("==", Num(0))))
CONDITION.add(
    "there (are | is | 's) <how_many> <nominal> total in all graveyards",
    lambda b, what: counted(all_of(what, q.InZone("graveyard")), b),
)


@CONDITION.phrase("<this> is in your graveyard with <some> [?directly] above it")
def buried_under(card: Ref, some: tuple[Bound, Quality], directly: bool) -> Condition:
    there = q.InZone("graveyard", You())
    return c.both(c.Is(card, there), counted(all_of(some[1], there, q.Above(card, directly)), some[0]))


CONDITION.add(
    "<some> are above <this>",
    lambda some, card: counted(all_of(some[1], q.InZone("graveyard", You()), q.Above(card)), some[0]),
)


def about(what: Ref, quality: Quality) -> Condition:
    if isinstance(what, Chosen):
        return counted(all_of(what.quality, quality), (">=", what.quantity.least))
    if isinstance(what, Pronoun) and what.plural:  # said of "them", it is said of each
        return c.Is(Each(q.Among(what)), quality)
    return c.Is(what, quality)


CONDITION.add("<object> (is [still] | 's [still] | remain(s) | are | 're) <predicative>", about)


@CONDITION.phrase("<object> was <predicative>")
def was(what: Ref, quality: Quality) -> Condition:
    test = about(what, quality)
    return replace(test, past=True) if isinstance(test, c.Is) else test


CONDITION.add("<object> (isn't | 's not | is not | wasn't) <predicative>", lambda w, test: negated(about(w, test)))
CONDITION.add("<object> (has | have | had) <feature_choice>", lambda what, features: about(what, q.any_of(*features)))
CONDITION.add("<object> target(s) <victim>", lambda spell, what: about(spell, q.Targets(what)))
CONDITION.add("<object> targets only <sole_target>", about)
CONDITION.add("<object> doesn't target <victim>", lambda spell, what: negated(about(spell, q.Targets(what))))
CONDITION.add("<object> (doesn't | didn't) have <feature>", lambda what, test: negated(about(what, test)))


def _named(what: Ref, quality: Quality) -> Condition | None:
    return c.Is(what, quality) if isinstance(what, This | Pronoun | Host) else None


CONDITION.add(
    "<player> control(s) <object>", lambda who, what: _named(what, all_of(q.InZone("battlefield"), q.ControlledBy(who)))
)
CONDITION.add("<player> controlled <object>", lambda who, what: _named(what, q.ControlledBy(who)))

CAST_SO: Rule[Quality] = Rule("cast_so")  # what follows "was cast"
CAST_SO.add("from <cast_origin>")
CAST_SO.add("during your main phase", lambda: q.Status("cast in own main phase"))
CAST_IT: Rule[Condition] = Rule("cast_it")
CAST_IT.add("<named_object> [<cast_so>]", lambda what, how: c.Is(what, all_of(q.Status("cast by you"), how)))
NAMED_OBJECT: Rule[Ref] = Rule("named_object")
NAMED_OBJECT.add("<ref>", lambda what: what if isinstance(what, This | Pronoun) and not is_plural(what) else None)
CONDITION.add("you cast <cast_it>")
CONDITION.add("you didn't cast <cast_it>", negated)
CONDITION.add("<object> was cast [<cast_so>]", lambda what, how: _named(what, how or q.Status("cast")))
CONDITION.add("<object> wasn't cast [<cast_so>]", lambda what, how: _named(what, q.Not(how or q.Status("cast"))))
CONDITION.add("<object> entered from <zone>", lambda what, zone: _named(what, q.EnteredFrom(*zone)))
CONDITION.add(
    "<object> entered from <zone> or was cast <cast_so>",
    lambda what, zone, how: _named(what, q.any_of(q.EnteredFrom(*zone), how)),
)
CONDITION.add("<its> <keyword_name> cost was paid", lambda spell, keyword: c.Paid(keyword, spell))
CONDITION.add("<object> was kicked", lambda spell: c.Paid("kicker", spell), wins=True)
CONDITION.add("<object> wasn't kicked", lambda spell: negated(c.Paid("kicker", spell)), wins=True)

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
DURING.add("<whose> (combat | combat phase)", lambda who: c.both(c.DuringTurn(who), c.DuringStep(COMBAT_STEPS)))
DURING.add("each of your turns", lambda: c.DuringTurn(You()))
DURING.add("<whose> main phase", lambda player: c.both(c.DuringTurn(player), c.DuringStep(("main1", "main2"))))
CONDITION.add("it 's <during>")
CONDITION.add("it ('s not | isn't) <during>", negated)
