"""Matching the answers that a scenario gives to the prompts that the game asks."""

from dataclasses import replace
from typing import assert_never

from cardc.runtime.casting.ways_to_play import Way
from cardc.runtime.model.prompts import DONE, NO, YES, Action, Number, Option, Pick, Prompt
from cardc.runtime.scenarios.naming import fold, is_named
from cardc.terms.scenario import Hint


def picks_named(prompt: Prompt, name: str) -> list[Action]:
    return [action for action, one in prompt.answers.items() if isinstance(action, Pick) and is_named(one, name)]


def fit(hint: Hint, prompt: Prompt, in_order: bool) -> tuple[list[Action], Hint | None]:
    """The answers that the hint could mean, and what is left of it afterwards."""
    if hint.kind != "pick" or not hint.names:
        return [action for action in _meanings(hint, prompt) if action in prompt.answers], None
    for index, name in enumerate(hint.names[:1] if in_order else hint.names):
        rest = hint.names[:index] + hint.names[index + 1 :]
        if prompt.purpose == "assignment" and hint.number is not None:
            meant = prompt.about is not None and is_named(prompt.about, name) and Number(hint.number) in prompt.answers
            actions: list[Action] = [Number(hint.number)] if meant else []
        else:
            actions = picks_named(prompt, name) or _words(prompt, name) or _permitted_by(prompt, name)
        if actions:
            return actions, replace(hint, names=rest) if rest else None
    return [], None


def _permitted_by(prompt: Prompt, name: str) -> list[Action]:
    """Where something else also lets a card be cast, a name says whose permission is used: its, or the card's own."""
    ways = {action: way for action, way in prompt.answers.items() if isinstance(way, Way)}
    givers = {action: [ctx.source for _, ctx, _ in way.grants if ctx] for action, way in ways.items()}
    found = []
    for action, way in ways.items():
        rivals = [other for other in ways if other != action and ways[other].card is way.card]
        is_choice = bool(rivals) and any(givers[one] for one in (action, *rivals))
        if is_choice and any(is_named(giver, name) for giver in givers[action] or [way.card]):
            found.append(action)
    return found


def _words(prompt: Prompt, word: str) -> list[Action]:
    labels = prompt.labels if prompt.purpose == "word" else ()
    return [Option(index) for index, label in enumerate(labels) if fold(label) == fold(word)]


def _meanings(hint: Hint, prompt: Prompt) -> list[Action]:
    answers = prompt.answers.items()
    match hint.kind:
        case "yes" | "no":
            return [YES if hint.kind == "yes" else NO]
        case "pick":
            return [DONE, *(action for action, mode in answers if prompt.purpose == "mode" and mode == -1)]
        case "number":
            return [] if hint.number is None else [Number(hint.number)]
        case "mode":
            modes = answers if prompt.purpose == "mode" else ()
            return [action for action, mode in modes if isinstance(action, Option) and mode + 1 == hint.number]
        case "color":
            colors = answers if prompt.purpose == "color" else ()
            return [action for action, mana in colors if isinstance(action, Option) and set(mana) == {hint.word}]
        case "word":
            return _words(prompt, hint.word)
        case "cost":
            return [action for action, way in answers if isinstance(way, Way) and _is_paid(way, hint.word)]
        case "text":
            return [Option(index) for index, label in enumerate(prompt.labels) if fold(hint.word) in fold(label)]
        case _:
            assert_never(hint.kind)


def _is_paid(way: Way, cost: str) -> bool:
    kinds = {"alternative": way.instead is not None, "free": way.instead == ()}
    return way.cost_name == cost or kinds.get(cost, False)
