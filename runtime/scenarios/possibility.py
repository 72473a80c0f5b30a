"""Whether a player could make a play, found by trying it in copies of the game."""

from cardc.runtime.casting.activation import SpecialActionTaken
from cardc.runtime.casting.ways_to_play import AdditionalCost, Way
from cardc.runtime.engine.priority import priority_actions
from cardc.runtime.game import Game
from cardc.runtime.model.events import Activation, SpellCast
from cardc.runtime.model.objects import Player
from cardc.runtime.model.prompts import CANCEL, DONE, YES, Action, Prompt
from cardc.runtime.model.state import GameState
from cardc.runtime.persistence.copying import copy_state
from cardc.runtime.scenarios.failure import Failure
from cardc.runtime.scenarios.hints import picks_named
from cardc.runtime.scenarios.naming import fold, spoken
from cardc.runtime.scenarios.plays import actions_for
from cardc.terms.scenario import Play

_MOST_TRIES = 5_000
_Try = tuple[Game, Action, tuple[str, ...], str | None]
"""An answer to give, and the targets and the optional cost that are then still wanted."""


def is_possible(play: Play, state: GameState, player: Player) -> bool:
    """Were they to have priority now."""
    if state.over or player.lost:
        return False
    actions = actions_for(play, priority_actions(state, player), state, player)
    if not (actions and (play.targets or play.keyword)):
        return bool(actions)
    twin = copy_state(state)
    twin.priority, twin.stopped = twin.players[player.seat], False
    game, before = Game(twin), announcements(twin)
    assert game.waiting_for is not None
    tries: list[_Try] = [(game, one, play.targets, owed_by(play, game.waiting_for.answers[one])) for one in actions]
    for _ in range(_MOST_TRIES):
        if not tries:
            return False
        game, action, targets, keyword = tries.pop()
        game = game.copy()
        game.apply(action)
        if announcements(game.state) > before:
            if not (targets or keyword):
                return True
        elif game.waiting_for and game.waiting_for.purpose != "priority":
            tries += _next_tries(game, game.waiting_for, targets, keyword)
    raise Failure(f"there are over {_MOST_TRIES:,} ways to try {spoken(play.card)}")


def _next_tries(game: Game, prompt: Prompt, targets: tuple[str, ...], keyword: str | None) -> list[_Try]:
    if prompt.purpose == "target" and targets:
        named: list[_Try] = [(game, pick, targets[1:], keyword) for pick in picks_named(prompt, targets[0])]
        return [(game, DONE, targets, keyword), *named] if DONE in prompt.answers else named
    if prompt.purpose == "cost" and keyword == offered_keyword(game.state, prompt) and YES in prompt.answers:
        return [(game, YES, targets, None)]
    return [(game, action, targets, keyword) for action in prompt.answers if action != CANCEL]


def announcements(state: GameState) -> int:
    """How many have been completed this turn."""
    return sum(len(state.this_turn(kind)) for kind in (SpellCast, Activation, SpecialActionTaken))


def owed_by(play: Play, way: object) -> str | None:
    """The cost that the play names, unless this way of making it pays that already."""
    keyword = play.keyword and fold(play.keyword)
    return None if isinstance(way, Way) and fold(way.cost_name) == keyword else keyword


def offered_keyword(state: GameState, prompt: Prompt) -> str:
    """That of the optional cost which the prompt asks about."""
    costs = [a for obj in state.stack[-1:] for a in obj.abilities.other if isinstance(a, AdditionalCost)]
    return next((fold(cost.keyword) for cost in costs if cost.text == prompt.question), "")
