"""Logs of whole games. `benchmarks/tampering.py` tampers with all 200."""

from pathlib import Path

import pytest
from log.simulated import simulated_log
from log.tampering import assert_tampering_is_caught

from cardc.runtime.log.checker import check, check_text, read_lines


def test_the_logs_of_200_games_check(tmp_path):
    logs = [simulated_log(seed, tmp_path) for seed in range(200)]
    assert [(seed, problem) for seed, log in enumerate(logs) if (problem := check_text(log))] == []
    assert all(log.splitlines()[-1].startswith("Game over") for log in logs)
    for line in ("is countered by", "all its targets are illegal", "leaves the game", "[kicked]", "[mode 2]"):
        assert any(line in log for log in logs), line


@pytest.mark.parametrize("seed", [0, 1])
def test_any_one_change_to_a_games_stack_is_caught(tmp_path, seed):
    counts = assert_tampering_is_caught(simulated_log(seed, tmp_path))
    assert set(counts) == {"deletion", "repetition", "swap", "joining", "alteration"}


def test_a_stored_log_of_version_1_still_checks():
    assert check(read_lines(Path(__file__).with_name("fixtures") / "version-1.log")) is None
