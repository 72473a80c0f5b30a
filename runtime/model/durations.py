"""How long an effect lasts (CR 611.2)."""

from typing import Final, NamedTuple

from cardc.runtime.model.abilities import Check, Standing
from cardc.runtime.model.context import Context

FOREVER: Final = "forever"
END_OF_TURN: Final = "end of turn"
END_OF_COMBAT: Final = "end of combat"
YOUR_NEXT_TURN: Final = "your next turn"
YOUR_NEXT_UPKEEP: Final = "your next upkeep"
END_OF_YOUR_NEXT_TURN: Final = "end of your next turn"
YOUR_NEXT_END_STEP: Final = "your next end step"
Duration = str | Check
"""One of the constants, or the condition of a "for as long as"."""


class Lasting(NamedTuple):
    ability: Standing
    ctx: Context
    until: Duration
    timestamp: int
    turn: int
