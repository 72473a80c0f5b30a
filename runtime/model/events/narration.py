"""Moments that only observers, such as the game log, are shown. They are no events to the rules.

Call `narrate` under `if game.observers`, so that a game which nobody watches makes none of them.
"""

from dataclasses import dataclass

from cardc.runtime.model.events import Event
from cardc.runtime.model.objects import GameObject, Player
from cardc.runtime.model.state import GameState


@dataclass(eq=False)
class PriorityUsed(Event):
    """`taken` is what the player's answer stands for: a pass, a way to play a card, an ability or a special action."""

    player: Player
    taken: object


@dataclass(eq=False)
class ResolutionBegins(Event):
    """The top object has passed the checks of CR 608.2a and 608.2b."""

    subject: GameObject


class ResolutionEnds(Event):
    """For an object that left the stack while it was resolving, and so goes on to the end (CR 608.2m)."""


class MomentEnds(Event):
    """The events shown since the last of these happened at once, and the game now stands as they left it.

    With no such events, it marks a change that has none, such as the end of an effect.
    """


def narrate(game: GameState, moment: Event) -> None:
    for observer in game.observers:
        observer(moment)
