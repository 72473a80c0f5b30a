import pytest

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
def cardc(command_line, tmp_path):
    """The command line, in a folder that holds good.rules and bad.rules."""
    (tmp_path / "good.rules").write_text(GOOD, encoding="utf-8")
    (tmp_path / "bad.rules").write_text(BAD, encoding="utf-8")
    return command_line
