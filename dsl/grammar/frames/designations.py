"""Designations of permanents, of players and of the game."""

from collections.abc import Callable

from cardc.dsl.ast import designations as d
from cardc.dsl.ast import qualities as q
from cardc.dsl.ast.abilities import DeclaredKeyword, Instructions, Spell
from cardc.dsl.ast.amounts import CountOf, Num
from cardc.dsl.ast.base import Ability, Condition, Ref
from cardc.dsl.ast.conditions import Compare, Is, negated
from cardc.dsl.ast.continuous import Restriction
from cardc.dsl.ast.events import BecomesDesignated, Enters, TakesAction, roles_of
from cardc.dsl.ast.flow import If, Steps
from cardc.dsl.ast.refs import Each, Subject, This, You
from cardc.dsl.ast.replacements import Replace
from cardc.dsl.ast.verbs import Designate
from cardc.dsl.grammar.abilities import KEYWORD_NAME, SPELL
from cardc.dsl.grammar.events.events import LIMITED, provided
from cardc.dsl.grammar.nouns.filters import PREDICATIVE
from cardc.dsl.grammar.phrases import Match, Rule, Text
from cardc.dsl.grammar.rules import (
    ABILITY,
    ADJECTIVE,
    AMOUNT,
    CHANGE,
    CLAUSE,
    CONDITION,
    EVENT,
    KEYWORD,
    NOUN,
    OBJECT_EVENT,
    OBJECT_VERB,
    PLAYER_EVENT,
    PLAYER_STATE,
    REF,
    STATIC,
    VERB,
)

MAX_SPEED = 4  # CR 702.179e

INHERENT: Rule[str] = Rule("inherent_keyword")
INHERENT.words({name: name for name in ("daybound", "nightbound", "read ahead", "haunt")})
INHERENT.words({"start your engines !": "start your engines!"})
KEYWORD.add("<inherent_keyword>", d.Inherent)
KEYWORD_NAME.add("<inherent_keyword>")

# Permanents
MARK: Rule[str] = Rule("mark")
MARK.words({word: word for word in ("suspected", "goaded", "saddled", "solved", "harnessed", "prepared")})
ADJECTIVE.add("<mark>", d.Marked)
OBJECT_VERB.add("become(s) saddled until end of turn", lambda: d.Mark(Subject(), "saddle"))
OBJECT_EVENT.add("become(s) saddled", lambda: lambda subject: BecomesDesignated(subject, "saddled"))
LIMITED.add(
    "<limited_event> while saddled",
    lambda event: (
        provided(event, Is(This(), d.Marked("saddled"))) if isinstance(roles_of(event).get("subject"), This) else None
    ),
)
VERB.add("harness <this>", lambda this: Designate(this, "harnessed"))  # CR 701.64a
VERB.add("suspect(s) <objects>", lambda what: d.Mark(what, "suspect"))
OBJECT_VERB.add("('s | is | 're | are | become(s)) no longer suspected", lambda: d.Unmark(Subject(), "suspected"))
OBJECT_VERB.add("become(s) prepared", lambda: d.Mark(Subject(), "prepare"))
OBJECT_VERB.add("become(s) unprepared", lambda: d.Unmark(Subject(), "prepared"))
CHANGE.add("can't become suspected", lambda: (Restriction("CANT_BE_SUSPECTED"),))
VERB.add("goad(s) <objects>", lambda what: d.Restrain(what, ("GOADED",)))
CHANGE.add("(is | are | 's) goaded", lambda: (Restriction("GOADED"),))
VERB.add("detain <objects>", lambda what: d.Restrain(what, ("CANT_ATTACK", "CANT_BLOCK", "CANT_ACTIVATE")))

# The monarch and the initiative
_IS = "('re | are | is | 's)"
REF.add("the monarch", lambda: d.Holder("MONARCH"))
REF.add("the player who has the initiative", lambda: d.Holder("INITIATIVE"))
VERB.add("become(s) the monarch", d.BecomeMonarch)
PLAYER_STATE.add(f"{_IS} the monarch", lambda: lambda player: d.Holds(player, "MONARCH"))
PLAYER_STATE.add(f"({_IS} not | aren't | isn't) the monarch", lambda: lambda p: negated(d.Holds(p, "MONARCH")))
PLAYER_STATE.add("(has | have) the initiative", lambda: lambda player: d.Holds(player, "INITIATIVE"))
CONDITION.add("there is no monarch", lambda: Compare(CountOf(d.Holder("MONARCH")), "==", Num(0)))
PLAYER_EVENT.add("become(s) the monarch", lambda: lambda player: TakesAction(player, "take the monarch"))
PLAYER_EVENT.add("take(s) the initiative", lambda: lambda player: TakesAction(player, "take the initiative"))

