"""A loop of mandatory actions is a draw (CR 104.4b, 732.4).

No program can tell every endless loop from a long one, so a loop is a chain of `LONGEST_CHAIN` links in which nobody
had a way out, and nobody's life total or library fell lower than it had been earlier in the chain. An optional action
is a way out, and so is any other choice until each of its answers has been tried.
"""

from collections.abc import Iterator

from cardc.runtime.model.marks import Chain
from cardc.runtime.model.objects import GameObject
from cardc.runtime.model.state import GameState

LONGEST_CHAIN = 500
_SHORT = 8
"""Rounds that are not worth watching."""


def rounds(game: GameState) -> Iterator[None]:
    """Drives a loop that runs without priority, and draws the game if it does not stop."""
    for _ in range(_SHORT):
        if game.over:
            return
        yield
    chain = None
    while not game.over:
        choices = len(game.choices)
        yield
        chain = _extended(game, chain, choices)


def link(game: GameState, resolved: GameObject, last_id: int, choices: int) -> None:
    """What has come onto the stack since `last_id` follows from the object that resolved."""
    if game.stack and game.stack[-1].id > last_id:
        chain = _extended(game, resolved.chain, choices)
        for obj in reversed(game.stack):
            if obj.id <= last_id:
                break
            obj.chain = chain


def _extended(game: GameState, chain: Chain | None, choices_before: int) -> Chain:
    now = tuple(max(measure, 0) for player in game.players for measure in (player.life, len(player.library)))
    made = game.choices[choices_before:]
    if chain is None or None in made:
        return Chain(1, now)
    choices = [choice for choice in made if choice]
    tried = chain.tried.union(choices) if choices else chain.tried
    if not all((question, ways, answer) in tried for question, ways, _ in choices for answer in range(ways)):
        return Chain(1, now, tried)
    lows = tuple(map(min, chain.lows, now))
    if lows != chain.lows:
        return Chain(1, lows)
    game.over = game.over or chain.length >= LONGEST_CHAIN
    return Chain(chain.length + 1, lows, tried)
