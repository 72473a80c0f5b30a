"""Answers as a save holds them. Ids are left out, so that a save does not depend on how they are dealt."""

import msgspec

from cardc.runtime.model.objects import GameObject, Player
from cardc.runtime.model.prompts import Action, Concede, Prompt

SavedAnswer = tuple[str, str, int]
"""The kind of action, the name of what it concerns, and which of the answers of that kind and name it is."""


def name_of(action: Action, prompt: Prompt) -> SavedAnswer:
    if isinstance(action, Concede):
        return "Concede", "", action.seat
    kind, name = type(action).__name__, _name(action, prompt.answers[action])
    return kind, name, _alike(prompt, kind, name).index(action)


def action_named(answer: SavedAnswer, prompt: Prompt) -> Action | None:
    kind, name, which = answer
    if kind == "Concede":
        return Concede(which)
    alike = _alike(prompt, kind, name)
    return alike[which] if 0 <= which < len(alike) else None


def _alike(prompt: Prompt, kind: str, name: str) -> list[Action]:
    return [a for a, meaning in prompt.answers.items() if type(a).__name__ == kind and _name(a, meaning) == name]


def _name(action: Action, meaning: object) -> str:
    for part in meaning if isinstance(meaning, tuple) else (meaning,):
        if isinstance(part, GameObject | Player):
            return part.name
    return " ".join(map(str, msgspec.structs.astuple(action))) if isinstance(meaning, int) else ""
