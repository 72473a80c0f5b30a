"""Makes every single change to the stack events, priority lines and snapshots of simulated games' logs.

    python benchmarks/tampering.py --games 200

The changes are those of `tests/log/tampering.py`. Prints one JSON object, and exits 1 if a log does not check or a
changed one does.
"""

import argparse
import json
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from cardc.runtime.log.checker import check_text

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from log.simulated import simulated_log
from log.tampering import verdicts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=200)
    with tempfile.TemporaryDirectory() as folder:
        logs = [simulated_log(seed, Path(folder)) for seed in range(parser.parse_args().games)]
    invalid = [seed for seed, log in enumerate(logs) if check_text(log)]
    changes, missed = Counter[str](), []
    for seed, log in enumerate(logs):
        for change, number, _, problem in verdicts(log):
            changes[change] += 1
            if problem is None:
                missed.append(f"seed {seed}: {change} of line {number}")
    totals = {"games": len(logs), "lines": sum(log.count("\n") for log in logs), "invalid": invalid}
    print(json.dumps({**totals, "changes": changes, "missed": missed, "cpu_seconds": round(time.process_time())}))
    sys.exit(int(bool(invalid or missed)))


if __name__ == "__main__":
    main()
