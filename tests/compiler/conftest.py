import pytest

from cardc.compiler.compile import Compiler
from cardc.dsl.sources.rulefile import read_rule_file

FRAMES = {
    "creature": "Creature — Bear\n  2/2",
    "sorcery": "Sorcery",
    "walker": "Planeswalker\n  Loyalty: 3",
    "aura": "Enchantment — Aura\n  Enchant creature",
}


@pytest.fixture
def compile_text():
    """Compiles the card Trial, at the top of trial.rules. A sorcery's text is on line 3 and a creature's on line 4."""

    def compile_card(text, frame="creature", cost="{G}", declarations=""):
        sources = read_rule_file(f"card Trial {cost}\n  {FRAMES[frame]}\n  {text}\n\n{declarations}", "trial.rules")
        compiler = Compiler(sources)
        assert [*sources.diagnostics, *compiler.diagnostics] == []
        return compiler.compile(sources.cards[0])

    return compile_card
