"""A stranger's pull request can hold links, odd folders and scenarios that would never end."""

import json
import os
from itertools import count
from pathlib import Path

import pytest

from cardc.apps import allowance
from cardc.compiler.build.pools import process_pool
from cardc.dsl.diagnostics import InputError
from cardc.dsl.sources import limits

EXAMPLES = Path(__file__).parents[2] / "rules" / "examples"


@pytest.fixture
def outside(tmp_path_factory):
    folder = tmp_path_factory.mktemp("outside")
    (folder / "private").write_text("not for the log\n")
    return folder


@pytest.mark.parametrize(
    ("link", "command"),
    [
        ("x.rules", "check ."),
        ("x.rules", "check x.rules"),
        ("x.jsonl", "test x.jsonl"),
        ("x.txt", "sim x.txt x.txt --cards good.rules"),
        ("x.log", "log check x.log"),
        ("x.log", "log view x.log --out x.html"),
    ],
)
def test_a_link_cannot_have_another_kind_of_file_quoted(cardc, outside, link, command):
    Path(link).symlink_to(outside / "private")
    status, out, err = cardc(command)
    assert (status, "not for the log" in out + err) == (2, False)
    assert f"{link}: this is a link to another kind of file" in err


def test_a_link_to_a_rule_file_is_read(cardc):
    Path("set").mkdir()
    Path("set/shared.rules").symlink_to("../good.rules")
    assert cardc("check set")[:2] == (0, "2 of 2 cards compile (100.0%)\n")


@pytest.mark.parametrize(
    "command",
    [
        "build good.rules --out link",
        "build good.rules --out link/deck",
        "check good.rules --baseline link/known.json --update-baseline",
        f"sim {EXAMPLES}/dawn.txt {EXAMPLES}/dusk.txt --cards {EXAMPLES} --logs link",
        f"log view {EXAMPLES.parents[1]}/tests/log/fixtures/version-1.log --out link/game.html",
    ],
    ids=range(5),
)
def test_a_link_cannot_lead_output_out_of_the_working_folder(cardc, outside, command):
    Path("link").symlink_to(outside)
    status, _, err = cardc(command)
    assert (status, os.listdir(outside)) == (2, ["private"])
    assert "a link leads this out of the working folder" in err


def test_output_can_be_sent_elsewhere_by_name(cardc, outside):
    assert cardc(f"build good.rules --out {outside}/deck")[0] == 0
    assert cardc(f"build good.rules --out {os.path.relpath(outside)}/deck")[0] == 0


def test_a_games_log_replaces_a_link_and_not_its_target(cardc, outside):
    Path("game-0.log").symlink_to(outside / "private")
    assert cardc(f"sim {EXAMPLES}/dawn.txt {EXAMPLES}/dusk.txt --cards {EXAMPLES} --logs .")[0] == 0
    assert (outside / "private").read_text() == "not for the log\n"


def test_a_manifest_that_leads_to_a_pipe_is_not_read(cardc, outside):
    os.mkfifo(outside / "pipe")
    Path("deck/cards").mkdir(parents=True)
    Path("deck/cards/.cardc-manifest.json").symlink_to(outside / "pipe")
    status, _, err = cardc("build good.rules --out deck")
    assert (status, "cardc did not write this" in err) == (2, True)


def test_folders_nested_past_the_limit_are_refused(cardc):
    Path(*"a" * limits.FOLDER_DEPTH).mkdir(parents=True)
    assert cardc("check .")[0] == 1
    Path(*"a" * (limits.FOLDER_DEPTH + 1)).mkdir()
    status, _, err = cardc("check .")
    assert (status, f"limit of {limits.FOLDER_DEPTH} levels" in err) == (2, True)


CARDS = """\
card Census Taker {G}
  Creature — Elf
  1/1
  This creature gets +1/+1 for each creature with power less than the number of creatures with power less than \
the number of creatures with power less than the number of creatures you control.
card Greeter {G}
  Creature — Elf
  1/1
  Whenever another creature enters, you gain 1 life.
card Deluge of Elves {0}
  Sorcery
  Create 6000 1/1 green Elf creature tokens.
"""


def verdicts(cardc, *bodies):
    scenarios = [f"scenario Number {n}\n  {body}\n  expect B at 20 life\n" for n, body in enumerate(bodies)]
    Path("set.rules").write_text(CARDS + "".join(scenarios), encoding="utf-8")
    results = json.loads(cardc("test set.rules --format json")[1])["scenarios"]
    return [(each["verdict"], each["reason"]) for each in results]


def test_a_scenario_that_takes_too_long_fails_alone(cardc, monkeypatch):
    monkeypatch.setattr(allowance, "MOST_SECONDS", 1)
    assert verdicts(cardc, "A controls 200 Census Taker", "A controls Plains") == [
        ("fail", "the game was stopped: past the limit of 1 seconds of processor time"),
        ("pass", ""),
    ]


def test_a_scenario_that_takes_too_much_memory_fails(cardc, monkeypatch):
    monkeypatch.setattr(allowance, "_peak_memory", count(step=allowance.MOST_MEMORY).__next__)
    reason = "the game was stopped: past the limit of 1,024 MiB of memory"
    assert verdicts(cardc, "A controls 200 Census Taker") == [("fail", reason)]


@pytest.mark.parametrize(
    "body",
    ["A controls 10000 Plains", "A holds Deluge of Elves\n  turn 1, first main phase\n    A casts Deluge of Elves"],
)
def test_a_game_that_stops_at_a_size_limit_fails_and_says_so(cardc, body):
    assert verdicts(cardc, body) == [("fail", "the game was stopped: past the limit of 5,000 permanents")]


def test_what_would_trigger_during_set_up_does_not_fill_the_stack(cardc):
    assert verdicts(cardc, "A controls 100 Greeter\n  turn 1, upkeep\n    expect A at 20 life") == [("pass", "")]


def test_a_worker_that_dies_gives_a_message():
    with pytest.raises(InputError, match="a worker process was killed"), process_pool(2) as pool:
        pool.submit(os._exit, 1).result()
