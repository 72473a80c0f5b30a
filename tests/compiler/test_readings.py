"""Plays `readings.rules`: the ways in which a reading of card text can go wrong."""

import json
import subprocess
import sys
from pathlib import Path

RULES = Path(__file__).with_name("readings.rules")


def test_every_reading_plays_as_written():
    command = [sys.executable, "-c", "from cardc.apps.cli.main import main; main()", "test", str(RULES)]
    result = subprocess.run([*command, "--format", "json"], capture_output=True, text=True, check=False)
    scenarios = json.loads(result.stdout)["scenarios"]
    assert len(scenarios) == RULES.read_text(encoding="utf-8").count("\nscenario ")
    assert [scenario for scenario in scenarios if scenario["verdict"] != "pass"] == []
