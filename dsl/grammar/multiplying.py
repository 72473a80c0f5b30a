"""Replacement effects that change how many counters are put or tokens are created."""

from cardc.dsl.ast.base import Continuous, Ref
from cardc.dsl.ast.events import GetsCounters
from cardc.dsl.ast.multiplying import MoreCounters, MoreTokens
from cardc.dsl.grammar.kit import Rule
from cardc.dsl.grammar.rules import STATIC

MULTIPLE: Rule[int] = Rule("multiple_of_that")
MULTIPLE.words({"twice that many": 2, "three times that many": 3})
NEW_COUNT: Rule[tuple[int, int]] = Rule("new_count")  # (times, plus)
NEW_COUNT.add("<multiple_of_that>", lambda times: (times, 0))
NEW_COUNT.add("that many plus one", lambda: (1, 1))

COUNTERS_WOULD: Rule[tuple[Ref, str]] = Rule("counters_would")
COUNTERS_WOULD.add("one or more <counter> would be put on <object>", lambda kind, on: (on, kind))


@STATIC.phrase("if <counters_would> , <new_count> <counter> are put on (it | that creature | that permanent) instead")
def more_counters(would: tuple[Ref, str], count: tuple[int, int], kind: str) -> Continuous | None:
    """The sentence names one object, so that is what the pronoun means."""
    return MoreCounters(GetsCounters(*would), *count) if kind == would[1] else None


TOKENS_WOULD: Rule[bool] = Rule("tokens_would")
TOKENS_WOULD.add("(an effect would create one or more tokens | one or more tokens would be created)", lambda: True)
TOKENS_INSTEAD: Rule[int] = Rule("tokens_instead")
TOKENS_INSTEAD.add("it creates <multiple_of_that> of those tokens")
TOKENS_INSTEAD.add("<multiple_of_that> of those tokens are created")
STATIC.add("if <tokens_would> under your control , <tokens_instead> instead", lambda _, times: MoreTokens(times))
