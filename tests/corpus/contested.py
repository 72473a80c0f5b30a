"""Prints each shared card with a pronoun that more than one thing fits by type, and how it was settled.

PYTHONPATH=tests .venv/bin/python -m corpus.contested
"""

from corpus.readings import CARDS

from cardc.compiler.compile import Compiler
from cardc.compiler.explain import explain
from cardc.dsl.sources.load import load


def main():
    sources = load([CARDS])
    for card in Compiler(sources).compile_each(sources.cards):
        for paragraph in explain(card.ir).split("\n\n") if card.ok else ():
            lines = [line.strip() for line in paragraph.split("\n")]
            if settled := [line for line in lines if " means " in line and ", not " in line]:
                print(card.name, lines[0], *settled, sep="\n  ")


if __name__ == "__main__":
    main()
