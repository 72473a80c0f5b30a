"""Changing the course of a turn (CR 500.7 to 500.11)."""

from typing import Literal

from cardc.dsl.ast.base import Amount, Condition, Continuous, Effect, Ref, node


@node
class AddPhases(Effect):
    """They follow this phase. `phases` are names of the runtime's constants."""

    phases: tuple[str, ...]


@node
class SkipNext(Effect):
    what: Literal["turn", "untap", "upkeep", "draw", "begin_combat"]
    count: Amount


@node
class EndTurn(Effect):
    pass


@node
class FirstCombat(Condition):
    pass


@node
class SecondMain(Condition):
    """CR 505.1b"""


@node
class InNextTurn(Effect):
    """A change to the rules that holds only during the next turn of `player`."""

    player: Ref
    rule: Continuous


@node
class InNextUntap(InNextTurn):
    """The same, for the next untap step that the player has."""
