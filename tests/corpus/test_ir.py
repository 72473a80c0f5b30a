"""The IR of every real card that compiles."""

import ast
from collections import defaultdict

import pytest
from compiler.unbound import unbound

from cardc.compiler.compile import Compiler
from cardc.compiler.ir.listing import listing
from cardc.runtime.persistence.meaning import meaning

pytestmark = pytest.mark.xdist_group("ir")  # one worker, so that the cards are compiled once

STEP = 2000
PRINTED_FACTS = {"name", "cost", "colors", "supertypes", "subtypes", "power", "toughness", "loyalty", "defense"}


@pytest.fixture(scope="module")
def findings(corpus):
    """The cards with a word left unbound, and each card's Python by what its IR says."""
    compiler, left, alike = Compiler(corpus), [], defaultdict(dict)
    for start in range(0, len(corpus.cards), STEP):
        for card in compiler.compile_each(corpus.cards[start : start + STEP]):
            if card.ok:
                left += [(card.name, word) for word in unbound(card.ir)]
                if len(card.ir.faces) == 1:
                    alike[abilities_listed(card.ir)][card.name] = card.python, card.ir.faces[0]
    return left, alike


def abilities_listed(card):
    """The listing without the name and the frame, but for the parts of the frame that give or shape abilities."""
    (face,) = card.faces
    frame = face.types, face.supertypes, bool(face.cost and face.cost.xs), face.subtypes if "Land" in face.types else ()
    return frame, tuple(listing(card, wording=False).split("\n")[3:])


def abilities_code(python, face):
    tree, text = ast.parse(python), " ".join(each.passage.printed for each in face.paragraphs).lower()
    for part in ast.walk(tree.body[-1]):
        if isinstance(part, ast.Call):
            part.keywords = [one for one in part.keywords if one.arg not in {*PRINTED_FACTS, "colors_in_text"}]
    for part in ast.walk(tree):
        words = part.value if isinstance(part, ast.Constant) and isinstance(part.value, str) else ""
        if (face.source.name in words and words not in face.subtypes) or (" " in words and words.lower() in text):
            part.value = "quoted from the card"
    return meaning(ast.unparse(tree))


def test_no_word_that_points_back_is_left(findings):
    assert findings[0] == []


def test_cards_with_the_same_ir_have_the_same_code(findings):
    """Or `diff` would pass over a change."""
    groups = [cards for cards in findings[1].values() if len(cards) > 1]
    assert len(groups) > 500
    by_code = [{abilities_code(*card): name for name, card in cards.items()} for cards in groups]
    assert [[*names.values()] for names in by_code if len(names) > 1] == []
