"""Scenarios from text to verdict, on invented cards."""

import json

import pytest
from typer.testing import CliRunner

from cardc.apps.cli.main import app
from cardc.apps.scenarios import Suite

CARDS = """\
card Ember Dart {R}
  Instant
  Ember Dart deals 2 damage to any target.

card Second Thought {U}
  Instant
  Counter target spell.

card Oru, Field Ox {G}
  Creature — Ox
  2/2

card Gate Brute {R}
  Creature — Ogre
  3/3
  Menace

card Kind Healer {W}
  Creature — Human Cleric
  1/1
  When this creature enters, you may gain 3 life.

card Lonely Idol {1}
  Artifact
  When you control no creatures, sacrifice this artifact.

card Brief Absence {W}
  Instant
  Exile target creature you control, then return that card to the battlefield under your control.

card Faithful Charm {W}
  Enchantment — Aura
  Enchant creature
  When enchanted creature dies, return this card to its owner's hand.

card Costly Blessing {W}
  Sorcery
  Kicker {5}
  You may gain 3 life.

card Idle Blessing {W}
  Sorcery
  Tap up to one target creature. Up to one target player gains 3 life.

card Stubborn Ox {G}
  Creature — Ox
  2/2
  Persist

card Riddle Stone {1}
  Artifact
  Frobnicate the moon.
"""


@pytest.fixture
def cards(tmp_path):
    path = tmp_path / "cards.rules"
    path.write_text(CARDS, encoding="utf-8")
    return path


@pytest.fixture
def read(cards):
    def suite(set_up, *steps, end="expect A at 20 life", header="turn 1, first main phase"):
        lines = [*set_up.split("; "), header, *(f"  {line}" for line in steps), end]
        path = cards.with_name("case.rules")
        path.write_text("scenario Case\n" + "".join(f"  {line}\n" for line in lines), encoding="utf-8")
        return Suite.read([path], [cards])

    return suite


@pytest.fixture
def play(read):
    def verdict(*args, **kwargs):
        suite = read(*args, **kwargs)
        assert suite.diagnostics == []
        return suite.run(suite.scenarios[0])

    return verdict


DART = "A controls Mountain; A holds Ember Dart; B controls Oru, Field Ox, Island; B holds Second Thought"
HEALER = "A controls Plains; A holds Kind Healer"


def test_a_response_resolves_first(play):
    steps = (
        "A casts Ember Dart targeting Oru, Field Ox",
        "B casts Second Thought targeting Ember Dart in response to Ember Dart",
        "expect the stack to hold Second Thought, Ember Dart",
    )
    assert play(DART, *steps, end="expect B to control Oru, Field Ox") == ("pass", "")


@pytest.mark.parametrize(
    ("expectation", "reason"),
    [
        ("B at 20 life", "expected B at 20 life, but found 18"),
        ("Oru, Field Ox to be 3/3", "to be 3/3, but it is 2/2"),
        ("Oru, Field Ox to have flying", "to have flying, but it has no flying"),
        ("Oru, Field Ox to have 1 +1/+1 counter", "to have 1 +1/+1 counter, but it has no +1/+1 counters"),
        ("Mountain to be untapped", "expected Mountain to be untapped, but it is tapped"),
        ("no Ember Dart in A's graveyard", "expected no Ember Dart in A's graveyard, but found 1"),
        ("2 cards in B's hand", "but found 1"),
        ("A to control Island", "but found 0"),
        ("the stack to hold Ember Dart", "but found nothing"),
    ],
)
def test_a_failure_shows_expected_against_actual(play, expectation, reason):
    verdict = play(DART, "A casts Ember Dart targeting B", end=f"expect {expectation}")
    assert verdict.result == "fail"
    assert reason in verdict.reason
    assert "case.rules:8" in verdict.reason


@pytest.mark.parametrize(
    ("set_up", "steps", "reason"),
    [
        (HEALER, ["A casts Kind Healer"], "The options are: yes | no"),
        (HEALER, ["A casts Kind Healer", "A answers 3"], "this answer does not fit"),
        (HEALER, ["A answers yes"], "never asked"),
        (DART, ["A casts Ember Dart"], "Oru, Field Ox"),
        (DART, ["A casts Ember Dart targeting Island"], "cannot target Island"),
        (DART, ["A casts Ember Dart targeting B, A"], "did not target A"),
        (DART, ["A casts Kind Healer"], "A cannot cast Kind Healer"),
        (DART, ["B casts Second Thought in response to Ember Dart"], "had no chance"),
    ],
)
def test_a_script_that_cannot_be_followed_fails(play, set_up, steps, reason):
    verdict = play(set_up, *steps)
    assert verdict.result == "fail"
    assert reason in verdict.reason


@pytest.mark.parametrize(("answer", "life"), [("yes", 23), ("no", 20)])
def test_answers_decide(play, answer, life):
    assert play(HEALER, "A casts Kind Healer", f"A answers {answer}", end=f"expect A at {life} life") == ("pass", "")


@pytest.mark.parametrize(("blockers", "result"), [("Oru, Field Ox, Kind Healer", "pass"), ("Kind Healer", "fail")])
def test_menace_needs_two_blockers(play, blockers, result):
    steps = "A attacks with Gate Brute", f"B blocks Gate Brute with {blockers}", "expect Gate Brute to be tapped"
    set_up = "A controls Gate Brute; B controls Oru, Field Ox, Kind Healer"
    assert play(set_up, *steps, header="turn 1, declare blockers step").result == result


def test_a_state_that_lasts_for_part_of_a_resolution_triggers(play):
    """CR 603.8"""
    set_up = "A controls Plains, Oru, Field Ox, Lonely Idol; A holds Brief Absence"
    cast = "A casts Brief Absence targeting Oru, Field Ox"
    assert play(set_up, cast, end="expect Lonely Idol in A's graveyard") == ("pass", "")


