"""Checking after an edit compiles little, and says what a check from nothing says."""

from pathlib import Path
from random import Random

import pytest

from cardc.apps.workspace import Workspace
from cardc.compiler.batch import compile_all
from cardc.dsl.sources.load import settle
from cardc.dsl.sources.rulefile import read_rule_file
from cardc.dsl.sources.scenarios import read_scenarios

WORDS = """\
keyword Bloom <n>
  When this creature enters, put <n> +1/+1 counters on another target creature you control.
keyword Thrive
  Bloom 3
action Forage for nuts
  Create an Acorn token.
token Acorn
  Artifact
  {T}, Sacrifice this token: You gain 1 life.
subtype Sylvy
ability word Harvest
"""
CARDS = """\
card Budder {G}
  Creature — Elf
  1/1
  Bloom 1
card Thriver {G}
  Creature — Elf
  1/1
  Thrive
card Forager {G}
  Sorcery
  Target player forages for nuts.
card Caller {G}
  Sorcery
  Tap all Sylvies.
card Reaper {G}
  Enchantment
  Harvest — Whenever you gain life, draw a card.
card Plain {G}
  Sorcery
  Draw a card.
"""
FAULTY = """\
card Misspelt {G}
  Creature — Elf
  1/1
  Blom 2
card Misused {G}
  Sorcery
  Draw a card for nuts.
card Unknown {G}
  Enchantment
  Thrave
"""


def check(workspace, words=WORDS, cards=CARDS):
    before = workspace.compilations
    workspace.set_files({"words.rules": words, "cards.rules": cards})
    return workspace.check(), workspace.compilations - before


@pytest.mark.parametrize(
    ("edit", "compilations"),
    [
        ({"cards": CARDS.replace("Draw a card.", "Draw two cards.")}, 1),
        ({"cards": f"\n# moved\n{CARDS}", "words": f"\n\n{WORDS}"}, 0),
        ({"words": WORDS.replace("Bloom 3", "Bloom 4")}, 1),
        ({"words": WORDS.replace("another target", "target")}, 2),
        ({"words": WORDS.replace("1 life", "2 life")}, 1),
        ({"words": f"{WORDS}keyword Glow\n  Flying\n"}, 0),
    ],
)
def test_only_what_an_edit_can_affect_is_compiled(edit, compilations):
    workspace = Workspace()
    assert check(workspace) == ([], 6)
    assert check(workspace, **edit) == ([], compilations)


def test_other_files_can_wait():
    workspace = Workspace()
    check(workspace)
    workspace.set_files({"words.rules": WORDS.replace("Thrive", "Flourish"), "cards.rules": CARDS})
    assert (workspace.check(only=["words.rules"]), workspace.compilations) == ([], 6)
    assert ([found.card for found in workspace.check()], workspace.compilations) == (["Thriver"], 7)


def from_nothing(words, cards):
    sources = read_rule_file(words, "words.rules")
    sources.extend(read_rule_file(cards, "cards.rules"))
    sources = settle(sources)
    unreadable = [found for _, _, problems in read_scenarios(sources) for found in problems]
    return {*compile_all(sources, 1).diagnostics, *unreadable}


@pytest.mark.parametrize("seed", range(3))
def test_any_run_of_edits_gives_what_a_fresh_check_gives(seed):
    example = (Path(__file__).parents[2] / "rules" / "examples" / "dawn.rules").read_text(encoding="utf-8")
    random, workspace, outcomes = Random(seed), Workspace(), set()
    original = [WORDS, CARDS + FAULTY + "\n".join(example.split("\n")[4:60])]
    texts = list(original)
    for _ in range(80):
        which = random.random() < 0.3
        lines = texts[which].split("\n")
        at = random.randrange(len(lines))
        cut = random.randrange(len(lines[at]) + 1)
        lines[at : at + 1] = random.choice([[], [lines[at]] * 2, [lines[at][:cut] + lines[at][cut + 1 :]]])
        texts[which] = original[which] if random.random() < 0.4 else "\n".join(lines)
        found = set(check(workspace, *texts)[0])
        assert found == from_nothing(*texts)
        outcomes.add(frozenset(found))
    assert len(outcomes) > 20
