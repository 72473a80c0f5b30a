"""Real cards, played against expectations that were written outside the project."""

from collections import Counter
from pathlib import Path

import pytest

from cardc.apps.scenarios import Suite

SHARED = Path(__file__).parents[3] / "shared"
ORACLE = SHARED / "cards" / "oracle-cards.json.gz"
SCENARIOS = SHARED / "scenarios" / "conformance.jsonl"
FEWEST_PASSES = 2200
LEAST_SHARE_OF_SUPPORTED = 0.93

pytestmark = [
    pytest.mark.skipif(not SHARED.is_dir(), reason="needs the folder ../shared"),
    pytest.mark.xdist_group("conformance"),  # one worker, so that the suite is played once
]

SEARCH, EXILE = '"search your library"', '"exile target land"'
MYCOSPAWN = """\
scenario {title}
  A controls 5 Forest, Wastes
  A holds Sowing Mycospawn
  B controls Island
  turn 1, first main phase
    A casts Sowing Mycospawn{how}
{answers}
    expect the stack to hold {triggers}, Sowing Mycospawn
  expect A to control Sowing Mycospawn
  expect A to control 1 Plains
  expect {islands} Island in B's exile
"""


def mycospawn(title, how, answers, top_first, islands):
    return MYCOSPAWN.format(
        title=title,
        how=how,
        answers="\n".join(f"    A answers {answer}" for answer in answers),
        triggers=", ".join(f"a trigger of Sowing Mycospawn {text}" for text in top_first),
        islands=islands,
    )


def test_cast_triggers_stack_in_the_order_chosen(tmp_path):
    """CR 603.3b, and CR 603.4 for the trigger that needs the kicker."""
    path = tmp_path / "mycospawn.rules"
    path.write_text(
        mycospawn("exile on top", " with kicker", [SEARCH, "Island", "Plains"], [EXILE, SEARCH], 1)
        + mycospawn("search on top", " with kicker", [EXILE, "Island", "Plains"], [SEARCH, EXILE], 1)
        + mycospawn("unkicked", "", ["Plains"], [SEARCH], 0),
        encoding="utf-8",
    )
    suite = Suite.read([path], [ORACLE])
    assert [suite.run(scenario) for scenario in suite.scenarios] == [("pass", "")] * 3


@pytest.fixture(scope="module")
def verdicts():
    suite = Suite.read([SCENARIOS], [ORACLE])
    return {scenario.id: suite.run(scenario) for scenario in suite.scenarios}


def test_conformance(verdicts):
    assert len(verdicts) == len(SCENARIOS.read_bytes().splitlines())
    results = Counter(verdict.result for verdict in verdicts.values())
    assert results["pass"] >= FEWEST_PASSES, results
    assert results["pass"] >= LEAST_SHARE_OF_SUPPORTED * (len(verdicts) - results["unsupported"]), results


RULES = {
    "an Omen": "cost-8e24facc",
    "mana that needs a choice": "mana-1fd7592a",
    "hone counters": "rules-5526efbc",
    "a changed spell becomes a changed permanent": "single-529e8835",
    "restricted mana pays during a resolution": "mana-bec5d8ca",
}


@pytest.mark.parametrize("rule", RULES)
def test_a_rule(verdicts, rule):
    assert verdicts[RULES[rule]] == ("pass", "")
