"""Automatic players. Each picks one of a prompt's answers."""

from collections.abc import Callable
from random import Random

from cardc.runtime.model.prompts import CANCEL, Action, Cast, Pass, Pick, PlayLand, Prompt

Policy = Callable[[Prompt, Random], Action]


def uniform(prompt: Prompt, random: Random) -> Action:
    """Any answer but Cancel, which would only undo the choices before it."""
    return random.choice([action for action in prompt.answers if action != CANCEL])


def greedy(prompt: Prompt, random: Random) -> Action:
    """Play a land, else cast a spell, else pass, and attack with everything. Other choices are random."""
    preferred = {"priority": (PlayLand, Cast, Pass), "attacker": (Pick,)}.get(prompt.purpose, ())
    for kind in preferred:
        if actions := [action for action in prompt.answers if isinstance(action, kind)]:
            return random.choice(actions)
    return uniform(prompt, random)


POLICIES: dict[str, Policy] = {"random": uniform, "greedy": greedy}
