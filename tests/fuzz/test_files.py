"""A damaged rule file, scenario or save gives a result or a message that names its place."""

import json
import re
from pathlib import Path
from random import Random

import pytest
from fuzz.splicing import ODD_WORDS, SPLICES, assert_compiles_or_is_refused
from hypothesis import given, note, settings
from table import compile_cards

from cardc.apps.scenarios import Suite
from cardc.compiler.compile import Compiler
from cardc.dsl.diagnostics import render
from cardc.dsl.sources.load import load, settle
from cardc.dsl.sources.rulefile import read_rule_file
from cardc.dsl.sources.scenario_json import read_scenario_lines
from cardc.dsl.sources.scenarios import read_scenarios
from cardc.runtime.errors import SaveError
from cardc.runtime.game import Game
from cardc.runtime.policies import uniform

ROOT = Path(__file__).parents[2]
SCRAPS = [*ODD_WORDS, "<n>", "<cost>", "<filter>", "<>", "//", "\t", "\n", "\n  ", "\r", "A", "B", "no", "9" * 4400]
JSON_SCRAPS = [None, True, 0, -1, 1, 2, 40, 10**30, 1.5, "", "A", "B", "\ud800", "٣", [], [[]], {}]


def blocks(text):
    return [block for block in re.split(r"(?m)^(?=\w)", text) if block[:1].isalpha()]


def texts(pattern):
    return [path.read_text(encoding="utf-8") for path in sorted(ROOT.glob(pattern))]


MANUAL = [
    block
    for page in texts("docs/*.md")
    for example in re.findall(r"(?ms)^```rules.*?\n(.*?)^```", page)
    for block in blocks(example)
]
STANDARD = [block for text in texts("rules/std/*.rules") for block in blocks(text)]
FAMILIES = [blocks(text) for text in texts("tests/families/*.rules") if "\nscenario " in text]


def damaged(text, donors, random):
    """Words and lines are dropped, changed, or brought in from the donors."""
    for _ in range(random.randint(1, 3)):
        pattern = random.choice([r"(?<=\n)", r"(\s+)", r"(\s+)", r"\b"])
        pieces, others = re.split(pattern, text), re.split(pattern, random.choice(donors))
        at = random.randrange(len(pieces))
        pieces[at : at + random.randint(0, 1)] = [random.choice(random.choice([others, others, SCRAPS, [""]]))]
        text = "".join(pieces)
    return text


def assert_placed(diagnostics, file):
    for found in diagnostics:
        assert found.message
        assert file in render(found)
        assert found.at.line.number >= 1


def assert_gets_a_verdict(suite, scenario):
    """The runner reports an exception as a failure, in these words."""
    assert "the runtime raised" not in (reason := suite.run(scenario).reason), reason


@given(random=SPLICES)
def test_rule_files(random):
    start = random.randrange(len(MANUAL))
    # Always the same name, as each new one makes the parser plan afresh.
    renamed = re.sub(r"^(\w+ (?:it )?)\w+", r"\1Muses", random.choice(STANDARD))
    note(text := damaged("".join([*MANUAL[start : start + 3], renamed]), MANUAL + STANDARD, random))
    sources = settle(read_rule_file(text, "any.rules"))
    compiler = Compiler(sources)
    unread = [found for _, _, problems in read_scenarios(sources) for found in problems]
    assert_placed([*sources.diagnostics, *compiler.diagnostics, *unread], "any.rules")
    for card in sources.cards:
        assert_compiles_or_is_refused(compiler, card)


@given(random=SPLICES)
def test_scenarios_in_rule_files(random):
    family = random.choice(FAMILIES)
    scenarios = [block for block in family if block.startswith("scenario ")]
    note(text := damaged(random.choice(scenarios), scenarios, random))
    cards = "".join(block for block in family if block not in scenarios)
    suite = Suite(settle(read_rule_file(cards + text, "any.rules")))
    assert suite.scenarios or suite.diagnostics or not text.startswith("scenario ")
    assert_placed(suite.diagnostics, "any.rules")
    for scenario in suite.scenarios:
        assert_gets_a_verdict(suite, scenario)


