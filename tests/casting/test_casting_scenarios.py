"""The scenarios beside this file pass."""

from pathlib import Path

from typer.testing import CliRunner

from cardc.apps.cli.main import app


def test_the_scenarios_pass():
    here = Path(__file__).parent
    result = CliRunner().invoke(app, ["test", str(here), *map(str, sorted(here.glob("*.jsonl")))])
    assert result.exit_code == 0, result.output
