import sys

import pytest

from cardc.apps.cli.main import main

GOOD = """\
card Quiet Study {1}{U}
  Sorcery
  Draw two cards.

card Élan's Heron {W}
  Creature — Bird
  1/1
  Flying
  When this creature enters, you gain 2 life.
"""
BAD = """\
card Odd Ritual {B}
  Sorcery
  Florble two cards.
"""


@pytest.fixture
def cardc(tmp_path, monkeypatch, capsys):
    """Runs a command line in a folder that holds good.rules and bad.rules, giving (status, stdout, stderr)."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "good.rules").write_text(GOOD, encoding="utf-8")
    (tmp_path / "bad.rules").write_text(BAD, encoding="utf-8")

    def run(command, *more):
        monkeypatch.setattr(sys, "argv", ["cardc", *command.split(), *more])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run