def places_in(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places_in(value[key])


def damaged_json(text, random):
    """A value is dropped, or gives way to an odd one or to another of the document's."""
    document = json.loads(text)
    for _ in range(random.randint(1, 2)):
        places = [*places_in(document)]
        (holder, key), (other, other_key) = random.choices(places, k=2)
        if random.random() < 0.2:
            del holder[key]
        else:
            alike = [there[at] for there, at in places if at == key]
            value = random.choice(random.choice([JSON_SCRAPS, [other[other_key]], alike]))
            holder[key] = json.loads(json.dumps(value))
    return json.dumps(document)


SCRIPT = [
    {"do": "play_land", "card": "Mountain"},
    {"do": "tap_for_mana", "mana": "{R}"},
    {"do": "put_counters", "card": "Fog Hound", "kind": "+1/+1", "count": 1},
    {"do": "cast", "card": "Parting Jab", "targets": ["Fog Hound"]},
    {"do": "use", "card": "Mountain", "line": "{T}: Add {R}."},
    {"do": "attack", "card": "Fog Hound", "defender": "player:B"},
    {"do": "block", "card": "Fog Hound", "attacker": "Fog Hound"},
    {"do": "wait"},
]
EXPECTATIONS = [
    {"that": "life", "player": "A", "is": 20},
    {"that": "count", "zone": "hand", "player": "A", "name": "Mountain", "is": 0},
    {"that": "permanent", "name": "Fog Hound", "counters": {"+1/+1": 1}, "colors": {"R": False}},
    {"that": "attached", "player": "A", "name": "Mountain", "to": "Fog Hound", "is": False},
]
HINTS = [{"yes": True}, {"pick": ["Fog Hound"], "amount": 1}, {"number": 1}, {"mode": 1}, {"color": "R"}]


@pytest.fixture(scope="module")
def suite():
    return Suite(settle(load([ROOT / "tests/casting/costs.rules"])))


@settings(max_examples=3 * settings.default.max_examples)
@given(random=SPLICES)
def test_scenario_lines(suite, random):
    sound = json.loads(texts("tests/casting/costs.jsonl")[0].splitlines()[1])
    sound["script"] += [{"turn": 1, "step": "main1", "player": "A", **deed} for deed in random.sample(SCRIPT, 2)]
    sound["expect"], sound["players"]["A"]["hints"] = random.sample(EXPECTATIONS, 1), random.sample(HINTS, 1)
    line = json.dumps(sound)
    assert read_scenario_lines(line, "any.jsonl")[1] == []
    note(text := damaged_json(line, random) if random.random() < 0.8 else damaged(line, [line], random))
    scenarios, diagnostics = read_scenario_lines(text, "any.jsonl")
    assert scenarios or diagnostics or not text.strip()
    assert_placed(diagnostics, "any.jsonl")
    for scenario in scenarios:
        assert_gets_a_verdict(suite, scenario)


@pytest.fixture(scope="module")
def saved():
    cards = compile_cards("card Mud Dart {0}\n  Instant\n  Mud Dart deals 1 damage to any target.")
    game, random = Game.new([[cards["Mud Dart"], cards["Plains"]] * 5] * 2, 0), Random(0)
    for _ in range(12):
        game.apply(uniform(game.waiting_for, random))
    return game, game.save(), cards


@settings(max_examples=3 * settings.default.max_examples)
@given(random=SPLICES)
def test_saves(saved, random):
    game, save, cards = saved
    note(text := damaged_json(save, random))
    try:
        loaded = Game.load(text, cards)
    except SaveError as error:
        assert str(error)
    else:
        assert [player.life for player in loaded.state.players] == [player.life for player in game.state.players]
