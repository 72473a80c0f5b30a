"""Times the engine's growth with the board and the stack, and the memory of one game.

    python benchmarks/engine.py ../shared/cards/oracle-cards.json.gz ../shared/decks/pauper

Prints one JSON object. Times are CPU time.
"""

import argparse
import gc
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from random import Random

from cardc.apps.loading import load_card
from cardc.apps.simulation import Match, compile_decks, load_decks
from cardc.compiler.build import write_package
from cardc.compiler.compile import Compiler
from cardc.dsl.sources.load import load
from cardc.dsl.sources.rulefile import read_rule_file
from cardc.runtime.game import Game
from cardc.runtime.model.objects import Player
from cardc.runtime.model.prompts import PASS, Activate
from cardc.runtime.model.state import GameState, Settings
from cardc.runtime.policies import greedy

SETTINGS = Settings(offer_mana_abilities=False)
RULES = """
card Drummer {1}
  Creature — Soldier
  1/1
  Whenever this creature attacks, you gain 1 life.
card Sprout {1}
  Creature — Plant
  1/1
  Whenever this creature attacks, put a +1/+1 counter on it.
card Brawler {1}
  Creature — Ogre
  1/1
  Whenever this creature attacks, it gets +1/+1 until end of turn.
card Banner {1}
  Artifact
  Creatures you control get +1/+1.
card Well {1}
  Land — Plains
  {0}: You gain 1 life.
card Squall {0}
  Instant
  Target player gains 1 life.
  When you cast this spell, copy it X times, where X is your life total.
card Shifter {1}
  Creature — Shapeshifter
  1/1
  {0}: This creature becomes a Bird.
  {0}: This creature becomes an Ox artifact creature.
card Field {1}
  Land — Plains
"""
READERS = {
    "Herder": "This creature has reach as long as you control an artifact.",
    "Copycat": "This creature has trample as long as you control a creature with a +1/+1 counter on it.",
    "Climber": "This creature has reach as long as you control a creature with flying.",
    "Veteran": "This creature has vigilance as long as it has a +1/+1 counter on it.",
    "Counter": "This creature gets +0/+1 for each land you control.",
    "Packmate": "This creature gets +0/+1 for each other Ogre you control.",
    "Lord": "Other Ogres you control get +1/+1.",
    "Captain": "Other Ogres you control with a +1/+1 counter on them have trample.",
    "Crowd": "This creature's power and toughness are each equal to the number of creatures you control.",
    "Quorum": "This creature gets +1/+1 as long as you control three or more creatures.",
    "Scholar": "This creature gets +0/+1 for each card in your hand.",
    "Mourner": "This creature gets +0/+1 for each creature card in your graveyard.",
    "Rallier": "This creature gets +1/+0 for each other attacking creature.",
    "Marshal": "Other creatures you control get +0/+1 for each land you control.",
    "Sentry": "Other untapped creatures you control get +0/+1.",
    "Bully": "This creature has reach as long as you control a creature with power 4 or greater.",
    "Kin": "This creature gets +0/+1 for each other creature that shares a creature type with it.",
}
"""Static abilities that read the board."""
RULES += "".join(
    f"card {name} {{1}}\n  Creature — Ogre\n  1/1\n  Whenever this creature attacks, put a +1/+1 counter on it.\n  {text}\n"
    for name, text in READERS.items()
)
ONE_GAME = """
import json, random, sys
from built import load
from cardc.runtime.game import Game
from cardc.runtime.policies import uniform
game, chance = Game.new([[*map(load, deck)] for deck in json.loads(sys.argv[1])]), random.Random(0)
while game.waiting_for:
    game.apply(uniform(game.waiting_for, chance))
print(next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")))
"""


def board(names: list[str], hand: Sequence[str] = (), life: int = 10**6) -> Game:
    sources = read_rule_file(RULES, "engine.rules")
    cards = {card.name: load_card(Compiler(sources).compile(card)) for card in sources.cards}
    state = GameState([Player(0, "A", life), Player(1, "B", life)], 0, SETTINGS)
    for player in state.players:
        for zone, held in (("battlefield", names), ("hand", hand), ("library", ["Field"] * 9)):
            for name in held:
                state.add(state.new_object(cards[name], cards[name].resting_face, player, zone))
    gc.collect()  # or a small case may pay for the garbage of the one before
    return Game(state)


def wide_board(permanents: int, creature: str) -> dict[str, float]:
    """Half are this creature, which has an attack trigger, under an anthem. All attack and some block, for four turns."""
    game, random = board(["Banner", *[creature, "Field"] * (permanents // 4)]), Random(0)
    start, decisions = time.process_time(), 0
    while game.waiting_for and game.state.turn < 5:
        game.apply(greedy(game.waiting_for, random))
        decisions += 1
    seconds = time.process_time() - start
    return {"seconds": seconds, "decisions": decisions, "ms_a_decision": 1000 * seconds / decisions}


def deep_stack(depth: int) -> float:
    """Seconds to put this many abilities on the stack and resolve them."""
    game = board(["Well", "Banner", "Drummer"])
    start = time.process_time()
    for _ in range(depth):
        game.apply(next(action for action in game.legal_actions() if isinstance(action, Activate)))
    while game.state.stack:
        game.apply(PASS)
    return time.process_time() - start


def many_copies(depth: int) -> float:
    """Seconds to copy a spell this many times and resolve the copies."""
    game = board(["Banner", "Drummer"], ["Squall"], life=depth)
    start = time.process_time()
    game.apply(game.legal_actions()[-1])
    while game.state.stack:
        game.apply(game.legal_actions()[0])
    return time.process_time() - start


def restated_types() -> float:
    """Seconds for 5,000 random decisions, most of which set a creature's types for good or let that resolve."""
    game, random = board(["Shifter"]), Random(0)
    start = time.process_time()
    for _ in range(5000):
        if game.waiting_for:
            game.apply(game.legal_actions()[0] if game.state.stack else game.legal_actions()[-random.randint(1, 2)])
    return time.process_time() - start


def game_megabytes(match: Match) -> float:
    """The peak of a process that loads two decks from a built package and plays one game. Linux only."""
    decks = load_decks(match)
    names = {
        card.name: match.modules[n] for deck, (main, _) in zip(decks, match.decks) for card, n in zip(deck[0], main)
    }
    with tempfile.TemporaryDirectory() as folder:
        write_package(names, Path(folder, "built"))
        lists = json.dumps([[card.name for card in deck.cards] for deck in decks])
        return int(subprocess.check_output([sys.executable, "-c", ONE_GAME, lists], cwd=folder)) / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("cards", type=Path, help="a Scryfall bulk file")
    parser.add_argument("decks", type=Path, help="a folder of decklists")
    args = parser.parse_args()
    match = compile_decks(sorted(args.decks.glob("*.txt"))[:2], load([args.cards]))
    figures = {
        "permanents": {
            creature: {count: wide_board(count, creature) for count in (50, 500)}
            for creature in ("Drummer", "Sprout", "Brawler", *READERS)
        },
        "stack_seconds": {depth: deep_stack(depth) for depth in (100, 1000)},
        "copies_seconds": {depth: many_copies(depth) for depth in (100, 1000)},
        "restated_types_seconds": restated_types(),
        "game_megabytes": game_megabytes(match),
    }
    print(json.dumps(figures, indent=2))


if __name__ == "__main__":
    main()
