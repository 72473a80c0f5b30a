"""The scenarios that showed the first release playing wrong pass."""

from typer.testing import CliRunner

from cardc.apps.cli.main import app


def test_each_file_of_scenarios_passes(shared):
    files = sorted((shared / "faults" / "play").glob("*.rules"))
    results = {file.name: CliRunner().invoke(app, ["test", str(file)]) for file in files}  # their cards' names clash
    assert results
    assert {name: result.output for name, result in results.items() if result.exit_code} == {}