def test_an_aura_finds_itself_in_the_graveyard(play):
    """CR 400.7f"""
    set_up = "A controls Mountain, Oru, Field Ox, Faithful Charm; A holds Ember Dart"
    cast = "A casts Ember Dart targeting Oru, Field Ox"
    assert play(set_up, cast, end="expect Faithful Charm in A's hand") == ("pass", "")


def test_a_play_waits_until_it_is_legal(play):
    steps = "A casts Oru, Field Ox", "A casts Gate Brute", "expect the stack to hold Gate Brute"
    assert play("A controls Forest, Mountain; A holds Oru, Field Ox, Gate Brute", *steps) == ("pass", "")


def test_a_card_that_does_not_compile_is_unsupported(play):
    assert play("A holds Riddle Stone") == ("unsupported", "does not compile: Riddle Stone")


@pytest.mark.parametrize(
    "line", ["A dances", "C casts Ember Dart", "A casts Embr Dart", "expect rain", "expect no Embr Dart in A's hand"]
)
def test_a_bad_line_is_a_diagnostic(read, line):
    suite = read(HEALER, line)
    assert [(found.code, found.at.line.number) for found in suite.diagnostics] == [("E105", 5)]
    assert suite.scenarios == []


def interchange(hints, life):
    seat = {"life": 20, "battlefield": [{"name": "Plains", "count": 1}], "hand": [{"name": "Kind Healer", "count": 1}]}
    return {
        "id": "healer",
        "cards": ["Kind Healer", "Plains"],
        "players": {"A": {**seat, "hints": hints}, "B": {"life": 20}},
        "script": [{"turn": 1, "step": "main1", "player": "A", "do": "cast", "card": "Kind Healer"}],
        "stop_after": {"turn": 1, "step": "main1"},
        "expect": [{"that": "life", "player": "A", "is": life}],
    }


def casting(card, hints, life):
    return json.dumps(interchange(hints, life)).replace("Kind Healer", card)


def command(cards, line):
    path = cards.with_name("cases.jsonl")
    path.write_text(line, encoding="utf-8")
    return CliRunner().invoke(app, ["test", str(path), "--cards", str(cards), "--format", "json"])


@pytest.mark.parametrize(
    ("hints", "life", "verdict"),
    [
        ([], 23, "pass"),
        ([], 20, "pass"),
        ([{"yes": False}], 20, "pass"),
        ([{"yes": False}], 23, "loose"),
        ([], 9, "fail"),
    ],
)
def test_verdicts(cards, hints, life, verdict):
    result = command(cards, json.dumps(interchange(hints, life)))
    assert [row["verdict"] for row in json.loads(result.stdout)["scenarios"]] == [verdict]
    assert result.exit_code == (verdict != "pass")


@pytest.mark.parametrize(
    ("card", "hints"),
    [("Costly Blessing", [{"yes": False}, {"yes": True}]), ("Idle Blessing", [{"pick": []}, {"pick": ["player:A"]}])],
)
def test_a_forced_choice_uses_up_its_hint(cards, card, hints):
    result = command(cards, casting(card, hints, 23))
    assert [row["verdict"] for row in json.loads(result.stdout)["scenarios"]] == ["pass"]


def test_each_of_several_like_permanents_is_tried(cards):
    """The first Mountain pays for the spell, so it is the second that has to be tapped by it."""
    cards.write_text("card Root Snare {R}\n  Instant\n  Tap target land.\n", encoding="utf-8")
    seat = {"life": 20, "battlefield": [{"name": "Mountain", "count": 2}], "hand": [{"name": "Root Snare", "count": 1}]}
    cast = {"turn": 1, "step": "main1", "player": "A", "do": "cast", "card": "Root Snare", "targets": ["Mountain"]}
    scenario = interchange([], 20) | {
        "cards": ["Root Snare", "Mountain"],
        "players": {"A": seat, "B": {"life": 20}},
        "script": [cast],
        "expect": [{"that": "count", "zone": "battlefield", "player": "A", "tapped": True, "is": 2}],
    }
    result = command(cards, json.dumps(scenario))
    assert [row["verdict"] for row in json.loads(result.stdout)["scenarios"]] == ["pass"]


def test_a_play_can_wait_for_the_ability_of_a_keyword(cards):
    dart = {"turn": 1, "step": "main1", "player": "A", "do": "cast", "card": "Ember Dart"}
    board = [{"name": "Mountain", "count": 2}, {"name": "Stubborn Ox", "count": 1}]
    scenario = interchange([], 18) | {
        "cards": ["Ember Dart", "Mountain", "Stubborn Ox"],
        "players": {
            "A": {"life": 20, "battlefield": board, "hand": [{"name": "Ember Dart", "count": 2}]},
            "B": {"life": 20},
        },
        "script": [dart | {"targets": ["Stubborn Ox"]}, dart | {"targets": ["player:A"], "in_response_to": "Persist"}],
    }
    result = command(cards, json.dumps(scenario))
    assert [row["verdict"] for row in json.loads(result.stdout)["scenarios"]] == ["pass"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("{", "not JSON"),
        ("[]", "must be an object"),
        (json.dumps({**interchange([], 20), "expects": []}), "unknown key `expects`"),
        (json.dumps(interchange([], "20")), "scenario.expect[0].is must be a whole number"),
    ],
)
def test_a_bad_interchange_line_says_where(cards, line, message):
    result = command(cards, line)
    assert result.exit_code == 1
    assert message in result.stderr
    assert "cases.jsonl:1" in result.stderr
