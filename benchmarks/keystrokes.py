"""Times `cardc lsp` from a keystroke to its diagnostics, in a 300-card set whose definitions are in another file.

    python benchmarks/keystrokes.py ../shared/cards/oracle-cards.json.gz

The cards are a seeded sample of real ones, whether they compile or not, and one in ten is given a declared keyword.
Each also has a scenario. A real client sends the keystrokes. CPU time is the server's, read from /proc, so this needs
Linux. A keystroke is timed until its own file's diagnostics arrive; other files' follow a pause in the typing.
Prints one JSON object, in milliseconds, and exits 1 if a 95th percentile of CPU time is over 100.
"""

import argparse
import json
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from random import Random
from statistics import median, quantiles

from cardc.dsl.sources.load import load
from cardc.dsl.sources.model import CardSource

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from editor.client import Editor

CARDS, LIMIT_MS = 300, 100
KEYWORD = (
    "keyword Bloom <n>\n  When this creature enters, put <n> +1/+1 counters on another target creature you control."
)
TYPED = "Whenever another creature you control dies, each opponent loses 1 life and you gain 1 life."


def block(card: CardSource, blooms: bool) -> str:
    face = card.faces[0]
    numbers = [f"{face.power}/{face.toughness}"] * bool(face.power) + [f"Loyalty: {face.loyalty}"] * bool(face.loyalty)
    lines = [face.type_line, *numbers, *(line.text for line in face.text), *["Bloom 1"] * blooms]
    scenario = f"scenario It is held\n  A holds {card.name}\n  turn 1, end step\n  expect {card.name} in A's hand\n"
    return "\n  ".join([f"card {card.name} {face.mana_cost}", *lines]) + f"\n\n{scenario}\n"


def measure(editor: Editor, file: str, texts: Iterable[str]) -> dict[str, float]:
    def cpu_ms() -> float:
        threads = Path(f"/proc/{editor.client._server.pid}/task").iterdir()
        return sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads) / 1e6

    clocks: dict[str, Callable[[], float]] = {"cpu": cpu_ms, "wall": lambda: time.perf_counter() * 1000}
    taken: dict[str, list[float]] = {name: [] for name in clocks}
    for text in texts:
        before = {name: clock() for name, clock in clocks.items()}
        editor.write(file, text)
        for name, clock in clocks.items():
            taken[name].append(clock() - before[name])
    summaries = {"median": median, "p95": lambda times: quantiles(times, n=20, method="inclusive")[-1], "max": max}
    return {f"{name}_{kind}": round(of(times), 1) for name, times in taken.items() for kind, of in summaries.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("cards", type=Path, help="a Scryfall bulk file")
    real = [card for card in load([parser.parse_args().cards]).cards if card.layout == "normal"]
    blocks = [block(card, number % 10 == 0) for number, card in enumerate(Random(0).sample(real, CARDS - 1))]
    above, below = "".join(blocks[:150]) + "card New Card {1}{B}\n  Enchantment\n  ", "\n\n" + "".join(blocks[150:])
    with tempfile.TemporaryDirectory() as folder:
        editor = Editor(Path(folder))
        editor.write("words.rules", KEYWORD)
        failing = len(editor.write("cards.rules", above + below))
        prefixes = [TYPED[:length] for length in range(1, len(TYPED) + 1)]
        results = {
            "typing an ability": measure(editor, "cards.rules", (above + typed + below for typed in prefixes)),
            "adding lines above": measure(editor, "cards.rules", ("\n" * n + above + TYPED + below for n in range(40))),
            "typing a definition": measure(editor, "words.rules", (f"{KEYWORD}\n  {typed}" for typed in prefixes)),
        }
        editor.quit()
    print(json.dumps({"cards": CARDS, "diagnostics": failing, **results}, indent=2))
    sys.exit(int(any(result["cpu_p95"] > LIMIT_MS for result in results.values())))


if __name__ == "__main__":
    main()
