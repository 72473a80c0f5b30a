"""Cards from source to Python modules."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardc.compiler import ir
from cardc.compiler.lower.card import Compilation
from cardc.compiler.lower.scope import Module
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


class Compiler:
    def __init__(self, sources: Sources) -> None:
        self.vocabulary = Vocabulary(sources)
        self.diagnostics = list(self.vocabulary.diagnostics)
        """What is wrong with the declarations."""

    def compile(self, card: CardSource, module: Module | None = None) -> Compiled:
        """`module` is the empty one to write into, for a caller that watches it being written."""
        return self._compile([card], [module or Module()])[0]

    def compile_each(self, cards: Sequence[CardSource]) -> list[Compiled]:
        """The same as compiling them one by one, but quicker."""
        return self._compile(cards, [Module() for _ in cards])

    def _compile(self, cards: Sequence[CardSource], modules: Sequence[Module]) -> list[Compiled]:
        """Each stage takes all the cards before the next starts, so that its code stays in the processor's cache."""
        parsed = parse_cards(cards, self.vocabulary)
        compilations = [
            Compilation(card, module, self.vocabulary) for card, module in zip(parsed, modules, strict=True)
        ]
        for stage in (Compilation.bind, Compilation.emit_abilities, Compilation.emit_card):
            for compilation in compilations:
                stage(compilation)
        return [
            Compiled(one.card.source.name, one.render(), tuple(one.diagnostics), one.card, one.ir)
            for one in compilations
        ]
