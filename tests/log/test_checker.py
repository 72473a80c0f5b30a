import itertools
import re
from pathlib import Path
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from log.conformance import CASES
from log.sample_games import RandomGame, spell_beneath_two_triggers
from log.tampering import assert_tampering_is_caught, verdicts

from cardc.runtime.log import ids
from cardc.runtime.log.checker import check, check_text, read_lines
from cardc.runtime.log.grammar import PATTERNS, Kind, parse
from cardc.runtime.log.problems import MAX_LINE_LENGTH, MAX_STACK_DEPTH, Code
from cardc.runtime.log.viewer import render

SAMPLE = spell_beneath_two_triggers().text()
OPENING = ["cardc game log, version 1\n", "Players: A, B\n", "Turn 1: A\n"]
KNOWN_LINES = sorted({line.strip() for case in CASES for line in case.text.splitlines()} - {""})


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.verdict}: {case.title}")
def test_conformance(case):
    problem = check_text(case.text)
    assert ((problem.code, problem.line) if problem else ("valid", None)) == (case.verdict, case.line), problem


def test_the_fixtures_cover_every_kind_of_line_and_problem():
    lines = [line.strip() for case in CASES if case.verdict == "valid" for line in case.text.splitlines()]
    assert {parse(line).kind for line in lines} == set(get_args(Kind))
    assert {case.verdict for case in CASES} == {"valid", *get_args(Code)} - {"limit", "encoding"}


def test_no_line_reads_two_ways():
    written = {line.strip() for game in range(20) for line in RandomGame(game).log.lines}
    for line in written.union(KNOWN_LINES):
        assert sum(bool(re.fullmatch(pattern, line)) for _, pattern in PATTERNS) <= 1, line


def test_the_example_in_the_spec_checks_and_the_spec_lists_every_code():
    spec = (Path(__file__).parents[2] / "docs" / "game-log.md").read_text(encoding="utf-8")
    assert check_text(re.search(r"```\n(cardc game log.*?)```", spec, re.DOTALL)[1]) is None
    assert [code for code in get_args(Code) if f"| `{code}` |" not in spec] == []


def test_a_mismatch_shows_the_difference():
    problem = check_text(SAMPLE.replace("3. Rootspawn Sower #10 (Ana) [kicked]", "3. Rootspawn Sower #10 (Ben)", 1))
    assert "controller, choices" in problem.message
    assert (problem.expected, problem.found) == ("Rootspawn Sower #10 (Ana) [kicked]", "Rootspawn Sower #10 (Ben)")


def test_an_invisible_character_is_named():
    assert "character 4 is the invisible U+00A0" in check_text(SAMPLE.replace("Ana passes", "Ana\xa0passes")).message


def test_a_log_cut_anywhere_is_rejected():
    header = len(OPENING[0]) - 1
    for length in range(len(SAMPLE) - 1):
        problem = check_text(SAMPLE[:length])
        assert problem.code == ("header" if 0 < length < header else "truncated"), (length, problem)


@pytest.mark.parametrize("game", range(12))
def test_any_one_change_is_caught(game):
    counts = assert_tampering_is_caught(RandomGame(game, turns=2, all_priority=game % 2).log.text())
    assert set(counts) == {"deletion", "repetition", "swap", "joining", "alteration"}


def test_without_seals_only_what_no_snapshot_repeats_can_change():
    unsealed = re.sub(r" \(seal \w+\)", "", SAMPLE)
    missed = {
        (change, parse(unsealed.split("\n")[number - 1].strip()).kind)
        for change, number, _, problem in verdicts(unsealed)
        if not problem
    }
    # Swapped with a line that says what happened, joined to the line before, or "removed by" for "countered by".
    assert missed == {
        *(("joining", kind) for kind in ("cast", "trigger", "resolves", "countered", "resolved")),
        ("swap", "cast"),
        ("swap", "resolves"),
        ("swap", "countered"),
        ("swap", "resolved"),
        ("alteration", "countered"),
    }
    with pytest.raises(AssertionError, match="not caught"):
        assert_tampering_is_caught(unsealed)


