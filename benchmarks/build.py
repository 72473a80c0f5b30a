"""Times a cold one-core `cardc build` and the peer's parser on the cards that compile, in one run.

    python benchmarks/build.py ../shared/cards/oracle-cards.json.gz ../shared/tools/phase_baseline.py

Needs the `bench` extra. A first build of all the cards gives the peak memory and shows which compile. Times are CPU
seconds: cardc's cover its whole process, from start-up to the written package, and the peer's leave out start-up and
loading. Prints one JSON object, and exits 1 if cardc is under 2.5 times as fast or over its memory limit.
"""

import argparse
import gzip
import json
import os
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from typing import NamedTuple

LEAST_RATIO = 2.5
MOST_MEGABYTES = 1000


class Build(NamedTuple):
    names: set[str]
    seconds: float
    peak_megabytes: float
    median_lines: float


def build(cards: Path, folder: Path) -> Build:
    out, errors = folder / cards.stem, folder / "errors.txt"
    command = [sys.executable, "-m", "cardc", "build", str(cards), "--out", str(out)]
    # Bytecode is kept from run to run, as it is for an installed package.
    env = os.environ | {"PYTHONPYCACHEPREFIX": str(folder / "bytecode"), "PYTHONDONTWRITEBYTECODE": ""}
    with errors.open("wb") as stream:
        options = ["--keep-going", "--jobs", "1", "--no-cache"]
        with subprocess.Popen([*command, *options], env=env, stdout=stream, stderr=stream) as process:
            usage = os.wait4(process.pid, 0)[2]
    if not (index := out / "cards" / "__init__.py").exists():
        sys.exit(f"the build wrote no cards:\n{errors.read_text(encoding='utf-8')[-2000:]}")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    modules = runpy.run_path(str(index))["MODULES"]
    lines = median(index.with_name(f"{module}.py").read_bytes().count(b"\n") for module in modules.values())
    return Build(set(modules), usage.ru_utime + usage.ru_stime, peak, lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("cards", type=Path, help="a Scryfall bulk file")
    parser.add_argument("baseline", type=Path, help="phase_baseline.py")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        whole = build(args.cards, folder)
        with (gzip.open if args.cards.suffix == ".gz" else open)(args.cards, "rb") as file:
            cards = json.load(file)
        compiling = folder / "those-that-compile.json"
        compiling.write_text(json.dumps([card for card in cards if card["name"] in whole.names]), encoding="utf-8")
        ours = build(compiling, folder)
        peer = json.loads(subprocess.check_output([sys.executable, args.baseline, "parse", compiling]))
    if len(ours.names) != peer["cards"]:
        sys.exit(f"cardc built {len(ours.names)} cards, but the peer parsed {peer['cards']}")
    ratio = peer["seconds"] / ours.seconds
    figures = {
        "cards": len(cards),
        "compile": len(ours.names),
        "median_module_lines": ours.median_lines,
        "cardc_cards_per_second": round(len(ours.names) / ours.seconds),
        "phase_cards_per_second": round(peer["cards_per_second"]),
        "ratio": round(ratio, 2),
        "peak_megabytes_building_all": round(whole.peak_megabytes),
    }
    print(json.dumps(figures, indent=2))
    sys.exit(ratio < LEAST_RATIO or whole.peak_megabytes > MOST_MEGABYTES)


if __name__ == "__main__":
    main()
