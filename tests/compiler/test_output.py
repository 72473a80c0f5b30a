"""The generated code is the same on every run, and an exception in it leads back to the card."""

import ast
import os
import subprocess
import sys
from pathlib import Path

import pytest

from cardc.apps.loading import load_card
from cardc.runtime.errors import CardError
from cardc.runtime.game import Game
from cardc.runtime.model.events import LifeGain
from cardc.runtime.model.events.base import TRAITS
from cardc.runtime.model.objects import Player
from cardc.runtime.model.prompts import PASS, Activate
from cardc.runtime.model.state import GameState, Settings
from cardc.terms.words import BATTLEFIELD

EXAMPLES = Path(__file__).parents[2] / "rules" / "examples"


def test_output_does_not_depend_on_the_hash_seed():
    command = [sys.executable, "-m", "cardc", "show", str(EXAMPLES)]
    first, second = (
        subprocess.run(command, env={**os.environ, "PYTHONHASHSEED": seed}, capture_output=True, check=True).stdout
        for seed in "12"
    )
    assert first.count(b"CARD = ") >= 40
    assert first == second


def test_an_exception_in_a_resolver_names_the_line_of_its_ability(compile_text, monkeypatch):
    text = "When this creature dies, draw a card.\n  {0}: You gain 1 life.\n  When this creature attacks, draw a card."
    card = load_card(compile_text(text))
    state = GameState([Player(0, "A", 20), Player(1, "B", 20)], 0, Settings())
    state.add(state.new_object(card, card.resting_face, state.players[0], BATTLEFIELD))
    game = Game(state)
    monkeypatch.setattr(TRAITS[LifeGain], "happen", lambda event, game: 1 / 0)
    game.apply(next(action for action in game.legal_actions() if isinstance(action, Activate)))
    game.apply(PASS)
    with pytest.raises(CardError, match=r"^trial\.rules:5: in Trial: ZeroDivisionError"):
        game.apply(PASS)


@pytest.mark.parametrize(
    "text",
    [
        "If you control a land, each player may discard a card. Then each player who does gains 3 life.",
        "You may have each player sacrifice a creature. Each player who does draws a card.",
    ],
)
def test_a_list_that_is_used_outside_its_block_is_annotated_once(compile_text, text):
    tree = ast.parse(compile_text(text, "sorcery").python)
    annotated = [part.target.id for part in ast.walk(tree) if isinstance(part, ast.AnnAssign)]
    assert "those_who_did" in annotated
    assert len(annotated) == len(set(annotated))
