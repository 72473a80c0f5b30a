"""How long an effect lasts (CR 611.2). `effects/durations.py` ends it."""

from typing import Final, Literal, NamedTuple

from cardc.runtime.model.abilities import Check, Instructions, Standing
from cardc.runtime.model.context import Context

Moment = Literal["turn begins", "upkeep begins", "end step begins", "combat ends", "turn ends", "game ends"]


class Until(NamedTuple):
    """The next time that a moment comes."""

    moment: Moment
    in_your_turn: bool = False
    """Only a turn of the effect's controller counts."""
    in_a_later_turn: bool = False
    """The turn in which the effect began does not count."""


FOREVER: Final = Until("game ends")
END_OF_TURN: Final = Until("turn ends")
END_OF_COMBAT: Final = Until("combat ends")
YOUR_NEXT_TURN: Final = Until("turn begins", in_your_turn=True)
YOUR_NEXT_UPKEEP: Final = Until("upkeep begins", in_your_turn=True)
YOUR_NEXT_END_STEP: Final = Until("end step begins", in_your_turn=True)
END_OF_YOUR_NEXT_TURN: Final = Until("turn ends", in_your_turn=True, in_a_later_turn=True)
Duration = Until | Check
"""A moment to wait for, or the condition of a "for as long as"."""


class Watch(NamedTuple):
    """A "for as long as" of a spell or ability that is yet to finish resolving (CR 611.2b)."""

    ctx: Context
    instructions: Instructions
    holds: Check
    has_held: bool = False


class Lasting(NamedTuple):
    ability: Standing
    ctx: Context
    until: Duration
    timestamp: int
    turn: int
