"""A loop of mandatory actions is a draw (CR 104.4b, 732.4).

No program can tell every endless loop from a long one, so a loop is a chain of `LONGEST_CHAIN` links in which nobody
had a choice, and nobody's life total or library fell lower than it had been earlier in the chain.
"""

from collections.abc import Iterator
from typing import NamedTuple

from cardc.runtime.model.objects import GameObject
from cardc.runtime.model.state import GameState

LONGEST_CHAIN = 500
_SHORT = 8
"""Rounds that are not worth watching."""


class _Chain(NamedTuple):
    length: int
    lows: tuple[int, ...]


def rounds(game: GameState) -> Iterator[None]:
    """Drives a loop that runs without priority, and draws the game if it does not stop."""
    for _ in range(_SHORT):
        if game.over:
            return
        yield
    chain = None
    while not game.over:
        choices = game.choices_made
        yield
        chain = _extended(game, chain, choices)


def link(game: GameState, resolved: GameObject, last_id: int, choices: int) -> None:
    """What has come onto the stack since `last_id` follows from the object that resolved."""
    if game.stack and game.stack[-1].id > last_id:
        chain = _extended(game, resolved.notes.get("chain"), choices)
        for obj in reversed(game.stack):
            if obj.id <= last_id:
                break
            obj.notes["chain"] = chain


def _extended(game: GameState, chain: _Chain | None, choices_before: int) -> _Chain:
    now = tuple(max(measure, 0) for player in game.players for measure in (player.life, len(player.library)))
    if chain is None or game.choices_made != choices_before:
        return _Chain(1, now)
    lows = tuple(map(min, chain.lows, now))
    if lows != chain.lows:
        return _Chain(1, lows)
    game.over = game.over or chain.length >= LONGEST_CHAIN
    return _Chain(chain.length + 1, lows)
