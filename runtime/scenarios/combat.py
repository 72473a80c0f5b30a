"""Declaring the attacks and blocks that a script lists."""

from copy import copy

from cardc.runtime.combat.attackers import cant_attack
from cardc.runtime.combat.blockers import can_block, fewest_blockers, untapped_creatures
from cardc.runtime.model.prompts import DONE, Action, Prompt
from cardc.runtime.model.state import GameState
from cardc.runtime.scenarios.choosers import Chooser
from cardc.runtime.scenarios.failure import Failure
from cardc.runtime.scenarios.hints import picks_named
from cardc.runtime.scenarios.naming import is_named, spoken
from cardc.terms.scenario import PLAYER_PREFIX, Attack, Block, Entry, Scenario


class Combat:
    def __init__(self, scenario: Scenario, state: GameState, chooser: Chooser) -> None:
        self.exact, self.state, self.chooser = scenario.exact, state, chooser
        self.attacks = {entry: entry.deed for entry in scenario.script if isinstance(entry.deed, Attack)}
        self.blocks = {entry: entry.deed for entry in scenario.script if isinstance(entry.deed, Block)}
        self.declared: Entry | None = None
        """The attack whose defender is asked for next."""

    def branch(self, state: GameState, chooser: Chooser) -> "Combat":
        other = copy(self)
        other.state, other.chooser, other.attacks, other.blocks = state, chooser, dict(self.attacks), dict(self.blocks)
        return other

    def answer(self, prompt: Prompt) -> Action | None:
        """None if the script leaves the prompt open."""
        match prompt.purpose:
            case "attacker":
                return self._attacker(prompt) or self._least(prompt)
            case "defender":
                return self._defender(prompt)
            case "blocked":
                return self._blocked(prompt) or self._least(prompt)
            case "blocker":
                return self._blocker(prompt) or self._least(prompt)
            case _:
                return None

    def finish(self) -> None:
        unmade = {entry: f"{spoken(attack.card)} could not attack" for entry, attack in self.attacks.items()}
        unmade |= {
            entry: f"{spoken(block.card)} could not block {spoken(block.attacker)}"
            for entry, block in self.blocks.items()
        }
        if self.exact and (entry := next(iter(unmade), None)):
            raise Failure(f"{unmade[entry]} in turn {entry.when.turn}", entry.place)

    def _least(self, prompt: Prompt) -> Action:
        """Nothing more than the rules require, which is offered first."""
        return DONE if DONE in prompt.answers else self.chooser.among(prompt, list(prompt.answers))

    def _is_due(self, entry: Entry, prompt: Prompt) -> bool:
        return entry.when.turn == self.state.turn and entry.player == prompt.player.name

    def _attacker(self, prompt: Prompt) -> Action | None:
        self.declared = None
        for entry, attack in self.attacks.items():
            wanted = attack.defender or PLAYER_PREFIX + self.state.next_player(prompt.player).name
            defenders = [one for one in self.state.attackable() if is_named(one, wanted)]
            named = [
                action
                for action in picks_named(prompt, attack.card)
                if not all(cant_attack(self.state, prompt.answers[action], one) for one in defenders)
            ]
            if self._is_due(entry, prompt) and named:
                self.declared = entry
                del self.attacks[entry]
                return self.chooser.among(prompt, named)
        return None

    def _defender(self, prompt: Prompt) -> Action | None:
        attacker, entry, self.declared = prompt.about, self.declared, None
        if (
            entry is None
            or not isinstance(entry.deed, Attack)
            or not attacker
            or not is_named(attacker, entry.deed.card)
        ):
            return None
        other = PLAYER_PREFIX + self.state.next_player(prompt.player).name
        named = picks_named(prompt, entry.deed.defender or other)
        return self.chooser.among(prompt, named) if named else None

    def _blocked(self, prompt: Prompt) -> Action | None:
        due = [block for entry, block in self.blocks.items() if self._is_due(entry, prompt)]
        for block in due:
            names = [other.card for other in due if other.attacker == block.attacker]
            named = [a for a in picks_named(prompt, block.attacker) if self._can_block(prompt, a, names)]
            if named:
                return self.chooser.among(prompt, named)
        return None

    def _can_block(self, prompt: Prompt, action: Action, names: list[str]) -> bool:
        """Whether the named creatures are enough to block it legally."""
        attacker = prompt.answers[action]
        able = [obj for obj in untapped_creatures(self.state, prompt.player) if can_block(self.state, obj, attacker)]
        found = sum(min(names.count(name), sum(is_named(obj, name) for obj in able)) for name in set(names))
        return found >= fewest_blockers(self.state, attacker)

    def _blocker(self, prompt: Prompt) -> Action | None:
        for entry, block in self.blocks.items():
            facing = prompt.about is not None and is_named(prompt.about, block.attacker)
            if self._is_due(entry, prompt) and facing and (named := picks_named(prompt, block.card)):
                del self.blocks[entry]
                return self.chooser.among(prompt, named)
        return None
