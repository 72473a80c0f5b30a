"""Times `game.copy()` in mid-game beside release 0.1.0's, on the same decks.

    python benchmarks/copies.py ../shared/cards/oracle-cards.json.gz OLD DECK...

OLD is a Python that has release 0.1.0 installed. Each side takes the median of five games for each pair of decks, at
priority in the second main phase of turn 12. The sides take turns, and each is given its best round. Prints one JSON
object of CPU microseconds, and exits 1 if a copy takes more than half as long as the release's.
"""

import argparse
import gc
import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

from cardc.apps.simulation import compile_decks, load_decks
from cardc.dsl.sources.load import load
from cardc.runtime.game import Game
from cardc.runtime.model.prompts import CANCEL
from cardc.runtime.model.state import Settings

MID_GAME = (12, "main2", "priority")
MOST_RATIO = 0.5
ROUNDS = 3


def mid_games(cards: Path, decks: list[Path]) -> Iterator[Game]:
    sources = load([cards])
    for pair in zip(decks[::2], decks[1::2]):
        loaded = load_decks(compile_decks(pair, sources))
        for seed in range(5):
            game, random = Game.new(loaded, seed, Settings(offer_mana_abilities=False)), Random(seed)
            while (prompt := game.waiting_for) and (game.state.turn, game.state.step, prompt.purpose) != MID_GAME:
                game.apply(random.choice([action for action in game.legal_actions() if action != CANCEL]))
            if game.waiting_for:
                yield game


def copy_and_play(game: Game) -> None:
    """A copy leaves some of its work until it is played on, which this counts."""
    other = game.copy()
    for _ in range(10):
        if other.waiting_for:
            other.apply(other.legal_actions()[0])


def microseconds(work: Callable[[Game], object], game: Game, times: int) -> float:
    start = time.process_time()
    for _ in range(times):
        work(game)
    return (time.process_time() - start) * 1e6 / times


def measure(cards: Path, decks: list[Path]) -> dict[str, float]:
    games = [*mid_games(cards, decks)]
    gc.collect()  # the card data
    works = {"copy": (Game.copy, 2000), "copy_and_ten_answers": (copy_and_play, 100)}
    return {name: statistics.median(microseconds(work, game, n) for game in games) for name, (work, n) in works.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("cards", type=Path, help="a Scryfall bulk file")
    parser.add_argument("release", help="the Python of release 0.1.0, or - to time this one alone")
    parser.add_argument("decks", type=Path, nargs="+", help="decklists")
    args = parser.parse_args()
    if args.release == "-":
        print(json.dumps(measure(args.cards, args.decks)))
        return
    pythons = {"cardc": sys.executable, "release": args.release}
    command = [__file__, args.cards, "-", *args.decks]
    rounds = [
        {side: json.loads(subprocess.check_output([python, *command])) for side, python in pythons.items()}
        for _ in range(ROUNDS)
    ]
    best = {side: {work: min(one[side][work] for one in rounds) for work in rounds[0][side]} for side in pythons}
    print(json.dumps(best, indent=2))
    sys.exit(best["cardc"]["copy"] > MOST_RATIO * best["release"]["copy"])


if __name__ == "__main__":
    main()
