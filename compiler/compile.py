"""Cards from source to Python modules."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardc.compiler import ir
from cardc.compiler.lower.scope import Scope
from cardc.compiler.stages import Compilation
from cardc.dsl.diagnostics import Diagnostic
from cardc.dsl.parser.cards import ParsedCard, parse_cards
from cardc.dsl.parser.vocabulary import Vocabulary
from cardc.dsl.sources.model import CardSource, Sources


@dataclass(frozen=True, slots=True)
class Compiled:
    name: str
    python: str
    """Empty unless it is `ok`."""
    diagnostics: tuple[Diagnostic, ...]
    parsed: ParsedCard
    ir: ir.Card

    @property
    def ok(self) -> bool:
        return bool(self.python)

    @classmethod
    def of(cls, done: Compilation) -> "Compiled":
        return cls(done.card.source.name, done.printed(), tuple(done.diagnostics), done.card, done.ir)


class Compiler:
    def __init__(self, sources: Sources) -> None:
        self.vocabulary = Vocabulary(sources)
        self.diagnostics = list(self.vocabulary.diagnostics)
        """What is wrong with the declarations."""

    def compile(self, card: CardSource) -> Compiled:
        return self.compile_each([card])[0]

    def compile_each(self, cards: Sequence[CardSource]) -> list[Compiled]:
        """The same as compiling them one by one, but quicker."""
        return [*map(Compiled.of, self.lowered(cards))]

    def lowered(self, cards: Sequence[CardSource], scope: type[Scope] = Scope) -> list[Compilation]:
        """Each stage takes all the cards before the next starts, so that its code stays in the processor's cache."""
        compilations = [Compilation(card, self.vocabulary, scope) for card in parse_cards(cards, self.vocabulary)]
        for stage in (Compilation.bind, Compilation.verify, Compilation.lower):
            for compilation in compilations:
                stage(compilation)
        return compilations
