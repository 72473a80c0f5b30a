"""Shows that checking a log takes time in proportion to its size, and does not hold it in memory.

    python benchmarks/log_check.py

Each log is written to a file, and checked by `cardc log check` in a new process. Long logs repeat one turn with new ids,
and deep ones build a stack and resolve it. Needs Linux. Prints one JSON object a log, and exits 1 if the time for a
byte more than doubles between the smallest and largest of a kind.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from cardc.runtime.log.writer import LogWriter, Ref

# A child's peak memory would otherwise start from this process's.
CHECK = """
import re, sys, time
from pathlib import Path
from cardc.apps.cli.main import app
from cardc.runtime.log.grammar import parse
parse("")
start = time.process_time()
assert app(["log", "check", sys.argv[1]], standalone_mode=False) == 0
print(time.process_time() - start, re.search(r"VmHWM:\\s*(\\d+)", Path("/proc/self/status").read_text())[1])
"""
SHAPES = {"long": [(400, 3), (4_000, 3), (40_000, 3)], "deep": [(1, 100), (1, 316), (1, 1_000)]}


def written(turns: int, depth: int) -> str:
    log = LogWriter(["Ana", "Ben"])
    for turn in range(1, turns + 1):
        log.turn(turn, "Ana")
        log.step("main1")
        ids = range(turn * depth, (turn + 1) * depth)
        for id in ids:
            log.cast("Ana", Ref(id, "Spark"), targets=["Ben"])
        for id in reversed(ids):
            log.passes("Ana")
            log.passes("Ben")
            log.resolving(id)
            log.damage(Ref(id, "Spark"), "Ben", 1)
            log.resolved()
    log.game_over("Ana")
    return log.text()


def measure(turns: int, depth: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "game.log")).write_text(text := written(turns, depth), encoding="utf-8")
        seconds, kilobytes = map(float, subprocess.check_output([sys.executable, "-c", CHECK, path]).split()[-2:])
    return {
        "turns": turns,
        "depth": depth,
        "lines": text.count("\n"),
        "file_mb": round(len(text) / 1e6, 1),
        "cpu_seconds": round(seconds, 2),
        "seconds_per_mb": round(seconds / len(text) * 1e6, 3),
        "peak_mb": round(kilobytes / 1000),
    }


def main() -> None:
    linear = True
    for sizes in SHAPES.values():
        results = [measure(*size) for size in sizes]
        print(*map(json.dumps, results), sep="\n")
        linear = linear and results[-1]["seconds_per_mb"] <= 2 * results[0]["seconds_per_mb"]
    sys.exit(0 if linear else 1)


if __name__ == "__main__":
    main()
