"""Everything that `rules/std` declares compiles on a card."""

import pytest

from cardc.compiler.compile import Compiler
from cardc.dsl.diagnostics import render
from cardc.dsl.sources.model import Sources
from cardc.dsl.sources.rulefile import read_rule_file
from cardc.dsl.sources.standard import standard_library

COMPILER = Compiler(Sources())
SENTENCES = {"keyword": "{}", "action": "{{1}}: {}.", "condition": "Whenever you cast a spell, if {}, draw a card."}


def uses() -> list[str]:
    library = standard_library()
    found = [f"{{1}}: Create a {token.name} token." for token in library.tokens]
    for declaration in library.declarations:
        use = declaration.header.text.partition(":")[0]
        use = (
            use.replace("<n>", "2")
            .replace("<cost>", "{1}{G}")
            .replace("<filter>", "Elves")
            .replace("<name>", "Old Oak")
        )
        sentence = SENTENCES[declaration.kind].format(use)
        found.append(sentence.replace("you cast a spell", "a creature attacks") if "that creature" in use else sentence)
    return found


@pytest.mark.parametrize("line", uses())
def test_it_compiles(line: str) -> None:
    frame = "Creature — Elf\n  2/2"
    if line.startswith(("Flashback", "Overload", "Cleave", "Entwine", "Escalate", "Splice")):
        frame = "Sorcery\n  Choose one —\n  • Draw a card.\n  • Tap target creature."
    cost = "{X}{G}" if line == "Ravenous" else "{G}"
    compiled = COMPILER.compile(read_rule_file(f"card Test Subject {cost}\n  {frame}\n  {line}", "t.rules").cards[0])
    assert compiled.ok, "\n".join(map(render, compiled.diagnostics))
