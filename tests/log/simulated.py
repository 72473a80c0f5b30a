"""The logs that `cardc sim --logs` writes for the example decks."""

from functools import cache
from pathlib import Path

from cardc.apps.simulation import compile_decks, play
from cardc.dsl.sources.load import load
from cardc.runtime.policies import POLICIES

EXAMPLES = Path(__file__).parents[2] / "rules" / "examples"


@cache
def _match(players):
    return compile_decks(([EXAMPLES / "dawn.txt", EXAMPLES / "dusk.txt"] * 2)[:players], load([EXAMPLES]))


def simulated_log(seed, folder):
    """Seeds alternate between the policies. Of every ten, eight have two players, one three and one four."""
    players = {8: 3, 9: 4}.get(seed % 10, 2)
    play(_match(players), seed, POLICIES["greedy" if seed % 2 else "random"], logs=folder)
    return (folder / f"game-{seed}.log").read_text(encoding="utf-8")
