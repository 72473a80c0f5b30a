"""Playing a scenario's script once."""

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass
from functools import partial

from cardc.runtime.engine.priority import run
from cardc.runtime.game import Game
from cardc.runtime.model.cards import Card
from cardc.runtime.model.context import Context
from cardc.runtime.model.objects import GameObject, Player
from cardc.runtime.model.prompts import DONE, NO, PASS, YES, Action, Concede, Option, Prompt
from cardc.runtime.model.state import GameState
from cardc.runtime.scenarios import board
from cardc.runtime.scenarios.choosers import Chooser
from cardc.runtime.scenarios.combat import Combat
from cardc.runtime.scenarios.expectations import verify
from cardc.runtime.scenarios.failure import Failure
from cardc.runtime.scenarios.hints import picks_named
from cardc.runtime.scenarios.naming import fold, is_named, player_named, shown, spoken
from cardc.runtime.scenarios.plays import actions_for, mana_action, unplanned_mana_actions
from cardc.runtime.scenarios.possibility import announcements, offered_keyword, owed_by
from cardc.runtime.verbs.counters import put_counters
from cardc.terms import scenario as model
from cardc.terms.scenario import Entry, Play, Scenario

MOST_DECISIONS = 20_000
_MOST_MANA_TRIES = 12


@dataclass
class _Announcement:
    """A scripted spell or ability whose choices are being made."""

    entry: Entry
    play: Play
    targets: list[str]
    keyword: str | None
    """The optional cost that is still to be paid."""
    completed_before: int


