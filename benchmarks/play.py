"""Times `cardc sim --policy random --jobs 1` beside release 0.1.0's and the peer's random play, on the same decks.

    python benchmarks/play.py ../shared/cards/oracle-cards.json.gz ../shared/tools/phase_baseline.py OLD DECK...

Needs the `bench` extra, and OLD is a Python that has release 0.1.0 installed. The seed pairs off the decks. Loading is
left out everywhere; cardc's times are by the clock and the peer's is CPU time. Prints one JSON object, and exits 1 if
the geometric mean of either ratio is under what is required.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path
from random import Random
from statistics import geometric_mean

REQUIRED = {"release": 2, "phase": 140}


def run(*command: object) -> dict:
    return json.loads(subprocess.check_output([*map(str, command)]))


def turns_a_second(python: Path, args: argparse.Namespace, decks: tuple[Path, Path]) -> float:
    options = ("--games", args.games, "--seed", args.seed, "--policy", "random", "--jobs", 1, "--format", "json")
    played = run(python.with_name("cardc"), "sim", *decks, "--cards", args.cards, *options)
    return sum(game["turns"] for game in played["games"]) / played["play_seconds"]


def compare(args: argparse.Namespace, decks: tuple[Path, Path]) -> dict:
    peer = run(sys.executable, args.baseline, "play", args.cards, *decks, "--games", args.peer_games)
    return {
        "decks": [deck.stem for deck in decks],
        "cardc": round(turns_a_second(Path(sys.executable), args, decks)),
        "release": round(turns_a_second(args.release, args, decks)),
        "phase": round(peer["turns_per_second"], 1),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("cards", type=Path, help="a Scryfall bulk file")
    parser.add_argument("baseline", type=Path, help="phase_baseline.py")
    parser.add_argument("release", type=Path, help="the Python of release 0.1.0")
    parser.add_argument("decks", type=Path, nargs="+", help="decklists")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--peer-games", type=int, default=5)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    decks = sorted(args.decks)
    Random(args.seed).shuffle(decks)
    pairings = [compare(args, pair) for pair in zip(decks[::2], decks[1::2])]
    ratios = {other: geometric_mean(each["cardc"] / each[other] for each in pairings) for other in REQUIRED}
    print(json.dumps({"turns_per_second": pairings, "ratios": ratios}, indent=2))
    sys.exit(any(ratios[other] < least for other, least in REQUIRED.items()))


if __name__ == "__main__":
    main()
