"""Times `cardc check` of a set in one rule file: cold, after a one-card edit, and at ten times the size.

    python benchmarks/check.py ../shared/cards/oracle-cards.json.gz

The set is a seeded sample of the cards, whether or not they compile. Figures are the median CPU seconds of the whole
process. Prints one JSON object, and exits 1 if a figure is over its limit.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

from cardc.dsl.sources.load import load
from cardc.dsl.sources.model import FaceSource

CARDS = 300
LIMITS = {"cold": 1.5, "after_edit": 0.5, "growth_at_ten_times": 10}


def block(face: FaceSource) -> str:
    size = [f"{face.power}/{face.toughness}"] if face.power else []
    loyalty = [f"Loyalty: {face.loyalty}"] if face.loyalty else []
    lines = [face.type_line, *size, *loyalty, *(line.text for line in face.text)]
    return f"card {face.name} {face.mana_cost}\n" + "".join(f"  {line}\n" for line in lines)


def check(text: str, folder: Path, cache: str) -> float:
    (folder / "set.rules").write_text(text, encoding="utf-8")
    command = [sys.executable, "-m", "cardc", "check", str(folder / "set.rules"), "--jobs", "1"]
    # Bytecode is kept from run to run, as it is for an installed package.
    own = {"XDG_CACHE_HOME": str(folder / cache), "PYTHONPYCACHEPREFIX": str(folder), "PYTHONDONTWRITEBYTECODE": ""}
    before = os.times()
    result = subprocess.run(command, env=os.environ | own, capture_output=True, check=False)
    after = os.times()
    if b"cards compile" not in result.stdout:
        sys.exit(result.stderr.decode())
    return after.children_user + after.children_system - before.children_user - before.children_system


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("cards", type=Path, help="card data with at least 3,000 cards")
    parser.add_argument("--runs", type=int, default=5, metavar="N")
    args = parser.parse_args()
    faces = [card.faces[0] for card in load([args.cards]).cards if card.layout == "normal"]
    blocks = [block(face) for face in Random(0).sample(faces, 10 * CARDS)]
    times: dict[str, list[float]] = {"cold": [], "after_edit": [], "unchanged": [], "cold_at_ten_times": []}
    with tempfile.TemporaryDirectory() as folder:
        check("\n".join(blocks[:CARDS]), Path(folder), "first")
        for run in range(args.runs):
            # The edit adds a line to the first card, so that every other card moves.
            first = "card Edited {W}\n  Creature — Bird\n  1/1\n"
            edited = f"{first}  When this creature enters, you gain {run + 1} life.\n"
            for name, head in (("cold", first), ("after_edit", edited), ("unchanged", edited)):
                times[name].append(check("\n".join([head, *blocks[: CARDS - 1]]), Path(folder), f"cache{run}"))
            times["cold_at_ten_times"].append(check("\n".join(blocks), Path(folder), f"large{run}"))
    figures = {name: round(statistics.median(seconds), 2) for name, seconds in times.items()}
    figures["growth_at_ten_times"] = round(figures["cold_at_ten_times"] / figures["cold"], 1)
    print(json.dumps(figures, indent=2))
    sys.exit(any(figures[name] > limit for name, limit in LIMITS.items()))


if __name__ == "__main__":
    main()
