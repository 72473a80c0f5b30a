"""Times commands on files of the size and shape of Scryfall's and MTGJSON's full downloads.

    python benchmarks/downloads.py ../shared/cards/oracle-cards.json.gz ../shared/samples

Each card's fields are put into a whole record from the samples, and printed several times. Every command is run twice,
with a cache that starts empty. Prints a table of CPU seconds and peak memory.
"""

import argparse
import gzip
import itertools
import json
import lzma
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

Record = dict[str, Any]
PRINTINGS = 4
SET_SIZE = 130
_MTGJSON_NAMES = {
    "mana_cost": "manaCost",
    "type_line": "type",
    "oracle_text": "text",
    "color_indicator": "colorIndicator",
}
_PRINTED = (
    *_MTGJSON_NAMES,
    *_MTGJSON_NAMES.values(),
    "power",
    "toughness",
    "loyalty",
    "defense",
    "card_faces",
    "faceName",
)


def blanks(records: list[Record]) -> Iterator[Record]:
    return itertools.cycle([{key: value for key, value in one.items() if key not in _PRINTED} for one in records])


def scryfall(cards: list[Record], samples: Path) -> Iterator[str]:
    templates = blanks(json.loads((samples / "scryfall" / "dgm.json").read_bytes()))
    return (json.dumps(next(templates) | card, ensure_ascii=False) + "\n" for card in cards)


def mtgjson(cards: list[Record], samples: Path) -> Iterator[str]:
    whole = json.loads((samples / "mtgjson" / "ECL.json").read_bytes())["data"]
    templates = blanks(whole["cards"])
    yield '{"meta": {}, "data": {'
    for start in range(0, len(cards), SET_SIZE):
        records = [
            next(templates)
            | {_MTGJSON_NAMES.get(key, key): value for key, value in (card | face).items() if key != "card_faces"}
            | {"name": card["name"], "faceName": face["name"]}
            for card in cards[start : start + SET_SIZE]
            for face in card.get("card_faces", [card])
        ]
        records = [{key: value for key, value in one.items() if key != "object"} for one in records]
        yield f'{"," * bool(start)}"S{start}": {json.dumps(whole | {"cards": records}, ensure_ascii=False)}'
    yield "}}"


def save(path: Path, pieces: Iterable[str]) -> int:
    with lzma.open(path, "wb", preset=0) if path.suffix == ".xz" else gzip.open(path, "wb", 1) as file:
        return sum(file.write(piece.encode()) for piece in pieces)


def cost(arguments: list[str], folder: Path) -> str:
    env = os.environ | {"XDG_CACHE_HOME": str(folder / "cache")}
    with subprocess.Popen([sys.executable, "-m", "cardc", *arguments], env=env, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"cardc {' '.join(arguments)} failed")
    return f"{usage.ru_utime + usage.ru_stime:.2f} s, {usage.ru_maxrss / 1000:.0f} MB"


def write_files(cards_file: Path, samples: Path, folder: Path) -> None:
    cards = json.loads(gzip.decompress(cards_file.read_bytes()))
    sizes = {
        "oracle-cards.jsonl.gz": scryfall(cards, samples),
        "default-cards.jsonl.gz": scryfall(cards * PRINTINGS, samples),
        "AllPrintings.json.xz": mtgjson(cards * PRINTINGS, samples),
    }
    (folder / "sizes.json").write_text(json.dumps({name: save(folder / name, text) for name, text in sizes.items()}))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("cards", type=Path, help="a gzipped Scryfall bulk file")
    parser.add_argument("samples", type=Path, help="the folder of sample sets")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="write the files here, or use those that are")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = args.keep or Path(name)
        if not (folder / "sizes.json").exists():
            with ProcessPoolExecutor(1) as pool:  # a child's peak memory would count this process's
                pool.submit(write_files, args.cards, args.samples, folder).result()
        print("| File | MB unpacked | Command | First | Second |\n|---|--:|---|--:|--:|")
        for file, size in json.loads((folder / "sizes.json").read_text()).items():
            for command in (["show", "--card", "Forest"], ["coverage", "--jobs", "1"]):
                with tempfile.TemporaryDirectory() as cache:
                    costs = [cost([*command, str(folder / file)], Path(cache)) for _ in range(2)]
                print(f"| `{file}` | {size / 1e6:.0f} | `{command[0]}` | {' | '.join(costs)} |", flush=True)


if __name__ == "__main__":
    main()
