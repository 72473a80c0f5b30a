"""Automatic players. Each picks one of a prompt's answers."""

from collections.abc import Callable
from random import Random

from cardc.runtime.model.prompts import CANCEL, NO, YES, Action, Cast, Pass, Pick, PlayLand, Prompt
from cardc.terms.words import LAND

Policy = Callable[[Prompt, Random], Action]


def uniform(prompt: Prompt, random: Random) -> Action:
    """Any answer but Cancel, which would only undo the choices before it."""
    if len(prompt.answers) == 1:
        return next(iter(prompt.answers))
    return random.choice([action for action in prompt.answers if action is not CANCEL])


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