@pytest.mark.parametrize("game", range(6))
def test_a_gap_excuses_any_stretch_that_it_replaces(game):
    lines = RandomGame(game, turns=2).log.text().splitlines(keepends=True)
    for start, length in itertools.product(range(2, len(lines) - 1, 3), (0, 1, 2, 7, 30)):
        end = min(start + length, len(lines) - 1)
        if not any("leaves the game" in line for line in lines[start:end]):
            assert check([*lines[:start], 'Gap: "cut"\n', *lines[end:]]) is None, (start, end)


@pytest.mark.parametrize(
    "saved",
    [
        SAMPLE.replace("\n", "\r\n"),
        "\ufeff" + SAMPLE,
        SAMPLE.rstrip("\n"),
        SAMPLE.replace("\n", "  \n\n"),
        SAMPLE.replace("    ", "\t"),
    ],
    ids=["crlf", "bom", "no final newline", "blank lines and trailing spaces", "tabs"],
)
def test_a_log_checks_as_editors_save_it(tmp_path, saved):
    path = tmp_path / "game.log"
    path.write_bytes(saved.encode())
    assert check(read_lines(path)) is None
    assert check_text(saved) is None


def test_a_log_that_windows_saved_is_drawn_the_same(tmp_path):
    path = tmp_path / "game.log"
    path.write_text(SAMPLE, encoding="utf-8-sig", newline="\r\n")
    assert render(read_lines(path), "game") == render(SAMPLE.splitlines(keepends=True), "game")


def test_a_bad_byte_anywhere_is_reported_at_its_line(tmp_path):
    path, saved = tmp_path / "game.log", spell_beneath_two_triggers("Émigré 🐉").text().encode()
    for at in range(0, len(saved) - 1, 7):
        path.write_bytes(saved[:at] + b"\xff" + saved[at:])
        problem = check(read_lines(path))
        assert (problem.code, problem.line) == ("encoding", saved.count(b"\n", 0, at) + 1)


def test_no_pattern_is_possessive_or_atomic():
    """Python 3.11.2 matches those wrongly."""
    for _, pattern in PATTERNS:
        assert not re.search("POSSESSIVE|ATOMIC", repr(re._parser.parse(pattern))), pattern


def test_a_long_line_is_refused_without_being_read(tmp_path):
    path = tmp_path / "game.log"
    path.write_text("".join(OPENING) + "A" * 50 * MAX_LINE_LENGTH)
    assert max(map(len, read_lines(path))) == MAX_LINE_LENGTH + 1
    problem = check(read_lines(path))
    assert (problem.code, problem.line) == ("limit", 4)


def test_an_endless_log_stops_at_the_depth_limit():
    triggers = (f'A puts trigger #{id} on the stack: "Grow."\n' for id in itertools.count())
    problem = check(itertools.chain(OPENING, triggers))
    assert (problem.code, problem.line) == ("limit", len(OPENING) + MAX_STACK_DEPTH + 1)


def test_an_endless_log_stops_at_the_object_limit(monkeypatch):
    monkeypatch.setattr(ids, "MAX_OBJECTS", 50)
    problem = check(itertools.chain(OPENING, (f"A creates Elk #{id} in exile\n" for id in itertools.count())))
    assert (problem.code, problem.line) == ("limit", len(OPENING) + 51)


@settings(max_examples=4 * settings.default.max_examples)
@given(
    st.sampled_from([case.text for case in CASES]),
    st.lists(st.tuples(st.integers(0, 60), st.integers(0, 3), st.sampled_from(KNOWN_LINES) | st.text()), max_size=8),
    st.lists(st.tuples(st.integers(0, 900), st.sampled_from(["", *'#"\\ 01[]&,:\n\x00\ud800'])), max_size=1),
)
def test_any_input_gives_success_or_a_diagnostic(text, line_edits, character_edits):
    lines = text.split("\n")
    for at, removed, line in line_edits:
        lines[at : at + removed] = [line]
    text = "\n".join(lines)
    for at, characters in character_edits:
        text = text[:at] + characters + text[at + 1 :]
    lines = [f"{line}\n" for line in text.split("\n")]
    problem = check(lines)
    assert problem is None or (problem.code in get_args(Code) and 1 <= problem.line <= len(lines) and problem.found)
    assert render(lines, "fuzz").problem == problem