class Playthrough:
    def __init__(
        self, scenario: Scenario, cards: Mapping[str, Card], chooser: Chooser, watch: board.Watch | None = None
    ) -> None:
        self.scenario, self.chooser = scenario, chooser
        self.game = board.start(scenario, cards, watch)
        self.state = self.game.state
        self.combat = Combat(scenario, self.state, chooser)
        self.script = [entry for entry in scenario.script if not isinstance(entry.deed, model.Attack | model.Block)]
        self.announcing: _Announcement | None = None
        self.mana: str | None = None
        self.mana_tries = 0
        self.decisions = 0
        self.unpicked: set[Action] = set()
        """The answers to the last question that were not given."""

    def branch(self, chooser: Chooser) -> "Playthrough":
        """An independent playthrough from here, where a player has priority."""
        other = copy(self)
        other.game, other.chooser, other.script = self.game.copy(), chooser, list(self.script)
        other.state = other.game.state
        other.combat = self.combat.branch(other.state, chooser)
        return other

    def play(self, until: int | None = None) -> None:
        """Raises Failure unless the script can be followed and every expectation holds. It can pause at a decision."""
        while self.decisions < MOST_DECISIONS:
            prompt = self.game.waiting_for
            if self.game.stop_reason:
                raise Failure(f"the game was stopped: {self.game.stop_reason}")
            self._close_announcement(prompt)
            if self.decisions == until:
                return
            if prompt is None:
                return self._finish()
            if prompt.purpose != "priority":
                self._answer(prompt)
            else:
                self.unpicked = set()
                self.chooser.last_priority = self.decisions
                if action := self._act(prompt):
                    self.game.apply(action)
            self.decisions += 1
        raise Failure(f"the game did not stop within {MOST_DECISIONS} decisions")

    def _answer(self, prompt: Prompt) -> None:
        goes_on = not self.state.events_since_decision and prompt.answers.keys() - {DONE} <= self.unpicked
        if self.scenario.exact and not goes_on:  # the same words may ask a new question
            self.chooser.named_for = None
        action = self.combat.answer(prompt) or self._scripted(prompt) or self.chooser.answer(prompt)
        self.unpicked = prompt.answers.keys() - {action}
        self.game.apply(action)

    def _finish(self) -> None:
        for entry in self.script:
            if self.state.over and self.scenario.exact and isinstance(entry.deed, model.Check):
                verify(self.state, entry.deed)
            elif not isinstance(entry.deed, model.Wait) and (self.scenario.exact or not self.state.over):
                raise self._untaken(entry)
        self.combat.finish()
        self.chooser.finish()
        for check in self.scenario.expect:
            verify(self.state, check)

    def _untaken(self, entry: Entry) -> Failure:
        deed, (turn, step) = entry.deed, entry.when
        what = f"{deed.verb} {spoken(deed.card)}" if isinstance(deed, Play) else "take this line"
        return Failure(f"{entry.player or 'The players'} had no chance to {what} in turn {turn}, {step}", entry.place)

    def _next_entry(self, player: Player) -> Entry | None:
        now = (self.state.turn, self.state.step)
        for entry in self.script:
            if entry.when == now:
                needs_no_priority = self.scenario.exact and isinstance(entry.deed, model.Wait | model.Concede)
                if entry.player in (None, player.name) or needs_no_priority:
                    return entry
                if self.scenario.exact:
                    break
        return None

    def _act(self, prompt: Prompt) -> Action | None:
        """What to do with priority, or None after an entry that is no action in the game."""
        state, self.mana = self.state, None
        if (entry := self._next_entry(prompt.player)) is None:
            return PASS
        deed = entry.deed
        if isinstance(deed, model.Wait) and state.stack and not deed.once:
            return PASS
        awaited = deed.in_response_to if isinstance(deed, Play) else None
        if awaited and not any(_is_awaited(obj, awaited) for obj in state.stack):
            return PASS
        if isinstance(deed, Play) and not self._actions_for(deed, prompt) and (first := self._prepare(deed, prompt)):
            return first
        self.script.remove(entry)
        self.mana_tries = 0
        if isinstance(deed, Play):
            return self._begin(entry, deed, prompt)
        if isinstance(deed, model.Concede):
            if (player := player_named(state, entry.player or "")).lost:
                raise Failure(f"{player} has already left the game", entry.place)
            return Concede(player.seat)
        if isinstance(deed, model.TapForMana):
            self.mana = "".join(filter(str.isalpha, deed.mana))
            return mana_action(deed.mana, prompt.answers)
        if isinstance(deed, model.Check):
            verify(state, deed)
        elif isinstance(deed, model.Checks):
            for check in deed.each:
                verify(state, check)
        elif isinstance(deed, model.PutCounters):
            named = [obj for obj in state.battlefield if is_named(obj, deed.card)]
            if not named:
                raise Failure(f"there is no {deed.card} to put counters on", entry.place)
            own = next((obj for obj in named if obj.controller is prompt.player), named[0])
            self.game = Game(state, partial(_put_counters_and_run, seat=prompt.player.seat, id=own.id, deed=deed))
        return PASS if isinstance(deed, model.Wait) and state.stack else None

    def _actions_for(self, play: Play, prompt: Prompt) -> list[Action]:
        return actions_for(play, prompt.answers, self.state, prompt.player)

    def _prepare(self, play: Play, prompt: Prompt) -> Action | None:
        """An action that may make a play legal: an author's waits for the stack, an imported one's makes mana."""
        if self.scenario.exact:
            return PASS if self.state.stack and not play.in_response_to else None
        self.mana_tries += 1
        by_hand = unplanned_mana_actions(prompt.answers) if self.mana_tries <= _MOST_MANA_TRIES else []
        return self.chooser.among(prompt, by_hand) if by_hand and play.verb != "play_land" else None

    def _begin(self, entry: Entry, play: Play, prompt: Prompt) -> Action:
        if not (actions := self._actions_for(play, prompt)):
            legal = "; ".join(dict.fromkeys(map(prompt.describe, prompt.answers)))
            busy = f", with {shown(self.state.stack[-1])} on the stack" if self.state.stack else ""
            verb = {"cast": "cast", "use": "activate", "play_land": "play"}[play.verb]
            raise Failure(
                f"{prompt.player} cannot {verb} {spoken(play.card)}{busy}. The options are: {legal}", entry.place
            )
        action = self.chooser.among(prompt, actions)
        if play.verb != "play_land":
            owed = owed_by(play, prompt.answers[action])
            self.announcing = _Announcement(entry, play, list(play.targets), owed, announcements(self.state))
        return action

    def _close_announcement(self, prompt: Prompt | None) -> None:
        if (open_one := self.announcing) is None:
            return
        card, place = spoken(open_one.play.card), open_one.entry.place
        if announcements(self.state) > open_one.completed_before:
            self.announcing = None
            if open_one.targets:
                raise Failure(f"{card} did not target {spoken(open_one.targets[0])}", place)
            if open_one.keyword:
                raise Failure(f"the {open_one.keyword} cost of {card} could not be paid", place)
        elif prompt is None or prompt.purpose == "priority":
            raise Failure(f"{card} could not be given its targets or paid for", place)

    def _scripted(self, prompt: Prompt) -> Action | None:
        """The answer that the entry being taken already gives."""
        if prompt.purpose == "color" and self.mana in prompt.labels:
            return Option(prompt.labels.index(self.mana))
        if (open_one := self.announcing) is None:
            return None
        if prompt.purpose == "cost":
            return self._optional_cost(prompt, open_one)
        if prompt.purpose != "target" or not open_one.play.targets:
            return None
        if not open_one.targets:
            self.chooser.named_for = prompt.question
            return None
        if named := picks_named(prompt, open_one.targets[0]):
            del open_one.targets[0]
            return self.chooser.among(prompt, named)
        if DONE in prompt.answers:
            return DONE
        options = " | ".join(shown(one) for one in prompt.answers.values() if isinstance(one, GameObject | Player))
        card, wanted = spoken(open_one.play.card), spoken(open_one.targets[0])
        raise Failure(f"{card} cannot target {wanted}. The options are: {options}", open_one.entry.place)

    def _optional_cost(self, prompt: Prompt, open_one: _Announcement) -> Action | None:
        keyword = offered_keyword(self.state, prompt)
        if keyword == open_one.keyword and YES in prompt.answers:
            open_one.keyword = None
            return YES
        # An author who leaves out `with` casts it without.
        return NO if self.scenario.exact and keyword and keyword != fold(open_one.play.keyword or "") else None


def _is_awaited(obj: GameObject, name: str) -> bool:
    """A keyword's ability also goes by the keyword."""
    return is_named(obj, name) or (obj.ability is not None and obj.ability.keyword == fold(name))


async def _put_counters_and_run(state: GameState, seat: int, id: int, deed: model.PutCounters) -> None:
    obj = next(obj for obj in state.battlefield if obj.id == id)
    await put_counters(Context(state, obj, state.players[seat]), obj, deed.kind, deed.count)
    await run(state)
