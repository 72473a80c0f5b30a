"""The scenarios that play each mechanic also show that the recorder can log it."""

from pathlib import Path

import pytest

from cardc.apps.scenarios import Suite
from cardc.runtime.log.checker import check_text

FAMILIES = sorted((Path(__file__).parents[1] / "families").glob("*.rules"))


@pytest.mark.parametrize("file", FAMILIES, ids=lambda file: file.stem)
def test_every_scenario_leaves_a_valid_log(file):
    suite = Suite.read([file])
    assert suite.scenarios
    for scenario in suite.scenarios:
        assert suite.run(scenario) == ("pass", "")
        log = suite.log(scenario)
        assert check_text(log) is None, scenario.id
        assert "the scenario fails" not in log, scenario.id
