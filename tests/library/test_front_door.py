"""`import cardc`: compiling, starting from a board, and what a policy is given."""

import doctest
import gc
import subprocess
import sys
from random import Random
from types import FunctionType, ModuleType

import pytest
from invariants import picture
from table import Table

import cardc
from cardc import Board, Game, IllegalAction, IllegalDeck, Permanent
from cardc.apps.simulation import Match, play
from cardc.runtime.model.objects import GameObject, Player
from cardc.runtime.model.prompts import Prompt
from cardc.runtime.model.state import GameState
from cardc.runtime.policies import POLICIES

RULES = """\
card Old Ox {1}
  Creature — Ox
  1/3
  When this creature enters, you gain 2 life.
card Ox Collar {1}
  Enchantment — Aura
  Enchant creature
  Enchanted creature gets +2/+0.
card Ox Herder {2}
  Legendary Planeswalker — Jace
  Loyalty: 3
  +1: You gain 1 life.
card Painted Idol {0}
  Artifact
  As this artifact enters, choose a color.
  {T}: Add one mana of the chosen color.
"""
CARDS = cardc.compile_text(RULES)
OX, FOREST = CARDS["Old Ox"], CARDS["Forest"]


def test_its_docstring_runs():
    assert tuple(doctest.testmod(cardc)) == (0, 4)


def test_every_public_name_is_there():
    assert sorted(cardc.__all__) == sorted(name for names in cardc._NAMES_IN.values() for name in names)
    assert all(getattr(cardc, name) is not None and name in dir(cardc) for name in cardc.__all__)
    assert not hasattr(cardc, "florble")


def test_paths_compile_as_one_set(tmp_path):
    (tmp_path / "a.rules").write_text(
        "keyword Graze\n  When this creature enters, you gain 1 life.\n", encoding="utf-8"
    )
    (tmp_path / "b.rules").write_text("card Calf {1}\n  Creature — Ox\n  1/1\n  Graze\n", encoding="utf-8")
    files = [tmp_path / "a.rules", str(tmp_path / "b.rules")]
    for cards in cardc.compile(str(tmp_path)), cardc.compile(files), cardc.compile(*files):
        assert (list(cards), cards.diagnostics, cards["Calf"] is cards["Calf"]) == (["Calf"], [], True)
    with pytest.raises(cardc.InputError, match="missing.rules"):
        cardc.compile(tmp_path / "missing.rules")


def test_a_card_that_does_not_compile_is_left_out():
    cards = cardc.compile_text(RULES + "card Odd Rite {B}\n  Sorcery\n  Florble two cards.\n")
    assert (len(cards), "Odd Rite" in cards, [one.card for one in cards.diagnostics]) == (4, False, ["Odd Rite"])
    with pytest.raises(KeyError, match="did not compile"):
        cards["Odd Rite"]


def test_playing_never_loads_the_parser(command_line, tmp_path):
    (tmp_path / "ox.rules").write_text(RULES, encoding="utf-8")
    assert command_line(f"build {tmp_path / 'ox.rules'} --out {tmp_path / 'built'}")[0] == 0
    script = """
import random, sys, cardc
assert not [name for name in sys.modules if name.startswith("cardc.runtime")]
from built import load
game, rng = cardc.Game.new([[load("Old Ox")] * 12] * 2), random.Random(0)
game = cardc.Game.load(game.sample(0, rng).save(), load)
while game.waiting_for:
    game.apply(rng.choice([*game.decision().view.answers]))
cardc.Game.from_boards([cardc.Board(battlefield=[load("Old Ox")])] * 2)
print([name for name in sys.modules if name.startswith(("cardc.dsl", "cardc.compiler", "pyparsing", "jinja2"))])
"""
    assert subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True) == "[]\n"