# Dungeons, which rule files declare
DUNGEONS: Rule[tuple[d.Dungeon, ...]] = Rule("dungeons")
_DUNGEONS = {"the dungeon": None, "undercity": "undercity", "the initiative": "undercity"}  # CR 726.2


@DUNGEONS.reader("the", "undercity")
def read_dungeons(text: Text, at: int) -> Match:
    words = next((words for words in _DUNGEONS if text.startswith(f"{words} ", at)), None)
    return None if words is None else (at + len(words) + 1, text.vocabulary.dungeons(_DUNGEONS[words]))


INITIATIVE: Rule[bool] = Rule("initiative")
INITIATIVE.words({"the initiative": True})
VERB.add("venture(s) into <!initiative> <dungeons>", d.Venture)
VERB.add("take(s) <&initiative> <dungeons>", d.TakeInitiative)
PLAYER_EVENT.add("complete(s) a dungeon", lambda: lambda player: TakesAction(player, "complete a dungeon"))
PLAYER_STATE.add(
    "completed a dungeon", lambda: lambda p: Compare(d.PlayerRecord("dungeons_completed", p), ">=", Num(1))
)

# The city's blessing and an enduring story
HONOR: Rule[str] = Rule("honor")
HONOR.words({honor: honor for honor in ("the city's blessing", "an enduring story")})
PLAYER_STATE.add("(has | have) <honor>", lambda honor: lambda player: d.Honored(player, honor))
PLAYER_STATE.add("(don't | doesn't) have <honor>", lambda honor: lambda player: negated(d.Honored(player, honor)))
ABILITY.add("any time <condition> , you (get | have) <honor> for the rest of the game", d.HonorAnyTime)
_BLESSING = "the city's blessing"


def _ascends() -> Condition:
    return Compare(CountOf(Each(q.all_of(q.Kind("permanent"), q.ControlledBy(You())))), ">=", Num(10))


# It means one thing on a permanent and another on a spell, so no rule file can declare it (CR 702.131a, b).
ABILITY.add("ascend", lambda: DeclaredKeyword("ascend", (d.HonorAnyTime(_ascends(), _BLESSING),)))


@SPELL.phrase("ascend <instructions>")
def ascending_spell(body: Instructions) -> Ability:
    rest = body.effect.steps if isinstance(body.effect, Steps) else (body.effect,)
    return Spell(Instructions(Steps((If(_ascends(), d.Honor(_BLESSING)), *rest))))


# Speed
AMOUNT.add("<whose> speed", lambda player: d.PlayerRecord("speed", player))


@PLAYER_STATE.phrase("(has | have) max speed")
def has_max_speed() -> Callable[[Ref], Condition]:
    return lambda player: Compare(d.PlayerRecord("speed", player), "==", Num(MAX_SPEED))


PLAYER_STATE.add("(don't | doesn't) have max speed", lambda: lambda player: negated(has_max_speed()(player)))

# The Ring
CLAUSE.add("the ring tempts you", d.RingTempts)
EVENT.add("the ring tempts you", lambda: TakesAction(You(), "be tempted by the Ring"))
REF.add("your ring-bearer", d.RingBearer)
NOUN.add("ring-bearer", lambda: d.Marked("ring_bearer"))
PREDICATIVE.add("your ring-bearer", lambda: q.Among(d.RingBearer()))
CONDITION.add(
    "the ring has tempted you <how_many> times this game",
    lambda bound: Compare(d.PlayerRecord("times_tempted", You()), *bound),
)

# Day and night
TIME: Rule[str] = Rule("time_of_day")
TIME.words({"day": "DAY", "night": "NIGHT"})
CONDITION.add("it 's <time_of_day>", d.TimeIs)
CONDITION.add("it 's neither day nor night", lambda: d.TimeIs(None))
CLAUSE.add("it becomes <time_of_day>", d.TimeBecomes)
EVENT.add("day becomes night or night becomes day", d.TimeChanges)
STATIC.add(
    "if <condition> , it becomes <time_of_day> as <this> enters",
    lambda condition, time, this: Replace(Enters(this), None, If(condition, d.TimeBecomes(time))),
)
