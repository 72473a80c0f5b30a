"""Automatic players. Each picks one of a decision's actions."""

from collections.abc import Callable
from random import Random

from cardc.runtime.decisions import Decision
from cardc.runtime.model.prompts import CANCEL, NO, PASS, YES, Action, Activate, Cast, Pass, Pick, PlayLand, Prompt
from cardc.terms.words import LAND

Policy = Callable[[Decision, Random], Action]
MOST_ACTIVATIONS = 50
"""In a turn. With two free abilities, uniform play adds to the stack faster than it resolves, and never gets out."""


def uniform(decision: Decision | Prompt, random: Random) -> Action:
    """Any action but Cancel, which would only undo the choices before it."""
    actions = decision.actions
    if len(actions) == 1:
        return actions[0]
    action = random.choice([action for action in actions if action is not CANCEL])
    has_had_enough = isinstance(action, Activate) and decision.activations >= MOST_ACTIVATIONS
    return PASS if has_had_enough and decision.purpose == "priority" else action


def greedy(decision: Decision | Prompt, random: Random) -> Action:
    """Keep a hand with two to five lands. Play a land, else cast a spell, else pass. Attack with everything."""
    if decision.purpose == "mulligan":
        hand = decision.player.hand
        lands = sum(card is not None and LAND in card.types for card in hand)
        return YES if len(hand) > 5 and not 2 <= lands <= 5 else NO
    preferred = {"priority": (PlayLand, Cast, Pass), "attacker": (Pick,)}.get(decision.purpose, ())
    for kind in preferred:
        if actions := [action for action in decision.actions if isinstance(action, kind)]:
            return random.choice(actions)
    return uniform(decision, random)


POLICIES: dict[str, Callable[[Decision | Prompt, Random], Action]] = {"random": uniform, "greedy": greedy}