def test_a_board_is_as_given_and_nothing_has_triggered():
    ox = Permanent(OX, tapped=True, counters={"+1/+1": 2})
    own = [
        Permanent(CARDS["Ox Collar"], attached_to=ox),
        CARDS["Ox Herder"],
        Permanent(CARDS["Painted Idol"], choices=["red"]),
    ]
    boards = [Board(battlefield=own, life=7), Board(battlefield=[ox], hand=[OX], library=[FOREST, OX], graveyard=[OX])]
    game = Game.from_boards(boards, active=1, step="main2")
    view = game.view(1)
    seen = {one.name: one for one in view.battlefield}
    assert (view.turn, view.step, view.active, view.deciding, view.stack) == (1, "main2", 1, 1, ())
    assert (seen["Old Ox"].power, seen["Old Ox"].toughness, seen["Old Ox"].tapped) == (5, 5, True)
    assert (seen["Ox Collar"].attached_to, seen["Ox Collar"].controller) == (seen["Old Ox"].id, 0)
    assert (seen["Ox Herder"].counters, seen["Painted Idol"].chosen) == ({"loyalty": 3}, {"color": "R"})
    assert ([player.life for player in view.players], game.state.players[1].top(1)[0].name) == ([7, 20], "Forest")
    assert picture(Game.load(game.save(), CARDS)) == picture(game)
    Table.of(game).go_to("upkeep", 2)
    assert game.state.active.seat == 0


def test_a_creature_on_a_board_can_attack_unless_it_is_summoning_sick():
    table = Table.of(Game.from_boards([Board(battlefield=[OX, Permanent(OX, summoning_sick=True)]), Board()]))
    table.go_to("begin_combat")
    table.do("pass", "pass")
    assert table.offered() == [str(table.state.battlefield[0]), "done"]


@pytest.mark.parametrize(
    ("board", "more", "message"),
    [
        (Board(hand=["Old Ox"]), {}, "'Old Ox', which is not a card"),
        (Board(battlefield=[CARDS["Painted Idol"]]), {}, "asks 'Choose a color': its choices need one such as 'white'"),
        (Board(battlefield=[Permanent(OX, choices=["red"])]), {}, "asks nothing that 'red' answers"),
        (Board(battlefield=[CARDS["Ox Collar"]]), {}, "cannot start on the battlefield"),
        (Board(battlefield=[Permanent(CARDS["Ox Collar"], attached_to=Permanent(OX))]), {}, "on no board"),
        (Board(), {"active": 2}, "no seat 2"),
        (Board(), {"step": "untap"}, "cannot start in the step 'untap'"),
    ],
)
def test_a_board_that_cannot_be_is_refused(board, more, message):
    with pytest.raises(IllegalDeck, match=message):
        Game.from_boards([board, Board()], **more)


def reachable(root):
    found, queue = {}, [root]
    while queue:
        if id(one := queue.pop()) not in found and not isinstance(one, type | ModuleType | FunctionType):
            found[id(one)] = one
            queue += gc.get_referents(one)
    return found.values()


def test_a_policy_is_given_nothing_that_holds_the_game(monkeypatch):
    monkeypatch.setattr("cardc.apps.simulation.load_decks", lambda match: [[OX, FOREST] * 10] * 2)
    purposes = set()

    def policy(decision, random):
        purposes.add(decision.purpose)
        given = [decision, decision.view, decision.player, decision.answers, decision.question]
        assert not [one for one in reachable(given) if isinstance(one, Game | GameState | Prompt | Player | GameObject)]
        assert not any(decision.view.players[1 - decision.seat].hand) and all(decision.player.hand)
        assert decision.answers == {action: decision.describe(action) for action in decision.actions}
        return random.choice(list(decision.answers))

    assert play(Match((), ()), 0, policy, cap=60).decisions == 60
    assert purposes >= {"mulligan", "priority"}


def test_a_decision_lasts_until_it_is_made():
    game = Game.new([[OX, FOREST] * 10] * 2)
    decision = game.decision()
    assert decision.sample(Random(0)).view(0) == game.view(0)
    game.apply(cardc.NO)
    with pytest.raises(IllegalAction, match="has been made"):
        decision.describe(cardc.NO)


@pytest.mark.parametrize("policy", POLICIES.values())
def test_the_bundled_policies_play_alike_from_a_decision_and_a_prompt(policy):
    game, one, other = Game.new([[OX, FOREST] * 10] * 2), Random(0), Random(0)
    while game.waiting_for:
        action = policy(game.decision(), one)
        assert action == policy(game.waiting_for, other)
        game.apply(action)
