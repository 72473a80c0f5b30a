"""After any edit to the definitions, the cache and the editor give what compiling from nothing gives."""

from random import Random

import pytest

from cardc.apps.workspace import Workspace
from cardc.compiler.batch import compile_all
from cardc.compiler.compile import Compiler
from cardc.dsl.sources.rulefile import read_rule_file

# Each heading's bodies. The first is where it starts, and None leaves the definition out.
DEFINITIONS = {
    "keyword Graze <n>": [
        "When this creature enters, chew <n>.",
        "Reach\nWhen this creature dies, you gain <n> life.",
        "When this creature enters, florble <n>.",
        "When this creature enters, that player gains <n> life.",
        "Reach",
    ],
    "keyword Thrive": ["Graze 3", "Graze 4\nFlying", "Thrive", "Harvest — {T}: Venture into the dungeon."],
    "action Chew <n>": ["You gain <n> life.", "Create <n> Acorn tokens.", "You lose <n> life.\nUntap it.", "Chew <n>."],
    "token Acorn": ["Artifact\n{T}: You gain 1 life.", "Enchantment\n{T}: You gain 1 life.", "Artifact\nThrive", "Nut"],
    "condition you feasted: StaticCondition": ["you control a land", "you control a Sylvy", "you florble"],
    "trigger you prosper": ["Whenever you gain life", "Whenever you gain life\nWhenever you draw a card"],
    "dungeon Salt Cellar": ["Trapdoor — You gain 1 life.", "Trapdoor — Scry 1.", "Trapdoor — Florble."],
    "keyword Stride <name>": ["<name>walk", "Flying\n<name>walk"],
    "keyword Bogwalk": ["Swampwalk", "Islandwalk"],
    "action Scry 2 twice": ["Draw a card.", "Draw two cards."],
    # The standard Investigate reads "create a Clue token", and so this.
    "action Create a Clue token": [None, "Draw a card.", "You gain 1 life."],
    "keyword Unused": ["Reach", "Flying\nHaste", ""],
    "keyword Thrave": [None, "Haste"],
    "action Florble": [None, "Scry 1."],
    "subtype Sylvy": ["", "Flying"],
    "ability word Harvest": ["", "Flying"],
}
TEXTS = {
    "Grazer": "Graze 2",
    "Other Grazer": "Graze 2",
    "Thriver": "Thrive",
    "Chewer": "{T}: Target player chews 1.",
    "Hoarder": "{T}: Create an Acorn token.",
    "Feaster": "This creature has flying as long as you feasted.",
    "Merchant": "Whenever you prosper, scry 1.",
    "Delver": "{T}: Venture into the dungeon.",
    "Strider": "Stride Bog",
    "Seer": "{T}: Scry 2 twice.",
    "Sleuth": "{T}: Investigate.",
    "Caller": "{T}: Tap all Sylvies.",
    "Chooser": "As this creature enters, choose a creature type.",
    "Reaper": "Harvest — Whenever you gain life, draw a card.",
    "Lord": "Creatures with graze get +1/+1.",
    "Misspelt": "Grazr 2",
    "Unknown": "Thrave",
    "Garbler": "{T}: Florble.",
    "Plain": "Flying",
}
CARDS = "".join(f"card {name} {{G}}\n  Creature — Elf\n  1/1\n  {text}\n" for name, text in TEXTS.items())
START = {heading: bodies[0] for heading, bodies in DEFINITIONS.items()}


def text_of(definitions):
    blocks = [f"{heading}\n{body}".replace("\n", "\n  ") for heading, body in definitions.items() if body is not None]
    return "\n".join([CARDS, *blocks])


def compiled_from(text, folder=None):
    return compile_all(read_rule_file(text, "set.rules"), 1, cache_folder=folder)


@pytest.mark.parametrize(
    ("heading", "body", "again"),
    [
        ("keyword Unused", "Flying", []),
        ("keyword Thrive", "Graze 4", ["Thriver", "Unknown"]),
        (
            "action Chew <n>",
            "Scry <n>.",
            ["Grazer", "Other Grazer", "Thriver", "Chewer", "Lord", "Misspelt", "Unknown"],
        ),
        ("token Acorn", "Enchantment", ["Hoarder"]),
        ("dungeon Salt Cellar", "Trapdoor — Scry 1.", ["Delver"]),
        ("keyword Bogwalk", "Islandwalk", ["Strider"]),
        ("trigger you prosper", "Whenever you gain life\nWhenever you draw a card", ["Merchant"]),
    ],
)
def test_editing_a_body_compiles_only_the_cards_that_use_it(tmp_path, monkeypatch, heading, body, again):
    """A card with a typo uses the definition that is tried in its place."""
    compiled_from(text_of(START), tmp_path)
    seen, real = [], Compiler.compile_each
    monkeypatch.setattr(Compiler, "compile_each", lambda self, cards: seen.extend(cards) or real(self, cards))
    compiled_from(text_of(START | {heading: body}), tmp_path)
    assert sorted(card.name for card in seen) == sorted(again)


def edited(definitions, random):
    heading, roll = random.choice([*DEFINITIONS]), random.random()
    if roll < 0.05:
        return dict(random.sample([*definitions.items()], len(definitions)))
    if roll < 0.1:
        return START
    if roll < 0.2:
        return definitions | {heading: None}
    if roll < 0.3:
        kind, name, *rest = heading.split()
        return definitions | {heading: None, " ".join([kind, f"{name[:-1]}r", *rest]): START[heading]}
    return definitions | {heading: random.choice(DEFINITIONS[heading])}


@pytest.mark.parametrize("seed", range(2))
def test_no_run_of_edits_gives_a_stale_result(tmp_path, seed):
    random, workspace, definitions, seen = Random(seed), Workspace(), START, set()
    for _ in range(50):
        text = text_of(definitions := edited(definitions, random))
        fresh = compiled_from(text)
        assert compiled_from(text, tmp_path) == fresh
        workspace.set_files({"set.rules": text})
        assert workspace.check() == fresh.diagnostics
        seen.add(tuple(card.python for card in fresh.cards))
    assert len(seen) > 15
