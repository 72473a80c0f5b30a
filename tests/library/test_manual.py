"""The runtime page's examples run as printed."""

import doctest
import re
import sys
from pathlib import Path

from typer.testing import CliRunner

from cardc.apps.cli.main import app

PAGE = Path(__file__).parents[2] / "docs" / "runtime.md"


def test_the_examples_run(tmp_path, monkeypatch):
    text = PAGE.read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    Path("cards.rules").write_text(re.search(r"(?s)```rules cards.rules\n(.*?)```", text)[1], encoding="utf-8")
    command, printed = re.search(r"\$ cardc (.*)\n(.*\n)", text).groups()
    assert CliRunner().invoke(app, command.split()).output == printed
    try:
        failed, attempted = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    finally:
        for name in [name for name in sys.modules if name.partition(".")[0] == "built"]:
            del sys.modules[name]
    assert (failed, attempted > 20) == (0, True)
