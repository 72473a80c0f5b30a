import json

import pytest
from log.sample_games import spell_beneath_two_triggers
from typer.testing import CliRunner

from cardc.apps.cli.log import app
from cardc.dsl.diagnostics import InputError
from cardc.runtime.log import viewer

SAMPLE = spell_beneath_two_triggers().text()


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "good.log").write_text(SAMPLE)
    (tmp_path / "bad.log").write_text(SAMPLE.replace("    Ana passes\n", "", 1))
    (tmp_path / "wide.log").write_text(SAMPLE, encoding="utf-16")
    (tmp_path / "deck.txt").write_text("4 Forest\x1b[2J\n")
    return lambda command: CliRunner().invoke(app, command.split(), catch_exceptions=False)


def test_valid_logs(run):
    result = run("check good.log good.log")
    assert (result.exit_code, result.stdout) == (0, "2 of 2 logs valid\n")


@pytest.mark.parametrize("output", ["text", "json"])
def test_a_ci_runner_obeys_nothing_in_a_log_or_its_name(run, tmp_path, output):
    (tmp_path / "##[a].log").write_text("cardc game log, version 1\n###[error]x ##vso[task.complete]\n")
    printed = run(f"check ##[a].log --format {output}").stdout
    assert "[error]x" in printed
    assert "##[" not in printed and "##vso[" not in printed


def test_a_problem_has_its_line_and_difference(run):
    result = run("check bad.log good.log")
    assert result.exit_code == 1
    assert result.stdout.splitlines() == [
        "bad.log:23: error[missing-priority]: Ana has priority and has neither passed nor acted",
        "  expected: Ana passes",
        "     found: Ben has priority",
        "1 of 2 logs valid",
    ]


@pytest.mark.parametrize(("file", "cause"), [("none.log", "No such file"), (".", "")])
def test_unreadable_input(run, file, cause):
    for command in (f"check {file} bad.log", f"view {file} --out page.html"):
        result = run(command)
        assert result.exit_code == 2
        assert f"{file}: " in result.stderr and cause in result.stderr


def test_a_log_in_another_encoding_is_told_how_to_be_saved(run):
    result = run("check wide.log")
    assert result.exit_code == 1
    assert "wide.log:1: error[encoding]: character 1 is the byte FF, which is not UTF-8; save" in result.stdout


@pytest.mark.parametrize(
    ("rest", "code"), [(b"\xe9 passes\nAna passes\n", "encoding"), ("é".encode()[:1], "truncated")]
)
def test_a_bad_byte_or_a_cut_character_has_a_line_and_a_page(run, tmp_path, rest, code):
    (tmp_path / "hurt.log").write_bytes("".join(SAMPLE.splitlines(keepends=True)[:21]).encode() + b"Ren" + rest)
    for command in ("check hurt.log", "view hurt.log --out hurt.html"):
        result = run(command)
        assert result.exit_code == 1
        assert f"hurt.log:22: error[{code}]" in result.stdout and "found: Ren\ufffd" in result.stdout
    assert "Rootspawn Sower" in (tmp_path / "hurt.html").read_text(encoding="utf-8")
    (diagnostic,) = json.loads(run("check hurt.log --format json").stdout)["diagnostics"]
    assert (diagnostic["line"], diagnostic["found"][:4]) == (22, "Ren\ufffd")


def test_json(run):
    report = json.loads(run("check good.log bad.log none.log --format json").stdout)
    assert [log["ok"] for log in report["logs"]] == [True, False, False]
    assert [(found["file"], found["code"], found.get("line")) for found in report["diagnostics"]] == [
        ("bad.log", "missing-priority", 23),
        ("none.log", "unreadable", None),
    ]


def test_control_characters_do_not_reach_the_terminal(run):
    assert "found: 4 Forest\ufffd[2J" in run("check deck.txt").stdout


@pytest.mark.parametrize(
    ("file", "status", "drawn"), [("good.log", 0, True), ("bad.log", 1, True), ("deck.txt", 1, False)]
)
def test_view(run, tmp_path, file, status, drawn):
    assert run(f"view {file} --out pages/game.html").exit_code == status
    assert (tmp_path / "pages" / "game.html").exists() == drawn


def test_view_never_overwrites_the_log(run, tmp_path):
    with pytest.raises(InputError, match="left as it is"):
        run("view good.log --out ./good.log")
    assert (tmp_path / "good.log").read_text() == SAMPLE


def test_view_refuses_a_log_past_its_limit(run, monkeypatch):
    monkeypatch.setattr(viewer, "MAX_VIEWED_LINES", 10)
    result = run("view good.log --out page.html")
    assert result.exit_code == 2
    assert "up to 10 lines" in result.stderr
