"""A fixed slice of the games that were recorded in XMage, against the noted disagreements."""

import json
import subprocess
import sys

import pytest
from corpus import recorded, recordings
from corpus.recorded import Played
from typer.testing import CliRunner

from cardc.apps.cli.main import app
from cardc.runtime.scenarios import runner

SLICE = 150
"""The games played from each file."""

pytestmark = pytest.mark.xdist_group("recorded")  # one worker, so that the cards are compiled once


@pytest.mark.parametrize("path", recorded.FILES, ids=lambda path: path.name)
def test_no_game_is_broken_or_mended_unnoticed(path):
    games = [recorded.play(line) for line in recorded.chosen(path, first=SLICE)]
    assert len(games) == SLICE
    changes = [line for _, line in recorded.changes(games, recorded.noted())]
    assert changes == [], "if these are meant, note them with `make recorded ARGS=--update`"


def test_verdicts_are_those_of_the_plain_scenarios(shared, tmp_path):
    path, plain = shared / "recorded" / "mix.jsonl.xz", tmp_path / "games.jsonl"
    plain.write_bytes(subprocess.check_output([sys.executable, shared / "tools" / "recorded.py", path, "--first=25"]))
    output = CliRunner().invoke(app, ["test", str(plain), "--cards", str(recorded.CARDS), "--format", "json"]).stdout
    expected = {game["id"]: game["verdict"] for game in json.loads(output)["scenarios"]}
    scenarios = map(recordings.scenario, recorded.chosen(path, first=25))
    assert {scenario.id: recorded.suite().run(scenario).result for scenario in scenarios} == expected
    assert {"pass", "loose", "unsupported"} <= {*expected.values()}


def test_a_replay_from_a_pause_is_the_one_from_the_start(shared, monkeypatch):
    scenarios = [*map(recordings.scenario, recorded.chosen(shared / "recorded" / "mix.jsonl.xz", first=25))]
    attempt, start, failures = runner._attempt, runner._Replays.start, []
    monkeypatch.setattr(runner, "_attempt", lambda one: failures.append(attempt(one)) or failures[-1])

    def every_attempt():
        failures.clear()
        return [*map(recorded.suite().run, scenarios)], [*failures]

    from_pauses = every_attempt()
    monkeypatch.setattr(runner._Replays, "start", lambda replays, route: start(replays, route._replace(since=0)))
    assert every_attempt() == from_pauses
    assert len(failures) > len(scenarios)


def played(*script, hand="Forest"):
    """The result of a game in which A starts with an Island."""
    player = {"life": 20, "battlefield": [{"name": "Island", "count": 1}], "hand": [{"name": hand, "count": 1}]}
    script = [{"turn": 1, "step": "main1", "player": "A"} | entry for entry in script]
    game = {"id": "game", "about": [hand], "players": {"A": player, "B": {"life": 20}}, "script": script}
    return recorded.play(json.dumps(game)).result


def state(*add, drop=()):
    return {"do": "state", "drop": drop, "add": add}


LIFE = {"that": "life", "player": "A", "is": 20}
HOLDS = {"that": "count", "zone": "hand", "player": "A", "name": "Forest", "is": 1}
ISLAND = {"that": "permanent", "player": "A", "name": "Island", "types": ["Land"], "colors": "", "tapped": False}
PLAY = {"do": "play_land", "card": "Forest"}


@pytest.mark.parametrize(
    ("script", "result"),
    [
        ([state(LIFE, HOLDS, ISLAND), PLAY, state(drop=[1])], "agrees"),
        ([state(LIFE, HOLDS, ISLAND), PLAY, state(drop=[0])], "fail\thand"),
        ([state(LIFE | {"is": 19})], "fail\tlife"),
        ([state(ISLAND | {"types": []})], "fail\tpermanent"),
        ([state(ISLAND | {"colors": "U"})], "fail\tpermanent"),
        ([state(ISLAND | {"keywords": ["flying"]})], "fail\tpermanent"),
        ([PLAY, PLAY, state()], "fail\tplay land"),
        ([{"do": "use", "card": "Clue Token", "line": "Draw a card."}, state()], "fail\tuse token"),
        ([state(LIFE) | {"step": "declare_blockers"}], "fail\ttiming"),
    ],
)
def test_each_disagreement_has_its_kind(shared, script, result):
    assert played(*script) == result


def test_a_card_that_is_not_there_is_unsupported(shared):
    assert played(state(LIFE), hand="Ember Dart") == "unsupported\tunknown card"


def test_changes_are_told_apart_and_noted(tmp_path, monkeypatch):
    monkeypatch.setattr(recorded, "DISAGREEMENTS", tmp_path / "noted.tsv")
    recorded.DISAGREEMENTS.write_text("".join(f"{id}\tfail\tlife\n" for id in "abcd"), encoding="utf-8")
    results = {"a": "agrees", "b": "fail\thand", "c": "fail\tlife", "e": "fail\tlife", "f": "agrees"}
    games = [Played(id, ["Old Ox"], result) for id, result in results.items()]
    assert [line for _, line in recorded.changes(games, recorded.noted())] == [
        "mended a (Old Ox): fail: life -> agrees",
        "different b (Old Ox): fail: life -> fail: hand",
        "broken e (Old Ox): agrees -> fail: life",
    ]
    recorded.note(games)
    assert recorded.noted() == {"b": "fail\thand", "c": "fail\tlife", "d": "fail\tlife", "e": "fail\tlife"}
