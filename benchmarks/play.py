"""Times `cardc sim --policy random --jobs 1` and the peer's random play on the same decks, in one run.

    python benchmarks/play.py ../shared/cards/oracle-cards.json.gz ../shared/tools/phase_baseline.py ../shared/decks/pauper

Needs the `bench` extra. The seed pairs off the folder's decks. Loading is left out on both sides; cardc's time is by
the clock and the peer's is CPU time. Prints one JSON object, and exits 1 if a pairing is under the required ratio.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path
from random import Random

REQUIRED = 20


def run(*command: object) -> dict:
    return json.loads(subprocess.check_output([sys.executable, *map(str, command)]))


def compare(args: argparse.Namespace, decks: tuple[Path, Path]) -> dict:
    options = ("--games", args.games, "--seed", args.seed, "--policy", "random", "--jobs", 1, "--format", "json")
    played = run("-m", "cardc", "sim", *decks, "--cards", args.cards, *options)
    ours = sum(game["turns"] for game in played["games"]) / played["play_seconds"]
    peer = run(args.baseline, "play", args.cards, *decks, "--games", args.peer_games)["turns_per_second"]
    return {"decks": [deck.stem for deck in decks], "cardc": round(ours), "phase": round(peer, 1), "ratio": ours / peer}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("cards", type=Path, help="a Scryfall bulk file")
    parser.add_argument("baseline", type=Path, help="phase_baseline.py")
    parser.add_argument("decks", type=Path, help="a folder of decklists")
    parser.add_argument("--games", type=int, default=60)
    parser.add_argument("--peer-games", type=int, default=5)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    decks = sorted(args.decks.glob("*.txt"))
    Random(args.seed).shuffle(decks)
    pairings = [compare(args, pair) for pair in zip(decks[::2], decks[1::2])]
    print(json.dumps({"turns_per_second": pairings}, indent=2))
    sys.exit(any(pairing["ratio"] < REQUIRED for pairing in pairings))


if __name__ == "__main__":
    main()
