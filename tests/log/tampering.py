"""Applies every small change to a log's stack events, priority lines and snapshots, and expects each to be caught."""

import pickle
import re
from collections import Counter

from cardc.runtime.log.checker import Checker, check_text
from cardc.runtime.log.grammar import parse
from cardc.runtime.log.replay import STACK_KINDS
from cardc.runtime.log.tokens import JOINER, PLAYER, split

_REASONS = [
    "resolves",
    "has resolved",
    "finishes resolving",
    "does not resolve: all its targets are illegal",
    "is removed: its condition is false",
    "is removed: it has no legal choices",
]


def assert_tampering_is_caught(text):
    """Returns how many changed logs were rejected, by kind of change."""
    assert check_text(text) is None, check_text(text)
    counts = Counter()
    for change, number, edited, problem in verdicts(text):
        assert problem, f"not caught: {change} of line {number}, giving {edited!r}"
        counts[change] += 1
    return counts


def verdicts(text):
    """For each change: its kind, its line number, the lines that it put there, and the checker's problem or None."""
    lines = [f"{line.strip()}\n" for line in text.split("\n")[:-1]]
    parsed = [parse(line.strip()) for line in lines]
    players = split(PLAYER, parsed[1].fields["players"])
    indexes = _indexes_to_change(parsed)
    checker, checked = Checker(), 0
    for index, following in zip(indexes, [*indexes[1:], None], strict=False):
        # Each changed log is checked from a saved state, since the lines before the change are the same.
        start = index - 1
        _drain(checker, lines[checked:start])
        checked, saved = start, pickle.dumps(checker)
        for change, edited, end in _changes(lines, index, following, parsed[index], players):
            if edited != lines[start:end]:
                resumed = pickle.loads(saved)
                _drain(resumed, edited)
                if not resumed.problem:
                    _drain(resumed, (lines[rest] for rest in range(end, len(lines))))
                yield change, index + 1, edited, resumed.finish()


def _drain(checker, lines):
    for _ in checker.follow(lines):
        pass


def _indexes_to_change(parsed):
    """Every stack event and snapshot line, and the priority lines that are required."""
    indexes, non_empty = [], False
    for index, line in enumerate(parsed):
        if line and line.kind == "snapshot":
            non_empty = "empty" not in line.fields
        if line and (
            line.kind in {*STACK_KINDS, "snapshot", "entry"} or (non_empty and line.kind in ("priority", "pass"))
        ):
            indexes.append(index)
    return indexes


def _changes(lines, index, following, line, players):
    """Each change as the lines that replace `lines[index - 1 : end]`."""
    before, this, after = lines[index - 1 : index + 2]
    yield "deletion", [before], index + 1
    if line.kind == "snapshot":
        return
    yield "repetition", [before, this, this], index + 1
    if before.strip():
        yield "swap", [this, before], index + 1
    if after.strip():
        yield "swap", [before, after, this], index + 2
    if following and following > index + 1:
        yield "swap", [before, lines[following], *lines[index + 1 : following], this], following + 1
    yield "joining", [before, this.removeprefix(JOINER) if line.joined else JOINER + this], index + 1
    for altered in _alterations(line, players):
        yield "alteration", [before, f"{altered}\n"], index + 1


def _alterations(line, players):
    """Changes to each part of the line, most of them leaving it well formed."""
    text, fields = line.text, line.fields
    for number in re.finditer(r"\d+", text):
        for other in (int(number[0]) + 1, abs(int(number[0]) - 1)):
            yield f"{text[: number.start()]}{other}{text[number.end() :]}"
    for word in re.finditer(r"[A-Z][a-z]+", text):
        yield f"{text[: word.end()]}s{text[word.end() :]}"
    for player in line.players:
        for mention in re.finditer(rf"(?<!\w){re.escape(player)}(?!\w)", text):
            yield from (text[: mention.start()] + other + text[mention.end() :] for other in players)
    if "text" in fields:
        yield text.replace(fields["text"], '"Do something else."')
    if "choices" in fields:
        yield text.replace(f" [{fields['choices']}]", "")
    if "targets" in fields:
        yield text.removesuffix(f" targeting {fields['targets']}")
        yield f"{text} & {players[0]}"
    elif line.kind in ("cast", "activate", "trigger", "copy", "entry"):
        yield f"{text} [overloaded]"
        yield f"{text} targeting {players[0]}"
    if line.kind in STACK_KINDS and text.removeprefix(JOINER).startswith(fields["label"]):
        yield from (f"{JOINER * line.joined}{fields['label']} {reason}" for reason in _REASONS)
    if "cause" in fields:
        yield text.replace(" is countered by ", " is removed by ")
        yield text.replace(" is removed by ", " is countered by ")
