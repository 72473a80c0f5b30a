"""The part of a log to print beside a failure."""

from cardc.runtime.log.grammar import parse
from cardc.runtime.log.replay import STACK_KINDS

MOST_LINES = 60
_PLAYS = STACK_KINDS | {"action", "combat"}


def last_stretch(log: str) -> list[str]:
    """From the last turn in which anything was played, or from the start if there is none, to the end."""
    lines = [line for line in log.split("\n")[2:] if line]
    start = turn = 0
    for index, text in enumerate(lines):
        if line := parse(text.strip()):
            turn = index if line.kind == "turn" else turn
            start = turn if line.kind in _PLAYS else start
    left_out = max(len(lines) - start - MOST_LINES, 0)
    return [f"({left_out:,} earlier lines)"] * bool(left_out) + lines[start + left_out :]
