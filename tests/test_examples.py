"""The bundled examples compile, do what their scenarios say, and make two decks that can be played."""

import re
from pathlib import Path
from random import Random

import pytest
from typer.testing import CliRunner

from cardc.apps.cli.main import app
from cardc.apps.scenarios import Suite
from cardc.compiler.compile import Compiler
from cardc.dsl.diagnostics import render
from cardc.dsl.sources.decklist import load_decklist
from cardc.dsl.sources.load import load
from cardc.runtime.game import Game
from cardc.runtime.log.checker import check_text
from cardc.runtime.model.events import SpellCast
from cardc.runtime.model.state import Settings

EXAMPLES = Path(__file__).parents[1] / "rules" / "examples"
SOURCES = load([EXAMPLES])
NAMES = {card.name for card in SOURCES.cards}
MOST_DECISIONS = 50_000


@pytest.fixture(scope="module")
def suite():
    return Suite(SOURCES)


@pytest.fixture(scope="module")
def cards(suite):
    """The cards that the scenarios use."""
    for scenario in suite.scenarios:
        suite.run(scenario)
    return suite.cards


@pytest.fixture(scope="module")
def decks(cards):
    lists = [load_decklist(EXAMPLES / name).main for name in ("dawn.txt", "dusk.txt")]
    return [[cards[entry.name] for entry in entries for _ in range(entry.copies)] for entries in lists]


def test_every_example_compiles_with_no_diagnostic(suite):
    compiler = Compiler(SOURCES)
    compiled = [compiler.compile(card) for card in SOURCES.cards]
    problems = [*suite.diagnostics, *(problem for card in compiled for problem in card.diagnostics)]
    assert [render(problem) for problem in problems] == []
    assert sum(card.ok for card in compiled) == len(NAMES) >= 40


@pytest.mark.parametrize("title", [source.title.text for source in SOURCES.scenarios])
def test_scenario(suite, title):
    (scenario,) = [scenario for scenario in suite.scenarios if scenario.id == title]
    assert suite.run(scenario) == ("pass", "")


def test_every_example_is_in_a_scenario_and_a_deck(cards, decks):
    assert NAMES <= set(cards)
    assert NAMES <= {card.name for deck in decks for card in deck}
    assert [len(deck) for deck in decks] == [60, 60]


def test_the_demo_command_compiles_shows_and_plays():
    result = CliRunner().invoke(app, ["demo"])
    assert result.exit_code == 0, result.output
    assert f"Compiled {len(NAMES)} of {len(NAMES)} example cards" in result.output
    assert "async def " in result.output
    log = result.output[result.output.index("cardc game log") :]
    assert check_text(log) is None
    lines = re.sub(r" #\d+", "", log).split("\n")
    assert [line.strip() for line in lines if re.search("has resolved|is countered", line)] == [
        "trigger of Flue Imp has resolved",
        "Sudden Sapwood is countered by Hush the Thought",
        "Hush the Thought has resolved",
        "trigger of Flue Imp has resolved",
        "Cinder Dart has resolved",
    ]


@pytest.mark.parametrize("seed", range(12))
def test_a_random_game_finishes_with_every_card_accounted_for(decks, seed):
    # Mana abilities are left to the payer: a random player would tap out for nothing and never cast.
    game, random, events = Game.new(decks, seed, Settings(offer_mana_abilities=False)), Random(seed), []
    state = game.state
    state.observers.append(events.append)
    for _ in range(MOST_DECISIONS):
        if game.waiting_for is None:
            break
        game.apply(random.choice(game.legal_actions()))
    assert state.over
    assert any(isinstance(event, SpellCast) for event in events)
    assert all(player.lost == (player.life <= 0 or player.drew_from_empty) for player in state.players)
    private = [obj for player in state.players for zone in player.zones.values() for obj in zone]
    assert sum(not obj.token for obj in (*state.battlefield, *state.stack, *private)) == 120


def test_the_bundled_rule_files_check_together():
    assert CliRunner().invoke(app, ["check", str(EXAMPLES.parent)]).exit_code == 0
