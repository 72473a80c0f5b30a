from pathlib import Path

import pytest

from cardc.compiler.compile import Compiler
from cardc.compiler.sourcemap import compile_mapped
from cardc.dsl.sources.load import load
from cardc.dsl.sources.rulefile import read_rule_file


def links(text):
    sources = read_rule_file(f"card Sample {{B}}\n  Enchantment\n  {text}", "sample.rules")
    compiled, found, _ = compile_mapped(Compiler(sources), sources.cards[0])
    assert compiled.ok, compiled.diagnostics
    return compiled.python, [(at.line.text[at.start : at.end], code) for _, at, code in found]


@pytest.mark.parametrize(
    ("text", "phrase", "has", "lacks"),
    [
        ("{1}: Draw a card, then you gain 2 life.", "gain 2 life", "gain_life(", "draw("),
        ("{1}: Destroy target tapped artifact.", "tapped", ".tapped", "ARTIFACT"),
        ("{1}: Each opponent loses 2 life.", "Each opponent", "ctx.opponents", "lose_life"),
        (
            "At the beginning of your upkeep, if you control a Forest, scry 1.",
            "you control a Forest",
            "Forest",
            "scry(",
        ),
        ("{1}: You may draw a card. If you do, scry 2.", "scry 2", "scry(", "draw("),
        ("{1}: If you control a Swamp, you may mill a card.", "may mill a card", "may(", "Swamp"),
    ],
)
def test_a_phrase_leads_to_its_own_code(text, phrase, has, lacks):
    python, found = links(text)
    code = "\n".join(python[start:end] for start, end in dict(found)[phrase])
    assert has in code and lacks not in code


def test_equal_phrases_lead_to_different_lines():
    python, found = links("{1}: Scry 1. Draw a card. Scry 1.")
    first, second = (code[0][0] for phrase, code in found if phrase == "Scry 1")
    assert first < python.index("await draw") < second


def test_mapping_changes_no_code_and_reaches_every_ability():
    sources = load([Path(__file__).parents[2] / "rules" / "examples"])
    compiler = Compiler(sources)
    for card in sources.cards:
        compiled, found, _ = compile_mapped(compiler, card)
        assert compiled.python == compiler.compile(card).python
        paragraphs = [paragraph for face in compiled.parsed.faces for paragraph in face.paragraphs]
        assert {paragraph.passage.lines[0] for paragraph in paragraphs} <= {link.at.line for link in found}
