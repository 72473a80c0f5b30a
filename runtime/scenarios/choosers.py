"""Settling the choices that a script leaves: from an author's answers, or by search."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from copy import copy
from typing import NamedTuple

from cardc.runtime.casting.activation import Use
from cardc.runtime.casting.ways_to_play import Way
from cardc.runtime.model.objects import GameObject
from cardc.runtime.model.prompts import CANCEL, DONE, NO, Action, Number, Pick, Prompt
from cardc.runtime.scenarios.failure import Failure
from cardc.runtime.scenarios.hints import fit
from cardc.runtime.scenarios.naming import is_named, shown
from cardc.terms.scenario import Hint, Scenario
from cardc.terms.words import BATTLEFIELD

_MOST_LISTED = 20
_ROUTINE = ("How", "Activate mana abilities")
"""How the questions about paying that need no answer begin."""


class Chooser(ABC):
    """Serves one playthrough."""

    def __init__(self, scenario: Scenario) -> None:
        self.hints = {name: list(seat.hints) for name, seat in scenario.seats.items()}
        self.named_for: str | None = None
        """The question that was last answered with the end of a list of names."""
        self.last_priority = 0
        """The number of the decision at which a player last had priority."""

    @abstractmethod
    def among(self, prompt: Prompt, actions: Sequence[Action]) -> Action:
        """One of the actions that fit a scripted entry."""

    @abstractmethod
    def answer(self, prompt: Prompt) -> Action:
        """The answer to a prompt that the script says nothing about."""

    @abstractmethod
    def finish(self) -> None:
        """The game has stopped."""

    def _use(self, prompt: Prompt, index: int, rest: Hint | None) -> None:
        hints = self.hints[prompt.player.name]
        self.named_for = prompt.question if hints[index].names and rest is None else None
        hints[index : index + 1] = [rest] if rest else []


def _open_answers(prompt: Prompt) -> list[Action]:
    return [action for action in prompt.answers if action != CANCEL]


def _distinct(prompt: Prompt, actions: Sequence[Action]) -> list[Action]:
    """One action from each set that nothing tells apart."""
    seen: dict[object, Action] = {}
    for action in actions:
        seen.setdefault(_likeness(prompt.answers[action]) or action, action)
    return list(seen.values())


def _worth_trying(prompt: Prompt, actions: Sequence[Action]) -> list[Action]:
    """Permanents that look alike all are, as one of them may be enchanted, targeted or about to be tapped for mana."""
    kept = _distinct(prompt, actions)
    return [action for action in dict.fromkeys(actions) if action in kept or _is_permanent(prompt.answers[action])]


def _is_permanent(meaning: object) -> bool:
    return isinstance(meaning, GameObject) and meaning.zone == BATTLEFIELD


def _likeness(meaning: object) -> object:
    if isinstance(meaning, Way):
        return _likeness(meaning.card), *meaning[1:]
    if isinstance(meaning, Use):
        return _likeness(meaning.source), meaning.ability
    if not isinstance(meaning, GameObject) or meaning.context or vars(meaning).keys() - {"seen_by"}:
        return None
    obj = meaning
    status = obj.tapped, obj.summoning_sick, obj.damage, obj.attached_to, obj.attacking, obj.blockers, obj.blocking
    return obj.name, obj.zone, obj.owner, obj.controller, obj.power, obj.abilities, status, *obj.counters.items()


class Answers(Chooser):
    """An author's answers, used strictly in order."""

    def among(self, prompt: Prompt, actions: Sequence[Action]) -> Action:
        uses = [use for action in actions if isinstance(use := prompt.answers[action], Use)]
        if len({use.ability.text for use in uses}) > 1:
            options = "; ".join(dict.fromkeys(use.ability.text for use in uses))
            raise Failure(f"{uses[0].source.name} has several abilities; add `ability N` to say which: {options}")
        return actions[0]

    def answer(self, prompt: Prompt) -> Action:
        hints, actions = self.hints[prompt.player.name], _open_answers(prompt)
        named_for, self.named_for = self.named_for, None
        if named_for == prompt.question and DONE in actions:
            return DONE
        meant, rest = fit(hints[0], prompt, in_order=True) if hints else ([], None)
        if meant:
            self._use(prompt, 0, rest)
            return meant[0]
        if len(_distinct(prompt, actions)) == 1 or prompt.purpose == "payment" and prompt.question.startswith(_ROUTINE):
            return actions[0]
        options = list(dict.fromkeys(_as_answer(prompt, action) for action in actions))
        if prompt.purpose == "order" and len(options) == 1:  # as when one ability has triggered twice
            return actions[0]
        listed = " | ".join(options[:_MOST_LISTED] + ["..."] * (len(options) > _MOST_LISTED))
        problem = "this answer does not fit" if hints else "no answer is given"
        reason = f'{prompt.player} is asked "{prompt.question}", and {problem}. The options are: {listed}'
        raise Failure(reason, hints[0].place if hints else "")

    def finish(self) -> None:
        for player, hints in self.hints.items():
            if hints:
                raise Failure(f"{player} was never asked for this answer; a forced choice takes none", hints[0].place)


