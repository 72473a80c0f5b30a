"""A player concedes, whoever is being asked (CR 104.3a), and the game goes on from where it was."""

from collections.abc import Coroutine, Generator
from types import coroutine
from typing import Any

from cardc.runtime.effects.asking import Cancelled, ask
from cardc.runtime.effects.leaving import clear_away
from cardc.runtime.effects.pipeline import commit
from cardc.runtime.engine.priority import run
from cardc.runtime.engine.turns import AttackInterrupted
from cardc.runtime.model.events import Defeat
from cardc.runtime.model.objects import Player
from cardc.runtime.model.prompts import CANCEL, DONE, NO, Prompt
from cardc.runtime.model.state import GameState
from cardc.terms.words import DECLARE_ATTACKERS

Playing = Coroutine[Prompt, Any, None]


async def concede(game: GameState, player: Player, prompt: Prompt, playing: Playing) -> None:
    """Plays the rest of the game in place of `playing`, which is waiting for an answer to `prompt`."""
    announcing, game.announcing = game.announcing, None
    is_spoiled = announcing is player or any(
        obj.owner is player and obj.controller is announcing for obj in game.battlefield
    )  # it may have been chosen to pay with
    game.offered, game.passes = None, 0
    commit(game, [Defeat(player, conceded=True)])  # nothing can replace or prevent it (CR 101.1)
    if game.over:
        return
    await clear_away(game)
    game.announcing = announcing
    if prompt.purpose == "priority":
        playing.close()
        return await run(game)
    try:
        if announcing and (is_spoiled or announcing.lost):
            raise Cancelled
        if _is_declaring_attackers(game, prompt):
            raise AttackInterrupted
        answer = await _ask_again(game, prompt)
    except (Cancelled, AttackInterrupted) as interruption:
        answer = interruption
    await _go_on(playing, answer)


def _is_declaring_attackers(game: GameState, prompt: Prompt) -> bool:
    is_before_attack = game.step == DECLARE_ATTACKERS and not game.attackers and game.resolving is None
    return is_before_attack and prompt.purpose in ("attacker", "defender")


async def _ask_again(game: GameState, prompt: Prompt) -> object:
    """One who leaves rather than answer has declined whatever could be declined."""
    answers = {action: meaning for action, meaning in prompt.answers.items() if action != CANCEL}
    for refusal in (NO, DONE):
        if prompt.player.lost and refusal in answers:
            return answers[refusal]
    return await ask(game, prompt.player, prompt.purpose, prompt.question, answers, prompt.about, prompt.labels)


@coroutine
def _go_on(playing: Playing, answer: object) -> Generator[Prompt, Any, None]:
    """`await` cannot resume a coroutine that is already waiting."""
    while True:
        try:
            prompt = playing.throw(answer) if isinstance(answer, Exception) else playing.send(answer)
        except StopIteration:
            return
        try:
            answer = yield prompt
        except (Cancelled, AttackInterrupted) as interruption:  # another player has conceded
            answer = interruption
