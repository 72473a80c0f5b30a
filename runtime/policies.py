"""Automatic players. Each picks one of a prompt's answers."""

from collections.abc import Callable
from random import Random

from cardc.runtime.model.prompts import CANCEL, NO, PASS, YES, Action, Activate, Cast, Pass, Pick, PlayLand, Prompt
from cardc.terms.words import LAND

Policy = Callable[[Prompt, Random], Action]
MOST_ACTIVATIONS = 50
"""In a turn. With two free abilities, uniform play adds to the stack faster than it resolves, and never gets out."""


def uniform(prompt: Prompt, random: Random) -> Action:
    """Any answer but Cancel, which would only undo the choices before it."""
    if len(prompt.answers) == 1:
        return next(iter(prompt.answers))
    action = random.choice([action for action in prompt.answers if action is not CANCEL])
    has_had_enough = prompt.player.activations >= MOST_ACTIVATIONS and prompt.purpose == "priority"
    return PASS if has_had_enough and isinstance(action, Activate) else action


def greedy(prompt: Prompt, random: Random) -> Action:
    """Keep a hand with two to five lands. Play a land, else cast a spell, else pass. Attack with everything."""
    if prompt.purpose == "mulligan":
        lands = sum(LAND in card.types for card in prompt.player.hand)
        return YES if len(prompt.player.hand) > 5 and not 2 <= lands <= 5 else NO
    preferred = {"priority": (PlayLand, Cast, Pass), "attacker": (Pick,)}.get(prompt.purpose, ())
    for kind in preferred:
        if actions := [action for action in prompt.answers if isinstance(action, kind)]:
            return random.choice(actions)
    return uniform(prompt, random)


POLICIES: dict[str, Policy] = {"random": uniform, "greedy": greedy}
