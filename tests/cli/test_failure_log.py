"""`cardc test` shows what led up to a failure."""

from pathlib import Path

from cardc.runtime.log.excerpt import MOST_LINES

SCENARIO = """
scenario Wrong
  A controls 3 Plains
  A holds {herons} Élan's Heron
  turn 1, first main phase
    A casts Élan's Heron
  turn 3, first main phase
{casts}  turn 4, end step
  expect A at {life} life
"""


def shown(cardc, life, herons=2):
    casts = "    A casts Élan's Heron\n" * (herons - 1)
    Path("wrong.rules").write_text(SCENARIO.format(herons=herons, casts=casts, life=life), encoding="utf-8")
    status, out, _ = cardc("test good.rules wrong.rules")
    return status, [line.partition("| ")[2].strip() for line in out.splitlines() if line.lstrip().startswith("|")]


def test_the_log_runs_from_the_last_turn_with_a_play(cardc):
    status, lines = shown(cardc, life=99)
    assert (status, lines[0], lines[-1]) == (1, "Turn 3: A", 'Game stopped: "the scenario fails here"')
    assert "A gains 2 life (now 24)" in lines and "A gains 2 life (now 22)" not in lines


def test_a_long_stretch_keeps_its_end(cardc):
    _, lines = shown(cardc, life=99, herons=4)
    assert len(lines) == MOST_LINES + 1 and lines[0].endswith("earlier lines)")
    assert "A gains 2 life (now 28)" in lines


def test_a_pass_shows_no_log(cardc):
    assert shown(cardc, life=24) == (0, [])
