"""Continuous effects. One wording serves a static ability and, with a duration, a spell."""

from collections.abc import Callable

from cardc.dsl.ast import continuous as c
from cardc.dsl.ast.amounts import times
from cardc.dsl.ast.base import Amount, Change, Condition, Continuous, Effect, Ref
from cardc.dsl.ast.conditions import StaticCondition, negated
from cardc.dsl.ast.continuous import Affects, AffectsPlayers, Restriction
from cardc.dsl.ast.flow import Duration, Lasting
from cardc.dsl.ast.refs import Several, Subject
from cardc.dsl.grammar.actions.sentences import DURATION
from cardc.dsl.grammar.phrases import Rule
from cardc.dsl.grammar.rules import CHANGE, CLAUSE, CONTINUOUS, OBJECT_VERB, STATIC, VERB

CHANGES: Rule[tuple[Change, ...]] = Rule("changes")
CHANGES.add("[also] <change>")
CHANGES.add("<changes> (and | , | , and) <change>", lambda before, more: before + more)

CHANGE.add("get(s) [an additional] <size_change>", lambda size: (c.Boost(*size),))


def _boost_per(size: tuple[Amount, Amount], count: Amount) -> tuple[Change, ...]:
    return (c.Boost(times(size[0], count), times(size[1], count)),)


CHANGE.add("get(s) [an additional] <size_change> for each <per>", _boost_per)

RESTRICTION: Rule[tuple[str, ...]] = Rule("restriction")
RESTRICTION.words(
    {
        "can't be countered": ("CANT_BE_COUNTERED",),
        "can't be regenerated": ("CANT_BE_REGENERATED",),
    }
)
CHANGE.add("<restriction>", lambda rules: tuple(map(Restriction, rules)))
CHANGE.add(
    "(doesn't | don't) untap during (your | its controller's | their controllers ') untap step(s)",
    lambda: (Restriction("DOESNT_UNTAP"),),
)
CHANGES.add(
    "<changes> [,] and its activated abilities can't be activated",
    lambda before: (*before, Restriction("CANT_ACTIVATE")),
)


def _lasting(
    changes: tuple[Change, ...], duration: Duration | Condition | None, subject: Ref | None = None
) -> Effect | None:
    if duration is None and Restriction("CANT_BE_REGENERATED") in changes:
        return None  # it is about one destruction, and does not last
    return Lasting(Affects(subject or Subject(), changes), duration or "none printed")


OBJECT_VERB.add("<changes> [<duration>]", _lasting)
OBJECT_VERB.add("get(s) <size_change> <duration> for each <per>", lambda s, until, n: _lasting(_boost_per(s, n), until))
VERB.add("gain(s) control of <objects> [<duration>]", lambda what, until: _lasting((c.Control(),), until, what))
VERB.add("switch <its> power and toughness [<duration>]", lambda what, until: _lasting((c.SwitchSize(),), until, what))
CLAUSE.add("<rule_change> [<duration>]", lambda rule, duration: Lasting(rule, duration or "none printed"))

DURATION.words({"for the rest of the game": "rest of the game", "until your next upkeep": "your next upkeep"})

RULE_CHANGE: Rule[Continuous] = Rule("rule_change")  # what is not said of objects
PLAYER_RULE: Rule[Callable[[Ref], Continuous | None]] = Rule("player_rule")
RULE_CHANGE.add("<player> <player_rule>", lambda players, rule: rule(players))
PLAIN_PLAYER_RULE: Rule[str] = Rule("plain_player_rule")
PLAIN_PLAYER_RULE.words(
    {
        "can't gain life": "CANT_GAIN_LIFE",
        "can't draw cards": "CANT_DRAW",
        "can't lose the game": "CANT_LOSE",
        "can't win the game": "CANT_WIN",
        "can't play lands": "CANT_PLAY_LANDS",
        "have no maximum hand size": "NO_MAXIMUM_HAND_SIZE",
    }
)
PLAYER_RULE.add("<plain_player_rule>", lambda rule: lambda players: AffectsPlayers(players, rule))
PLAYER_RULE.add(
    "may play <count> additional land(s) [on each of (your | their) turns]",
    lambda count: lambda players: AffectsPlayers(players, "EXTRA_LANDS", amount=count),
)

CONTINUOUS.add("<subjects> <changes>", Affects)
CONTINUOUS.add("<object> , <object> , and <object> <changes>", lambda *parts: Affects(Several(parts[:3]), parts[3]))
CONTINUOUS.add("<rule_change>")
CONTINUOUS.add("<continuous> (and | , and) <continuous>", lambda one, other: c.Together((one, other)))
STATIC.add("you control <object>", lambda what: Affects(what, (c.Control(),)))
STATIC.add(
    "you may choose not to untap <object> during your untap step",
    lambda what: Affects(what, (Restriction("MAY_STAY_TAPPED"),)),
)


def as_long_as(condition: Condition, continuous: Continuous) -> Continuous:
    return c.AsLongAs(StaticCondition(condition), continuous)


STATIC.add("<continuous>")
STATIC.add("(as long as <condition> | during <during>) , <continuous>", as_long_as)
STATIC.add("<continuous> (as long as <condition> | during <during>)", lambda effect, cond: as_long_as(cond, effect))


@STATIC.phrase("<static> . otherwise , <continuous>")
def otherwise(first: Continuous, second: Continuous) -> Continuous | None:
    if not isinstance(first, c.AsLongAs):
        return None
    return c.Together((first, as_long_as(negated(first.condition.condition), second)))


STATIC.add("<static> [,] where x is <amount>", c.StaticWhere)
STATIC.add("<static> . <static>", lambda one, other: c.Together((one, other)))


def _only_restricts(continuous: Continuous) -> bool:
    return isinstance(continuous, Affects) and all(isinstance(change, Restriction) for change in continuous.changes)


STATIC.add(
    "<continuous> unless <condition>", lambda e, cond: as_long_as(negated(cond), e) if _only_restricts(e) else None
)
STATIC.add("<continuous> if <condition>", lambda e, cond: as_long_as(cond, e) if _only_restricts(e) else None)
