"""Delayed triggers with an intervening "if" (CR 603.4).

Each phrase wins over the one in `sentences` or `stack` that would read the "if" as the start of the instructions.
"""

from cardc.dsl.ast.abilities import Instructions
from cardc.dsl.ast.base import Condition, Effect, EventPattern
from cardc.dsl.ast.flow import Later, Steps
from cardc.dsl.grammar.abilities import triggered
from cardc.dsl.grammar.actions.sentences import in_order
from cardc.dsl.grammar.actions.stack import when_next
from cardc.dsl.grammar.events.events import either
from cardc.dsl.grammar.rules import SENTENCE

_IF = ", if <condition> ,"


def _this_turn(event: EventPattern, condition: Condition, body: Instructions) -> Effect:
    return Later(triggered(event, condition, body), "end of turn", once=False)


def _at_next(moment: EventPattern, condition: Condition, *sentences: Effect) -> Effect:
    return Later(triggered(moment, condition, Instructions(in_order(sentences))), "none printed", once=True)


SENTENCE.add(f"(when | whenever) <event> this turn {_IF} <instructions>", _this_turn, wins=True)
SENTENCE.add(f"until end of turn , whenever <event> {_IF} <instructions>", _this_turn, wins=True)
SENTENCE.add(
    f"(when | whenever) <event> this turn {_IF} <sentence> . <&afresh> <sentences>",
    lambda event, condition, body, later: Steps((_this_turn(event, condition, Instructions(body)), *later)),
    wins=True,
)
SENTENCE.add(
    f"until your next turn , whenever <event> {_IF} <instructions>",
    lambda event, condition, body: Later(triggered(event, condition, body), "your next turn", once=False),
    wins=True,
)
SENTENCE.add(f"at <next_moment> {_IF} <sentence> <&last>", _at_next, wins=True)
SENTENCE.add(f"at <next_moment> {_IF} <sentence> . <&sequel> <sentence> <&last>", _at_next, wins=True)
SENTENCE.add(
    f"when <player> next <player_event> this turn {_IF} <instructions>",
    lambda player, does, condition, body: when_next(player, does, body, condition),
    wins=True,
)
SENTENCE.add(
    f"when <player> next <player_event> , <player_event> , or <player_event> this turn {_IF} <instructions>",
    lambda player, a, b, c, condition, body: when_next(player, lambda p: either(a(p), b(p), c(p)), body, condition),
    wins=True,
)
