import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from cardc.apps.loading import load_card
from cardc.compiler import batch
from cardc.compiler.build.outcome import Outcome
from cardc.compiler.compile import Compiler
from cardc.compiler.coverage import Gap, rank_gaps
from cardc.dsl.diagnostics import Code, Diagnostic, Label, Line
from cardc.dsl.sources.load import load

ROOT = Path(__file__).parents[2]


def test_check_passes(cardc):
    assert cardc("check good.rules") == (0, "2 of 2 cards compile (100.0%)\n", "")


def test_check_points_at_the_word(cardc):
    status, out, _ = cardc("check good.rules bad.rules")
    assert status == 1
    assert "  --> bad.rules:3:3\n   | Florble two cards.\n   | ^" in out
    assert out.endswith("2 of 3 cards compile (66.6%)\n")


def test_check_as_json(cardc):
    status, out, _ = cardc("check bad.rules --format json")
    report = json.loads(out)
    assert (status, report["cards"]) == (1, [{"name": "Odd Ritual", "ok": False}])
    (found,) = report["diagnostics"]
    place = {"severity": "error", "file": "bad.rules", "line": 3, "column": 3, "card": "Odd Ritual"}
    assert found.items() >= place.items()
    assert found["code"] in set(Code)


@pytest.mark.parametrize("command", ["check", "show", "coverage", "test", "build --out deck"])
def test_a_missing_file_is_status_2(cardc, command):
    status, out, err = cardc(command, "absent.rules")
    assert (status, out) == (2, "")
    assert "absent.rules" in err


def test_an_empty_folder_does_not_pass(cardc):
    Path("empty").mkdir()
    assert cardc("check empty") == (2, "", "error: no cards or declarations in empty\n")


@pytest.mark.parametrize(("view", "expected"), [("python", "CARD"), ("ast", "Draw("), ("explain", "Quiet Study")])
def test_show_one_card(cardc, view, expected):
    status, out, _ = cardc(f"show good.rules bad.rules --as {view} --format json --card", "quiet study")
    (card,) = json.loads(out)["cards"]
    assert (status, card["name"]) == (0, "Quiet Study")
    assert expected in card["text"]


def test_show_suggests_a_near_name(cardc):
    status, _, err = cardc("show good.rules --card", "Quiet Stud")
    assert (status, err) == (2, 'error: no card is named "Quiet Stud"; did you mean "Quiet Study"?\n')


def test_show_reports_a_card_that_does_not_compile(cardc):
    status, out, err = cardc("show bad.rules")
    assert (status, out) == (1, "")
    assert "bad.rules:3:3" in err


def test_coverage(cardc):
    status, out, _ = cardc("coverage good.rules bad.rules --format json")
    report = json.loads(out)
    assert (status, report["compiled"], report["total"]) == (0, 2, 3)
    assert [(gap["alone"], gap["example"]) for gap in report["gaps"]] == [(1, "Odd Ritual")]


def test_gaps_rank_by_the_cards_they_alone_hold_back():
    def card(name, *gaps):
        at = Label.whole(Line("", "x.rules", 1))
        return Outcome(name, None, tuple(Diagnostic(Code.UNSUPPORTED, "", at, gap=gap) for gap in gaps))

    cards = [card("A", "wide", "other"), card("B", "wide", "other"), card("C", "narrow", "narrow")]
    assert rank_gaps(cards) == [Gap("narrow", 1, 1, "C"), Gap("other", 0, 2, "A"), Gap("wide", 0, 2, "A")]


def test_several_processes_give_the_same_result(cardc, monkeypatch):
    monkeypatch.setattr(batch, "_CHUNK", 1)
    sources = load([Path("good.rules"), Path("bad.rules")])
    assert batch.compile_all(sources, jobs=2) == batch.compile_all(sources, jobs=1)


def test_one_process_takes_a_large_set_in_a_few_long_steps(cardc, monkeypatch):
    Path("many.rules").write_text("".join(f"card Rock {n} {{1}}\n  Artifact\n" for n in range(10)))
    sources, done = load([Path("many.rules")]), []
    at_once = batch.compile_all(sources, jobs=1)
    monkeypatch.setattr(batch, "_CHUNK", 1)
    monkeypatch.setattr(batch, "_STEPS", 3)
    assert batch.compile_all(sources, jobs=1, progress=lambda count, _: done.append(count)) == at_once
    assert done == [3, 6, 9, 10]


def test_only_a_compiled_card_loads(cardc):
    sources = load([Path("good.rules"), Path("bad.rules")])
    good, _, bad = map(Compiler(sources).compile, sources.cards)
    assert load_card(good).name == "Quiet Study"
    with pytest.raises(ValueError, match="Odd Ritual did not compile"):
        load_card(bad)


def test_an_ascii_terminal(cardc):
    command = [sys.executable, "-m", "cardc", "show", "good.rules"]
    environment = os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "ascii"}
    result = subprocess.run(command, env=environment, capture_output=True, check=False)
    assert (result.returncode, result.stderr) == (0, b"")
    assert b"lan's Heron" in result.stdout


def test_starting_loads_neither_compiler_nor_engine():
    script = "import sys, cardc.apps.cli.main; print({'pyparsing', 'jinja2', 'cardc.runtime.game'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_the_readme_example_passes(cardc):
    (example,) = re.findall(r"```rules \S+\n(.*?)```", (ROOT / "README.md").read_text(encoding="utf-8"), re.DOTALL)
    Path("readme.rules").write_text(example, encoding="utf-8")
    status, out, _ = cardc("test readme.rules --format json")
    assert (status, [each["verdict"] for each in json.loads(out)["scenarios"]]) == (0, ["pass"])


def test_every_code_is_documented():
    page = (ROOT / "docs" / "diagnostics.md").read_text(encoding="utf-8")
    assert re.findall(r"(?m)^\| (E\d+) ", page) == list(Code)