def _as_answer(prompt: Prompt, action: Action) -> str:
    if isinstance(action, Pick):
        return shown(prompt.answers[action])
    text = "none" if action == DONE else prompt.describe(action)
    return f"mode {text}" if prompt.purpose == "mode" and text[0].isdigit() else text


class Fork(NamedTuple):
    """A choice that could have gone another way. Its first `hinted` options follow a hint."""

    options: int
    hinted: int
    payment: bool
    since: int
    """The playthrough's decision at which a player last had priority, from which it can be played again."""


class Guesses(Chooser):
    """Takes the likeliest option at each fork, except at the `detours`, which map a fork's number to an option's."""

    def __init__(self, scenario: Scenario, detours: Mapping[int, int]) -> None:
        super().__init__(scenario)
        self.detours = detours
        self.forks: list[Fork] = []
        self.amounts: list[Hint] = []
        """The picks that came with an amount, which is asked for after them."""

    def branch(self, detours: Mapping[int, int]) -> "Guesses":
        """One that has chosen as this has so far, and goes on by these detours."""
        other = copy(self)
        other.hints = {name: list(hints) for name, hints in self.hints.items()}
        other.detours, other.forks, other.amounts = detours, list(self.forks), list(self.amounts)
        return other

    def among(self, prompt: Prompt, actions: Sequence[Action]) -> Action:
        if prompt.purpose == "priority":
            return self._choose(prompt, actions)
        return self._fork(prompt, _worth_trying(prompt, actions), 0)

    def answer(self, prompt: Prompt) -> Action:
        actions = _open_answers(prompt)
        if prompt.purpose == "assignment" and (about := prompt.about):
            for hint in self.amounts:
                if is_named(about, hint.names[0]) and (share := Number(hint.number or 0)) in actions:
                    self.amounts.remove(hint)
                    return self._fork(prompt, [share, *(action for action in actions if action != share)], 1)
        if prompt.purpose in ("assignment", "number"):
            actions.reverse()
        declining = NO if prompt.purpose == "cost" else DONE if self.named_for == prompt.question else None
        self.named_for = None
        return self._choose(prompt, sorted(actions, key=lambda action: action != declining))

    def finish(self) -> None:
        """Hints may be left over."""

    def _choose(self, prompt: Prompt, actions: Sequence[Action]) -> Action:
        for index, hint in enumerate(self.hints[prompt.player.name]):
            meant, rest = fit(hint, prompt, in_order=False)
            if meant := _worth_trying(prompt, [action for action in meant if action in actions]):
                chosen = self._fork(prompt, _worth_trying(prompt, [*meant, *actions]), len(meant))
                if chosen in meant:
                    self._use(prompt, index, rest)
                    if hint.names and hint.number is not None and isinstance(chosen, Pick):
                        self.amounts.append(hint)
                return chosen
        return self._fork(prompt, _worth_trying(prompt, actions), 0)

    def _fork(self, prompt: Prompt, options: Sequence[Action], hinted: int) -> Action:
        if len(options) == 1:
            return options[0]
        self.forks.append(Fork(len(options), hinted, prompt.purpose == "payment", self.last_priority))
        return options[self.detours.get(len(self.forks) - 1, 0)]
