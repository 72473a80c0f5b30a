"""Each family of constructs plays out as its scenarios expect."""

from pathlib import Path

import pytest
from typer.testing import CliRunner

from cardc.apps.cli.main import app


@pytest.mark.parametrize("path", sorted(Path(__file__).parent.glob("*.rules")), ids=lambda path: path.stem)
def test_scenarios_pass(path: Path) -> None:
    count = sum(line.startswith("scenario ") for line in path.read_text(encoding="utf-8").splitlines())
    result = CliRunner().invoke(app, ["test", str(path)])
    assert f"{count} pass, 0 loose, 0 fail, 0 unsupported" in result.output
    assert result.exit_code == 0
