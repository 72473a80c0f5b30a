"""The IR as text. The cases are in `listings.txt`."""

import re
from pathlib import Path
from textwrap import indent

import pytest

from cardc.compiler.ir.listing import listing

DATA = Path(__file__).with_name("listings.txt").read_text(encoding="utf-8")
CASES = {title: rest for title, *rest in re.findall(r"(?m)^\[(.*)\]\n(.*)\n((?:.+\n)+)", DATA)}
HERON = """\
card Reed Heron {W}
  Creature — Bird
  1/1
  Flying
  When this creature enters, you gain 2 life.
"""


def test_every_case_is_read():
    assert len(CASES) == DATA.count("\n\n") > 0


@pytest.mark.parametrize("title", CASES)
def test_an_ability_lists_as(compile_text, title):
    text, expected = CASES[title]
    heading = f"card Trial\n\nface Trial: {{G}}, Creature — Bear, 2/2\n\n  # {text}\n"
    assert listing(compile_text(text).ir) + "\n" == heading + indent(expected, "  ")


def test_show_prints_the_ir(command_line):
    Path("heron.rules").write_text(HERON, encoding="utf-8")
    status, printed, _ = command_line("show heron.rules --as ir")
    assert status == 0
    assert printed.split("\n") == [
        "card Reed Heron",
        "",
        "face Reed Heron: {W}, Creature — Bird, 1/1",
        "",
        "  # Flying",
        "  RulesKeyword('flying')",
        "",
        "  # When this creature enters, you gain 2 life.",
        "  Triggered(event: Enters(This), body: Instructions(effect: GainLife(2)))",
        "",
    ]


def test_show_prints_no_ir_for_a_refused_card(command_line):
    Path("heron.rules").write_text(HERON.replace("you gain 2 life", "that player draws a card"), encoding="utf-8")
    status, printed, errors = command_line("show heron.rules --as ir")
    assert (status, printed) == (1, "")
    assert "E301" in errors
