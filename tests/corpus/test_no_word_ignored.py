"""Change a real card's text, and the card must change or stop compiling."""

import ast
import builtins
import random
import re
from dataclasses import replace
from itertools import combinations, zip_longest

import pytest

from cardc.compiler.compile import Compiler

SAMPLE = 1500
"""Edits tried of each kind, drawn with a fixed seed."""

COLOURS = {"white": "blue", "blue": "black", "black": "red", "red": "green", "green": "white"}
NUMBERS = {"two": "three", "three": "four", "four": "five", "five": "six", "six": "seven", "seven": "eight"}
EDITS = {
    # To cast "any number" or "up to" some number of spells is already optional.
    "may": (r"\b[Yy]ou may (?!cast (?:any number of|up to) )", ""),
    "another": (r"\b(?:[Aa]nother (?=target)|[Oo]ther )", ""),
    # "Put another counter" and "put a counter" are one instruction, as are "draw another card" and "draw a card".
    "another for a": (r"(?<![Dd]raw )\banother (?!target|\S+ counter)", "a "),
    # A player can sacrifice only what they control (CR 701.21a).
    "you control": (r" you control\b", "", r"[Ss]acrifice (?:an?|another|any number of) \w+ you control"),
    "controller": (r"\byou control\b", "an opponent controls"),
    # "The tapped creature" and "the creature" only point back, to the one that was tapped.
    "tapped": (r"(?<!\bthe) (?:un)?tapped\b", ""),
    "non": (r"\bnon-?(?=\w)", ""),
    # A search for cards with a stated quality may find fewer with or without the words (CR 701.23b).
    "up to": (r"(?<!library for )\bup to |\bup to (?=\w+ cards?(?:,| and))", ""),
    "digit": (r"(?<![{\d])\d+(?![\d}])", lambda word: str(int(word) + 1)),
    "number": (rf"\b(?:{'|'.join(NUMBERS)})\b", NUMBERS.get),
    "colour": (rf"\b(?:{'|'.join(COLOURS)})\b", COLOURS.get),
    # A duration that ends a sentence covers all its clauses, so the same one earlier in it only repeats it.
    "no duration": (r" (?:until end of turn|this turn)(?![^.]* (?:until end of turn|this turn))", ""),
    "no other duration": (r"Until (?:end of turn|your next turn), | until your next turn", ""),
    # Any word can name a kind of counter (CR 122.1), so here nonsense may compile, but must then mean something.
    "kind of counter": (r" (?=counter)", " florble "),
    "other duration": (r"(?<=ntil )end of turn", "your next turn"),
}
NONSENSE = {
    "clause": (r"(?=[.,])", " while the florble snarks"),
    "word": (r" (?!counter)", " florble "),
    "sentence": (r"$", " Florble the snark."),
    "opening": (r"^", "If the florble snarks, "),
}
NAME_FIELDS = {ast.Name: "id", ast.arg: "arg", ast.FunctionDef: "name", ast.AsyncFunctionDef: "name"}


def meaning(python):
    """The code without its comments, its strings, or the names that it chose, any of which may only echo the text."""
    tree, chosen = ast.parse(python), {}
    imported = {name.name for line in tree.body if isinstance(line, ast.ImportFrom) for name in line.names}
    pending = [tree]
    while pending:
        node = pending.pop()
        if isinstance(node, list):
            yield len(node)
            pending += reversed(node)
        elif not isinstance(node, ast.AST):
            yield repr(node)
        elif not (isinstance(node, ast.Constant) and isinstance(node.value, str)):
            yield type(node)
            for field, value in ast.iter_fields(node):
                if field == NAME_FIELDS.get(type(node)) and value not in imported and not hasattr(builtins, value):
                    yield chosen.setdefault(value, len(chosen))
                else:
                    pending.append(value)
        else:
            yield str


def mean_the_same(one, other):
    """Stops at the first difference, as nearly every pair has one."""
    return all(a == b for a, b in zip_longest(meaning(one), meaning(other)))


def silent_spans(card, text):
    """Reminder text, the card's own name, and an ability or flavour word carry no rules (CR 207.2)."""
    names = {re.escape(name) for face in card.faces for name in (face.name, face.name.split(",")[0])}
    labels = [rf"(?i:{re.escape(word)})(?= —)" for word in card.keywords]
    patterns = [r"\(.*\)$", r"\([^)]*\)", *sorted(names, key=len, reverse=True), *labels]
    return [found.span() for found in re.finditer("|".join(patterns), text)]


def edited_cards(cards, pattern, new, unless=None):
    """A sample of (card, the card with one match of `pattern` replaced, the changed line).

    A match is passed over if the text up to its end finishes with `unless`.
    """
    places = [
        (card, face, line, found)
        for card in cards
        for face in card.faces
        for line in face.text
        for found in re.finditer(pattern, line.text)
    ]
    random.Random(0).shuffle(places)
    edits = []
    for card, face, line, found in places:
        if any(start < found.end() and found.start() < end for start, end in silent_spans(card, line.text)):
            continue
        if unless and re.search(f"{unless}$", line.text[: found.end()]):
            continue
        text = line.text[: found.start()] + (new(found[0]) if callable(new) else new) + line.text[found.end() :]
        changed = replace(face, text=tuple(each._replace(text=text) if each is line else each for each in face.text))
        edits.append((card, replace(card, faces=tuple(changed if each is face else each for each in card.faces)), text))
        if len(edits) == SAMPLE:
            break
    assert len(edits) >= 20, "too few cards hold the word for this to test anything"
    return edits


@pytest.fixture(scope="module")
def compiler(corpus):
    return Compiler(corpus)


@pytest.fixture(scope="module")
def cards(corpus, batch):
    return [card for card, outcome in zip(corpus.cards, batch.cards, strict=True) if outcome.ok]


@pytest.fixture(scope="module")
def compiled(batch):
    return {card.name: card.python for card in batch.cards}


def test_meaning_sees_code_and_nothing_else():
    assert mean_the_same("def a():\n 'may'\n x = f(1)  # may", "def b():\n ''\n y = f(1)")
    variants = [
        "f(1)",
        "f(2)",
        "g(1)",
        "f(1, 1)",
        "f(a=1)",
        "f(b=1)",
        "f(x.a)",
        "f(x.b)",
        "f(x, x)",
        "f(x, y)",
        "f(True)",
    ]
    for one, other in combinations([*variants, "min(1)", "max(1)"], 2):
        assert not mean_the_same(f"from api import f, g\n{one}", f"from api import f, g\n{other}"), (one, other)


def test_an_unchanged_card_means_the_same(compiler, cards, compiled):
    """Or comparing an edited card with the batch could never fail."""
    sample = cards[::100]
    assert [card.name for card in sample if not mean_the_same(compiler.compile(card).python, compiled[card.name])] == []


@pytest.mark.parametrize("kind", NONSENSE)
def test_nonsense_stops_a_card_compiling(compiler, cards, kind):
    edits = edited_cards(cards, *NONSENSE[kind])
    accepted = [f"{card.name}: {text}" for card, edited, text in edits if compiler.compile(edited).ok]
    assert not accepted, "\n".join(accepted)


@pytest.mark.parametrize("kind", EDITS)
def test_a_changed_word_changes_the_code(compiler, cards, compiled, kind):
    ignored = []
    for card, edited, text in edited_cards(cards, *EDITS[kind]):
        after = compiler.compile(edited)
        if after.ok and mean_the_same(after.python, compiled[card.name]):
            ignored.append(f"{card.name}: {text}")
    assert not ignored, "\n".join(ignored)
