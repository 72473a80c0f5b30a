"""Times a cold one-core `cardc build` and the peer's parser on the same cards, in one run.

    python benchmarks/build.py ../shared/cards/oracle-cards.json.gz ../shared/tools/phase_baseline.py

Needs the `bench` extra. Both figures are CPU seconds. cardc's cover its whole process, from start-up to the written
package; the peer's leave out start-up and loading. Prints one JSON object, and exits 1 unless cardc is ahead.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

CARDC = [sys.executable, "-m", "cardc.apps.cli.main"]


def children_cpu_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system


def time_cardc(cards: Path) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        command = [*CARDC, "build", str(cards), "--out", folder, "--keep-going", "--jobs", "1", "--no-cache"]
        cpu, wall = children_cpu_seconds(), time.perf_counter()
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        cpu, wall = children_cpu_seconds() - cpu, time.perf_counter() - wall
        compiled = len(list(Path(folder).glob("cards/[!_]*.py")))
    if not compiled:
        sys.exit(f"the build wrote no cards:\n{result.stderr[-2000:]}")
    total = json.loads(subprocess.check_output([*CARDC, "coverage", str(cards), "--format", "json"]))["total"]
    return {
        "cards": total,
        "compiled": compiled,
        "seconds": cpu,
        "wall_seconds": wall,
        "cards_per_second": total / cpu,
        # Refusing a card is cheaper than compiling it, so this charges the whole run to the cards that compiled.
        "compiled_per_second": compiled / cpu,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("cards", type=Path, help="a Scryfall bulk file")
    parser.add_argument("baseline", type=Path, help="phase_baseline.py")
    parser.add_argument("--every", default="1", metavar="N", help="time the peer on every Nth card only")
    args = parser.parse_args()
    ours = time_cardc(args.cards)
    peer = json.loads(
        subprocess.check_output([sys.executable, args.baseline, "parse", args.cards, "--every", args.every])
    )
    ratio = ours["cards_per_second"] / peer["cards_per_second"]
    print(json.dumps({"cardc": ours, "phase": peer, "ratio": ratio}, indent=2))
    sys.exit(0 if ratio > 1 else 1)


if __name__ == "__main__":
    main()
